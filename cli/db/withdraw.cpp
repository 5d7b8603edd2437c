#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/reporter.h"
#include "report/formats/sheet.h"
#include "storage/admin/withdrawal.h"

namespace firstmove::cli {

ExitCode db_withdraw(const Options& options) {
  Output output(options);
  if (options.confirmed) mention_foreign_writer(options.store());
  const storage::Withdrawal withdrawal =
      storage::withdraw(options.store(), options.run,
                        options.confirmed ? storage::Access::write : storage::Access::read);
  report::Sheet sheet{{"run", "facts", "tables", "started", "host", "command"}};
  for (const auto& [id, loss] : withdrawal.runs) {
    sheet.rows.push_back({std::uint64_t{id}, loss.facts, loss.tables, loss.run.started(),
                          loss.run.host, loss.run.command});
  }
  output.write(sheet);
  if (!options.confirmed)
    remark("nothing has changed; with --yes, these runs' facts are taken out");
  return ExitCode::done;
}

}  // namespace firstmove::cli
