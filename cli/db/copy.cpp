// `db backup` and `db merge`.
#include "cli/commands/commands.h"
#include "cli/frame/reporter.h"
#include "database/merge.h"
#include "storage/admin/backup.h"
#include "storage/admin/statistics.h"

namespace firstmove::cli {
namespace {

struct Backup final : Command {
  std::vector<std::string> copies;

  Backup() : Command("db backup", "Copy the store, even while it is written") {
    Option& copy = options.list("COPY", "", "A new folder", copies);
    copy.required = true;
    copy.length = 1;
    store.add(options);
    stops_cleanly = true;
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    const std::string& copy = copies.front();
    protect_store(copy);
    const Output output = open_output();
    if (!storage::back_up_store(store.folder(), copy, stop)) {
      remark("stopped by a signal, so there is no backup");
      return ExitCode::unknown;
    }
    const report::Sheet sheet{{"backup", "bytes"},
                              {{copy, std::uint64_t{storage::bytes_in(copy)}}}};
    output.write(write_record(sheet, output.style().format));
    return ExitCode::done;
  }
};

struct Merge final : Command {
  std::vector<std::string> stores;
  bool salvage = false;

  Merge() : Command("db merge", "Add other stores' facts") {
    options.list("STORE", "", "The others", stores).required = true;
    options.flag("--salvage", "Take what is left where their logs are damaged", salvage);
    store.add(options);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    for (const std::string& other : stores) protect_store(other);
    const Output output = open_output();
    mention_foreign_writer(store.folder());
    const std::vector<std::filesystem::path> others(stores.begin(), stores.end());
    report::Sheet sheet{{"store", "facts", "known", "withdrawn", "runs", "tables"}};
    for (const storage::Merged& merged : database::merge_stores(
             others, store.folder(), salvage ? storage::Access::salvage : storage::Access::read)) {
      sheet.rows.push_back({stores[sheet.rows.size()], merged.facts, merged.known, merged.withdrawn,
                            merged.runs, merged.tables});
    }
    output.write(sheet);
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> db_merge_command() { return std::make_unique<Merge>(); }
std::unique_ptr<Command> db_backup_command() { return std::make_unique<Backup>(); }

}  // namespace firstmove::cli
