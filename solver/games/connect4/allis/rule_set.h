// A set of Allis's rules that refutes every group of the enemy's, and so is a strategy.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/games/connect4/allis/assets.h"
#include "solver/games/connect4/allis/cover.h"

namespace firstmove::connect4::allis {

/// The least that the controller is to get.
enum class Objective : std::uint8_t { draw, win };

struct RuleSet {
  /// The controller's first move, if it was to move.
  Cells opening = 0;
  /// The board after that move, so the enemy is to move.
  Board board{};
  /// The first player needs an asset, and the second has none.
  std::optional<Asset> asset{};
  std::vector<Instance> instances{};

  [[nodiscard]] Side controller() const { return other(to_move(board)); }
  [[nodiscard]] Objective shows() const;
};

struct FoundSet {
  Existence existence = Existence::none;
  RuleSet set{};
};

/// Enough for every position of `firstmove_allis check`.
inline constexpr Work kUsualBudget = 100000;

/// If the controller is to move, it tries each move that does not win at once, `first_try` before
/// the others. Every set of the first player's wins. The game must not be over.
FoundSet find_set(const Groups& groups, const Board& board, Side controller, Objective objective,
                  Budget& budget, Cells first_try = 0);

}  // namespace firstmove::connect4::allis
