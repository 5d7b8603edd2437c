// Reads a file of facts, a row at a time, into named fields.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "input/tabular/row_reader.h"

namespace firstmove::input {

/// By the column's name, in lower case. An empty field is left out, except for `moves`.
using Fields = std::map<std::string, std::string, std::less<>>;

struct ImportRow {
  /// The number of its first line.
  std::size_t line = 0;
  Fields fields{};
  /// Why the row is bad, or empty.
  std::string fault{};
};

/// Unlike a batch, an import needs a header or JSON Lines, and every row needs all its fields.
class ImportReader {
 public:
  /// A Connect6 witness can be a long strategy. Give the LineReader the same limit.
  static constexpr std::size_t kLongestRow = std::size_t{16} << 20U;

  explicit ImportReader(LineReader& lines);

  /// Nothing at the end, or if no row comes in time. Throws InputError if the header is missing, or
  /// names no column of results.
  std::optional<ImportRow> next(std::chrono::milliseconds patience);
  /// A sentence for the user at the end, if there is cause for one.
  [[nodiscard]] std::optional<std::string> warning() const;

 private:
  RowReader rows_;
};

}  // namespace firstmove::input
