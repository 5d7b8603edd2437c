// Which runs could have used which others' facts.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "storage/rocksdb/key_value_store.h"
#include "storage/runs/run.h"

namespace firstmove::storage {

using Runs = std::map<RunId, Run>;

Runs list_runs(const KeyValueStore& key_values);

/// A run could see the facts of these, of their parents, and so on.
std::vector<RunId> parents_of(const Runs& runs, RunId id);

/// The given runs, and all runs of the same games whose facts could rest on theirs.
std::set<RunId> with_heirs(const Runs& runs, const std::set<RunId>& ancestors);

/// Takes from a fact the bounds that some runs proved, and what goes with them. Returns whether it
/// had any.
bool strip(Fact& fact, const std::set<RunId>& runs);

}  // namespace firstmove::storage
