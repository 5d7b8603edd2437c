// `db backup` and `db merge`.
#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/reporter.h"
#include "report/formats/sheet.h"
#include "solver/core/error.h"
#include "storage/admin/copying.h"
#include "storage/admin/statistics.h"

namespace firstmove::cli {

ExitCode db_backup(const Options& options) {
  Output output(options);
  const std::string& copy = options.stores.front();
  storage::back_up_store(options.store(), copy);
  const report::Sheet sheet{{"backup", "bytes"}, {{copy, std::uint64_t{storage::bytes_in(copy)}}}};
  output.write(write_record(sheet, output.style().format));
  return ExitCode::done;
}

ExitCode db_merge(const Options& options) {
  Output output(options);
  for (const std::string& other : options.stores) {
    if (!storage::holds_store(other))
      throw InputError(fmt::format("there is no store at '{}'", other));
  }
  mention_foreign_writer(options.store());
  report::Sheet sheet{{"store", "facts", "known", "withdrawn", "runs", "tables"}};
  for (const std::string& other : options.stores) {
    const storage::Merged merged = storage::merge_store(
        other, options.store(), options.salvage ? storage::Access::salvage : storage::Access::read);
    sheet.rows.push_back(
        {other, merged.facts, merged.known, merged.withdrawn, merged.runs, merged.tables});
  }
  output.write(sheet);
  return ExitCode::done;
}

}  // namespace firstmove::cli
