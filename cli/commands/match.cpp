#include "jobs/match/match.h"

#include <fstream>

#include "cli/commands/commands.h"
#include "cli/frame/progress_display.h"
#include "cli/frame/search_command.h"
#include "jobs/proof/session.h"
#include "report/views/match.h"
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

struct Match final : SearchCommand {
  std::array<std::string, 2> players;
  std::uint64_t games = 0;
  double move_seconds = 0.02;
  int engine_depth = 0;
  std::filesystem::path save = "firstmove-games.tsv";
  std::uint64_t seed = 1;

  Match() : SearchCommand("match", "Games between two Connect6 players") {
    constexpr std::uint64_t kMostGames = 1'000'000'000;
    constexpr std::uint64_t kDeepest = 9;
    options.text("GAME", "", "connect6, or a smaller board such as connect6:13x13", position.game)
        .required = true;
    options.text("--first", "PLAYER", "road, pattern, road+threats or engine:PATH", players[0])
        .required = true;
    options.text("--second", "PLAYER", "Its opponent. They take Black in turn", players[1])
        .required = true;
    options.count("--games", "N", "How many", games, 1, kMostGames).required = true;
    options.seconds("--move-time", "For a turn of one of our players (default: 0.02)",
                    move_seconds);
    options.count("--engine-depth", "D", "The depth of an outside engine (default: its own)",
                  engine_depth, 1, kDeepest);
    options.text("--save", "FILE", "Add the games to this file (default: firstmove-games.tsv)",
                 save);
    options.count("--seed", "S", "The same seed gives the same openings (default: 1)", seed, 0);
    search.add_threads(options);
    options.flag("--quiet", "Show no progress", search.quiet);
  }

  void check(const Game& game) const override {
    for (const std::string& player : players) workers::check_player(game, player);
  }

  /// Games are added to their file, which makes it an input too.
  void protect_own_files(io::CommandFiles& among) const override { among.add_input(save); }

  /// Each opening is played twice running, with the colours swapped.
  [[nodiscard]] workers::MatchGame game_number(const Game& game, std::uint64_t number) const {
    constexpr std::uint64_t kOpeningsPerSeed = std::uint64_t{1} << 32U;
    workers::MatchGame match_game{
        .id = number,
        .opening = game.player_factory()->opening((seed * kOpeningsPerSeed) + (number / 2)),
        .players = players,
        .move_seconds = move_seconds,
        .engine_depth = engine_depth};
    if (number % 2 != 0) std::swap(match_game.players[0], match_game.players[1]);
    return match_game;
  }

  ExitCode work(jobs::WorkerPool& pool) override {
    const auto game = make_game(position.game);
    check(*game);
    const Output output = open_output();
    protect_own_files(*files);
    for (const std::string& player : players) {
      if (player.starts_with("engine:")) files->add_input(player.substr(player.find(':') + 1));
    }
    GameFile file(save);

    set_up(pool);
    ProgressDisplay display(!search.quiet);
    analysis::Match score{players};
    const auto match_game = [&](std::uint64_t number) { return game_number(*game, number); };
    const auto count = [&](const workers::MatchGameResult& result) {
      file.add(*game, match_game(result.id), result);
      score.add(result.id % 2 == 0 ? Side::first : Side::second, result.winner, result.seconds,
                !result.forfeit.empty());
      display.update({.asked = games, .answered = score.total().games()});
    };
    jobs::play_match(pool, {games, match_game, count}, stop);

    display.clear();
    output.write(
        [&](report::Style style) { return report::write_match(*game, score, style.format); });
    const std::size_t played = score.total().games();
    if (played > 0 && !search.quiet) remark(fmt::format("the games are in '{}'", save.string()));
    if (played == games) return ExitCode::done;
    remark(fmt::format("stopped {} after {} of {} games", cause_of(stop), played, games));
    return ExitCode::unknown;
  }
};

}  // namespace

std::unique_ptr<Command> match_command() { return std::make_unique<Match>(); }

}  // namespace firstmove::cli
