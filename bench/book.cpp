// Checks a book, and gives the yardstick for the Python package's `move_scores`.
//
//     firstmove_book check FILE COUNT
//     firstmove_book scores GAME < POSITIONS
//
// `check` solves a seeded sample of a book's entries again, each from empty tables. `scores` parses
// all positions, and then prints the seconds that the bare solver takes for the exact score of
// every move, with the sum of those scores.
#include "storage/books/book.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "bench/program.h"
#include "solver/back_up.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/solve.h"

namespace firstmove {
namespace {

/// Whether the position's score reaches the threshold.
bool reaches(const Game& game, Searcher& searcher, const Position& position, Score threshold) {
  const Interval limits = game.limits(position);
  if (limits.settles(threshold)) return limits.lo >= threshold;
  return searcher.search({position, threshold}, {}).bounds.lo >= threshold;
}

bool holds(const Game& game, const Fact& fact) {
  const auto solver = game.make_solver({});
  const auto searcher = solver->make_searcher();
  if (reaches(game, *searcher, fact.position, fact.bounds.hi.above())) return false;
  if (!fact.move) return reaches(game, *searcher, fact.position, fact.bounds.lo);
  const Position child = game.play(fact.position, *fact.move);
  const Turn turn = turn_between(game, fact.position, child);
  return reaches(game, *searcher, child, child_threshold(turn, fact.bounds.lo)) ==
         (turn == Turn::stays);
}

bool check(const std::string& file, std::size_t count) {
  const storage::Book book(file);
  const auto game = make_game(book.game());
  std::vector<Fact> sample;
  std::ranges::sample(book.facts(), std::back_inserter(sample), static_cast<std::ptrdiff_t>(count),
                      std::mt19937_64(1));
  std::size_t wrong = 0;
  for (const Fact& fact : sample) {
    if (holds(*game, fact)) continue;
    fmt::print("wrong after '{}': {}\n", game->moves_to(fact.position), text_of(fact.bounds));
    ++wrong;
  }
  fmt::print("{} of {} entries checked, {} wrong\n", sample.size(), book.size(), wrong);
  return wrong == 0;
}

void time_scores(const Game& game) {
  const auto solver = game.make_solver({.memory = 512 * kMebibyte});
  const auto searcher = solver->make_searcher();
  std::vector<Position> positions;
  for (std::string line; std::getline(std::cin, line);)
    positions.push_back(game.parse(line, {}).position);
  const std::clock_t start = std::clock();
  std::int64_t sum = 0;
  for (const Position& position : positions) {
    for (const Move move : game.legal_moves(position)) {
      Fact fact = bare_fact(game, game.play(position, move));
      solve({&searcher, 1}, fact, Precision::exact);
      sum += across(turn_between(game, position, fact.position), fact.bounds.lo).value();
    }
  }
  fmt::print("{} {}\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, sum);
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& words) {
  if (words.size() == 4 && words[1] == "check") return check(words[2], std::stoul(words[3]));
  if (words.size() != 3 || words[1] != "scores")
    throw InputError("usage: firstmove_book check FILE COUNT, or firstmove_book scores GAME");
  time_scores(*make_game(words[2]));
  return true;
}

}  // namespace firstmove
