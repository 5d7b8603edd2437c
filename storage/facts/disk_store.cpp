#include "storage/facts/disk_store.h"

#include <utility>

#include "storage/admin/withdrawal.h"
#include "storage/runs/disputes.h"

namespace firstmove::storage {

bool narrow(Fact& known, const Fact& news) {
  const bool had_move = known.move.has_value();
  if (!merge_into(known, news)) return false;
  if (known.move && !had_move) known.lo_run = news.lo_run;
  return true;
}

std::vector<TableEntry> list_tables(const KeyValueStore& key_values, std::string_view game) {
  std::vector<TableEntry> tables;
  key_values.scan(prefix_of(Record::table, game), [&](auto key, auto value) {
    tables.push_back(decode_table(key_values.folder(), key, value));
    return true;
  });
  return tables;
}

DiskStore::DiskStore(std::shared_ptr<KeyValueStore> key_values, std::string game,
                     std::optional<Run> run)
    : key_values_(std::move(key_values)), game_(std::move(game)), run_(std::move(run)) {
  check_no_withdrawal(*key_values_);
  check_no_dispute(*key_values_, game_);
  const auto holds = [&](Record record) {
    bool found = false;
    key_values_->scan(prefix_of(record, game_), [&](auto /*key*/, auto /*value*/) {
      found = true;
      return false;
    });
    return found;
  };
  has_facts_ = holds(Record::fact);
  has_certified_ = holds(Record::certified);
  has_imports_ = holds(Record::imported);
  has_leads_ = holds(Record::lead);
  if (run_) run_->game = game_;
}

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game)
    : DiskStore(std::make_shared<KeyValueStore>(folder, Access::read), std::move(game), {}) {}

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game, Run run)
    : DiskStore(std::make_shared<KeyValueStore>(folder, Access::write), std::move(game),
                std::move(run)) {}

bool DiskStore::has_any(Record record) const {
  if (record == Record::fact) return has_facts_;
  return record == Record::certified ? has_certified_ : has_imports_;
}

std::optional<Fact> DiskStore::find(Record record, const Position& position) const {
  if (!has_any(record)) return std::nullopt;
  const auto value = key_values_->get(key_of(record, game_, position));
  if (!value) return std::nullopt;
  return decode_fact(position, *value);
}

Work DiskStore::lead(const Position& position) const {
  if (!has_leads_) return 0;
  const auto value = key_values_->get(key_of(Record::lead, game_, position));
  return value ? decode_lead(*value) : 0;
}

std::optional<Checkpoint> DiskStore::checkpoint(const Question& question) const {
  const auto value = key_values_->get(key_of(game_, question));
  if (!value) return std::nullopt;
  return decode_checkpoint(question, *value);
}

std::optional<Run> DiskStore::find_run(RunId run) const {
  const auto value = key_values_->get(key_of(run));
  if (!value) return std::nullopt;
  return decode_run(*value);
}

Fact DiskStore::own(Fact fact) {
  fact.lo_run = fact.hi_run = run_id();
  return fact;
}

void DiskStore::keep(const Fact& fact) {
  const std::string key = key_of(Record::fact, game_, fact.position);
  const std::optional<std::string> value = has_facts_ ? key_values_->get(key) : std::nullopt;
  Fact known = value ? decode_fact(fact.position, *value) : Fact{.position = fact.position};
  // A run that brings no news is not recorded.
  if (run_) {
    if (Fact trial = known; !merge_into(trial, fact)) return;
  }
  if (!narrow(known, own(fact))) return;
  key_values_->put(key, encode(known));
  if (lead(fact.position) != 0) key_values_->erase(key_of(Record::lead, game_, fact.position));
  has_facts_ = true;
}

void DiskStore::note_work(const Position& position, Work work) {
  std::optional<Fact> fact = find(position);
  if (!fact || fact->work >= work) return;
  fact->work = work;
  key_values_->put(key_of(Record::fact, game_, position), encode(*fact));
}

void DiskStore::certify(const Fact& fact) {
  const Interval before = find(Record::certified, fact.position).value_or(Fact{}).bounds;
  const Interval both = intersect(before, fact.bounds);
  if (both == before) return;
  key_values_->put(key_of(Record::certified, game_, fact.position), encode(own({.bounds = both})));
  has_certified_ = true;
}

void DiskStore::keep_imported(Fact imported, const Fact& news) {
  merge_into(imported, own(news));
  key_values_->put(key_of(Record::imported, game_, news.position), encode(imported));
  has_imports_ = true;
}

void DiskStore::keep(const Lead& lead) {
  key_values_->put(key_of(Record::lead, game_, lead.position), encode(lead));
  has_leads_ = true;
}

void DiskStore::keep(const Checkpoint& checkpoint) {
  if (checkpoint.blank()) {
    key_values_->erase(key_of(game_, checkpoint.question));
  } else {
    key_values_->put(key_of(game_, checkpoint.question), encode(checkpoint));
  }
}

void DiskStore::report(const Status& status) {
  if (run_ && status.seconds < 1 && status.state != Status::State::stopped) return;
  key_values_->put(key_of(Record::status, run_id()), encode(status));
  status.state == Status::State::running ? key_values_->begin_commit() : key_values_->commit();
}

TableEntry DiskStore::open_table(const Position& root, Precision precision) {
  for (const TableEntry& table : tables()) {
    if (table.root != root || table.precision != precision) continue;
    if (run_) run_->table = table.run;
    if (!table.whole) keep(table);
    return table;
  }
  const TableEntry table{key_values_->folder(), game_, root, precision, run_id()};
  keep(table);
  return table;
}

void DiskStore::keep(const TableEntry& table) {
  run_id();
  key_values_->put(key_of(table), encode(table));
  key_values_->commit();
}

RunId DiskStore::run_id() {
  if (!run_) return run_id_;
  const auto last = key_values_->last_key(prefix_of(Record::run));
  run_id_ = last ? run_in(*last) + 1 : 1;
  key_values_->put(key_of(run_id_), encode(*run_));
  // The run of another game must find this number taken.
  key_values_->commit();
  run_.reset();
  return run_id_;
}

}  // namespace firstmove::storage
