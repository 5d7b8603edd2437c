#include "storage/disk_store.h"

#include <fmt/core.h>

#include <utility>

#include "solver/error.h"
#include "storage/records.h"

namespace firstmove::storage {

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game, Access access)
    : database_(folder, access), game_(std::move(game)) {
  database_.scan(key_of(Record::conflict, game_, {}), [&](auto /*key*/, auto /*value*/) -> bool {
    throw Contradiction(fmt::format(
        "the store '{}' holds proofs for {} that contradict each other, so none can be trusted",
        folder.string(), game_));
  });
  database_.scan(key_of(Record::fact, game_, {}), [&](auto /*key*/, auto /*value*/) {
    empty_ = false;
    return false;
  });
}

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game)
    : DiskStore(folder, std::move(game), Access::read) {}

DiskStore::DiskStore(const std::filesystem::path& folder, std::string game, Run run)
    : DiskStore(folder, std::move(game), Access::write) {
  run_ = std::move(run);
  const auto last = database_.last_key(prefix_of(Record::run));
  run_id_ = last ? run_in(*last) + 1 : 1;
}

std::optional<Fact> DiskStore::find(const Position& position) const {
  const auto value = database_.get(key_of(Record::fact, game_, position));
  if (!value) return std::nullopt;
  return decode_fact(position, *value);
}

Work DiskStore::lead(const Position& position) const {
  const auto value = database_.get(key_of(Record::lead, game_, position));
  return value ? decode_lead(*value) : 0;
}

std::optional<Run> DiskStore::find_run(RunId run) const {
  const auto value = database_.get(key_of(run));
  if (!value) return std::nullopt;
  return decode_run(*value);
}

void DiskStore::keep(const Fact& fact) {
  Fact news = fact;
  news.lo_run = run_id_;
  news.hi_run = run_id_;
  Fact known = find(fact.position).value_or(Fact{.position = fact.position});
  try {
    if (!merge_into(known, news)) return;
  } catch (const Contradiction& contradiction) {
    record_run();
    database_.put(key_of(Record::conflict, game_, fact.position) + key_of(run_id_), encode(news));
    database_.commit();
    throw Contradiction(fmt::format("{}; the store '{}' keeps both (see `firstmove db stats`)",
                                    contradiction.what(), database_.folder().string()));
  }
  record_run();
  database_.put(key_of(Record::fact, game_, fact.position), encode(known));
  if (lead(fact.position) != 0) database_.erase(key_of(Record::lead, game_, fact.position));
  empty_ = false;
}

void DiskStore::keep(const Lead& lead) {
  database_.put(key_of(Record::lead, game_, lead.position), encode(lead));
}

void DiskStore::record_run() {
  if (run_) database_.put(key_of(run_id_), encode(*run_));
  run_.reset();
}

}  // namespace firstmove::storage
