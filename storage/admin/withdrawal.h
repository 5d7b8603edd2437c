// Takes a bad run's facts out of a store, with all that may rest on them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

#include "storage/runs/lineage.h"

namespace firstmove::storage {

struct Loss {
  Run run;
  /// The facts with a bound that this run proved.
  std::uint64_t facts = 0;
  std::uint64_t tables = 0;
};
using Withdrawal = std::map<RunId, Loss>;

/// A search can use a fact about a position that does not even follow its own, since keys leave out
/// dead stones. So every run of that game that could see the bad one goes too. With Access::read
/// it only says what would go. Throws InputError if there is no such run.
Withdrawal withdraw(const std::filesystem::path& folder, RunId run, Access access);

/// Throws SystemError if a withdrawal was cut short, as some bad facts may then be left.
void check_no_withdrawal(const KeyValueStore& key_values);

}  // namespace firstmove::storage
