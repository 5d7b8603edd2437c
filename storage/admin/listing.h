// Goes through the records of a store. An empty `game` stands for all.
#pragma once

#include <string_view>

#include "storage/rocksdb/key_value_store.h"
#include "storage/rocksdb/records.h"

namespace firstmove::storage {

/// Calls `visit(key, value)` for each record of one kind.
void each_record(const KeyValueStore& store, Record record, std::string_view game,
                 const auto& visit) {
  store.scan(prefix_of(record, game), [&](std::string_view key, std::string_view value) {
    visit(key, value);
    return true;
  });
}

/// Calls `visit(game, fact)` for each fact of one kind.
void each_fact(const KeyValueStore& store, Record record, std::string_view game,
               const auto& visit) {
  each_record(store, record, game, [&](std::string_view key, std::string_view value) {
    visit(game_in(key), decode_fact(position_in(key), value));
  });
}

}  // namespace firstmove::storage
