// Fuzz targets for files of rows: batches and imports.
#include "cli/frame/batch_input.h"
#include "input/tabular/row_reader.h"
#include "input/text/text.h"
#include "report/views/fact_rows.h"
#include "tests/fuzz/targets.h"

namespace firstmove::testing {
namespace {

void batch(std::string_view bytes) {
  const Game& game = take_game(bytes);
  for (const cli::BatchItem& item : cli::read_lines(game, File(bytes).path(), {})) {
    if (!item.error) check_line(game, item.line);
  }
}

void import(std::string_view bytes) {
  const Game& game = take_game(bytes);
  input::RowReader reader;
  for (const std::string_view line : input::split(bytes, '\n')) {
    const auto row = reader.read(line);
    if (!row) continue;
    const report::Claim claim = report::claim_in(game, *row, {});
    check_line(game, claim.line);
    require(!claim.fact.bounds.empty(), "it claims the impossible");
  }
  reader.finish();
}

}  // namespace

Targets row_targets() { return {{"batch", batch}, {"import", import}}; }

}  // namespace firstmove::testing
