// `db backup` and `db merge`.
#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/reporter.h"
#include "database/merge.h"
#include "report/formats/sheet.h"
#include "solver/core/error.h"
#include "storage/admin/backup.h"
#include "storage/admin/statistics.h"

namespace firstmove::cli {

ExitCode db_backup(const Options& options) {
  Output output(options);
  const std::string& copy = options.stores.front();
  if (!storage::back_up_store(options.store(), copy, options.stop)) {
    remark("stopped by a signal, so there is no backup");
    return ExitCode::unknown;
  }
  const report::Sheet sheet{{"backup", "bytes"}, {{copy, std::uint64_t{storage::bytes_in(copy)}}}};
  output.write(write_record(sheet, output.style().format));
  return ExitCode::done;
}

ExitCode db_merge(const Options& options) {
  Output output(options);
  mention_foreign_writer(options.store());
  const std::vector<std::filesystem::path> others(options.stores.begin(), options.stores.end());
  report::Sheet sheet{{"store", "facts", "known", "withdrawn", "runs", "tables"}};
  for (const storage::Merged& merged :
       database::merge_stores(others, options.store(),
                              options.salvage ? storage::Access::salvage : storage::Access::read)) {
    sheet.rows.push_back({options.stores[sheet.rows.size()], merged.facts, merged.known,
                          merged.withdrawn, merged.runs, merged.tables});
  }
  output.write(sheet);
  return ExitCode::done;
}

}  // namespace firstmove::cli
