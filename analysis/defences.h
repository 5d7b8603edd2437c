// Which of the defender's moves a joseki tree follows.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "solver/oracle.h"

namespace firstmove::analysis {

enum class Defences : std::uint8_t { best, longest, all, listed };

/// A position in which the defender is to move, and is lost or draws.
struct Stand {
  Position position;
  Winner winner;
};

/// Chooses one defence for each position, by `best` or `longest`, or none if the oracle was
/// stopped. Ties go to the move that the game would try first, so the store's contents do not
/// matter.
std::vector<std::optional<Move>> choose_defences(const Game& game, Oracle& oracle,
                                                 std::span<const Stand> stands, Defences rule);

/// Lines to follow. They also apply to their transpositions and symmetric images.
class Repertoire {
 public:
  Repertoire(const Game& game, std::span<const Line> lines);

  /// The moves that the lines make from a position, in the order in which they first come.
  [[nodiscard]] std::vector<Move> moves_from(const Position& position) const;
  /// Whether a line begins with just these moves.
  [[nodiscard]] bool spells(const Line& line) const { return spelt_.contains(line.moves); }

 private:
  const Game& game_;
  /// Folded.
  std::unordered_map<Position, std::vector<Move>> moves_;
  std::unordered_set<std::string> spelt_;
};

}  // namespace firstmove::analysis
