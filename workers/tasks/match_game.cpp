#include "workers/tasks/match_game.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "solver/core/error.h"
#include "workers/tasks/outside_engine.h"

namespace firstmove::workers {
namespace {

constexpr std::string_view kEngine = "engine:";

const PlayerFactory& player_factory_of(const Game& game) {
  if (const PlayerFactory* player_factory = game.player_factory()) return *player_factory;
  throw InputError("there are no players for " + game.title() + "; match knows only Connect6");
}

/// One of our players, or an outside engine.
class Contestant {
 public:
  Contestant(const Game& game, const MatchGame& match_game, Side side, StopToken stop)
      : game_(game), seconds_(match_game.move_seconds) {
    const std::string& name = match_game.players.at(static_cast<std::size_t>(side));
    if (name.starts_with(kEngine)) {
      engine_.emplace(name.substr(kEngine.size()), match_game.engine_depth, stop);
    } else {
      player_ = player_factory_of(game).make_player(name);
    }
  }

  std::optional<std::string> turn(const Line& line) {
    if (engine_) return engine_->answer(line.moves);
    return game_.move_text(player_->choose(line.position, seconds_));
  }

 private:
  const Game& game_;
  double seconds_;
  std::unique_ptr<Player> player_;
  std::optional<OutsideEngine> engine_;
};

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

}  // namespace

void check_player(const Game& game, std::string_view name) {
  const PlayerFactory& player_factory = player_factory_of(game);
  if (!name.starts_with(kEngine)) {
    std::ignore = player_factory.make_player(name);
  } else if (game.name() != "connect6:19x19") {
    throw InputError("an outside engine plays only on 19x19, not " + game.name());
  }
}

MatchGameResult run_match_game(const Game& game, const MatchGame& match_game, StopToken stop) {
  Contestant first(game, match_game, Side::first, stop);
  Contestant second(game, match_game, Side::second, stop);
  MatchGameResult result{.id = match_game.id};
  Line line = game.parse(match_game.opening, {});
  while (!game.finished(line.position)) {
    const Side side = game.to_move(line.position);
    const auto start = std::chrono::steady_clock::now();
    const std::optional<std::string> turn = (side == Side::first ? first : second).turn(line);
    result.seconds.at(static_cast<std::size_t>(side)) +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (stop.requested()) return result;
    std::optional<Line> next = turn ? after_turn(game, line, *turn) : std::nullopt;
    if (!next) {
      result.forfeit = turn ? "illegal turn" : "no answer";
      break;
    }
    line = *std::move(next);
  }
  const Interval score =
      result.forfeit.empty() ? game.limits(line.position) : Interval{kLowestScore, kLowestScore};
  result.winner = winner_of(score, game.to_move(line.position));
  result.moves = std::move(line.moves);
  return result;
}

}  // namespace firstmove::workers
