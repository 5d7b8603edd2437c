// Pairing strategies: the owner answers a move in a pair by taking the pair's other cell.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/explainer.h"
#include "solver/games/hex/rules.h"

namespace firstmove::hex {

struct Pairing {
  Side owner = kBlack;
  /// The owner's first move, if it is to move and needs one.
  std::optional<Cell> opening{};
  /// Empty cells, each at most once.
  std::vector<std::pair<Cell, Cell>> pairs{};
};

/// The part of a pairing that is still empty on a board. If the opponent has just played in a pair,
/// the answer to that move becomes the opening.
Pairing rest_of(const Rules& rules, const Board& board, const Pairing& whole);

/// For the side with the shorter way across a board that is not square: n rows of n + 1 cells are
/// two triangles, and each cell is paired with its mirror image in the other.
Pairing mirror_pairing(Shape shape);

enum class Existence : std::uint8_t { found, none, unknown };

/// The empty cells of a chain of the opponent's that has at most one cell of each pair.
struct Breach {
  Existence existence = Existence::unknown;
  std::vector<Cell> cells{};
};

/// The owner gets a cell of each pair, and a full board has a winner. So a pairing wins, whoever is
/// to move and wherever the owner puts its spare moves, exactly if it has no breach.
Breach find_breach(const Rules& rules, const Board& board, const Pairing& pairing, StopToken stop);

/// Whether the pairing has no breach. It is false if the check is stopped.
inline bool wins(const Rules& rules, const Board& board, const Pairing& pairing, StopToken stop) {
  return find_breach(rules, board, pairing, stop).existence == Existence::none;
}

/// Where to look for a pairing.
struct PairingScope {
  CellSet cells;
  /// The moves that it may open with.
  CellSet openings;
  bool neighbours_only = false;
  /// The most partial pairings to try.
  Work budget = 0;
};

struct FoundPairing {
  Existence existence = Existence::unknown;
  Pairing pairing{};
};

/// A winning pairing within the scope that has no pair to spare.
FoundPairing find_pairing(const Rules& rules, const Board& board, Side owner,
                          const PairingScope& scope, StopToken stop);

}  // namespace firstmove::hex
