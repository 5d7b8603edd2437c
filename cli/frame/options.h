// The command line, parsed.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/command_files.h"
#include "jobs/cluster/clock.h"
#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::cli {

enum class Command : std::uint8_t {
  solve,
  table,
  joseki,
  strategy,
  annotate,
  retro,
  explain,
  prove,
  verify,
  match,
  run,
  status,
  query,
  sample,
  serve,
  engine,
  help,
  db_stats,
  db_check,
  db_export,
  db_import,
  db_merge,
  db_backup,
  db_withdraw,
  bench
};

inline constexpr const char* kDefaultStore = "firstmove.db";

struct ServeOptions {
  std::string host = "127.0.0.1";
  /// Zero for any that is free.
  int port = 8080;
  bool read_only = false;
  /// Of the pages elsewhere that may call the API.
  std::vector<std::string> origins;
  /// Requests a second from one address.
  std::optional<std::uint64_t> rate_limit;
  /// To offer beside the usual ones.
  std::vector<std::string> games;
};

struct Options {
  Command command = Command::solve;
  std::string command_name;
  /// As it could be typed again.
  std::string command_line;

  /// The game, and how each process searches it.
  workers::Setup setup;
  std::string moves;
  Notation notation;
  /// A diagram, or the file of one, on which `moves` are played.
  std::optional<std::string> board;
  std::optional<Side> to_move;
  /// How many moves of a record count.
  std::optional<int> after;
  Precision precision = Precision::value;
  bool all_moves = false;
  bool main_line = false;
  std::optional<int> plies;
  /// "best", "longest", "all" or a file.
  std::string defences = "best";
  std::optional<Side> side;
  std::optional<std::string> pairing;
  std::optional<double> time_limit;
  /// The share of the results to solve twice.
  double recheck = 0;
  bool estimate = false;

  std::optional<std::size_t> part_size;
  std::string certificate;

  std::string job;
  bool dry_run = false;
  /// Ends the command: a signal, the time limit of its job, or its own unless it is a batch.
  StopToken stop;
  /// What the command reads and writes. Copies of the options share it.
  std::shared_ptr<io::CommandFiles> files = std::make_shared<io::CommandFiles>();
  /// Which task of a job file this is.
  std::string place_in_job;

  /// Of positions, games or facts.
  std::optional<std::string> batch;
  /// "pons", "moves", or empty to tell by the first line.
  std::string input;

  std::optional<std::filesystem::path> db;
  bool no_db = false;
  bool trust_imports = false;
  /// To merge from, or to back up to.
  std::vector<std::string> stores;
  bool salvage = false;
  /// To withdraw.
  RunId run = 0;
  bool confirmed = false;

  /// Empty to go by the extension of each file.
  std::string format;
  /// The files of results. The command line gives one at most, and a task any number.
  std::vector<std::filesystem::path> outs;
  /// A task with no file of its own writes to these: its job's output, and a copy for later runs.
  io::OutputFile* job_output = nullptr;
  io::OutputFile* job_copy = nullptr;
  bool quiet = false;

  std::array<std::string, 2> players;
  double move_seconds = 0.02;
  int engine_depth = 0;
  std::filesystem::path save = "firstmove-games.tsv";

  /// Of positions to sample, or of games to play.
  std::uint64_t count = 0;
  std::string ply_range = "8..16";
  std::uint64_t seed = 1;

  ServeOptions serve;
  /// What `help` is asked about.
  std::vector<std::string> topic;

  [[nodiscard]] std::filesystem::path store() const { return db.value_or(kDefaultStore); }
};

/// Returns nothing if it has printed the help or the version. Throws InputError.
std::optional<Options> parse_options(int argc, const char* const* argv);

enum class OptionKind : std::uint8_t { flag, value };

/// Those of a command, by their names: "--plies".
std::map<std::string, OptionKind> options_of(const std::string& command);

}  // namespace firstmove::cli
