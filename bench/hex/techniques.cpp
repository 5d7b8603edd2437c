// What each piece of Hex knowledge is worth: the cost of solving seeded positions without it.
//
//     firstmove_hex_techniques [POSITIONS]
#include <fmt/core.h>

#include <ctime>
#include <random>
#include <string>
#include <vector>

#include "bench/program.h"
#include "solver/back_up.h"
#include "solver/core/error.h"
#include "solver/games/hex/hex.h"
#include "solver/solve.h"
#include "tools/hex/random_play.h"

namespace firstmove::hex {
namespace {

/// The network was fitted on other sizes.
constexpr Shape kShape{7, 7};
constexpr int kStones = 3;
/// A search may take this many times the nodes that it takes with everything on.
constexpr Work kPatience = 30;

struct Cost {
  std::vector<Fact> facts{};
  double nodes = 0;
  double seconds = 0;
  int unsolved = 0;
};

Cost measure(const std::vector<Position>& positions, Knowledge knowledge, Engine engine,
             const Cost* full) {
  const auto game = make_game_with(kShape, knowledge);
  const auto solver = game->make_solver({.engine = engine});
  const auto searcher = solver->make_searcher();
  Cost cost;
  const std::clock_t start = std::clock();
  for (std::size_t index = 0; index < positions.size(); ++index) {
    Fact& fact = cost.facts.emplace_back(bare_fact(*game, positions[index]));
    const Work budget =
        full != nullptr ? kPatience * (full->facts[index].work + 10) : kUnlimitedWork;
    solve({&searcher, 1}, fact, Precision::value, {.budget = budget});
    cost.nodes += static_cast<double>(fact.work);
    cost.unsolved += fact.bounds.exact() ? 0 : 1;
    if (full != nullptr && intersect(fact.bounds, full->facts[index].bounds).empty()) {
      throw Contradiction("two searches disagree");
    }
  }
  cost.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  return cost;
}

void run(int count) {
  const Rules rules(kShape);
  std::mt19937_64 random(2);
  std::vector<Position> positions(count);
  std::ranges::generate(positions,
                        [&] { return rules.encode(play_at_random(rules, kStones, random).board); });

  const Cost full = measure(positions, {}, Engine::proof_number, nullptr);
  fmt::print("{} positions of {} with {} stones: {:.0f} nodes in {:.2f} s with everything on.\n\n",
             count, name_of(kShape), kStones, full.nodes, full.seconds);
  fmt::print("| Without | Nodes | Time | Given up |\n| --- | --- | --- | --- |\n");
  const auto row = [&](std::string_view name, Knowledge knowledge, Engine engine) {
    // The machine's speed drifts, so each time is set against one taken just before it.
    const double usual = measure(positions, {}, Engine::proof_number, nullptr).seconds;
    const Cost cost = measure(positions, knowledge, engine, &full);
    fmt::print("| {} | {:.1f}× | {:.1f}× | {} |\n", name, cost.nodes / full.nodes,
               cost.seconds / usual, cost.unsolved);
  };
  for (const Technique& technique : kTechniques) {
    Knowledge knowledge;
    knowledge.*technique.on = false;
    row(technique.name, knowledge, Engine::proof_number);
  }
  row("all four kinds of inferior cell",
      {.dead = false, .captured = false, .vulnerable = false, .dominated = false},
      Engine::proof_number);
  row("proof numbers (alpha-beta)", {}, Engine::alpha_beta);
}

}  // namespace
}  // namespace firstmove::hex

bool firstmove::run_benchmark(const std::vector<std::string>& words) {
  hex::run(words.size() > 1 ? std::stoi(words[1]) : 60);
  return true;
}
