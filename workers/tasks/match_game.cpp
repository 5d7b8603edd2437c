#include "workers/tasks/match_game.h"

#include <charconv>
#include <chrono>
#include <optional>
#include <random>
#include <string>
#include <unordered_map>
#include <utility>

#include "solver/core/error.h"
#include "solver/opponent.h"
#include "solver/search_oracle.h"
#include "storage/books/books.h"
#include "workers/tasks/outside_engine.h"

namespace firstmove::workers {
namespace {

using Clock = StopToken::Clock;

constexpr std::string_view kEngine = "engine:";
constexpr std::string_view kErrs = "errs:";
constexpr std::string_view kPerfect = "perfect";
constexpr std::string_view kRandom = "random";
/// A position that stands for this time draws the game.
constexpr int kRepetitions = 3;

/// Of "errs:0.1" or "errs:10%".
double error_rate_of(std::string_view player) {
  const bool percent = player.ends_with('%');
  const char* const end = player.data() + player.size() - (percent ? 1 : 0);
  double rate = -1;
  const bool whole = std::from_chars(player.data() + kErrs.size(), end, rate).ptr == end;
  if (percent) rate /= 100;
  if (whole && rate >= 0 && rate <= 1) return rate;
  throw InputError("the player '" + std::string(player) +
                   "' needs a rate from 0 to 1, as in errs:0.1 or errs:10%");
}

std::unique_ptr<Player> heuristic_player(const Game& game, std::string_view name) {
  if (const PlayerFactory* factory = game.player_factory()) return factory->make_player(name);
  throw InputError("unknown player '" + std::string(name) + "' for " + game.title() +
                   " (choose from perfect, errs:RATE or random)");
}

/// The line after a turn, if that is a whole and legal one. A stone beyond the winning one is let
/// pass, since the protocol has no short turns.
std::optional<Line> after_turn(const Game& game, const Line& line, const std::string& turn) {
  Line next = line;
  for (std::size_t at = 0; at < turn.size() && !game.finished(next.position);) {
    if (game.to_move(next.position) != game.to_move(line.position)) return std::nullopt;
    const std::size_t end = std::min(turn.find(' ', at), turn.size());
    try {
      next = game.parse(next.moves + " " + turn.substr(at, end - at), {});
    } catch (const InputError&) {
      return std::nullopt;
    }
    at = end + 1;
  }
  if (game.to_move(next.position) == game.to_move(line.position)) return std::nullopt;
  return next;
}

/// One game, with both of its players.
class Referee {
 public:
  Referee(const Game& game, const std::unique_ptr<Searcher>& searcher, const MatchGame& match_game,
          StopToken stop)
      : game_(game), searcher_(searcher), order_(match_game), stop_(stop), random_(order_.seed) {
    for (const std::string& file : order_.books) books_.add(file, game.name());
    for (std::size_t side = 0; side < 2; ++side) {
      const std::string& name = order_.players.at(side);
      if (name.starts_with(kEngine)) {
        engines_.at(side).emplace(name.substr(kEngine.size()), order_.engine_depth, stop);
      } else if (!plays_every_game(name)) {
        players_.at(side) = heuristic_player(game, name);
      }
    }
  }

  MatchGameResult play() {
    Line line = game_.parse(order_.opening, {});
    std::unordered_map<Position, int> seen;
    while (!game_.finished(line.position) && ++seen[line.position] < kRepetitions) {
      const auto side = static_cast<std::size_t>(game_.to_move(line.position));
      const auto start = Clock::now();
      std::optional<Line> next = turn(line, side);
      result_.seconds.at(side) += std::chrono::duration<double>(Clock::now() - start).count();
      if (stop_.requested()) return result_;
      if (!next) break;
      line = *std::move(next);
    }
    Interval score =
        game_.finished(line.position) ? game_.limits(line.position) : Interval{kDraw, kDraw};
    if (!result_.forfeit.empty()) score = {kLowestScore, kLowestScore};
    result_.winner = winner_of(score, game_.to_move(line.position));
    result_.moves = std::move(line.moves);
    return result_;
  }

 private:
  /// Nothing, if the side forfeits.
  std::optional<Line> turn(const Line& line, std::size_t side) {
    if (std::optional<OutsideEngine>& engine = engines_.at(side)) {
      const std::optional<std::string> answer = engine->answer(line.moves);
      std::optional<Line> next = answer ? after_turn(game_, line, *answer) : std::nullopt;
      if (!next) result_.forfeit = answer ? "illegal turn" : "no answer";
      return next;
    }
    const Move move = choose(line.position, side);
    return Line{game_.play(line.position, move), game_.append(line.moves, move)};
  }

  Move choose(const Position& position, std::size_t side) {
    if (players_.at(side)) return players_.at(side)->choose(position, order_.move_seconds);
    const std::string& name = order_.players.at(side);
    if (name == kRandom) {
      const std::vector<Move> moves = game_.legal_moves(position);
      return moves[random_() % moves.size()];
    }
    const auto limit = std::chrono::duration<double>(order_.proof_seconds);
    SearchOracle oracle(
        game_, {&searcher_, 1}, [&](const Position& folded) { return books_.find(folded); },
        stop_.until(Clock::now() + std::chrono::duration_cast<Clock::duration>(limit)));
    const Choice choice =
        choose_move(game_, oracle, position, name == kPerfect ? 0 : error_rate_of(name), random_);
    if (choice.kind == Choice::Kind::guess) ++result_.guesses.at(side);
    return choice.move;
  }

  const Game& game_;
  const std::unique_ptr<Searcher>& searcher_;
  const MatchGame& order_;
  StopToken stop_;
  std::mt19937_64 random_;
  storage::Books books_;
  /// By side.
  std::array<std::unique_ptr<Player>, 2> players_;
  std::array<std::optional<OutsideEngine>, 2> engines_;
  MatchGameResult result_{.id = order_.id};
};

}  // namespace

bool plays_every_game(std::string_view player) {
  return player == kPerfect || player == kRandom || player.starts_with(kErrs);
}

void check_player(const Game& game, std::string_view name) {
  if (name.starts_with(kErrs)) {
    error_rate_of(name);
  } else if (name.starts_with(kEngine)) {
    if (game.name() != "connect6:19x19")
      throw InputError("an outside engine plays only Connect6 on 19x19, not " + game.name());
  } else if (!plays_every_game(name)) {
    heuristic_player(game, name);
  }
}

MatchGameResult run_match_game(const Game& game, const std::unique_ptr<Searcher>& searcher,
                               const MatchGame& match_game, StopToken stop) {
  return Referee(game, searcher, match_game, stop).play();
}

}  // namespace firstmove::workers
