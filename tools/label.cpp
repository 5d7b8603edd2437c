// Measures what each move costs to prove, in Connect Four positions that it generates itself.
//
//     firstmove_label SEED COUNT > samples
//
// Costs depend on the ordering that is compiled in, so a second round with new labels gains more.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "solver/core/uniform.h"
#include "solver/games/connect4/connect4.h"
#include "solver/games/connect4/hot.h"
#include "solver/sample.h"
#include "solver/solve.h"
#include "tools/search_budget.h"

namespace firstmove::connect4 {
namespace {

/// Taken in turn, so the usual board has half of the games.
constexpr std::array kBoards{":7x6", ":6x7", ":7x6", ":8x5", ":7x6", ":9x4", ":7x6",
                             ":7x7", ":7x6", ":8x6", ":7x6", ":9x5", ":7x6", ":10x6"};
constexpr int kLeastPlies = 8;

/// A search from an empty table, so that no move profits from its siblings.
SearchResult search_afresh(const Game& game, const Question& question, const SearchLimits& limits) {
  return game.make_solver({.memory = 16 * kMebibyte})->make_searcher()->search(question, limits);
}

/// Prints a question whose answer is yes: the board, the position in hexadecimal, the threshold,
/// and for each move its column, its work and whether that proved it.
bool label(const Game& game, const char* board, const Question& question) {
  const std::vector<Move> moves = game.expand(question, kMaxBits).moves;
  if (moves.size() < 2) return false;
  std::string line = fmt::format("{} ", board);
  for (const char byte : question.position.bytes) {
    line += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  }
  line += fmt::format(" {}", question.threshold.value());
  const Score asked = child_threshold(Turn::passes, question.threshold);
  Work budget = kSearchBudget;
  bool any = false;
  for (const Move move : moves) {
    const SearchResult result =
        search_afresh(game, {game.play(question.position, move), asked}, {.budget = budget});
    const bool proven = result.bounds.hi < asked;
    // It matters little by how much a move is far worse than the best.
    if (proven) budget = std::min(budget, (4 * result.work) + 100);
    any = any || proven;
    line += fmt::format(" {} {} {:d}", static_cast<int>(move), result.work, proven);
  }
  if (any) fmt::print("{}\n", line);
  return any;
}

/// Solves a position, and labels some of the nodes that its searches visit. Returns how many.
///
/// Nodes are picked by their horizon and never by their work. The costly ones are mostly those that
/// today's ordering gets wrong, and a fit to them would learn to do the opposite.
int label_below(const Game& game, const char* board, const Position& root,
                std::mt19937_64& random) {
  const Shape shape = parse_shape(board);
  const Rules rules(shape);
  int labelled = 0;
  for (Interval bounds = game.limits(root); !bounds.exact();) {
    const Score threshold = next_threshold(bounds);
    const SearchResult result =
        search_afresh(game, {root, threshold}, {.budget = kSearchBudget, .costly = 2});
    // Questions of distance are many and matter less. Far horizons are rare and matter more.
    const double rate = bounds.settles(Precision::value) ? 0.00003 : 0.00006;
    for (const Fact& fact : result.facts) {
      if (!fact.move) continue;
      const Score asked = child_threshold(turn_between(game, root, fact.position), threshold);
      const int plies = horizon(shape.cells(), rules.decode(fact.position).ply, asked.value());
      if (uniform(random) > rate * std::pow(1.27, std::min(plies, 30))) continue;
      labelled += label(game, board, {fact.position, asked}) ? 1 : 0;
    }
    if (!result.bounds.settles(threshold)) break;
    bounds = intersect(bounds, result.bounds);
  }
  return labelled;
}

void label_all(std::uint64_t seed, int count) {
  std::mt19937_64 random(seed);
  for (std::size_t round = 0; count > 0; ++round) {
    const char* board = kBoards[round % kBoards.size()];
    const auto game = make_game(board);
    const int most = std::max(kLeastPlies + 4, parse_shape(board).cells() - 32);
    const Position root = Sampler(*game, random()).next(kLeastPlies, most).position;
    count -= label_below(*game, board, root, random);
  }
}

}  // namespace
}  // namespace firstmove::connect4

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  firstmove::connect4::label_all(std::stoull(words.at(1)), std::stoi(words.at(2)));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\nUsage: firstmove_label SEED COUNT > samples\n";
  return 2;
}
