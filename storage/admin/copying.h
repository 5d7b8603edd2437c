// Copies from one store to another. The first may have a writer meanwhile.
#pragma once

#include <cstdint>
#include <filesystem>

#include "storage/rocksdb/key_value_store.h"

namespace firstmove::storage {

/// `to` must not be there, and appears whole or not at all. Throws InputError and SystemError.
void back_up_store(const std::filesystem::path& from, const std::filesystem::path& to);

struct Merged {
  /// Those that narrowed what was known, and the others.
  std::uint64_t facts = 0;
  std::uint64_t known = 0;
  /// Those that may rest on a run that has been withdrawn here.
  std::uint64_t withdrawn = 0;
  std::uint64_t runs = 0;
  std::uint64_t tables = 0;
};

/// Adds to `to`, which it makes if need be. Doing so twice changes nothing more. It throws
/// Contradiction, and adds nothing, if two proofs disagree. `reading` may be Access::salvage.
Merged merge_store(const std::filesystem::path& from, const std::filesystem::path& to,
                   Access reading = Access::read);

}  // namespace firstmove::storage
