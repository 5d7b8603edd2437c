// Fuzz targets for files of rows: batches and imports.
#include "cli/inputs/batch_input.h"
#include "input/tabular/import_reader.h"
#include "input/text/text.h"
#include "report/views/fact_rows.h"
#include "tests/fuzz/targets.h"

namespace firstmove::testing {
namespace {

/// The first byte is the size of the pieces.
void text(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::size_t size = 1 + static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(1);
  input::Decoder decoder;
  std::string pieces;
  for (std::size_t at = 0; at < bytes.size(); at += size)
    pieces += decoder.add(bytes.substr(at, size), false);
  pieces += decoder.add({}, true);
  const std::string whole = input::decoded(bytes);
  for (const std::string& each : {pieces, whole})
    require(input::is_utf8(each) && each.find('\r') == std::string::npos, "it is not plain UTF-8");
  if (std::ranges::all_of(bytes, [](signed char c) { return c > 0; }))
    require(pieces == whole, "UTF-8 in pieces reads differently");
}

void rows(std::string_view bytes) {
  constexpr std::size_t kLongest = 500;
  const File file(bytes);
  input::LineReader lines(file.path(), nullptr, kLongest);
  input::RowReader reader(lines, kLongest, input::is_digits);
  std::size_t last = 0;
  while (const input::Row* row = reader.next({})) {
    require(row->line > last && row->line <= lines.number(), "the rows are out of order");
    last = row->line;
    if (!row->fault.empty()) continue;
    const bool has_columns = row->header != nullptr && (row->json || row->header->delimiter != 0);
    require(row->cells.size() > (has_columns ? row->header->moves : 0), "it has no cell of moves");
  }
  require(lines.ended(), "lines are left over");
}

void batch(std::string_view bytes) {
  const Game& game = take_game(bytes);
  for (const input::PositionRow& item : cli::read_lines(game, File(bytes).path(), {})) {
    if (!item.error) check_line(game, item.line);
  }
}

void import(std::string_view bytes) {
  const Game& game = take_game(bytes);
  input::LineReader lines(input::decoded(bytes));
  input::ImportReader reader(lines);
  while (const auto row = reader.next({})) {
    if (!row->fault.empty()) continue;
    const report::Claim claim = report::claim_in(game, row->fields, {});
    check_line(game, claim.line);
    require(!claim.fact.bounds.empty(), "it claims the impossible");
  }
}

}  // namespace

Targets row_targets() {
  return {{"text", text}, {"rows", rows}, {"batch", batch}, {"import", import}};
}

}  // namespace firstmove::testing
