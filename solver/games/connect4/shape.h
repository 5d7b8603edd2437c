// The size of a Connect Four board and the length of a winning line.
#pragma once

#include <string>
#include <string_view>

namespace firstmove::connect4 {

inline constexpr int kMaxBits = 128;
inline constexpr int kLeastSide = 4;
inline constexpr int kUsualLine = 4;

struct Shape {
  int width = 7;
  int height = 6;
  int line = kUsualLine;

  [[nodiscard]] constexpr int cells() const { return width * height; }
  /// A column takes one bit more than its height.
  [[nodiscard]] constexpr int bits() const { return width * (height + 1); }
};

/// Reads what follows "connect4" in a game's name: "", ":8x7" or ":8x7:k=5". Throws InputError.
Shape parse_shape(std::string_view parameters);

std::string name_of(Shape shape);

/// The score of a win by stone number `ply`: 1 with the winner's last stone, and one more for each
/// stone sooner. Zero if the board is full before then.
constexpr int win_score(int cells, int ply) { return ply > cells ? 0 : 1 + ((cells - ply) / 2); }

}  // namespace firstmove::connect4
