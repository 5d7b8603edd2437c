#include "storage/facts/disk_store.h"

#include <fmt/core.h>

#include <utility>

#include "solver/core/error.h"
#include "storage/admin/withdrawal.h"

namespace firstmove::storage {

void check_no_conflict(const KeyValueStore& key_values, std::string_view game) {
  key_values.scan(prefix_of(Record::conflict, game), [&](auto key, auto /*value*/) -> bool {
    throw Contradiction(fmt::format(
        "the store '{}' holds proofs for {} that contradict each other, so none can be trusted",
        key_values.folder().string(), game_in(key)));
  });
}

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

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game, Access access,
                     Imports imports)
    : key_values_(folder, access), game_(std::move(game)), imports_(imports) {
  check_no_withdrawal(key_values_);
  check_no_conflict(key_values_, game_);
  const auto holds = [&](Record record) {
    bool found = false;
    key_values_.scan(prefix_of(record, game_), [&](auto /*key*/, auto /*value*/) {
      found = true;
      return false;
    });
    return found;
  };
  none_certified_ = !holds(Record::certified);
  has_imports_ = holds(Record::imported);
  empty_ = !holds(Record::fact) && (imports == Imports::hidden || !has_imports_);
}

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game, Imports imports)
    : DiskStore(folder, std::move(game), Access::read, imports) {}

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game, Run run,
                     Imports imports)
    : DiskStore(folder, std::move(game), Access::write, imports) {
  run.game = game_;
  run_ = std::move(run);
  const auto last = key_values_.last_key(prefix_of(Record::run));
  run_id_ = last ? run_in(*last) + 1 : 1;
}

std::optional<Fact> DiskStore::find(Record record, const Position& position) const {
  const auto value = key_values_.get(key_of(record, game_, position));
  if (!value) return std::nullopt;
  return decode_fact(position, *value);
}

std::optional<Fact> DiskStore::find(const Position& position) const {
  std::optional<Fact> proven = find(Record::fact, position);
  if (imports_ == Imports::hidden || !has_imports_) return proven;
  std::optional<Fact> imported = find(Record::imported, position);
  if (!proven) return imported;
  if (imported && !intersect(proven->bounds, imported->bounds).empty())
    merge_into(*proven, *imported);
  return proven;
}

Work DiskStore::lead(const Position& position) const {
  const auto value = key_values_.get(key_of(Record::lead, game_, position));
  return value ? decode_lead(*value) : 0;
}

std::optional<Checkpoint> DiskStore::checkpoint(const Question& question) const {
  const auto value = key_values_.get(key_of(game_, question));
  if (!value) return std::nullopt;
  return decode_checkpoint(question, *value);
}

std::optional<Run> DiskStore::find_run(RunId run) const {
  const auto value = key_values_.get(key_of(run));
  if (!value) return std::nullopt;
  return decode_run(*value);
}

void DiskStore::keep(const Fact& fact) {
  Fact news = fact;
  news.lo_run = run_id_;
  news.hi_run = run_id_;
  if (imports_ == Imports::trusted) {
    keep_imported(news);
    return;
  }
  Fact known = find(fact.position).value_or(Fact{.position = fact.position});
  try {
    if (!narrow(known, news)) return;
  } catch (const Contradiction& contradiction) {
    record_run();
    key_values_.put(key_of(Record::conflict, game_, fact.position) + key_of(run_id_), encode(news));
    key_values_.commit();
    throw Contradiction(fmt::format("{}; the store '{}' keeps both (see `firstmove db stats`)",
                                    contradiction.what(), key_values_.folder().string()));
  }
  record_run();
  key_values_.put(key_of(Record::fact, game_, fact.position), encode(known));
  if (lead(fact.position) != 0) key_values_.erase(key_of(Record::lead, game_, fact.position));
  empty_ = false;
}

void DiskStore::certify(const Fact& fact) {
  keep(fact);
  if (find(Record::certified, fact.position)) return;
  record_run();
  key_values_.put(key_of(Record::certified, game_, fact.position),
                  encode(Fact{.bounds = fact.bounds, .lo_run = run_id_, .hi_run = run_id_}));
  none_certified_ = false;
}

void DiskStore::keep_imported(const Fact& news) {
  const Fact nothing{.position = news.position};
  Fact known = find(news.position).value_or(nothing);
  if (!merge_into(known, news)) return;
  Fact imported = find(Record::imported, news.position).value_or(nothing);
  // Then a proof has overruled it.
  if (intersect(imported.bounds, known.bounds).empty()) imported = nothing;
  merge_into(imported, news);
  record_run();
  key_values_.put(key_of(Record::imported, game_, news.position), encode(imported));
  empty_ = false;
  has_imports_ = true;
}

void DiskStore::keep(const Lead& lead) {
  key_values_.put(key_of(Record::lead, game_, lead.position), encode(lead));
}

void DiskStore::keep(const Checkpoint& checkpoint) {
  if (checkpoint.blank()) {
    key_values_.erase(key_of(game_, checkpoint.question));
  } else {
    key_values_.put(key_of(game_, checkpoint.question), encode(checkpoint));
  }
}

void DiskStore::report(const Status& status) {
  if (run_ && status.seconds < 1) return;
  record_run();
  key_values_.put(key_of(Record::status, run_id_), encode(status));
  key_values_.commit();
}

TableEntry DiskStore::open_table(const Position& root, Precision precision) {
  for (const TableEntry& table : tables()) {
    if (table.root != root || table.precision != precision) continue;
    if (run_) run_->table = table.run;
    if (!table.whole) keep(table);
    return table;
  }
  const TableEntry table{key_values_.folder(), game_, root, precision, run_id_};
  keep(table);
  return table;
}

void DiskStore::keep(const TableEntry& table) {
  record_run();
  key_values_.put(key_of(table), encode(table));
  key_values_.commit();
}

void DiskStore::record_run() {
  if (run_) key_values_.put(key_of(run_id_), encode(*run_));
  run_.reset();
}

}  // namespace firstmove::storage
