#include "storage/admin/withdrawal.h"

#include <fmt/core.h>

#include "solver/core/error.h"
#include "storage/admin/listing.h"
#include "storage/facts/disk_store.h"

namespace firstmove::storage {
namespace {

/// Puts a new value, or erases the key if there is none. In a dry run it does nothing.
using Change = std::function<void(std::string_view key, std::string value)>;

void strip_facts(const KeyValueStore& key_values, Record record, const std::set<RunId>& bad,
                 const Change& change, Withdrawal& losses) {
  each_record(key_values, record, "", [&](std::string_view key, std::string_view value) {
    const Fact whole = decode_fact({}, value);
    Fact rest = whole;
    if (!strip(rest, bad)) return;
    for (const RunId id : std::set{whole.lo_run, whole.hi_run}) {
      if (bad.contains(id) && record != Record::certified) ++losses[id].facts;
    }
    change(key, rest.bounds == Interval{} ? "" : encode(rest));
  });
}

/// The same walk says what would go, and takes it away.
Withdrawal purge(KeyValueStore& key_values, const Runs& runs, RunId run, bool writes) {
  const Change change = [&](std::string_view key, const std::string& value) {
    if (!writes) return;
    if (value.empty()) {
      key_values.erase(std::string(key));
    } else {
      key_values.put(std::string(key), value);
    }
    key_values.commit_if_large();
  };
  const std::set<RunId> bad = with_heirs(runs, {run});
  Withdrawal losses;
  for (const Record record : {Record::fact, Record::imported, Record::certified, Record::conflict})
    strip_facts(key_values, record, bad, change, losses);
  for (const TableEntry& table : list_tables(key_values, "")) {
    // No fact goes into a table, so only those who made it can have spoilt it.
    if (run != table.run && runs.at(run).table != table.run) continue;
    ++losses[run].tables;
    if (!writes) continue;
    key_values.erase(key_of(table));
    key_values.commit();
    std::filesystem::remove_all(table.folder());
  }
  // A job file's tasks are done again, mostly from the facts that are left.
  each_record(key_values, Record::task, "", [&](auto key, auto /*value*/) { change(key, ""); });
  for (const RunId id : bad) {
    Run& gone = losses[id].run = runs.at(id);
    gone.withdrawn = true;
    change(key_of(id), encode(gone));
  }
  return losses;
}

}  // namespace

Withdrawal withdraw(const std::filesystem::path& folder, RunId run, Access access) {
  if (!list_runs(KeyValueStore(folder, Access::read)).contains(run)) {
    throw InputError(fmt::format("the store '{}' has no run {} (see `firstmove db stats`)",
                                 folder.string(), run));
  }
  KeyValueStore key_values(folder, access);
  const Runs runs = list_runs(key_values);
  if (runs.at(run).withdrawn && !key_values.get(key_of(Record::withdrawing, run)))
    throw InputError(fmt::format("run {} has been withdrawn already", run));
  const bool writes = access == Access::write;
  if (writes) {
    key_values.put(key_of(Record::withdrawing, run), "");
    key_values.commit();
  }
  Withdrawal losses = purge(key_values, runs, run, writes);
  if (writes) {
    key_values.erase(key_of(Record::withdrawing, run));
    key_values.commit();
  }
  return losses;
}

void check_no_withdrawal(const KeyValueStore& key_values) {
  if (const auto key = key_values.last_key(prefix_of(Record::withdrawing))) {
    throw SystemError(fmt::format(
        "the store '{}' is in the middle of a withdrawal; `firstmove db withdraw {} --yes` ends it",
        key_values.folder().string(), run_in(*key)));
  }
}

}  // namespace firstmove::storage
