// The pairing by which the side with the shorter way wins on n x (n + 1) cells, moving second.
#pragma once

#include <string>

namespace firstmove::testing {

/// As the text of a pairing file. The board is two triangles, and each cell is paired with its
/// mirror image in the other. On a tall board the pairing is White's, and on a wide one Black's.
inline std::string classical_pairing(int shorter, bool tall) {
  const auto cell = [&](int across, int along) {
    return static_cast<char>('a' + (tall ? across : along)) +
           std::to_string(1 + (tall ? along : across));
  };
  std::string text;
  for (int across = 0; across < shorter; ++across) {
    for (int along = 0; across + along < shorter; ++along) {
      text += cell(across, along) + " " + cell(shorter - 1 - along, shorter - across) + "\n";
    }
  }
  return text;
}

}  // namespace firstmove::testing
