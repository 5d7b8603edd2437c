#include "database/diff.h"

#include <unordered_set>
#include <utility>
#include <vector>

#include "database/stored_game.h"
#include "database/tables.h"
#include "storage/admin/listing.h"
#include "storage/admin/withdrawal.h"
#include "storage/facts/disk_store.h"
#include "storage/runs/logbook.h"

namespace firstmove::database {
namespace {

using storage::KeyValueStore;
using storage::Record;

/// One store's proofs of one game.
class Proofs {
 public:
  Proofs(const Game& game, const KeyValueStore& store)
      : game_(game),
        store_(store),
        entries_(list_tables(store, game.name())),
        tables_(game, entries_) {}

  [[nodiscard]] std::optional<Interval> stored(const Position& position) const {
    const auto value = store_.get(key_of(Record::fact, game_.name(), position));
    if (!value) return std::nullopt;
    return storage::decode_fact({}, *value).bounds;
  }

  /// Narrows the stored bounds by the tables and the rules.
  std::optional<Interval> all_of(const Position& position, std::optional<Interval> stored) {
    if (const std::optional<Fact> tabled = tables_.find(position))
      stored = intersect(stored.value_or(Interval{}), tabled->bounds);
    if (!stored) return std::nullopt;
    return intersect(*stored, game_.limits(position));
  }

  [[nodiscard]] const std::vector<storage::TableEntry>& entries() const { return entries_; }

 private:
  const Game& game_;
  const KeyValueStore& store_;
  std::vector<storage::TableEntry> entries_;
  Tables tables_;
};

void add_games(const KeyValueStore& store, std::set<std::string>& games) {
  each_record(store, Record::fact, "", [&](std::string_view key, auto /*value*/) {
    const std::string_view game = storage::game_in(key);
    if (games.empty() || game != *games.rbegin()) games.emplace(game);
  });
  for (const storage::TableEntry& table : list_tables(store, "")) {
    if (table.whole) games.insert(table.game);
  }
}

}  // namespace

StoreDiff::StoreDiff(const std::filesystem::path& here, const std::filesystem::path& there)
    : here_(here, storage::Access::read), there_(there, storage::Access::read) {
  check_no_withdrawal(here_);
  check_no_withdrawal(there_);
}

std::set<std::string> StoreDiff::games() const {
  std::set<std::string> games;
  std::set<std::string> theirs;
  add_games(here_, games);
  add_games(there_, theirs);
  games.merge(theirs);
  return games;
}

std::unique_ptr<Game> StoreDiff::game_named(const std::string& name) const {
  const bool only_there =
      is_name_of_rules(name) && storage::stored_rules(here_.folder(), name).empty();
  return stored_game((only_there ? there_ : here_).folder(), name);
}

void StoreDiff::compare(const Game& game,
                        const std::function<void(const ComparedPosition&)>& visit) const {
  Proofs ours(game, here_);
  Proofs theirs(game, there_);
  const auto classify = [&](const Position& position, std::optional<Interval> here,
                            std::optional<Interval> there) {
    here = ours.all_of(position, here);
    there = theirs.all_of(position, there);
    const auto report = [&](Difference difference) { visit({position, difference, here, there}); };
    if (!here || !there) {
      report(here ? Difference::only_here : Difference::only_there);
      return;
    }
    const Interval both = intersect(*here, *there);
    if (both.empty() || here == there) {
      report(both.empty() ? Difference::conflict : Difference::same);
      return;
    }
    if (both != *there) report(Difference::narrower_here);
    if (both != *here) report(Difference::narrower_there);
  };
  each_fact(here_, Record::fact, game.name(), [&](auto /*game*/, const Fact& fact) {
    classify(fact.position, fact.bounds, theirs.stored(fact.position));
  });
  each_fact(there_, Record::fact, game.name(), [&](auto /*game*/, const Fact& fact) {
    if (!ours.stored(fact.position)) classify(fact.position, std::nullopt, fact.bounds);
  });
  std::unordered_set<Position> roots;
  for (const Proofs* proofs : {&ours, &theirs}) {
    for (const storage::TableEntry& table : proofs->entries()) {
      if (table.whole && !ours.stored(table.root) && !theirs.stored(table.root) &&
          roots.insert(table.root).second)
        classify(table.root, std::nullopt, std::nullopt);
    }
  }
}

}  // namespace firstmove::database
