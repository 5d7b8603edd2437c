#include "input/tabular/import_reader.h"

#include <fmt/core.h>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

bool names_results(const Header& header) {
  return header.find("moves") &&
         (header.find("winner") || header.find("score") || header.find("lo") || header.find("hi"));
}

}  // namespace

ImportReader::ImportReader(LineReader& lines)
    : rows_(lines, kLongestRow,
            [this](std::string_view cell) { return rows_.has_header() && is_digits(cell); }) {}

std::optional<ImportRow> ImportReader::next(std::chrono::milliseconds patience) {
  const Row* const row = rows_.next(patience);
  if (row == nullptr) return std::nullopt;
  if (row->header == nullptr && rows_.settled())
    return ImportRow{.line = row->line, .fault = "the line is not a JSON object"};
  if (row->header == nullptr || (!row->json && !names_results(*row->header))) {
    throw InputError(fmt::format(
        "up to line {}: the header must name `moves`, and `winner`, `score`, `lo` or `hi`",
        row->line));
  }
  rows_.settle();
  ImportRow result{.line = row->line, .fault = row->fault};
  const Cells& names = row->header->names;
  for (std::size_t column = 0; column < names.size() && result.fault.empty(); ++column) {
    const std::string& name = names[column];
    if (column >= row->cells.size() && !name.empty()) {
      result.fault = fmt::format("the header has {} fields, and this line {}", names.size(),
                                 row->cells.size());
    } else if (column < row->cells.size() && (!row->cells[column].empty() || name == "moves")) {
      // The letter case of a link or a record matters.
      const std::string_view cell = unguarded(row->cells[column]);
      result.fields[name] = name == "moves" ? std::string(cell) : in_lower_case(cell);
    }
  }
  return result;
}

std::optional<std::string> ImportReader::warning() const {
  return rows_.settled() ? rows_.warning() : "the file has no rows";
}

}  // namespace firstmove::input
