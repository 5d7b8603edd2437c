// The real session and coordinator, on simulated clusters where things go wrong.
#include "jobs/cluster/simulator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>

#include "jobs/proof/session.h"
#include "jobs/proof/stream.h"
#include "solver/core/error.h"
#include "solver/games/connect/connect.h"
#include "solver/games/hex/hex.h"
#include "solver/registry.h"
#include "storage/facts/disk_store.h"
#include "storage/facts/memory_store.h"
#include "tests/jobs/children.h"
#include "tests/support/bad_guides.h"
#include "tests/support/scratch.h"
#include "tests/support/truth.h"

namespace firstmove::jobs {
namespace {

using firstmove::testing::children_of;
using firstmove::testing::Truth;

/// So small that even a small board is split many times, and workers have much to tell each other.
constexpr Budgets kTiny{.costly = 4, .longest = 32, .per_lookup = 1, .first_turn = 16, .slice = 4};
constexpr Budgets kSmall{
    .costly = 256, .longest = 2048, .per_lookup = 4, .slice = 256, .notable_per_thread = 8};
constexpr Costs kCosts{.node = 1e-3, .fact = 1e-5};

/// Checks each fact as it comes.
class Watched final : public storage::FactStore {
 public:
  explicit Watched(Truth& truth) : truth_(truth) {}

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override {
    return facts_.find(position);
  }
  [[nodiscard]] Work lead(const Position& position) const override { return facts_.lead(position); }
  [[nodiscard]] bool empty() const override { return facts_.empty(); }
  using FactStore::keep;
  void keep(const Fact& fact) override {
    EXPECT_TRUE(truth_.confirms(fact));
    facts_.keep(fact);
  }
  void keep(const Lead& lead) override { facts_.keep(lead); }
  void commit() override {}

 private:
  Truth& truth_;
  storage::MemoryStore facts_;
};

struct Cluster {
  Cluster(const Game& game, storage::FactStore& store, int workers, SessionOptions options,
          Mishaps mishaps = {}, const char* engine = "auto", int threads = 1)
      : simulator(game, workers, kCosts, mishaps),
        pool(simulator, [this](const std::string&) { ++notices; }) {
    pool.set_up({.game = game.name(), .engine = engine, .threads = threads, .lease = 0.2});
    session = std::make_unique<Session>(game, store, pool, std::move(options));
  }

  [[nodiscard]] Answer solve(const Position& position,
                             Precision precision = Precision::value) const {
    return session->answer({&position, 1}, precision).front();
  }

  int notices = 0;
  Simulator simulator;
  WorkerPool pool;
  std::unique_ptr<Session> session;
};

struct Board {
  std::unique_ptr<Game> game;
  std::string opening;
  Precision finest = Precision::value;
};

/// With little knowledge, even these boards are split many times.
Board board_of(int kind) {
  if (kind == 0) return {make_game("connect4:5x4"), "3324", Precision::exact};
  if (kind == 1) {
    return {connect::make_game_with({4, 4, 4, 2, 1},
                                    {.potential = false, .pairing = false, .prover = false}),
            "b2 a1 d1 c3 a4"};
  }
  return {hex::make_game_with({4, 4}, {.connections = false,
                                       .lemmas = false,
                                       .dead = false,
                                       .captured = false,
                                       .vulnerable = false}),
          "a1 d4 b1 c4"};
}

std::vector<Answer> stream_through(Session& session, const std::vector<Position>& positions,
                                   Precision precision) {
  Stream stream(session, {.precision = precision});
  for (const Position& position : positions) stream.push(position);
  while (stream.ready() < positions.size()) stream.work(std::chrono::milliseconds(10));
  std::vector<Answer> answers;
  while (stream.ready() > 0) answers.push_back(stream.pop());
  stream.close();
  return answers;
}

class Schedules : public ::testing::TestWithParam<int> {};

// A thousand in all.
TEST_P(Schedules, LeaveOnlyTrueFactsAndEveryAnswer) {
  const auto [game, opening, finest] = board_of(GetParam());
  Truth truth(*game);
  const Position root = game->parse(opening, {}).position;
  const std::vector<Position> children = children_of(*game, root);
  Simulator::Tally sum;
  int notices = 0;
  std::uint64_t failed_bets = 0;
  const std::array guides{testing::random_guide(*game, 1), testing::random_guide(*game, 2)};
  for (std::uint64_t seed = GetParam(); seed < 1000 && !HasFailure(); seed += 3) {
    SCOPED_TRACE(seed);
    Watched store(truth);
    const Mishaps mishaps{.seed = seed,
                          .jitter = seed % 5 == 0 ? 0.15 : 0.01,
                          .repeat = 0.1,
                          .hang = 0.03,
                          .longest_hang = 0.6,
                          .death = 0.01};
    // Random guides make bets that fail, and are changed while they are open.
    std::size_t steps = 0;
    std::unique_ptr<Cluster> cluster;
    const auto watch = [&](const Progress& /*progress*/) {
      ASSERT_TRUE(cluster->session->consistent());
      if (failed_bets == 0) failed_bets = cluster->session->outline().failed_bets;
      if (seed % 41 == 0 && std::has_single_bit(++steps))
        cluster->pool.set_guide(guides[std::bit_width(steps) % 2]);
    };
    cluster = std::make_unique<Cluster>(
        *game, store, 2 + static_cast<int>(seed % 7),
        SessionOptions{.on_progress = watch, .recheck = seed % 4 == 0 ? 0.2 : 0, .budgets = kTiny},
        mishaps, seed % 11 < 3 ? "pn" : "ab", seed % 8 == 1 ? 3 : 1);
    const Precision precision = seed % 2 == 0 ? finest : Precision::value;
    std::vector<Position> positions(1 + (seed % 4), root);
    for (std::size_t number = seed % 2; number < positions.size(); ++number)
      positions[number] = children[((seed / 3) + number) % children.size()];
    const std::vector<Answer> answers =
        seed % 13 < 2 ? stream_through(*cluster->session, positions, precision)
                      : cluster->session->answer(positions, precision);
    for (std::size_t number = 0; number < positions.size(); ++number) {
      EXPECT_EQ(answers.at(number).fact.position, positions[number]);
      EXPECT_TRUE(answers[number].fact.bounds.settles(precision));
      EXPECT_TRUE(truth.confirms(answers[number].fact));
    }
    sum.repeats += cluster->simulator.tally().repeats;
    sum.facts_learned += cluster->simulator.tally().facts_learned;
    notices += cluster->notices;
  }
  EXPECT_GT(sum.repeats, 300);
  EXPECT_GT(sum.facts_learned, 300);
  EXPECT_GT(notices, 30);
  EXPECT_GT(failed_bets, 0);
}

INSTANTIATE_TEST_SUITE_P(EachGame, Schedules, ::testing::Range(0, 3));

class SimulatedCluster : public ::testing::Test {
 protected:
  std::unique_ptr<Game> game = make_game("connect4:6x5");
};

TEST_F(SimulatedCluster, RepeatsItselfForTheSameSeed) {
  const auto outcome = [&](std::uint64_t seed) {
    storage::MemoryStore store;
    const Cluster cluster(*game, store, 5, {.budgets = kSmall}, {seed, 0.05, 0.1, 0.01, 1, 0});
    const Answer answer = cluster.solve(game->parse("33", {}).position);
    return std::pair(answer.nodes, answer.seconds);
  };
  EXPECT_EQ(outcome(1), outcome(1));
  EXPECT_NE(outcome(1), outcome(2));
}

TEST_F(SimulatedCluster, TheThreadsOfAHostShareOneJobAndRepeatThemselves) {
  const auto outcome = [&](int threads) {
    storage::MemoryStore store;
    const Cluster cluster(*game, store, 1, {}, {}, "auto", threads);
    const Answer answer = cluster.solve(game->start());
    EXPECT_EQ(answer.fact.bounds, (Interval{kDraw, kDraw}));
    return std::pair(answer.seconds, cluster.simulator.tally().results);
  };
  const auto [alone, jobs_alone] = outcome(1);
  const auto [shared, jobs_shared] = outcome(4);
  EXPECT_LT(shared, alone / 2);
  EXPECT_LE(jobs_shared, jobs_alone);
  EXPECT_EQ(outcome(4).first, shared);
}

TEST_F(SimulatedCluster, TakesUpItsTreeAgainFromTheCheckpoints) {
  const firstmove::testing::Scratch folder;
  storage::DiskStore store(folder.path(), game->name(), storage::start_run("", ""));
  const Clock::time_point deadline{std::chrono::seconds(4)};
  const Cluster first(*game, store, 8, {.stop = StopToken().until(deadline), .budgets = kSmall});
  ASSERT_FALSE(first.solve(game->start()).fact.bounds.settles(Precision::value));

  // The released format says only that a question was split.
  const Question root{game->start(), kSlowestWin};
  const storage::Checkpoint saved = store.checkpoint(root).value_or(storage::Checkpoint{});
  ASSERT_GT(saved.yielded, 0);
  store.keep(storage::Checkpoint{root, saved.work, saved.lean, saved.yielded});

  // With these budgets, one thread splits nothing by itself.
  const Cluster second(*game, store, 1, {.budgets = kSmall});
  const Outline outline = second.session->survey(game->start(), 0, 0).outline;
  EXPECT_GT(outline.nodes.size(), 4);
  EXPECT_GT(outline.nodes.front().spent, kSmall.longest);
  EXPECT_EQ(second.solve(game->start()).fact.bounds, (Interval{kDraw, kDraw}));
}

TEST_F(SimulatedCluster, ARecheckCatchesAWorkerWhoseTableHasGoneBad) {
  const auto solve = [&](bool spoiled) {
    storage::MemoryStore store;
    Cluster cluster(*game, store, 2, {.recheck = 1, .budgets = kSmall});
    // They are told that all positions four plies on are lost, and the store never hears of that.
    const Position root = game->parse("3333", {}).position;
    std::vector<Position> layer(spoiled ? 1 : 0, root);
    for (int ply = 0; ply < 4; ++ply) {
      for (const Position& position : std::exchange(layer, {})) {
        for (const Position& child : children_of(*game, position))
          if (!game->finished(child)) layer.push_back(child);
      }
    }
    workers::Job poison{.id = ~workers::TaskId{0}, .question = {root, kSlowestWin}};
    for (const Position& position : layer)
      poison.known_facts.push_back({position, {.hi = kDraw.below()}});
    for (const int worker : {0, 1}) cluster.simulator.send(worker, poison);
    std::ignore = cluster.solve(root);
    return cluster.session->progress().rechecked;
  };
  EXPECT_GT(solve(false), 5);
  EXPECT_THAT([&] { solve(true); },
              ::testing::ThrowsMessage<Contradiction>(::testing::HasSubstr("a recheck by rank")));
}

TEST(AQuestionThatCannotBeSplit, IsSearchedByAllWorkersAtOnce) {
  const auto game = make_game("connect6");
  const Position position = game->parse("j10 d8 f6", {}).position;
  const auto solve = [&](int workers, Mishaps mishaps) {
    storage::MemoryStore store;
    Budgets budgets = Budgets::of(*game);
    budgets.slice = 1024;
    const Cluster cluster(*game, store, workers, {.budgets = budgets}, mishaps);
    const Answer answer = cluster.solve(position);
    EXPECT_EQ(answer.fact.bounds.lo, kSlowestWin);
    EXPECT_FALSE(answer.fact.witness.empty());
    return answer.seconds;
  };
  EXPECT_LT(solve(2, {}), 0.8 * solve(1, {}));
  solve(3, {.seed = 1, .jitter = 0.1, .repeat = 0.1, .hang = 0.03, .longest_hang = 5});
}

TEST(Estimates, HoldTheCostOfRunsThatFinish) {
  for (const char* name : {"connect4:6x6", "hex:7"}) {
    const auto game = make_game(name);
    const Position start = game->start();
    Budgets budgets = Budgets::of(*game);
    budgets.costly = budgets.longest = 1 + (budgets.costly / 64);
    storage::MemoryStore store;
    const Work nodes = Cluster(*game, store, 1, {.budgets = budgets}).solve(start).nodes;
    storage::MemoryStore other;
    const Cluster cluster(*game, other, 1, {.budgets = budgets});
    const storage::Range range = cluster.session->estimate({&start, 1}, Precision::value, nodes / 2)
                                     .value_or(storage::Range{});
    EXPECT_LT(range.least, nodes) << name;
    EXPECT_GT(range.most, nodes) << name;
    EXPECT_LT(range.most, 100 * range.least) << name;
  }
}

}  // namespace
}  // namespace firstmove::jobs
