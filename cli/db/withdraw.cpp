#include "cli/commands/commands.h"
#include "cli/frame/reporter.h"
#include "storage/admin/withdrawal.h"
#include "storage/runs/logbook.h"

namespace firstmove::cli {
namespace {

struct Withdraw final : Command {
  RunId bad_run = 0;
  bool confirmed = false;

  Withdraw() : Command("db withdraw", "Take out a bad run's facts, and all that may rest on them") {
    constexpr RunId kLast = std::numeric_limits<RunId>::max();
    options.count("RUN", "", "Its number, as in `db stats`", bad_run, 1, kLast).required = true;
    options.flag("--yes", "Do it; without this it only says what would go", confirmed);
    store.add(options);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    const Output output = open_output();
    if (confirmed) mention_foreign_writer(store.folder());
    const bool disputed = storage::is_in_dispute(store.folder());
    const storage::Withdrawal withdrawal = storage::withdraw(
        store.folder(), bad_run, confirmed ? storage::Access::write : storage::Access::read);
    report::Sheet sheet{{"run", "facts", "tables", "started", "host", "command"}};
    for (const auto& [id, loss] : withdrawal) {
      sheet.rows.push_back({std::uint64_t{id}, loss.facts, loss.tables, loss.run.started(),
                            loss.run.host, loss.run.command});
    }
    output.write(sheet);
    if (disputed) {
      remark(
          "a dispute ends with any of its runs; if the false fact is another run's, it will "
          "answer again");
    }
    if (!confirmed) remark("nothing has changed; with --yes, these runs' facts are taken out");
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> db_withdraw_command() { return std::make_unique<Withdraw>(); }

}  // namespace firstmove::cli
