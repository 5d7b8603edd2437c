// A command that has the workers search or play one game. Only such a command can be a task of a
// job file.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/frame/command.h"
#include "cli/frame/stop_signal.h"

namespace firstmove::cli {

struct SearchCommand : Command {
  SearchCommand(const char* its_name, const char* its_summary, const char* formats = kUsualFormats);

  PositionOptions position;
  AnswerOptions answer;
  SearchOptions search;
  GuideOptions guide;
  /// Whether it follows a tree of moves from its position.
  bool grows_tree = false;
  /// Whether --out names a certificate or a guide, so that the report goes to the usual output.
  bool writes_own_file = false;
  /// Which task of a job file this is.
  std::string place_in_job;

  ExitCode run(jobs::WorkerPool& pool) final;
  /// The command's own part, once its position is read and its clock is started.
  virtual ExitCode work(jobs::WorkerPool& pool) = 0;

  /// Declares the options of the store and of the search.
  void add_search();
  /// Replaces a record, link or board by a game and plain moves.
  virtual void read_position();
  [[nodiscard]] Line root_in(const Game& game) const {
    return game.parse(position.moves, position.notation);
  }
  /// Makes another size of board the command's game. The files of a guide, hints and books serve
  /// only the size that was named.
  void turn_to(const Game& game);
  /// Starts the workers afresh, with the hints and the guide of the command's files.
  void set_up(jobs::WorkerPool& pool) const;

  /// The command's own options that change its results, as `status` shows them: " --plies 2".
  [[nodiscard]] virtual std::string own_words() const { return ""; }

  /// For --estimate: the positions that the command solves first, which is most of its work. By
  /// default only a tree has any: its root. `asker` ends the reading of a batch.
  using Workload = std::optional<std::vector<Position>>;
  [[nodiscard]] virtual Workload workload(const Game& game, StopToken /*asker*/) const {
    return grows_tree ? Workload(std::vector{root_in(game).position}) : std::nullopt;
  }

  // The rest is for job files.

  /// The key of an option that names a file to read, and that file.
  using NamedInput = std::optional<std::pair<std::string, std::string>>;
  [[nodiscard]] virtual NamedInput own_input() const { return {}; }
  /// Checks the command's own options before any task runs. Throws InputError.
  virtual void check(const Game& /*game*/) const {}
  /// Adds any other file that no output may replace to the inputs, such as those of its job.
  virtual void protect_own_files(io::CommandFiles& /*among*/) const {}
  /// Whether the store still has what a finished run of this command left there.
  [[nodiscard]] virtual bool is_intact() const { return true; }

 private:
  /// What the command was given, before the first `turn_to`.
  struct Named {
    std::string game;
    GuideOptions guide;
    BookOptions book;
  };
  std::optional<Named> named_;
};

/// For --estimate: writes a row for each task to the output of `asker`, and nothing to the store.
ExitCode estimate(const std::vector<const SearchCommand*>& tasks, const Command& asker,
                  const SearchOptions& search, jobs::WorkerPool& pool);

}  // namespace firstmove::cli
