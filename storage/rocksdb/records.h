// The keys and values of format 1, which docs/store.md describes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solver/core/fact.h"
#include "storage/facts/checkpoint.h"
#include "storage/facts/table_entry.h"
#include "storage/runs/run.h"
#include "storage/runs/status.h"

namespace firstmove::storage {

/// The first byte of a key.
enum class Record : std::int8_t {
  checkpoint = 'c',
  fact = 'f',
  imported = 'i',
  task = 'j',
  lead = 'l',
  run = 'r',
  status = 's',
  table = 't',
  certified = 'v',
  withdrawing = 'w',
  conflict = 'x'
};

/// The start of all keys of that kind, or of those of one game.
std::string prefix_of(Record record, std::string_view game = "");
std::string key_of(Record record, std::string_view game, const Position& position);
std::string key_of(std::string_view game, const Question& question);
std::string key_of(Record record, RunId run);
inline std::string key_of(RunId run) { return key_of(Record::run, run); }
std::string key_of(const TableEntry& table);

std::string_view game_in(std::string_view key);
Position position_in(std::string_view key);
RunId run_in(std::string_view key);

std::string encode(const Fact& fact);
std::string encode(const Lead& lead);
std::string encode(const Checkpoint& checkpoint);
std::string encode(const Run& run);
std::string encode(const Status& status);
std::string encode(const TableEntry& table);

/// These throw Damage.
Fact decode_fact(Position position, std::string_view value);
Work decode_lead(std::string_view value);
Checkpoint decode_checkpoint(Question question, std::string_view value);
Run decode_run(std::string_view value);
Status decode_status(std::string_view value);
TableEntry decode_table(const std::filesystem::path& store, std::string_view key,
                        std::string_view value);

}  // namespace firstmove::storage
