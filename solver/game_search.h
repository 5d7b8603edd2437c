// How a game is searched: its solver, and what can be said of a position without one. The
// engines are compiled against another interface, search/hot_game.h.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "solver/solver.h"

namespace firstmove {

/// A question split into questions about its children.
struct Expansion {
  /// Moves worth trying, best first.
  std::vector<Move> moves;
  /// The fail-soft bound for the moves that are not worth trying. If it reaches the threshold, the
  /// answer is yes, by `move`. Otherwise the score is at most this, or that of one of the others.
  Score bound = kLowestScore;
  std::optional<Move> move;
};

/// The game must not be over in any position that is passed here.
class GameSearch {
 public:
  virtual ~GameSearch() = default;

  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver(const SolverOptions& options) const = 0;
  /// The engine that Engine::automatic stands for.
  [[nodiscard]] virtual Engine usual_engine() const { return Engine::alpha_beta; }
  /// Roughly the nodes that one thread searches in a second. Budgets are fractions of this.
  [[nodiscard]] virtual Work work_per_second() const = 0;

  /// Nothing, if the game's searches take no guide.
  [[nodiscard]] virtual std::optional<GuideModel> guide_model() const { return std::nullopt; }

  /// Gives the first `count` of the moves worth trying. With 0 it looks only for a quick yes.
  [[nodiscard]] virtual Expansion expand(const Question& question, std::size_t count) const = 0;
  /// A move that resists, chosen without search.
  [[nodiscard]] virtual Move stubborn_move(const Position& position) const = 0;
  /// Whether no machine of today can be expected to solve this position.
  [[nodiscard]] virtual bool out_of_reach(const Position& position) const = 0;
  /// Whether a search may well find a win, but would never end if it found none.
  [[nodiscard]] virtual bool open_ended(const Position& /*position*/) const { return false; }
};

}  // namespace firstmove
