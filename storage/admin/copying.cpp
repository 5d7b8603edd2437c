#include "storage/admin/copying.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "solver/core/error.h"
#include "storage/admin/withdrawal.h"
#include "storage/facts/disk_store.h"
#include "storage/files/layer_file.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

/// Of a whole table, checked as they go.
void copy_layers(const TableEntry& from, const TableEntry& to) {
  fs::create_directories(to.folder());
  for (int layer = 0; layer == 0 || fs::exists(LayerName{from, layer}.path()); ++layer) {
    LayerFile({from, layer}).check();
    const fs::path copy = LayerName{to, layer}.path();
    fs::copy_file(LayerName{from, layer}.path(), copy, fs::copy_options::overwrite_existing);
    io::Descriptor(copy, O_RDONLY).sync();
  }
}

class Merger {
 public:
  Merger(const KeyValueStore& from, KeyValueStore& to) : from_(from), to_(to) {
    const Runs theirs = list_runs(from);
    const Runs ours = list_runs(to);
    std::map<std::string, RunId> by_identity;
    for (const auto& [id, run] : ours) by_identity.emplace(run.identity(), id);
    RunId last = ours.empty() ? 0 : ours.rbegin()->first;
    std::set<RunId> withdrawn_here;
    for (auto [id, run] : theirs) {
      if (const auto twin = by_identity.find(run.identity()); twin != by_identity.end()) {
        numbers_[id] = twin->second;
        if (ours.at(twin->second).withdrawn && !run.withdrawn) withdrawn_here.insert(id);
        continue;
      }
      numbers_[id] = ++last;
      std::vector<RunId> parents = parents_of(theirs, id);
      for (RunId& parent : parents) parent = numbers_[parent];
      run.parents = std::move(parents);
      run.table = numbers_[run.table];
      new_runs_.emplace(id, std::move(run));
    }
    barred_ = with_heirs(theirs, withdrawn_here);
    first_barred_ = std::move(withdrawn_here);
  }

  void check() const {
    from_.scan(prefix_of(Record::fact), [&](std::string_view key, std::string_view value) {
      const auto ours = to_.get(std::string(key));
      Fact theirs = decode_fact({}, value);
      strip(theirs, barred_);
      if (!ours || !intersect(decode_fact({}, *ours).bounds, theirs.bounds).empty()) return true;
      const Fact own = decode_fact({}, *ours);
      const bool theirs_is_lower = theirs.bounds.hi < own.bounds.lo;
      throw Contradiction(fmt::format(
          "nothing is merged, as run {} of '{}' puts a position of {} in {}, and run {} of '{}' in "
          "{}; withdraw the one that is wrong",
          theirs_is_lower ? theirs.hi_run : theirs.lo_run, from_.folder().string(), game_in(key),
          text_of(theirs.bounds), theirs_is_lower ? own.lo_run : own.hi_run, to_.folder().string(),
          text_of(own.bounds)));
    });
  }

  /// The runs go first, so that a merge that is cut short can be done again.
  Merged merge() {
    for (auto& [id, run] : new_runs_) {
      run.withdrawn = run.withdrawn || barred_.contains(id);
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
      from_.scan(prefix_of(record), [&](std::string_view key, std::string_view value) {
        if (!to_.get(std::string(key))) to_.put(std::string(key), std::string(value));
        to_.commit_if_large();
        return true;
      });
    }
    merge_tables();
    to_.commit();
    return merged_;
  }

 private:
  void merge_facts(Record record) {
    from_.scan(prefix_of(record), [&](std::string_view key, std::string_view value) {
      Fact theirs = decode_fact({}, value);
      // The record of a run can be lost with a part of the log. Its facts are then nobody's.
      std::set<RunId> unknown;
      for (const RunId id : {theirs.lo_run, theirs.hi_run}) {
        if (!numbers_.contains(id)) unknown.insert(id);
      }
      strip(theirs, unknown);
      merged_.withdrawn += strip(theirs, barred_) ? 1 : 0;
      if (theirs.bounds == Interval{}) return true;
      theirs.lo_run = numbers_.at(theirs.lo_run);
      theirs.hi_run = numbers_.at(theirs.hi_run);
      Fact ours = decode_fact({}, to_.get(std::string(key)).value_or(""));
      // Only imports can disagree by now, and then the one that was here stays.
      const bool news = !intersect(ours.bounds, theirs.bounds).empty() && narrow(ours, theirs);
      ++(news ? merged_.facts : merged_.known);
      if (news) to_.put(std::string(key), encode(ours));
      to_.commit_if_large();
      return true;
    });
  }

  void merge_tables() {
    for (const TableEntry& theirs : list_tables(from_, "")) {
      const auto listed = to_.get(key_of(theirs));
      const std::optional<TableEntry> old =
          listed ? std::optional(decode_table(to_.folder(), key_of(theirs), *listed))
                 : std::nullopt;
      if (!theirs.whole || (old && old->whole) || is_barred(theirs)) continue;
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

  [[nodiscard]] bool is_barred(const TableEntry& table) const {
    return std::ranges::any_of(first_barred_, [&](RunId id) {
      const auto run = from_.get(key_of(id));
      return id == table.run || (run && decode_run(*run).table == table.run);
    });
  }

  const KeyValueStore& from_;
  KeyValueStore& to_;
  /// Their runs' numbers here.
  std::map<RunId, RunId> numbers_{{0, 0}};
  /// These three go by their numbers there.
  Runs new_runs_;
  std::set<RunId> first_barred_;
  std::set<RunId> barred_;
  Merged merged_;
};

}  // namespace

void back_up_store(const fs::path& from, const fs::path& to) {
  const KeyValueStore source(from, Access::read);
  const fs::path target = to.has_filename() ? to : to.parent_path();
  if (fs::exists(target))
    throw InputError(
        fmt::format("'{}' is there already, and a backup replaces nothing", to.string()));
  const fs::path draft = fs::path(target) += fmt::format(".unfinished-{}", getpid());
  try {
    KeyValueStore copy(draft, Access::write);
    source.scan("", [&](std::string_view key, std::string_view value) {
      copy.put(std::string(key), std::string(value));
      copy.commit_if_large();
      return true;
    });
    copy.commit();
    copy.flush();
    for (const TableEntry& table : list_tables(source, "")) {
      TableEntry twin = table;
      twin.store = draft;
      if (table.whole) copy_layers(table, twin);
    }
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    throw;
  }
  fs::rename(draft, target);
}

Merged merge_store(const fs::path& from, const fs::path& to, Access reading) {
  const KeyValueStore source(from, reading);
  if (std::error_code none; fs::equivalent(from, to, none))
    throw InputError(fmt::format("'{}' cannot be merged into itself", from.string()));
  check_no_withdrawal(source);
  check_no_conflict(source, "");
  KeyValueStore target(to, Access::write);
  check_no_withdrawal(target);
  Merger merger(source, target);
  merger.check();
  return merger.merge();
}

}  // namespace firstmove::storage
