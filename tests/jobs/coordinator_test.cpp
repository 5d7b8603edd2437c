#include "jobs/proof/coordinator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <unordered_map>

#include "solver/core/error.h"
#include "solver/games/hex/hex.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "tests/jobs/children.h"
#include "tests/jobs/simulation.h"
#include "tests/jobs/wide_game.h"
#include "tests/support/truth.h"

namespace firstmove::testing {
namespace {

using storage::MemoryStore;

/// So small that even a small board is split many times.
constexpr jobs::Budgets kTiny{.costly = 4, .longest = 32, .per_lookup = 1};
constexpr jobs::Budgets kSmall{.costly = 256, .longest = 2048, .per_lookup = 4};

void expect_sound(Simulation& simulation, Truth& truth, Precision precision) {
  for (const auto& [goal, fact] : simulation.answers) {
    EXPECT_TRUE(fact.bounds.settles(precision));
    EXPECT_TRUE(truth.confirms(fact));
  }
  for (const Fact& fact : simulation.kept) ASSERT_TRUE(truth.confirms(fact));
  EXPECT_TRUE(simulation.coordinator.idle());
  EXPECT_EQ(simulation.coordinator.open_questions(), 0);
}

std::size_t jobs_below(const Simulation& simulation, const Position& root) {
  return std::ranges::count_if(simulation.assigned, [&](const auto& assignment) {
    return assignment.job.question.position != root;
  });
}

TEST(Coordinator, KeepsOnlyTrueFactsWhateverTheWorkersAndTheOrderOfResults) {
  const auto game = make_game("connect4:5x4");
  Truth truth(*game);
  Sampler sampler(*game, 1);
  std::size_t cancelled = 0;
  for (int seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    MemoryStore store;
    const Precision precision = seed % 2 == 0 ? Precision::value : Precision::exact;
    Simulation simulation(*game, store, kTiny, 1 + (seed % 7), seed, 1 + (seed % 3),
                          seed % 5 == 0 ? Engine::proof_number : Engine::alpha_beta);
    simulation.repeat_results = seed % 4 == 0;
    // A position asked twice, and beside its own children, shares questions between goals.
    const Position root = sampler.next(6, 7).position;
    std::vector<Position> asked{root};
    if (seed % 3 == 0) asked = children_of(*game, root);
    asked.push_back(root);
    for (const Position& position : asked) simulation.ask(position, precision);
    simulation.run();

    ASSERT_EQ(simulation.answers.size(), asked.size());
    for (const auto& [goal, fact] : simulation.answers) EXPECT_EQ(fact.position, asked[goal]);
    expect_sound(simulation, truth, precision);
    cancelled += simulation.cancelled.size();
  }
  EXPECT_GT(cancelled, 0);
}

TEST(Coordinator, KeepsOnlyTrueHexFactsAfterASwapToo) {
  // With little knowledge, even this board is split many times.
  const auto game = hex::make_game_with({4, 4}, {.connections = false,
                                                 .lemmas = false,
                                                 .dead = false,
                                                 .captured = false,
                                                 .vulnerable = false});
  Truth truth(*game);
  std::size_t split = 0;
  for (int seed = 0; seed < 24; ++seed) {
    const std::array lines{"a1 d4 b1 c4 d2", "a2 swap d3 a1 d4 b4", "d1 a4 a1 d4 a2"};
    const Position root = game->parse(lines.at(seed % lines.size()), {}).position;
    MemoryStore store;
    Simulation simulation(*game, store, {.costly = 2, .longest = 4, .per_lookup = 1},
                          2 + (seed % 5), seed, 1,
                          seed % 2 == 0 ? Engine::proof_number : Engine::alpha_beta);
    simulation.ask(root, Precision::value);
    simulation.run();
    expect_sound(simulation, truth, Precision::value);
    split += jobs_below(simulation, game->fold(root).position);
  }
  EXPECT_GT(split, 24);
}

TEST(Coordinator, SolvesAWideGameWithDoubleMovesAndKeepsItsWitnesses) {
  std::size_t witnesses = 0;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const WideGame game(seed);
    Truth truth(game);
    MemoryStore store;
    // One worker that remembers nothing finishes only because its budget keeps growing.
    Simulation simulation(game, store, {1, 2, 1}, 1 + (seed % 5), seed);
    simulation.ask(game.start(), Precision::value);
    simulation.run();
    ASSERT_EQ(simulation.answers.size(), 1);
    expect_sound(simulation, truth, Precision::value);
    EXPECT_GT(std::ranges::count(simulation.kept, "searched", &Fact::witness), 0);
    witnesses += std::ranges::count(simulation.kept, "reviewed", &Fact::witness);
  }
  EXPECT_GT(witnesses, 0);
}

class CoordinatorOn6x5 : public ::testing::Test {
 protected:
  Simulation simulate(int workers, int threads = 1) {
    return {*game, store, kSmall, workers, 1, threads};
  }

  std::unique_ptr<Game> game = make_game("connect4:6x5");
  MemoryStore store;
};

TEST_F(CoordinatorOn6x5, DoublesTheBudgetOfOneThreadUpToALimit) {
  Simulation simulation = simulate(1);
  simulation.ask(game->start(), Precision::value);
  simulation.run();
  EXPECT_EQ(jobs_below(simulation, game->start()), 0);
  EXPECT_EQ(simulation.assigned.at(0).job.budget, kSmall.costly);
  EXPECT_EQ(simulation.assigned.at(1).job.budget, 2 * kSmall.costly);
  EXPECT_GT(simulation.assigned.size(), simulation.nodes / (2 * kSmall.longest));
  EXPECT_GT(store.size(), simulation.nodes / kSmall.longest);
}

TEST_F(CoordinatorOn6x5, SplitsALongQuestionOnOneThreadAtLittleCost) {
  Simulation whole = simulate(1);
  whole.ask(game->start(), Precision::value);
  whole.run();

  jobs::Budgets budgets = kSmall;
  budgets.outlined = kSmall.longest;
  MemoryStore other;
  Simulation outlined(*game, other, budgets, 1, 1);
  outlined.ask(game->start(), Precision::value);
  std::uint64_t most_proven = 0;
  while (outlined.step()) {
    outlined.settle();
    const jobs::Outline outline = outlined.coordinator.outline();
    most_proven = std::max(most_proven, outline.leaves_proven);
    double share = 0;
    for (const std::size_t leaf : outline.leaves()) share += outline.nodes[leaf].share;
    if (share > 0) {
      EXPECT_NEAR(share, 1, 1e-9);
    }
  }
  EXPECT_GT(most_proven, 3);
  EXPECT_EQ(outlined.answers.at(0).bounds, whole.answers.at(0).bounds);
  EXPECT_LT(outlined.nodes, whole.nodes * 5 / 4);
}

TEST_F(CoordinatorOn6x5, GivesAWorkerOneSearchOfAGoalForEachSixteenThreads) {
  const auto most_searches = [&](int threads, const std::vector<Position>& goals) {
    storage::MemoryStore empty;
    Simulation simulation(*game, empty, {.costly = 256, .longest = 2048, .per_lookup = 4}, 1, 1,
                          threads);
    for (const Position& goal : goals) simulation.ask(goal, Precision::value);
    std::ptrdiff_t most = 0;
    do {
      simulation.settle();
      most = std::max(most, std::ranges::count_if(simulation.running, [](const auto& running) {
                        return !running.second.job.review;
                      }));
    } while (simulation.step());
    EXPECT_EQ(simulation.answers.size(), goals.size());
    return most;
  };
  const auto after = [&](const char* moves) { return game->parse(moves, {}).position; };
  EXPECT_EQ(most_searches(16, {after("33")}), 1);
  EXPECT_GE(most_searches(64, {after("33")}), 4);
  EXPECT_GE(most_searches(16, {after("33"), after("32"), after("31")}), 3);
}

TEST_F(CoordinatorOn6x5, SplitsOnePositionToKeepEveryWorkerBusy) {
  constexpr int kWorkers = 6;
  Simulation simulation = simulate(kWorkers);
  simulation.ask(game->start(), Precision::value);
  std::size_t busy = 0;
  std::size_t steps = 0;
  for (; simulation.step(); ++steps) {
    simulation.settle();
    busy += simulation.running.size();
  }
  EXPECT_GT(busy, steps * kWorkers * 3 / 4);
  EXPECT_EQ(simulation.answers.at(0).bounds, (Interval{kDraw, kDraw}));
}

TEST_F(CoordinatorOn6x5, KeepsGoalsWholeAndAtHomeWhileThereAreEnoughOfThem) {
  Simulation simulation = simulate(3);
  Sampler sampler(*game, 1);
  std::unordered_map<Position, std::set<jobs::WorkerId>> workers_of;
  while (workers_of.size() < 12) {
    const Position position = game->fold(sampler.next(3, 3).position).position;
    if (workers_of.try_emplace(position).second) simulation.ask(position, Precision::value);
  }
  while (simulation.answers.size() < 9) simulation.step();
  ASSERT_GT(simulation.assigned.size(), 30);
  for (const auto& [worker, job] : simulation.assigned) {
    workers_of.at(job.question.position).insert(worker);
  }
  for (const auto& [position, workers] : workers_of) EXPECT_LE(workers.size(), 1);
}

TEST_F(CoordinatorOn6x5, GivesTheSameCommandsForTheSameEvents) {
  const auto trace = [&] {
    MemoryStore fresh;
    Simulation simulation(*game, fresh, kSmall, 4, 1);
    simulation.ask(game->parse("33", {}).position, Precision::value);
    simulation.run();
    return std::pair(simulation.kept, simulation.nodes);
  };
  EXPECT_EQ(trace(), trace());
}

TEST_F(CoordinatorOn6x5, CancelsAJobOnlyWhenNoGoalNeedsIt) {
  Simulation simulation = simulate(1);
  const jobs::GoalId first = simulation.ask(game->start(), Precision::value);
  simulation.coordinator.add_worker(1);
  const jobs::GoalId second = simulation.ask(game->start(), Precision::exact);
  simulation.settle();
  ASSERT_EQ(simulation.running.size(), 1);
  simulation.coordinator.withdraw(first);
  simulation.settle();
  EXPECT_TRUE(simulation.cancelled.empty());
  simulation.coordinator.withdraw(second);
  simulation.settle();
  EXPECT_EQ(simulation.cancelled.size(), 1);
  EXPECT_FALSE(simulation.answers.at(second).bounds.settles(Precision::value));
}

TEST_F(CoordinatorOn6x5, PassesTheStoreWhatItsChildrenSayAgainstAFact) {
  store.keep(Fact{.position = game->start(), .bounds = {.hi = kDraw}});
  store.keep(Fact{.position = game->fold(game->parse("3", {}).position).position,
                  .bounds = {.hi = Score{-1}}});
  Simulation simulation = simulate(1);
  EXPECT_THROW(simulation.ask(game->start(), Precision::value), Contradiction);
  EXPECT_EQ(simulation.kept.size(), 1);
}

TEST_F(CoordinatorOn6x5, GoesOnFromTheStoreWithFreshWorkersAndThenNeedsNoSearch) {
  MemoryStore other;
  Simulation whole(*game, other, kSmall, 1, 1);
  whole.ask(game->start(), Precision::value);
  whole.run();

  Simulation first = simulate(1);
  first.ask(game->start(), Precision::value);
  while (first.nodes < whole.nodes * 9 / 10) first.step();
  first.coordinator.stop();
  first.run();
  EXPECT_FALSE(first.answers.at(0).bounds.settles(Precision::value));

  Simulation second = simulate(1);
  second.ask(game->start(), Precision::value);
  second.run();
  EXPECT_EQ(second.answers.at(0).bounds, whole.answers.at(0).bounds);
  EXPECT_LT(second.nodes, whole.nodes / 2);

  Simulation third = simulate(3);
  third.ask(game->start(), Precision::value);
  third.run();
  EXPECT_EQ(third.answers.at(0).bounds, whole.answers.at(0).bounds);
  EXPECT_TRUE(third.assigned.empty() && third.kept.empty());
}

}  // namespace
}  // namespace firstmove::testing
