// Reads one row of a printed board, whose stones are letters or numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::input {

/// Stands for a cell that the picture leaves blank.
inline constexpr char kBlankCell = '\x01';
/// Stands for the number -1.
inline constexpr char kMinusOne = 'm';
inline constexpr std::string_view kStoneLetters = "xbrowy";
inline constexpr std::string_view kEmptyMarks = ".-_+\x01";
inline constexpr std::string_view kDecoration = " \t|()[]\\/,;:\"'";

struct PictureRow {
  /// One character for each cell: a stone's letter, an empty mark, 0, 1, 2 or kMinusOne.
  std::string cells{};
  /// The number beside the row.
  std::optional<int> label{};
  /// Where in its line the first cell is.
  std::size_t indent = 0;
  /// The number of stones in round brackets.
  std::size_t enclosed = 0;
};

/// Writes kBlankCell where a cell between bars, or a cell of a spreadsheet, is left blank.
std::string with_blank_cells(std::string_view line, std::size_t width);

/// Whether these marks are `width` empty places.
bool is_empty_row(std::string_view marks, std::size_t width);

/// A number counts empty places if `counts` is set, and else labels the row. Throws InputError.
PictureRow row_of_letters(std::string_view line, bool counts);

/// The words of a line of numbers. One word of `width` digits is cut into its digits.
std::vector<std::string> number_cells(std::string_view line, std::size_t width);

/// Throws InputError.
PictureRow row_of_numbers(std::string_view line, std::size_t width);

/// A line as a message shows it.
std::string shown(std::string_view line);

}  // namespace firstmove::input
