#include "storage/admin/withdrawal.h"

#include <fmt/core.h>

#include "solver/core/error.h"
#include "storage/facts/disk_store.h"

namespace firstmove::storage {
namespace {

/// The same walk says what would go, and takes it away.
class Purge {
 public:
  Purge(KeyValueStore& key_values, const Runs& runs, RunId run, bool writes)
      : key_values_(key_values), bad_(with_heirs(runs, {run})), writes_(writes) {
    for (const RunId id : bad_) losses.runs[id].run = runs.at(id);
  }

  void facts(Record record) {
    key_values_.scan(prefix_of(record), [&](std::string_view key, std::string_view value) {
      const Fact whole = decode_fact({}, value);
      Fact rest = whole;
      if (!strip(rest, bad_)) return true;
      for (const RunId id : std::set{whole.lo_run, whole.hi_run}) {
        if (bad_.contains(id) && record != Record::certified) ++losses.runs[id].facts;
      }
      change(std::string(key), rest.bounds == Interval{} ? "" : encode(rest));
      return true;
    });
  }

  void tables() {
    for (const TableEntry& table : list_tables(key_values_, "")) {
      // No fact goes into a table, so only those who made it can have spoilt it.
      auto& [id, loss] = *losses.runs.begin();
      if (id != table.run && loss.run.table != table.run) continue;
      ++loss.tables;
      if (!writes_) continue;
      key_values_.erase(key_of(table));
      key_values_.commit();
      std::filesystem::remove_all(table.folder());
    }
  }

  /// A job file's tasks are done again, mostly from the facts that are left.
  void finish() {
    key_values_.scan(prefix_of(Record::task),
                     [&](std::string_view key, std::string_view /*value*/) {
                       change(std::string(key), "");
                       return true;
                     });
    for (auto& [id, loss] : losses.runs) {
      loss.run.withdrawn = true;
      change(key_of(id), encode(loss.run));
    }
  }

  Withdrawal losses;

 private:
  void change(std::string key, std::string value) {
    if (!writes_) return;
    if (value.empty()) {
      key_values_.erase(std::move(key));
    } else {
      key_values_.put(std::move(key), std::move(value));
    }
    key_values_.commit_if_large();
  }

  KeyValueStore& key_values_;
  std::set<RunId> bad_;
  bool writes_;
};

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
  Purge purge(key_values, runs, run, writes);
  for (const Record record : {Record::fact, Record::imported, Record::certified, Record::conflict})
    purge.facts(record);
  purge.tables();
  purge.finish();
  if (writes) {
    key_values.erase(key_of(Record::withdrawing, run));
    key_values.commit();
  }
  return purge.losses;
}

void check_no_withdrawal(const KeyValueStore& key_values) {
  if (const auto key = key_values.last_key(prefix_of(Record::withdrawing))) {
    throw SystemError(fmt::format(
        "the store '{}' is in the middle of a withdrawal; `firstmove db withdraw {} --yes` ends it",
        key_values.folder().string(), run_in(*key)));
  }
}

}  // namespace firstmove::storage
