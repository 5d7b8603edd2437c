// Copies a store, which may have a writer meanwhile.
#pragma once

#include <filesystem>

#include "solver/core/stop_token.h"
#include "storage/facts/table_entry.h"

namespace firstmove::storage {

/// `to` must not be there, and appears whole or not at all. What a killed backup to the same place
/// has left is removed. Returns false if it was stopped. Throws InputError and SystemError.
bool back_up_store(const std::filesystem::path& from, const std::filesystem::path& to,
                   StopToken stop = {});

/// Copies the files of a whole table, and checks them as they go.
void copy_layers(const TableEntry& from, const TableEntry& to, StopToken stop = {});

}  // namespace firstmove::storage
