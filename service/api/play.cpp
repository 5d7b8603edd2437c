// The routes for playing: the solver's move, and puzzles.

#include <algorithm>
#include <limits>
#include <random>

#include "analysis/steps.h"
#include "analysis/tally.h"
#include "report/formats/json.h"
#include "service/api/appraisal.h"
#include "service/api/call.h"
#include "service/api/routes.h"
#include "solver/board/placement.h"
#include "solver/core/error.h"
#include "solver/opponent.h"
#include "solver/sample.h"
#include "solver/sample_filter.h"

namespace firstmove::service {
namespace {

std::optional<int> seed_of(const Call& call) {
  return call.number("seed", 0, std::numeric_limits<int>::max());
}

/// Where nothing is proven: the likeliest move, unless it is known to lose.
Move guess(const Game& game, const analysis::Verdict& verdict) {
  const Position& position = verdict.line.position;
  const Move likeliest = game.as_listed(position, game.stubborn_move(position));
  std::optional<Move> open;
  for (const analysis::MoveResult& result : verdict.results) {
    if (result.winner != Winner::unknown && result.winner != Winner::draw) continue;
    if (result.move == likeliest) return likeliest;
    if (!open || result.winner == Winner::draw) open = result.move;
  }
  return open.value_or(likeliest);
}

/// The guess of a game's heuristic player, for a position with too many moves to judge.
std::optional<Move> heuristic_move(Call& call, const Position& position) {
  constexpr double kSeconds = 0.3;
  const PlayerFactory* const players = call.game().player_factory();
  if (players == nullptr || !call.game().wide(position) || call.oracle().nodes() == 0)
    return std::nullopt;
  call.count_as_long();
  return players->make_player("road+threats")->choose(position, kSeconds);
}

/// One seed gives other chances in each position, and the same whenever that is asked about again.
std::mt19937_64 chances_for(const Line& line, int seed) {
  std::vector<int> numbers(line.moves.begin(), line.moves.end());
  numbers.push_back(seed);
  std::seed_seq sequence(numbers.begin(), numbers.end());
  return std::mt19937_64(sequence);
}

bool wins_at_once(const Game& game, const Position& position) {
  const Winner mover = winner_for(game.to_move(position));
  return std::ranges::any_of(analysis::children_of(game, position), [&](const Position& child) {
    return game.finished(child) && winner_of(game.limits(child), game.to_move(child)) == mover;
  });
}

/// Whether the mover neither wins at once nor has just one way not to lose at once.
bool takes_thought(const Game& game, const Position& position) {
  const auto is_safe = [&](const Position& child) { return !wins_at_once(game, child); };
  return !wins_at_once(game, position) &&
         std::ranges::count_if(analysis::children_of(game, position), is_safe) > 1;
}

/// A puzzle is a position in which just one move wins, soon enough for a person to see it.
std::optional<SampleLabel> puzzle_at(RequestOracle& oracle, const Position& position) {
  constexpr int kMostPlies = 9;
  const Game& game = oracle.game();
  if (!takes_thought(game, position)) return std::nullopt;
  SampleFilter filter{.results = {Result::win}, .winning_moves = {{1, 1}}};
  if (game.traits().scores) filter.distance = {1, kMostPlies};
  std::optional<SampleLabel> label = apply(filter, game, oracle, position);
  // A move may be listed for its symmetric images too.
  if (label && game.places(position, label->winning_moves.front()).size() > 1) return std::nullopt;
  return label;
}

}  // namespace

std::string get_move(Call& call) {
  const Game& game = call.game();
  const Line line = call.line();
  if (game.finished(line.position)) throw InputError("the game is over");
  const int mistakes = call.number("mistakes", 0, 100).value_or(0);
  const std::optional<int> seed = seed_of(call);
  RequestOracle& oracle = call.oracle();
  Wanted wanted{.precision = Precision::exact, .results = false, .main_line = false};
  analysis::Verdict verdict = appraise(oracle, line, wanted).verdict;
  if (!verdict.best && !game.wide(line.position)) {
    wanted.results = true;
    verdict = appraise(oracle, line, wanted).verdict;
  }

  Choice choice{.kind = verdict.best ? Choice::Kind::best : Choice::Kind::guess};
  if (verdict.best) {
    choice.move = *verdict.best;
  } else {
    choice.move = heuristic_move(call, line.position).value_or(guess(game, verdict));
  }
  // Where a search cannot refute a move, it would look for a mistake until its time is up.
  if (verdict.best && (seed || mistakes > 0) && !analysis::is_boundless(game, line.position)) {
    std::mt19937_64 chances = chances_for(line, seed.value_or(0));
    const Choice chosen = choose_move(game, oracle, line.position, mistakes / 100.0, chances);
    if (chosen.kind != Choice::Kind::guess) choice = chosen;
  }
  report::Json answer{{"game", game.name()},
                      {"moves", line.moves},
                      {"winner", name_of(verdict.winner)},
                      {"move", game.move_text(choice.move)},
                      {"proven", choice.kind == Choice::Kind::best && !verdict.imported}};
  if (choice.kind == Choice::Kind::mistake) answer["erred"] = true;
  if (verdict.basis != Basis::untold) answer["known_by"] = word_for(verdict.basis);
  report::add_cost(answer, oracle.nodes(), oracle.seconds(), verdict.imported);
  return report::json_text(answer);
}

std::string get_puzzle(Call& call) {
  constexpr int kMostTries = 2000;
  const Game& game = call.game();
  if (const std::optional<Placement> rules = game.placement(); rules && rules->turn > 1)
    throw InputError("there are no puzzles for a game with several stones in a turn");
  RequestOracle& oracle = call.oracle();
  // Random play comes to positions that are quick to solve when the board fills up.
  const auto places = static_cast<int>(analysis::board_of(game, game.start()).places.size());
  std::mt19937_64 random(seed_of(call).value_or(0));
  Sampler sampler(game, random());
  report::Json answer{{"game", game.name()}};
  std::optional<SampleLabel> puzzle;
  for (int tries = 0; !puzzle && tries < kMostTries && !oracle.ran_out(); ++tries) {
    oracle.check_time();
    Line line = sampler.next(places / 4, places / 2);
    // A sampler avoids the mistakes that its game sees at once, which in a small game are all.
    const std::vector<Move> moves = game.legal_moves(line.position);
    line = analysis::after(game, line, moves[random() % moves.size()]);
    if (game.finished(line.position)) continue;
    puzzle = puzzle_at(oracle, line.position);
    if (!puzzle) continue;
    answer["moves"] = line.moves;
    answer["to_move"] = name_of(game.to_move(line.position));
    answer["solution"] = game.move_text(puzzle->winning_moves.front());
    if (puzzle->distance) answer["plies"] = *puzzle->distance;
  }
  answer["complete"] = puzzle.has_value();
  report::add_cost(answer, oracle.nodes(), oracle.seconds(), oracle.database().trusting());
  return report::json_text(answer);
}

}  // namespace firstmove::service
