#include "jobs/match/match.h"

#include <fstream>

#include "cli/commands/commands.h"
#include "cli/frame/progress_display.h"
#include "cli/frame/search_command.h"
#include "cli/inputs/book_input.h"
#include "jobs/proof/session.h"
#include "report/summaries/match.h"
#include "solver/sample.h"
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
  std::optional<double> move_seconds;
  std::optional<int> opening_plies;
  int engine_depth = 0;
  std::filesystem::path save = "firstmove-games.tsv";
  std::uint64_t seed = 1;

  Match()
      : SearchCommand("match", "Games between two players: perfect, erring, random or heuristic") {
    constexpr std::uint64_t kMostGames = 1'000'000'000;
    constexpr std::uint64_t kDeepest = 9;
    options.text("GAME", "", kGameHelp, position.game).required = true;
    options
        .text("--first", "PLAYER",
              "perfect, errs:RATE or random; in Connect6 also\nroad, pattern, road+threats or "
              "engine:PATH",
              players[0])
        .required = true;
    options.text("--second", "PLAYER", "Its opponent. They take the first move in turn", players[1])
        .required = true;
    options.count("--games", "N", "How many", games, 1, kMostGames).required = true;
    options.seconds("--move-time", "For a turn (default: 0.02, or at most 10 for a proof)",
                    move_seconds);
    options.count("--opening-plies", "N", "Begin each pair of games with N random moves",
                  opening_plies, 0, kMostPlies);
    options.count("--engine-depth", "D", "The depth of an outside engine (default: its own)",
                  engine_depth, 1, kDeepest);
    options.text("--save", "FILE", "Add the games to this file (default: firstmove-games.tsv)",
                 save);
    options.count("--seed", "S", "The same seed gives the same openings and choices (default: 1)",
                  seed, 0);
    book.shipped = true;
    book.add(options);
    search.add_resources(options);
    options.flag("--quiet", "Show no progress", search.quiet);
  }

  void check(const Game& game) const override {
    for (const std::string& player : players) workers::check_player(game, player);
  }

  /// Games are added to their file, which makes it an input too.
  void protect_own_files(io::CommandFiles& among) const override { among.add_input(save); }

  /// Heuristic players always make the same moves, so they need random openings. The others vary
  /// their own play.
  [[nodiscard]] std::string opening(const Game& game, std::uint64_t its_seed) const {
    if (opening_plies) return Sampler(game, its_seed).next(*opening_plies, *opening_plies).moves;
    if (std::ranges::all_of(players, workers::plays_every_game)) return "";
    return game.player_factory()->opening(its_seed);
  }

  /// What all the games have in common.
  [[nodiscard]] workers::MatchGame terms(const Game& game) const {
    constexpr double kHeuristicSeconds = 0.02;
    constexpr double kProofSeconds = 10;
    // Here most searches would use all their time, and find nothing.
    constexpr double kHopefulSeconds = 0.1;
    const bool vast =
        game.traits().repeats || game.out_of_reach(game.start()) || game.open_ended(game.start());
    const storage::Books books = open_books(*this, game.name());
    return {.players = players,
            .move_seconds = move_seconds.value_or(kHeuristicSeconds),
            .engine_depth = engine_depth,
            .proof_seconds = move_seconds.value_or(vast ? kHopefulSeconds : kProofSeconds),
            .books = {books.paths().begin(), books.paths().end()}};
  }

  /// Each opening is played twice running, with the colours swapped.
  [[nodiscard]] workers::MatchGame game_number(const Game& game, workers::MatchGame match_game,
                                               std::uint64_t number) const {
    constexpr std::uint64_t kGamesPerSeed = std::uint64_t{1} << 32U;
    match_game.id = number;
    match_game.opening = opening(game, (seed * kGamesPerSeed) + (number / 2));
    // The players must not draw the numbers that made the opening.
    match_game.seed = ~((seed * kGamesPerSeed) + number);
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
    const workers::MatchGame common = terms(*game);

    set_up(pool);
    ProgressDisplay display(!search.quiet);
    analysis::Match score{players};
    const auto match_game = [&](std::uint64_t number) {
      return game_number(*game, common, number);
    };
    const auto count = [&](const workers::MatchGameResult& result) {
      file.add(*game, match_game(result.id), result);
      score.add(result.id % 2 == 0 ? Side::first : Side::second, result.winner, result.seconds,
                !result.forfeit.empty());
      for (std::size_t side = 0; side < 2; ++side)
        score.guesses.at((result.id + side) % 2) += result.guesses.at(side);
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
