// What a searcher promises besides the answer: budgets, stopping, reports and sharing a table.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <unordered_set>
#include <vector>

#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"
#include "tests/solver/oracle.h"
#include "tests/solver/sizes.h"

namespace firstmove::testing {
namespace {

class Searchers : public ::testing::TestWithParam<Engine> {
 protected:
  [[nodiscard]] std::unique_ptr<Solver> make_solver(bool shared = false) const {
    return game->make_solver({.engine = GetParam(), .memory = 16 * kMebibyte, .shared = shared});
  }

  /// By one thread of alpha-beta, which other tests hold to the oracle.
  Score score_of(const Position& position) {
    if (game->finished(position)) return game->limits(position).lo;
    return solve(*game, *judge, position, Precision::exact).bounds.lo;
  }

  void expect_true(const Fact& fact) {
    const Score score = score_of(fact.position);
    EXPECT_TRUE(fact.bounds.lo <= score && score <= fact.bounds.hi) << game->draw(fact.position);
    if (!fact.move) return;
    EXPECT_GE(across(Turn::passes, score_of(game->play(fact.position, *fact.move))),
              fact.bounds.lo);
  }

  /// The positions that can be reached from `root` through `steps` alone.
  [[nodiscard]] std::unordered_set<Position> reached(
      const Position& root, const std::unordered_set<Position>& steps) const {
    std::unordered_set<Position> found{root};
    for (std::vector<Position> open{root}; !open.empty();) {
      const Position position = open.back();
      open.pop_back();
      for (const Move move : game->legal_moves(position)) {
        const Position child = game->play(position, move);
        if (steps.contains(child) && found.insert(child).second) open.push_back(child);
      }
    }
    return found;
  }

  /// A draw that takes tens of thousands of nodes.
  std::unique_ptr<Game> game = make_game("connect4:6x5");
  std::unique_ptr<Solver> judge = game->make_solver({.engine = Engine::alpha_beta});
  Question hard{game->start(), kSlowestWin};
};

TEST_P(Searchers, GiveNoAnswerWhenTheBudgetEnds) {
  for (const Work budget : {0, 1, 100, 1000}) {
    const SearchResult result = make_solver()->make_searcher()->search(hard, {.budget = budget});
    EXPECT_EQ(result.bounds, Interval{});
    EXPECT_FALSE(result.move);
    EXPECT_GE(result.work, budget);
    EXPECT_LT(result.work, budget + 100);
  }
}

TEST_P(Searchers, FinishWhenResumedAgainAndAgain) {
  const Work whole = make_solver()->make_searcher()->search(hard, {}).work;
  const auto solver = make_solver();
  const auto searcher = solver->make_searcher();
  SearchResult result;
  Work work = 0;
  while (!result.bounds.settles(hard.threshold) && work < 4 * whole) {
    result = searcher->search(hard, {.budget = 500});
    work += result.work;
  }
  EXPECT_GT(work, 2000);
  EXPECT_EQ(result.bounds.hi, kDraw);
}

TEST_P(Searchers, StopSoonAfterTheFlagIsSet) {
  const std::atomic<bool> stop = true;
  const SearchResult result = make_solver()->make_searcher()->search(hard, {.stop = stop});
  EXPECT_EQ(result.bounds, Interval{});
  EXPECT_LT(result.work, 300);
}

TEST_P(Searchers, StopAnEndlessSearchFromAnotherThread) {
  const auto huge = make_game("connect4:10x10");
  const auto solver = huge->make_solver({.engine = GetParam(), .memory = kLeastMemory});
  std::atomic<bool> stop = false;
  SearchResult result;
  std::thread thread([&] {
    result = solver->make_searcher()->search({huge->start(), kSlowestWin}, {.stop = stop});
  });
  score_of(game->parse("3434", {}).position);
  stop = true;
  thread.join();
  EXPECT_EQ(result.bounds, Interval{});
}

TEST_P(Searchers, FindAQuickEndOnAHugeBoard) {
  const auto huge = make_game("connect4:10x7");
  Sampler sampler(*huge, 7);
  const auto solver = huge->make_solver({.engine = GetParam(), .memory = 16 * kMebibyte});
  int quick = 0;
  for (int round = 0; round < 40; ++round) {
    const Position position = sampler.next(14, 24).position;
    const Interval limits = huge->limits(position);
    // A win within 9 plies, and a loss within 8.
    for (const Score asked : {Score{limits.hi.value() - 4}, Score{limits.lo.value() + 4}}) {
      const auto direct = huge->make_solver({.memory = kLeastMemory});
      const Interval known = direct->make_searcher()->search({position, asked}, {}).bounds;
      if (!known.settles(Precision::value)) continue;
      ++quick;
      const SearchResult result =
          solver->make_searcher()->search({position, kSlowestWin}, {.budget = 200'000});
      EXPECT_TRUE(result.bounds.settles(kSlowestWin)) << huge->draw(position);
      EXPECT_FALSE(intersect(result.bounds, known).empty());
      EXPECT_EQ(result.move.has_value(), known.lo > kDraw);
    }
  }
  EXPECT_GT(quick, 10);
}

TEST(Probes, SettleAQuestionOfDistanceFromAQuickWin) {
  const auto huge = make_game("connect4:10x7");
  Sampler sampler(*huge, 8);
  int quick = 0;
  for (int round = 0; round < 60; ++round) {
    const Position position = sampler.next(10, 20).position;
    const auto ask = [&](int stones) {
      const Score asked{huge->limits(position).hi.value() + 1 - stones};
      const auto solver = huge->make_solver({.memory = kLeastMemory});
      return solver->make_searcher()->search({position, asked}, {.budget = 20'000}).move;
    };
    if (!ask(5)) continue;
    ++quick;
    EXPECT_TRUE(ask(13)) << huge->draw(position);
  }
  EXPECT_GT(quick, 10);
}

TEST_P(Searchers, ReportTrueFactsThatTheirLeadsReach) {
  constexpr Work kCostly = 100;
  const auto solver = make_solver();
  const auto searcher = solver->make_searcher();
  std::vector<Lead> leads;
  std::vector<Fact> facts;
  std::unordered_set<Position> steps;
  for (bool settled = false; !settled;) {
    const SearchResult result =
        searcher->search(hard, {.budget = 2000, .costly = kCostly, .leads = leads});
    settled = result.bounds.settles(hard.threshold);
    leads = result.leads;
    for (const Lead& lead : leads) steps.insert(lead.position);
    for (const Fact& fact : result.facts) steps.insert(fact.position);
    facts.insert(facts.end(), result.facts.begin(), result.facts.end());
  }
  const auto found = reached(hard.position, steps);
  std::size_t within_reach = 0;
  for (const Fact& fact : facts) {
    expect_true(fact);
    EXPECT_GE(fact.work, kCostly);
    EXPECT_EQ(fact.move.has_value(), fact.bounds.lo != kLowestScore);
    within_reach += found.count(fact.position);
  }
  EXPECT_GT(facts.size(), 50);
  // Proof-number search adds up a position's work over all the ways to it.
  EXPECT_GE(within_reach, GetParam() == Engine::alpha_beta ? facts.size() : facts.size() / 2);
}

TEST_P(Searchers, SkipWhatTheyHaveLearnt) {
  const SearchResult first = make_solver()->make_searcher()->search(hard, {.costly = 50});
  const auto solver = make_solver();
  const auto searcher = solver->make_searcher();
  for (const Fact& fact : first.facts) searcher->learn(fact);
  const SearchResult second = searcher->search(hard, {});
  EXPECT_EQ(second.bounds.hi, kDraw);
  EXPECT_LT(second.work, first.work / 4);
}

TEST_P(Searchers, StayRightWhenTheTableOverflows) {
  const auto tiny = game->make_solver({.engine = GetParam(), .memory = kLeastMemory});
  Sampler sampler(*game, 4);
  for (Work work = 0; work < 400'000;) {
    const Fact fact = solve(*game, *tiny, sampler.next(0, 6).position, Precision::exact);
    expect_true(fact);
    work += fact.work;
  }
}

TEST_P(Searchers, AgreeWithOneThreadWhenThreadsShareAQuestion) {
  const auto solver = make_solver(true);
  Sampler sampler(*game, 5);
  for (int round = 0; round < 12; ++round) {
    const Position position = sampler.next(0, 8).position;
    const Fact fact = solve(*game, *solver, position, Precision::exact, 2 + (round % 3));
    EXPECT_TRUE(fact.bounds.exact());
    expect_true(fact);
  }
}

TEST_P(Searchers, AgreeWithTheOracleWhenThreadsShareAWideTable) {
  const Size size{{8, 8}, 14, 18};
  const auto wide = make_game(size.start().game_name());
  const auto solver =
      wide->make_solver({.engine = GetParam(), .memory = kLeastMemory, .shared = true});
  std::mt19937_64 random(6);
  for (int round = 0; round < 30; ++round) {
    const PlainBoard board = size.position(round, random);
    const Score expected{Oracle().score(board)};
    EXPECT_EQ(solve(*wide, *solver, position_of(*wide, board), Precision::exact, 3).bounds,
              (Interval{expected, expected}));
  }
}

TEST_P(Searchers, ReportTrueFactsWhenThreadsAskDifferentQuestions) {
  const auto solver = make_solver(true);
  std::array<SearchResult, 4> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (int threshold = -1; SearchResult & result : results) {
      threads.emplace_back([&, asked = Score{threshold++}] {
        result = solver->make_searcher()->search({game->start(), asked}, {.costly = 500});
      });
    }
  }
  for (const SearchResult& result : results) {
    expect_true({.position = game->start(), .bounds = result.bounds, .move = result.move});
    for (const Fact& fact : result.facts) expect_true(fact);
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, Searchers,
                         ::testing::Values(Engine::alpha_beta, Engine::proof_number),
                         [](const auto& engine) {
                           return engine.param == Engine::alpha_beta ? "AlphaBeta" : "ProofNumber";
                         });

}  // namespace
}  // namespace firstmove::testing
