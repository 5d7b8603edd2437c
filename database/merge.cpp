#include "database/merge.h"

#include <fmt/core.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "database/stored_game.h"
#include "database/tables.h"
#include "solver/core/disagreement.h"
#include "storage/admin/listing.h"
#include "storage/admin/withdrawal.h"
#include "storage/facts/disk_store.h"

namespace firstmove::database {
namespace {

namespace fs = std::filesystem;
using storage::Access;
using storage::MergeSource;

void compare(std::string_view game, const Fact& one, const fs::path& its_store,
             const std::optional<Fact>& other, const fs::path& other_store) {
  if (!other || !intersect(one.bounds, other->bounds).empty()) return;
  const auto [its_run, other_run] = Disagreement("", one, *other).runs();
  throw Contradiction(fmt::format(
      "nothing is merged, as run {} of '{}' puts a position of {} in {}, and run {} of '{}' in {}; "
      "withdraw the one that is wrong",
      its_run, its_store.string(), game, text_of(one.bounds), other_run, other_store.string(),
      text_of(other->bounds)));
}

/// Holds the stores against each other. At most three are open at a time.
class Comparison {
 public:
  /// `target` is null if there is none yet.
  Comparison(std::span<const fs::path> sources, const storage::KeyValueStore* target,
             Access reading)
      : sources_(sources), target_(target), reading_(reading) {
    if (target == nullptr) return;
    runs_ = storage::list_runs(*target);
    add_tables(target->folder(), storage::list_tables(*target, ""));
  }

  void run() {
    for (std::size_t number = 0; number < sources_.size(); ++number) compare_facts(number);
    if (tables_.empty()) return;
    for (const fs::path& source : sources_) {
      const MergeSource opened = open(source);
      for (const std::string& game : tabled_beside(source))
        opened.each_fact(against_tables(source), game);
    }
    if (target_ != nullptr) {
      for (const std::string& game : tabled_beside(target_->folder()))
        each_fact(*target_, storage::Record::fact, game, against_tables(target_->folder()));
    }
    for (const auto& one : tables_) {
      for (const Fact& root : one->roots) against_tables(one->store)(one->game->name(), root);
    }
  }

 private:
  /// The whole tables of one game in one store.
  struct Tabled {
    Tabled(fs::path folder, const std::vector<storage::TableEntry>& entries)
        : store(std::move(folder)),
          game(stored_game(store, entries.front().game)),
          tables(*game, entries) {
      for (const storage::TableEntry& entry : entries) {
        if (auto root = tables.find(entry.root)) roots.push_back(*std::move(root));
      }
    }

    fs::path store;
    std::unique_ptr<Game> game;
    Tables tables;
    std::vector<Fact> roots;
  };

  [[nodiscard]] MergeSource open(const fs::path& source) const { return {source, reading_, runs_}; }

  void add_tables(const fs::path& store, const std::vector<storage::TableEntry>& entries) {
    std::map<std::string, std::vector<storage::TableEntry>> by_game;
    for (const storage::TableEntry& entry : entries) {
      if (entry.whole) by_game[entry.game].push_back(entry);
    }
    for (const auto& [game, own] : by_game) tables_.push_back(std::make_unique<Tabled>(store, own));
  }

  /// With those of the target, and of the sources before it.
  void compare_facts(std::size_t number) {
    const fs::path& folder = sources_[number];
    const MergeSource source = open(folder);
    add_tables(folder, source.tables());
    source.each_fact([&](std::string_view game, const Fact& fact) {
      const std::string key = key_of(storage::Record::fact, game, fact.position);
      if (const auto ours = target_ != nullptr ? target_->get(key) : std::nullopt)
        compare(game, fact, folder, storage::decode_fact(fact.position, *ours), target_->folder());
      const std::size_t hash = std::hash<std::string>{}(key);
      const auto seen = earlier_.find(hash);
      const Interval both =
          intersect(fact.bounds, seen != earlier_.end() ? seen->second : Interval{});
      for (std::size_t other = 0; both.empty() && other < number; ++other)
        compare(game, fact, folder, open(sources_[other]).find(game, fact.position),
                sources_[other]);
      if (number + 1 < sources_.size()) earlier_[hash] = both;
    });
  }

  /// Holds the facts of one store against the tables of the others.
  MergeSource::Visitor against_tables(const fs::path& store) {
    return [this, store](std::string_view game, const Fact& fact) {
      for (const auto& other : tables_) {
        if (other->store != store && other->game->name() == game)
          compare(game, fact, store, other->tables.find(fact.position), other->store);
      }
    };
  }

  /// The games of which another store has tables.
  [[nodiscard]] std::set<std::string> tabled_beside(const fs::path& store) const {
    std::set<std::string> games;
    for (const auto& other : tables_) {
      if (other->store != store) games.insert(other->game->name());
    }
    return games;
  }

  std::span<const fs::path> sources_;
  const storage::KeyValueStore* target_;
  Access reading_;
  storage::Runs runs_;
  std::vector<std::unique_ptr<Tabled>> tables_;
  /// What the sources so far say, by the hash of a key. It only tells when to ask them.
  std::unordered_map<std::size_t, Interval> earlier_;
};

}  // namespace

std::vector<storage::Merged> merge_stores(std::span<const fs::path> sources, const fs::path& target,
                                          Access reading) {
  for (const fs::path& source : sources) {
    if (!storage::holds_store(source))
      throw InputError(fmt::format("there is no store at '{}'", source.string()));
    if (std::error_code none; fs::equivalent(source, target, none))
      throw InputError(fmt::format("'{}' cannot be merged into itself", source.string()));
  }
  // A target that is there is locked first, so that it does not change after the comparison.
  std::optional<storage::KeyValueStore> store;
  if (storage::holds_store(target)) check_no_withdrawal(store.emplace(target, Access::write));
  Comparison(sources, store ? &*store : nullptr, reading).run();
  if (!store) store.emplace(target, Access::write);

  std::vector<storage::Merged> merged;
  for (const fs::path& source : sources)
    merged.push_back(merge_store(MergeSource(source, reading, list_runs(*store)), *store));
  return merged;
}

}  // namespace firstmove::database
