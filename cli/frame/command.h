// What every command has. A command derives from this, adds fields for its own options, and
// declares them in its constructor.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "cli/frame/exit_code.h"
#include "cli/frame/output.h"
#include "cli/options/groups.h"
#include "jobs/cluster/worker_pool.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "storage/runs/run.h"

namespace firstmove::cli {

/// For a command that has no --format or --out.
inline constexpr const char* kNoFormats = nullptr;

struct Command {
  Command(const char* its_name, const char* its_summary, const char* formats = kUsualFormats);
  virtual ~Command() = default;
  /// The options refer to the command's fields.
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;

  /// "solve", or "db stats".
  std::string name;
  std::string summary;
  Options options;
  /// Whether a stop signal ends the command through `stop`. It kills the other commands.
  bool stops_cleanly = false;

  OutputOptions out;
  StoreOptions store;
  BookOptions book;
  /// As it could be typed again.
  std::string command_line;
  /// Ends the command: a signal, the time limit of its job, or its own unless it is a batch.
  StopToken stop;
  /// What the command reads and writes.
  std::unique_ptr<io::CommandFiles> files = std::make_unique<io::CommandFiles>();

  /// Runs the command, and puts its outputs in place.
  ExitCode execute(jobs::WorkerPool& pool);
  /// The command's own part of that.
  virtual ExitCode run(jobs::WorkerPool& pool) = 0;

  [[nodiscard]] Output open_output() const { return {out, *files, pictures()}; }
  /// Whether the answer to these options can be drawn, if the command has pictures at all.
  [[nodiscard]] virtual Pictures pictures() const { return Pictures::allowed; }
  /// Keeps outputs away from a store's own files.
  void protect_store(const std::filesystem::path& folder) const;
  /// For `make_game`: the definition in a rule file or behind a `rules:` digest that the store
  /// knows. Any other name is returned as it is.
  [[nodiscard]] std::string definition_of(const std::string& game) const;
  /// The record of this run, for the store.
  [[nodiscard]] storage::Run start_run(const Game& game) const;
  void stop_after(double seconds);
};

using Commands = std::vector<std::unique_ptr<Command>>;

}  // namespace firstmove::cli
