// Plays a stored strategy for the first player against three opponents, and times its moves.
//
//     firstmove_strategy GAME STORE GAMES
//
// A move is what `solve` does: a look-up in the store, and failing that a search on one thread.
// Each game starts with empty tables, and nothing is added to the store.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "bench/program.h"
#include "database/lookup.h"
#include "jobs/cluster/clock.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "storage/facts/disk_store.h"

namespace firstmove {
namespace {

/// It picks at random among the moves that last longest, as far as it can see.
class Opponent {
 public:
  /// `sight` is how many more stones of the winner it looks ahead.
  Opponent(const Game& game, int sight) : game_(game), sight_(sight) {}

  Move choose(const Position& position) {
    const auto [entry, is_new] = choices_.try_emplace(position);
    if (is_new) entry->second = longest_moves(position);
    return entry->second[random_() % entry->second.size()];
  }

 private:
  std::vector<Move> longest_moves(const Position& position) {
    std::vector<Move> moves = game_.legal_moves(position);
    const int soonest = game_.limits(position).lo.value();
    for (int score = soonest + 1; score <= std::min(soonest + sight_, -1); ++score) {
      std::vector<Move> lasting = moves;
      std::erase_if(lasting, [&](Move move) { return !reaches(position, move, Score{score}); });
      if (lasting.empty()) break;
      moves = std::move(lasting);
    }
    return moves;
  }

  bool reaches(const Position& position, Move move, Score threshold) {
    const Question question{game_.play(position, move), child_threshold(Turn::passes, threshold)};
    Interval bounds = game_.limits(question.position);
    if (!bounds.settles(question.threshold)) bounds = searcher_->search(question, {}).bounds;
    return across(Turn::passes, bounds).lo >= threshold;
  }

  const Game& game_;
  int sight_;
  std::unique_ptr<Solver> solver_ = game_.make_solver({});
  std::unique_ptr<Searcher> searcher_ = solver_->make_searcher();
  std::unordered_map<Position, std::vector<Move>> choices_;
  std::mt19937_64 random_{1};
};

struct Record {
  int wins = 0;
  int look_ups = 0;
  Work most_nodes = 0;
  std::vector<double> milliseconds;
};

void play(const Game& game, const storage::FactSource& store, Opponent& opponent, Record& record) {
  const auto solver = game.make_solver({.memory = kLeastMemory});
  const auto searcher = solver->make_searcher();
  Position position = game.start();
  while (!game.finished(position)) {
    if (game.to_move(position) == Side::second) {
      position = game.play(position, opponent.choose(position));
      continue;
    }
    const auto start = jobs::Clock::now();
    Fact fact = database::look_up_or_infer(game, store, position, Precision::value);
    record.look_ups += fact.bounds.settles(Precision::value) ? 1 : 0;
    fact.work = 0;
    solve({&searcher, 1}, fact, Precision::value);
    record.milliseconds.push_back(1000 * jobs::seconds_since(start));
    record.most_nodes = std::max(record.most_nodes, fact.work);
    position = game.play(position, fact.move ? *fact.move : game.stubborn_move(position));
  }
  record.wins += winner_of(game.limits(position), game.to_move(position)) == Winner::first ? 1 : 0;
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& words) {
  const int games = words.size() == 4 ? std::stoi(words[3]) : 0;
  if (games <= 0) throw InputError("usage: firstmove_strategy GAME STORE GAMES");
  const auto game = make_game(words[1]);
  const storage::DiskStore store(words[2], game->name());
  fmt::print("| Opponent | Won | Moves | Looked up | Mean | Slowest | Most nodes |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- | --- |\n");
  int lost = 0;
  for (const auto& [kind, sight] : {std::pair("random", 0), {"strong", 8}, {"perfect", 1000}}) {
    Opponent opponent(*game, sight);
    Record record;
    for (int count = 0; count < games; ++count) play(*game, store, opponent, record);
    const std::vector<double>& times = record.milliseconds;
    const auto moves = static_cast<double>(times.size());
    fmt::print("| {} | {} of {} | {} | {:.0f}% | {:.3f} ms | {:.1f} ms | {} |\n", kind, record.wins,
               games, times.size(), 100 * record.look_ups / moves,
               std::reduce(times.begin(), times.end()) / moves, std::ranges::max(times),
               record.most_nodes);
    lost += games - record.wins;
  }
  return lost == 0;
}

}  // namespace firstmove
