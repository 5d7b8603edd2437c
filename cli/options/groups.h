// The options that several commands share. Each `add` function declares some of a group's fields as
// options, and the fields that a command does not declare keep their defaults.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options/options.h"
#include "io/output_file.h"
#include "workers/protocol/messages.h"

namespace firstmove::cli {

inline constexpr int kMostThreads = 4096;
inline constexpr const char* kUsualFormats = "text|json|csv|md";
inline constexpr const char* kFormatsWithPictures = "text|json|csv|md|svg|html";

/// Every `count`th row of a batch, from number `index` on, counted from 0.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// The game, and the position or batch of positions in it.
struct PositionOptions {
  enum class Takes : std::uint8_t { no_moves, one_game, many_games };

  Takes takes = Takes::no_moves;
  std::string game;
  std::string moves;
  Notation notation;
  /// A diagram, or the file of one, on which `moves` are played.
  std::optional<std::string> board;
  std::optional<Side> to_move;
  /// How many moves of a record count.
  std::optional<int> after;
  std::optional<std::string> batch;
  /// Whether the batch's lines end in a score: "pons", "moves", or empty to tell by the first line.
  std::string input;
  Shard shard;

  void add(Options& options);
  void add_batch(Options& options);
  /// It must come after --batch.
  void add_shard(Options& options);
};

/// For a command that takes a game or a notation without the rest of a position.
inline constexpr const char* kGameHelp =
    "connect4, connect4:8x7, connect4:7x6:k=5, hex:7, hex:6x5,\nconnect6, connect6:7x6, "
    "connect:4x4:k=3:p=1:q=1, loa:4,\nor a rule file";
void add_zero_based(Options& options, Notation& notation);

/// How much is asked about each position.
struct AnswerOptions {
  Precision precision = Precision::value;
  bool all_moves = false;
  bool main_line = false;

  void add_exact(Options& options);
  void add_all_moves(Options& options);
  Option& add_main_line(Options& options);
};

struct StoreOptions {
  std::optional<std::filesystem::path> db;
  bool no_db = false;
  bool trust_imports = false;
  /// Whether the command writes the store from its start, even without --db.
  bool always_written = false;
  /// Whether it only reads the store, even with --db.
  bool never_written = false;

  Option& add(Options& options);
  /// --db, --no-db and --trust-imports.
  void add_choice(Options& options);

  [[nodiscard]] std::filesystem::path folder() const { return db.value_or("firstmove.db"); }
};

/// The books that a command answers from.
struct BookOptions {
  /// Whether those that come with the program are among them.
  bool shipped = false;
  std::vector<std::string> files;

  /// --book and --no-book. Set `shipped` first, to the command's default.
  void add(Options& options);
};

/// How each process searches, and for how long.
struct SearchOptions {
  workers::Setup setup;
  std::optional<double> time_limit;
  /// The share of the results to solve twice.
  double recheck = 0;
  bool quiet = false;
  bool estimate = false;
  /// For an estimate or an outline, in a game's seconds.
  double effort = 4;

  /// Each of these three includes the one before it.
  void add_threads(Options& options);
  void add_resources(Options& options);
  void add_engine(Options& options);

  void add_limit_and_quiet(Options& options);
  /// --estimate and --effort.
  Option& add_estimate(Options& options);
  Option& add_effort(Options& options);

  [[nodiscard]] Work effort_in(const Game& game) const {
    return static_cast<Work>(effort * static_cast<double>(game.work_per_second()));
  }
};

/// What orders the moves of a search, and whether to guess at what it leaves unknown.
struct GuideOptions {
  /// With neither of these two, the guide is `auto`.
  bool off = false;
  std::optional<std::string> file;
  /// Whether the file is only where training starts.
  bool train_on = false;
  std::uint64_t seed = 1;
  bool forecast = false;
  std::optional<std::string> hints;
  Notation notation_of_hints;

  Option& add_guide(Options& options);
  /// --guide and --seed.
  void add(Options& options);
  void add_hints(Options& options);
  /// It must come after --guide.
  void add_forecast(Options& options);

  [[nodiscard]] bool automatic() const { return !off && !file; }
};

struct OutputOptions {
  /// The formats that the command has. The first is its default.
  std::string formats = kUsualFormats;
  /// Empty to go by the extension of each file.
  std::string format{};
  /// The command line gives one at most, and a task of a job any number.
  std::vector<std::filesystem::path> paths{};
  /// A task with no file of its own writes to these: its job's output, and copies for later runs,
  /// each named by its format.
  io::OutputFile* job_output = nullptr;
  std::vector<io::OutputFile*> job_copies{};

  void add(Options& options);

  [[nodiscard]] std::string default_format() const { return formats.substr(0, formats.find('|')); }
};

}  // namespace firstmove::cli
