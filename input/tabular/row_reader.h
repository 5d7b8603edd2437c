// Reads the rows of a batch or an import: delimited text, with or without a header, or JSON Lines.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "input/tabular/cells.h"
#include "input/text/line_reader.h"

namespace firstmove::input {

/// What a batch's output puts before the name of a column of its input.
inline constexpr std::string_view kInputPrefix = "input.";

/// The names of the columns, in lower case, and what separates them.
struct Header {
  Cells names;
  /// Zero if the header has only one name, so that each row must show its own.
  char delimiter = 0;
  /// The column of the positions.
  std::size_t moves = 0;
  /// The same names as the file spells them.
  Cells spelling{};

  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
};

struct Row {
  /// The number of its first line, and that line's text.
  std::size_t line = 0;
  std::string_view text;
  /// Zero if the row is one cell, or JSON.
  char delimiter = 0;
  /// Whether a `sep=` line gave the delimiter, and whether the row is a JSON object.
  bool declared = false;
  bool json = false;
  Cells cells;
  /// Null if the file has none. A JSON object is its own header, and a null member is left out.
  const Header* header = nullptr;
  /// Why the row cannot be cut into cells, or empty.
  std::string fault;

  /// Nothing if the row has no such column.
  [[nodiscard]] std::optional<std::string_view> cell(std::string_view name) const;
};

/// Skips blank rows, comments, Excel's `sep=;` line, the header and the titles above it. Every
/// other line becomes part of a row. Memory stays bounded whatever the file is.
class RowReader {
 public:
  /// The most lines that may stand above a header, and the most that one row may span.
  static constexpr std::size_t kMostTitles = 10;
  static constexpr std::size_t kMostLines = 1000;
  /// How long a doubtful first line of a pipe waits for the lines that show what it is.
  static constexpr std::chrono::milliseconds kWaitForContext{200};

  /// Says whether a cell holds a position. A row that does is no title.
  using IsPosition = std::function<bool(std::string_view cell)>;

  /// A row of `longest` bytes or more gets a fault.
  RowReader(LineReader& lines, std::size_t longest, IsPosition is_position);

  /// Valid until the next call. Null at the end, or if no row comes in time. Throws InputError.
  const Row* next(std::chrono::milliseconds patience);
  /// The next line that is neither blank nor a comment. It stays unread.
  std::optional<std::string_view> peek(std::chrono::milliseconds patience);
  /// Ends the search for titles and for a better header. Call it at the first good row.
  void settle() { settled_ = true; }
  [[nodiscard]] bool settled() const { return settled_; }
  /// The header that a line would be.
  [[nodiscard]] std::optional<Header> as_header(std::string_view line);
  [[nodiscard]] bool has_header() const { return header_.has_value(); }

  /// A sentence for the user about rows that may be mistakes: a cell that spans lines looks like
  /// two stray quotes, and the empty board like a forgotten cell.
  [[nodiscard]] std::optional<std::string> warning() const;

 private:
  [[nodiscard]] char delimiter_for(std::string_view line) const;
  [[nodiscard]] bool is_skipped(std::string_view line);
  bool take_header(std::string_view line);
  /// Takes the row that was just read for the header, if it is one with a line break in a name.
  bool take_wrapped_header();
  bool is_title(std::string_view line);
  /// Returns false if the rest of the row has not come yet.
  bool read_cells(std::chrono::milliseconds patience);
  void read_object();
  void check_row();

  LineReader& lines_;
  std::size_t longest_;
  IsPosition is_position_;
  CellSplitter splitter_;
  /// From a `sep=` line.
  char declared_delimiter_ = 0;
  std::optional<Header> header_;
  std::string header_text_;
  Header members_;
  Row row_;
  /// The offset in `lines_` of the line after the one that `peek` found.
  std::size_t line_end_ = 0;
  bool settled_ = false;
  std::size_t unsettled_rows_ = 0;
  /// How many rows spanned lines, and the first and last line of the first such row.
  std::size_t spanning_rows_ = 0;
  std::pair<std::size_t, std::size_t> first_span_;
  /// The first line whose cell of moves is empty, or zero.
  std::size_t first_empty_ = 0;
};

}  // namespace firstmove::input
