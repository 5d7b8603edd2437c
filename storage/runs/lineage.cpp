#include "storage/runs/lineage.h"

#include <algorithm>
#include <iterator>

#include "storage/rocksdb/records.h"

namespace firstmove::storage {

Runs list_runs(const KeyValueStore& key_values) {
  Runs runs;
  key_values.scan(prefix_of(Record::run), [&](auto key, auto value) {
    runs.emplace(run_in(key), decode_run(value));
    return true;
  });
  return runs;
}

std::vector<RunId> parents_of(const Runs& runs, RunId id) {
  if (const auto& listed = runs.at(id).parents) return *listed;
  // It saw all before it, and the last that was made in this store stands for those before that.
  std::vector<RunId> parents;
  for (auto run = std::make_reverse_iterator(runs.find(id)); run != runs.rend(); ++run) {
    parents.push_back(run->first);
    if (!run->second.parents) break;
  }
  return parents;
}

std::set<RunId> with_heirs(const Runs& runs, const std::set<RunId>& ancestors) {
  // For each run, the games and kinds of the ancestors that it could see. Parents have lower
  // numbers.
  std::map<RunId, std::set<std::pair<std::string, Run::Kind>>> seen;
  std::set<RunId> heirs;
  for (const auto& [id, run] : runs) {
    auto& own = seen[id];
    for (const RunId parent : parents_of(runs, id))
      own.insert(seen[parent].begin(), seen[parent].end());
    const auto could_use = [&, &heir = run](const auto& ancestor) {
      const auto& [game, kind] = ancestor;
      // A run that names no game may be of any.
      if (game != heir.game && !game.empty() && !heir.game.empty()) return false;
      return heir.kind == Run::Kind::trust ||
             (heir.kind == Run::Kind::proof && kind == Run::Kind::proof);
    };
    if (ancestors.contains(id) || std::ranges::any_of(own, could_use)) heirs.insert(id);
    if (ancestors.contains(id)) own.emplace(run.game, run.kind);
  }
  return heirs;
}

bool strip(Fact& fact, const std::set<RunId>& runs) {
  const bool lo = runs.contains(fact.lo_run);
  const bool hi = runs.contains(fact.hi_run);
  if (lo) {
    fact.bounds.lo = kLowestScore;
    fact.lo_run = 0;
    fact.move.reset();
  }
  if (hi) {
    fact.bounds.hi = kHighestScore;
    fact.hi_run = 0;
  }
  if (lo || hi) fact.witness.clear();
  return lo || hi;
}

}  // namespace firstmove::storage
