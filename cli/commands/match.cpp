#include "jobs/match/match.h"

#include <fmt/core.h>

#include <fstream>
#include <string>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/frame/output.h"
#include "cli/frame/progress_display.h"
#include "cli/frame/stop_signal.h"
#include "jobs/proof/session.h"
#include "report/views/match.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "workers/tasks/match_game.h"

namespace firstmove::cli {
namespace {

/// Games are added to the file, a line each, so that neither a second match nor a kill loses any.
class GameFile {
 public:
  explicit GameFile(std::filesystem::path path) : path_(std::move(path)) {
    std::string first;
    fresh_ = !std::getline(std::ifstream(path_), first);
    if (!fresh_ && first != kVersion) {
      throw InputError(
          fmt::format("'{}' is not a file of games that this release can add to", path_.string()));
    }
    io::check_writable(path_);
  }

  void add(const Game& game, const workers::MatchGame& match_game,
           const workers::MatchGameResult& result) {
    if (!file_.is_open()) file_.open(path_, std::ios::app);
    if (std::exchange(fresh_, false)) file_ << kVersion << '\n' << kColumns << '\n';
    file_ << fmt::format("{}\t{}\t{}\t{}\t{}\t{:.3f}\t{:.3f}\t{}\n", result.moves, game.name(),
                         match_game.players[0], match_game.players[1], name_of(result.winner),
                         result.seconds[0], result.seconds[1], result.forfeit);
    if (!file_.flush()) throw SystemError(fmt::format("cannot write to '{}'", path_.string()));
  }

 private:
  static constexpr std::string_view kVersion = "# firstmove games 1";
  static constexpr std::string_view kColumns =
      "moves\tgame\tfirst\tsecond\twinner\tfirst_seconds\tsecond_seconds\tforfeit";

  std::filesystem::path path_;
  bool fresh_;
  std::ofstream file_;
};

/// Each opening is played twice running, with the colours swapped.
workers::MatchGame game_number(const Game& game, const Options& options, std::uint64_t number) {
  constexpr std::uint64_t kOpeningsPerSeed = std::uint64_t{1} << 32U;
  workers::MatchGame match_game{
      .id = number,
      .opening = game.player_factory()->opening((options.seed * kOpeningsPerSeed) + (number / 2)),
      .players = options.players,
      .move_seconds = options.move_seconds,
      .engine_depth = options.engine_depth};
  if (number % 2 != 0) std::swap(match_game.players[0], match_game.players[1]);
  return match_game;
}

}  // namespace

ExitCode match(const Options& options, jobs::WorkerPool& pool) {
  const auto game = make_game(options.setup.game);
  for (const std::string& name : options.players) workers::check_player(*game, name);
  Output output(options);
  // Games are added to their file, which makes it an input too.
  options.files->add_input(options.save);
  for (const std::string& name : options.players) {
    if (name.starts_with("engine:")) options.files->add_input(name.substr(name.find(':') + 1));
  }
  GameFile file(options.save);

  pool.set_up(options.setup);
  ProgressDisplay display(!options.quiet);
  report::Match score{options.players};
  const auto match_game = [&](std::uint64_t number) { return game_number(*game, options, number); };
  const auto count = [&](const workers::MatchGameResult& result) {
    file.add(*game, match_game(result.id), result);
    score.add(result.id % 2 == 0 ? Side::first : Side::second, result.winner, result.seconds,
              !result.forfeit.empty());
    display.update({.asked = options.count, .answered = score.total().games()});
  };
  jobs::play_match(pool, {options.count, match_game, count}, options.stop);

  display.clear();
  output.write(
      [&](report::Style style) { return report::write_match(*game, score, style.format); });
  const std::size_t played = score.total().games();
  if (played > 0 && !options.quiet)
    remark(fmt::format("the games are in '{}'", options.save.string()));
  if (played == options.count) return ExitCode::done;
  remark(fmt::format("stopped {} after {} of {} games", cause_of(options.stop), played,
                     options.count));
  return ExitCode::unknown;
}

}  // namespace firstmove::cli
