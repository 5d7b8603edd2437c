// Cuts rows into cells with libcsv, and reads the values that spreadsheets leave in cells.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/text/text.h"

struct csv_parser;

namespace firstmove::input {

/// Cells have no white space at their ends.
using Cells = std::vector<std::string>;

/// Follows RFC 4180, except that a quote inside an unquoted cell is text.
class CellSplitter {
 public:
  enum class State : std::uint8_t {
    whole,
    /// A quoted cell goes on in the next line.
    open,
    /// Text follows the closing quote of a cell.
    broken,
  };

  CellSplitter();

  /// Takes the first line of a row.
  State begin(std::string_view line, char delimiter);
  /// Takes the next line of an open row.
  State add(std::string_view line);
  /// Splits a single line. If its quotes do not pair up, they are taken for text.
  Cells& split(std::string_view line, char delimiter);

  Cells& cells() { return cells_; }

 private:
  /// For a line in which nothing is quoted.
  void cut_at_every(char delimiter, std::string_view line);

  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  Cells cells_;
  bool whole_ = true;
};

/// The delimiter of a line that has no header to say: a tab, or else a semicolon, or else a comma,
/// outside quotes. Zero if it has none.
char delimiter_of(std::string_view line);

/// Whether it is a spreadsheet's error value, such as #N/A or #REF!.
bool is_error_cell(std::string_view cell);

/// Without the guards that keep a spreadsheet from computing with text: '-2 and ="4453".
std::string_view unguarded(std::string_view cell);

/// Throws InputError for a cell that has lost digits.
[[noreturn]] void fail_on_float(std::string_view cell);

/// Whether a long run of digits is one that rounding to a float would leave. It may be so by
/// chance.
bool looks_rounded(std::string_view cell);

/// "4453" for "4453.0" or "4.453E+03", which is how a data frame writes a column of digits. Nothing
/// for any other text. Throws InputError for a number that has been rounded, such as 4.453E+15.
std::optional<std::string> digits_of_float(std::string_view cell);

}  // namespace firstmove::input
