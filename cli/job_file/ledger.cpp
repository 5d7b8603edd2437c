#include "cli/job_file/ledger.h"

#include <utility>

#include "io/fingerprint.h"
#include "solver/board/sha256.h"
#include "storage/files/folder.h"
#include "storage/rocksdb/key_value_store.h"
#include "storage/runs/logbook.h"

namespace firstmove::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBadRows = " with bad rows";

/// Of a task's inputs and then its outputs. `read` has those of the inputs as they were read.
std::string fingerprint_of(const Task& task, const fs::path& store,
                           const std::map<std::string, std::string>& read) {
  std::string text = "files";
  for (const std::string& file : task.inputs)
    text += " " + (read.contains(file) ? read.at(file) : io::fingerprint_of(file));
  for (const fs::path& file : task.command->out.paths) text += " " + io::fingerprint_of(file);
  if (task.command->store.trust_imports) text += " " + storage::state_of_imports(store);
  return text;
}

}  // namespace

Ledger::Ledger(fs::path store)
    : store_(std::move(store)),
      finished_(storage::finished_tasks(store_)),
      disputed_(storage::is_in_dispute(store_)) {}

std::optional<ExitCode> Ledger::outcome_of(const Task& task) const {
  const auto entry = finished_.find(task.identity);
  if (entry == finished_.end() || task.reads_pipe || !task.command->is_intact())
    return std::nullopt;
  if (disputed_ && task.uses_store) return std::nullopt;
  const std::string now = fingerprint_of(task, store_, {});
  if (entry->second == now) return ExitCode::done;
  if (entry->second == now + std::string(kBadRows)) return ExitCode::done_but_for_bad_rows;
  return std::nullopt;
}

void Ledger::note_finished(const Task& task, ExitCode outcome) {
  if (task.reads_pipe) return;
  std::string text = fingerprint_of(task, store_, task.command->files->fingerprints());
  if (outcome == ExitCode::done_but_for_bad_rows) text += kBadRows;
  storage::mark_finished(store_, task.identity, text);
}

fs::path Ledger::copies_of(const Task& task) const {
  constexpr std::size_t kDigits = 32;
  return store_ / "tasks" / sha256(task.identity).substr(0, kDigits);
}

void Ledger::make_room_for_copies(const Task& task) const {
  if (!storage::holds_store(store_))
    const storage::KeyValueStore made(store_, storage::Access::write);
  fs::remove_all(copies_of(task));
  fs::create_directories(copies_of(task));
}

}  // namespace firstmove::cli
