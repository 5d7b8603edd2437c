// The witness of a Hex fact: the carrier of the winner's proof.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/games/hex/rules.h"

namespace firstmove::hex {

/// The winner still wins, with the same side to move, if the loser is given every empty cell
/// outside `carrier`. A witness is its version in a byte, then the packed carrier in the frame of
/// the folded position.
inline constexpr char kWitnessVersion = 1;

inline std::string witness_of(const Rules& rules, const Board& board, const CellSet& carrier) {
  return kWitnessVersion + rules.pack(rules.image(carrier, rules.folding(board)));
}

/// Without a witness that this version reads, the carrier is every empty cell.
inline CellSet carrier_in(const Rules& rules, const Board& board, std::string_view witness) {
  if (witness.size() != 1 + rules.packed_size() || witness.front() != kWitnessVersion) {
    return rules.empty(board);
  }
  return rules.image(rules.unpack(witness.substr(1)), rules.folding(board)) & rules.empty(board);
}

}  // namespace firstmove::hex
