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
  // For each run, the games of the ancestors that it could see. Parents have lower numbers.
  std::map<RunId, std::set<std::string>> games;
  std::set<RunId> heirs;
  for (const auto& [id, run] : runs) {
    std::set<std::string>& own = games[id];
    if (ancestors.contains(id)) own.insert(run.game);
    for (const RunId parent : parents_of(runs, id))
      own.insert(games[parent].begin(), games[parent].end());
    // A run that names no game may be of any.
    if (own.contains(run.game) || own.contains("") || (run.game.empty() && !own.empty()))
      heirs.insert(id);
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
