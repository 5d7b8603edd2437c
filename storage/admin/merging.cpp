#include "storage/admin/merging.h"

#include <algorithm>
#include <utility>

#include "storage/admin/backup.h"
#include "storage/admin/listing.h"
#include "storage/admin/withdrawal.h"
#include "storage/facts/disk_store.h"
#include "storage/facts/stored_guides.h"
#include "storage/runs/disputes.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

class Merger {
 public:
  Merger(const MergeSource& source, KeyValueStore& to)
      : source_(source), from_(source.key_values()), to_(to) {
    const Runs theirs = list_runs(from_);
    const Runs ours = list_runs(to);
    std::map<std::string, RunId> by_identity;
    for (const auto& [id, run] : ours) by_identity.emplace(run.identity(), id);
    RunId last = ours.empty() ? 0 : ours.rbegin()->first;
    for (auto [id, run] : theirs) {
      if (const auto twin = by_identity.find(run.identity()); twin != by_identity.end()) {
        numbers_[id] = twin->second;
        continue;
      }
      numbers_[id] = ++last;
      std::vector<RunId> parents = parents_of(theirs, id);
      for (RunId& parent : parents) parent = numbers_[parent];
      run.parents = std::move(parents);
      run.table = numbers_[run.table];
      new_runs_.emplace(id, std::move(run));
    }
  }

  /// The runs go first, so that a merge that is cut short can be done again.
  Merged merge() {
    for (auto& [id, run] : new_runs_) {
      run.withdrawn = run.withdrawn || source_.barred().contains(id);
      to_.put(key_of(numbers_[id]), encode(run));
      if (auto status = from_.get(key_of(Record::status, id)))
        to_.put(key_of(Record::status, numbers_[id]), *std::move(status));
    }
    merged_.runs = new_runs_.size();
    to_.commit();
    merge_facts(Record::fact);
    merge_facts(Record::imported);
    // A mark is no fact of its own, so it is not counted.
    const Merged counted = merged_;
    merge_facts(Record::certified);
    merged_ = counted;
    for (const Record record : {Record::lead, Record::checkpoint}) {
      each_record(from_, record, "", [&](auto key, auto value) {
        if (!to_.get(std::string(key))) to_.put(std::string(key), std::string(value));
        to_.commit_if_large();
      });
    }
    merge_tables();
    to_.commit();
    merge_disputes();
    copy_guides(from_.folder(), to_.folder());
    return merged_;
  }

 private:
  void merge_facts(Record record) {
    const DisputedImports disputed(from_, "");
    each_record(from_, record, "", [&](auto key, auto value) {
      Fact theirs = decode_fact(position_in(key), value);
      if (record == Record::imported && disputed.contains(theirs)) return;
      // The record of a run can be lost with a part of the log. Its facts are then nobody's.
      std::set<RunId> unknown;
      for (const RunId id : {theirs.lo_run, theirs.hi_run}) {
        if (!numbers_.contains(id)) unknown.insert(id);
      }
      strip(theirs, unknown);
      merged_.withdrawn += strip(theirs, source_.barred()) ? 1 : 0;
      if (theirs.bounds == Interval{}) return;
      theirs.lo_run = numbers_.at(theirs.lo_run);
      theirs.hi_run = numbers_.at(theirs.hi_run);
      Fact ours = decode_fact({}, to_.get(std::string(key)).value_or(""));
      // Only imports can disagree by now, and then the one that was here stays.
      const bool news = !intersect(ours.bounds, theirs.bounds).empty() && narrow(ours, theirs);
      ++(news ? merged_.facts : merged_.known);
      if (news) to_.put(std::string(key), encode(ours));
      to_.commit_if_large();
    });
  }

  /// Only imports can be in dispute in a store that is merged.
  void merge_disputes() {
    const std::vector<Dispute> ours = list_disputes(to_, "");
    for (Dispute dispute : list_disputes(from_, "")) {
      for (const RunId id : std::exchange(dispute.runs, {})) dispute.runs.insert(numbers_[id]);
      dispute.last_run = run_in(to_.last_key(prefix_of(Record::run)).value_or(key_of(0)));
      const auto same = [&](const Dispute& other) {
        return other.runs == dispute.runs && other.position == dispute.position;
      };
      if (std::ranges::none_of(ours, same)) record_dispute(to_.folder(), dispute);
    }
  }

  void merge_tables() {
    for (const TableEntry& theirs : source_.tables()) {
      const auto listed = to_.get(key_of(theirs));
      const std::optional<TableEntry> old =
          listed ? std::optional(decode_table(to_.folder(), key_of(theirs), *listed))
                 : std::nullopt;
      if (old && old->whole) continue;
      TableEntry ours = theirs;
      ours.store = to_.folder();
      ours.run = numbers_.at(theirs.run);
      copy_layers(theirs, ours);
      to_.put(key_of(ours), encode(ours));
      to_.commit();
      if (old && old->run != ours.run) fs::remove_all(old->folder());
      ++merged_.tables;
    }
  }

  const MergeSource& source_;
  const KeyValueStore& from_;
  KeyValueStore& to_;
  /// Their runs' numbers here.
  std::map<RunId, RunId> numbers_{{0, 0}};
  /// By their numbers there.
  Runs new_runs_;
  Merged merged_;
};

}  // namespace

MergeSource::MergeSource(const fs::path& folder, Access reading, const Runs& target)
    : key_values_(folder, reading) {
  check_no_withdrawal(key_values_);
  check_no_dispute(key_values_, "");
  std::set<std::string> withdrawn;
  for (const auto& [id, run] : target) {
    if (run.withdrawn) withdrawn.insert(run.identity());
  }
  const Runs runs = list_runs(key_values_);
  std::set<RunId> withdrawn_there;
  for (const auto& [id, run] : runs) {
    if (run.withdrawn || !withdrawn.contains(run.identity())) continue;
    withdrawn_there.insert(id);
    barred_tables_.insert({id, run.table});
  }
  barred_ = with_heirs(runs, withdrawn_there);
}

void MergeSource::each_fact(const Visitor& visit, std::string_view game) const {
  storage::each_fact(key_values_, Record::fact, game, [&](std::string_view name, Fact fact) {
    strip(fact, barred_);
    visit(name, fact);
  });
}

std::optional<Fact> MergeSource::find(std::string_view game, const Position& position) const {
  const auto value = key_values_.get(key_of(Record::fact, game, position));
  if (!value) return std::nullopt;
  Fact fact = decode_fact(position, *value);
  strip(fact, barred_);
  return fact;
}

std::vector<TableEntry> MergeSource::tables() const {
  std::vector<TableEntry> tables = list_tables(key_values_, "");
  std::erase_if(tables, [&](const TableEntry& table) {
    return !table.whole || barred_tables_.contains(table.run);
  });
  return tables;
}

Merged merge_store(const MergeSource& source, KeyValueStore& target) {
  return Merger(source, target).merge();
}

}  // namespace firstmove::storage
