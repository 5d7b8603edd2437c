// The smallest search trees that show the second player's draw, with only sets of rules as leaves.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "solver/games/connect4/allis/names.h"
#include "solver/games/connect4/allis/rule_set.h"
#include "solver/registry.h"
#include "solver/solve.h"

namespace firstmove::connect4::allis {

/// It has every move of the first player's, and one answer to each.
struct Tree {
  int leaves = 1;
  /// Answers follow their moves, and the first player's choices are in brackets.
  std::string text{};
};

/// The solver only spares it the answers that lose.
class TreeFinder {
 public:
  explicit TreeFinder(Shape shape)
      : game_(firstmove::make_game(name_of(shape))),
        groups_(shape),
        solver_(game_->make_solver({})) {}

  /// The tree with the fewest leaves, if that is at most `most`.
  std::optional<Tree> smallest(const std::string& moves, int most) {
    return smallest(groups_.rules().decode(game_->parse(moves, {}).position), most);
  }

 private:
  struct Known {
    int least = 1;
    std::optional<Tree> tree{};
  };

  std::optional<Tree> smallest(const Board& board, int most) {
    Known& known = known_[{board.mover, board.filled}];
    while (!known.tree && known.least <= most) {
      known.tree = to_move(board) == Side::first ? all_moves(board, known.least)
                                                 : one_answer(board, known.least);
      if (!known.tree) ++known.least;
    }
    return known.least <= most ? known.tree : std::nullopt;
  }

  [[nodiscard]] std::string branch(Cells cell, const Tree& below) const {
    return cells_text(groups_, cell) + (below.text.empty() ? "" : " " + below.text);
  }

  std::optional<Tree> one_answer(const Board& board, int most) {
    if (const Cells win = groups_.winning_cell(board))
      return Tree{1, cells_text(groups_, win) + "#"};
    for (const Cells cell : Each{groups_.playable(board)}) {
      if (const auto below = smallest(groups_.play(board, cell), most)) {
        return Tree{below->leaves, branch(cell, *below)};
      }
    }
    return std::nullopt;
  }

  std::optional<Tree> all_moves(const Board& board, int most) {
    if (most == 1) {
      Budget budget(kUsualBudget);
      if (find_set(groups_, board, Side::second, Objective::draw, budget).existence ==
          Existence::found)
        return Tree{};
    }
    int left = count(groups_.playable(board));
    if (left > most ||
        solve(*game_, *solver_, groups_.rules().encode(board), Precision::value).bounds.lo >
            kDraw) {
      return std::nullopt;
    }
    int leaves = 0;
    Words branches;
    for (const Cells cell : Each{groups_.playable(board)}) {
      const auto below = smallest(groups_.play(board, cell), most - leaves - --left);
      if (!below) return std::nullopt;
      leaves += below->leaves;
      branches.push_back(branch(cell, *below));
    }
    return Tree{leaves, "(" + joined(branches, ", ") + ")"};
  }

  std::unique_ptr<Game> game_;
  Groups groups_;
  std::unique_ptr<Solver> solver_;
  std::map<std::pair<Cells, Cells>, Known> known_;
};

}  // namespace firstmove::connect4::allis
