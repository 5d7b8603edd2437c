// Writes lessons for firstmove_hex_train, from searches of random positions.
//
//     firstmove_hex_label SEED SECONDS [NODES] > lessons.txt
//
// No position has fewer than 8 stones, and none is from a 7x7 board, so that what is learnt is no
// opening book.
#include <chrono>
#include <cmath>
#include <iostream>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "solver/games/hex/hex.h"
#include "solver/games/hex/search.h"
#include "tools/hex/lesson.h"
#include "tools/hex/random_play.h"

namespace firstmove::hex {
namespace {

struct Source {
  Shape shape;
  int least_stones;
  int most_stones;
};

constexpr std::array kSources{Source{{8, 8}, 8, 9}, Source{{8, 8}, 8, 11}, Source{{9, 9}, 8, 14},
                              Source{{9, 9}, 10, 20}, Source{{10, 10}, 16, 30}};

/// Cheap proofs are many and matter little, so only a share of them is kept.
constexpr Work kLeastWork = 3;
constexpr double kAlwaysKept = 64;

void label(std::uint64_t seed, std::chrono::seconds time, Work budget) {
  std::mt19937_64 random(seed);
  const auto end = std::chrono::steady_clock::now() + time;
  for (std::size_t round = 0; std::chrono::steady_clock::now() < end; ++round) {
    const Source source = kSources.at(round % kSources.size());
    const Rules rules(source.shape);
    const auto solver = make_game_with(source.shape, {})->make_solver({});
    const auto searcher = solver->make_searcher();
    for (Work spent = 0; spent < budget;) {
      const int stones =
          std::uniform_int_distribution(source.least_stones, source.most_stones)(random);
      const Board board = play_at_random(rules, stones, random).board;
      const SearchResult result =
          searcher->search({rules.encode(board), kWin}, {.budget = budget, .costly = kLeastWork});
      spent += result.work;
      for (const Fact& fact : result.facts) {
        if (std::generate_canonical<double, 32>(random) * kAlwaysKept >
            static_cast<double>(fact.work))
          continue;
        std::cout << Lesson{source.shape, rules.decode(fact.position),
                            fact.move ? cell_of(*fact.move) : -1, fact.work};
      }
    }
  }
}

}  // namespace
}  // namespace firstmove::hex

int main(int count, char** arguments) try {
  if (count < 3 || count > 4) throw std::invalid_argument("usage: SEED SECONDS [NODES]");
  firstmove::hex::label(std::stoull(arguments[1]), std::chrono::seconds(std::stoi(arguments[2])),
                        count == 4 ? std::stoull(arguments[3]) : 20000);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "firstmove_hex_label: " << error.what() << '\n';
  return 2;
}
