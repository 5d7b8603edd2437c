// Finds the cells in a printed board, among its frames, rules, labels and titles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

struct Picture {
  /// How the rows are numbered, if they are.
  enum class Numbers : std::uint8_t { none, upwards, downwards_from_one, downwards };
  /// Where each row begins, compared with the row above.
  enum class Lean : std::uint8_t { none, left, right };

  /// From the top. The first player is x, the second o, and an empty place is a dot.
  std::vector<std::string> rows{};
  Numbers numbers = Numbers::none;
  Lean lean = Lean::none;
  /// A title or a caption that seems to say whose turn it is.
  std::string turn_remark{};
};

/// `text` is in lower case, and `widths` has the number of places in each row of the board of
/// `game`. Throws InputError unless the text has just those places.
Picture read_picture(std::string_view text, const std::vector<std::size_t>& widths,
                     std::string_view game);

}  // namespace firstmove::input
