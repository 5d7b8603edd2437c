// The game of a rule file, apart from its search: who has won, how moves are written, and which
// boards can be set up.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "solver/board/rule_set.h"
#include "solver/games/rule_based/masks.h"
#include "solver/set_up.h"

namespace firstmove::rule_based {

class Rules : public Masks<TwoWords> {
 public:
  using State = Board<TwoWords>;

  /// `rules.play.symmetries` must be filled in.
  explicit Rules(RuleSet rules);

  [[nodiscard]] const RuleSet& data() const { return data_; }
  [[nodiscard]] State start() const { return board({}, 0, data_.play.first_turn); }
  [[nodiscard]] std::optional<Side> winner(const State& state) const;
  [[nodiscard]] bool finished(const State& state) const {
    return state.ply == cells || winner(state);
  }

  /// The number of columns if moves are columns, or else 0.
  [[nodiscard]] int columns() const {
    return data_.grid == Diagram::Grid::columns ? data_.width : 0;
  }
  [[nodiscard]] Move move_at(int cell) const {
    return static_cast<Move>(columns() > 0 ? cell % columns() : cell);
  }
  /// The move must be legal.
  [[nodiscard]] int cell_of(const State& state, Move move) const;

  [[nodiscard]] std::string move_text(Move move) const;
  [[nodiscard]] std::string append(std::string_view moves, Move move) const;
  /// The cells of the moves after an opening. Throws InputError, naming the move at fault.
  [[nodiscard]] Places parse_cells(const Opening& opening, Notation notation) const;
  /// Plain notation: a set-up board, unless some order of moves is found.
  [[nodiscard]] std::string moves_to(const State& state) const;

  [[nodiscard]] Diagram diagram(const State& state) const;
  /// As `GameNotation::arrange`.
  [[nodiscard]] std::optional<State> arrange(const Diagram& diagram,
                                             std::optional<Mover> mover) const;

 private:
  [[nodiscard]] int parse_cell(const State& state, const std::string& word,
                               Notation notation) const;
  /// Who moves in a game with these stones, if any game has so many of each side.
  [[nodiscard]] std::optional<Mover> mover_after(const std::array<TwoWords, 2>& stones) const;

  RuleSet data_;
  /// With the regions of the goals.
  std::shared_ptr<const BoardGeometry> geometry_;
};

}  // namespace firstmove::rule_based
