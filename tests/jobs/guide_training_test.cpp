// The schedule of training, and sessions that train a toy guide on simulated clusters.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "jobs/cluster/simulator.h"
#include "jobs/guide/guide_files.h"
#include "jobs/proof/session.h"
#include "solver/registry.h"
#include "storage/facts/memory_store.h"
#include "storage/facts/stored_guides.h"
#include "tests/jobs/children.h"
#include "tests/support/bad_guides.h"
#include "tests/support/guided_game.h"
#include "tests/support/scratch.h"
#include "tests/support/truth.h"

namespace firstmove::jobs {
namespace {

using firstmove::testing::GuidedGame;
using firstmove::testing::Truth;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Work kSecond = 1000;
/// So that these tests hold however the defaults are tuned.
constexpr ScheduleTuning kTuning{.start_after = 1,
                                 .share = 1,
                                 .growth = 0.125,
                                 .shortest_task = 0.25,
                                 .longest_task = 4,
                                 .most_tasks = 64};
constexpr TrainingOptions kTraining{.tuning = kTuning};

/// Runs the rounds that are due, and returns their work.
Work catch_up(Schedule& schedule, Work question, int threads = 1) {
  Work work = 0;
  while (const std::optional<RoundPlan> plan = schedule.due(question, threads)) {
    schedule.add_training(plan->work());
    work += plan->work();
  }
  return work;
}

TEST(Schedule, ShortQuestionsNeitherStartTrainingNorEarnAny) {
  Schedule schedule(kTraining, kSecond, 0);
  schedule.add_search(1000 * kSecond);
  EXPECT_EQ(catch_up(schedule, kSecond - 1), 0);
  EXPECT_EQ(catch_up(schedule, kSecond), kSecond);
}

TEST(Schedule, KeepsItsShareInRoundsThatGrowWithinBounds) {
  for (const int threads : {1, 16, 1000}) {
    TrainingOptions options = kTraining;
    options.tuning.share = 0.5;
    Schedule schedule(options, kSecond, 0);
    EXPECT_EQ(schedule.next(threads).budget, kSecond / 4);
    Work trained = catch_up(schedule, kSecond, threads);
    for (int second = 1; second < 10'000; ++second) {
      schedule.add_search(kSecond);
      trained += catch_up(schedule, 1, threads);
    }
    EXPECT_NEAR(static_cast<double>(trained), 5000.0 * kSecond, 128.0 * kSecond);
    EXPECT_EQ(schedule.next(threads).budget, 4 * kSecond);
    EXPECT_EQ(schedule.next(threads).tasks, std::min(threads, 64));
  }
}

TEST(Schedule, EarlierTrainingCountsUnlessItIsToStartAtOnce) {
  Schedule resumed(kTraining, kSecond, 20 * kSecond);
  EXPECT_EQ(catch_up(resumed, 100 * kSecond), 0);
  resumed.add_search(19 * kSecond);
  EXPECT_EQ(catch_up(resumed, 1), 0);
  resumed.add_search(2 * kSecond);
  EXPECT_GT(catch_up(resumed, 1), 0);

  Schedule forecast({.at_once = true, .tuning = kTuning}, kSecond, 20 * kSecond);
  EXPECT_EQ(catch_up(forecast, 0), 0);
  EXPECT_GT(catch_up(forecast, 1), 0);
}

constexpr Budgets kTinyBudgets{.costly = 4, .longest = 32, .per_lookup = 1, .slice = 4};

struct GuidedCluster {
  GuidedCluster(const Game& its_game, int workers, Mishaps mishaps = {},
                std::vector<workers::Hint> hints = {})
      : game(its_game), simulator(game, workers, {.node = 1e-3, .fact = 1e-5}, mishaps) {
    pool.set_up({.game = game.name(), .lease = 0.2, .hints = std::move(hints)});
  }

  Answer solve(const Position& position, SessionOptions options = {.training = kTraining}) {
    options.budgets = kTinyBudgets;
    Session session(game, store, pool, std::move(options));
    const Answer answer = session.answer({&position, 1}, Precision::exact).front();
    progress = session.progress();
    return answer;
  }

  const Game& game;
  storage::MemoryStore store;
  Simulator simulator;
  int notices = 0;
  WorkerPool pool{simulator, [this](const std::string&) { ++notices; }};
  Progress progress;
};

/// Compares each fact that it is given with minimax.
struct Examiner final : storage::FactStore {
  explicit Examiner(Truth& its_truth) : truth(its_truth) {}
  [[nodiscard]] std::optional<Fact> find(const Position& /*position*/) const override { return {}; }
  [[nodiscard]] Work lead(const Position& /*position*/) const override { return 0; }
  [[nodiscard]] bool empty() const override { return true; }
  using FactStore::keep;
  void keep(const Fact& fact) override { EXPECT_TRUE(truth.confirms(fact)); }
  void keep(const Lead& /*lead*/) override {}
  void commit() override {}

  Truth& truth;
};

TEST(GuidedSession, GuidesSwappedInMidSearchLeaveOnlyTrueFactsWhateverGoesWrong) {
  GuidedGame game("connect4:5x4", 16);
  game.overflow_every = 5;
  Truth truth(game);
  Examiner examiner(truth);
  const Position root = game.parse("3324", {}).position;
  int notices = 0;
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    GuidedCluster cluster(game, 1 + static_cast<int>(seed % 5),
                          {.seed = seed,
                           .jitter = 0.02,
                           .repeat = 0.1,
                           .hang = 0.03,
                           .longest_hang = 0.6,
                           .death = 0.01});
    const Answer answer =
        cluster.solve(root, {.recheck = 0.2, .training = {{.seed = seed, .tuning = kTuning}}});
    EXPECT_EQ(answer.fact.bounds, (Interval{truth.of(root), truth.of(root)}));
    cluster.store.copy_to(examiner);
    EXPECT_FALSE(cluster.progress.in_training);
    ASSERT_NE(cluster.pool.guide(), nullptr);
    EXPECT_TRUE(proto::is_finite(*cluster.pool.guide()));
    EXPECT_EQ(cluster.pool.guide()->work, cluster.progress.training);
    notices += cluster.notices;
  }
  EXPECT_GT(notices, 10);
  EXPECT_GT(game.guides_used.size(), 10);
  EXPECT_THAT(game.guides_in_rechecks, ElementsAre(0));
}

TEST(GuidedSession, RandomAndInvertedNetworksLeaveOnlyTrueFacts) {
  for (const auto& [name, moves] : {std::pair{"connect4:5x4", "3324"}, {"hex:4", "a1 b1 d4 a2"}}) {
    const auto game = make_game(name);
    Truth truth(*game);
    Examiner examiner(truth);
    const Question root{game->parse(moves, {}).position, kSlowestWin};
    const auto solver = game->make_solver({.memory = kLeastMemory});
    const GuidePtr good = solver->make_searcher()->train(
        {.questions = {&root, 1}, .budget = game->work_per_second() / 512});
    for (const GuidePtr& guide : {testing::inverted(*good), testing::random_guide(*game, 1)}) {
      GuidedCluster cluster(*game, 3);
      cluster.pool.set_guide(guide);
      EXPECT_EQ(cluster.solve(root.position, {}).fact.bounds.lo, truth.of(root.position));
      cluster.store.copy_to(examiner);
    }
  }
}

TEST(GuidedSession, RepeatsForOneSeedAndLeavesTrainingOutOfItsNodes) {
  const GuidedGame game("connect4:5x4");
  const auto nodes_with = [&](std::uint64_t seed) {
    GuidedCluster cluster(game, 1);
    const Answer answer =
        cluster.solve(game.start(), {.training = {{.seed = seed, .tuning = kTuning}}});
    EXPECT_EQ(cluster.progress.nodes, answer.nodes);
    EXPECT_GT(cluster.progress.training, answer.nodes / 4);
    EXPECT_LT(cluster.progress.training, answer.nodes * 5 / 4);
    return answer.nodes;
  };
  EXPECT_EQ(nodes_with(1), nodes_with(1));
  EXPECT_NE(nodes_with(1), nodes_with(2));
}

TEST(GuidedSession, AGuideThatDoesNotPayIsTrainedOnlyForAForecastAndThenForAllResults) {
  GuidedGame game("connect4:5x4");
  game.model.pays = false;
  GuidedCluster(game, 1).solve(game.start());
  EXPECT_TRUE(game.spells.empty());
  GuidedCluster(game, 1).solve(game.start(),
                               {.training = {{.for_forecast = true, .at_once = true}}});
  ASSERT_FALSE(game.spells.empty());
  EXPECT_THAT(game.spells.front().questions,
              ElementsAre(Question{game.start(), kSlowestWin}, Question{game.start(), kDraw}));
}

TEST(GuidedSession, EachTaskHasItsOwnStreamAndItsWorkersLeafFirst) {
  const GuidedGame game("connect4:5x4");
  GuidedCluster(game, 4).solve(game.start());
  std::set<std::uint64_t> streams;
  std::size_t leaves = 0;
  for (const GuidedGame::Spell& spell : game.spells) {
    streams.insert(spell.stream);
    EXPECT_EQ(spell.questions.back().position, game.start());
    leaves += spell.questions.front().position != game.start() ? 1 : 0;
  }
  EXPECT_EQ(streams.size(), game.spells.size());
  EXPECT_GT(leaves, 4);
}

TEST(Trainer, AWorkerThatComesBackTrainsOnFromTheLatestGuide) {
  const GuidedGame game("connect4:5x4");
  GuidedCluster cluster(game, 2, {.seed = 1, .hang = 0.2, .longest_hang = 0.6});
  const std::vector<Question> questions{{game.start(), kDraw}};
  Trainer trainer(cluster.pool, game, kTraining);
  trainer.train(questions, 40'000, {}, [] {});
  EXPECT_GT(cluster.notices, 4);
  // It would refuse a task for a guide that it had missed. So only the tasks that were lost bring
  // nothing, and none is longer than 4 seconds.
  EXPECT_GE(trainer.work() + (static_cast<Work>(cluster.notices + 1) / 2 * 4 * 64), 40'000);
  EXPECT_EQ(trainer.work(), cluster.pool.guide()->work);
}

TEST(Hints, ReachEveryWorkerAndWrongOnesChangeNoFact) {
  const GuidedGame game("connect4:5x4");
  Truth truth(game);
  Examiner examiner(truth);
  const Position root = game.parse("3324", {}).position;
  std::vector<workers::Hint> hints;
  for (const Position& child : firstmove::testing::children_of(game, root)) {
    for (const Move move : game.legal_moves(child)) hints.push_back({child, move});
  }
  hints.push_back({root, game.legal_moves(root).back()});
  GuidedCluster cluster(game, 6, {}, hints);
  EXPECT_EQ(cluster.solve(root, {}).fact.bounds.lo, truth.of(root));
  cluster.store.copy_to(examiner);
  EXPECT_EQ(game.hints, 6 * hints.size());
}

TEST(Hints, RankFirstInASplitOfAMirroredPosition) {
  const auto game = make_game("connect4");
  for (const char* moves : {"1", "7"}) {
    const Position typed = game->parse(moves, {}).position;
    const Position image = game->fold(typed).position;
    const auto solver = game->make_solver({.memory = kLeastMemory});
    const auto searcher = solver->make_searcher();
    searcher->hint(typed, Move{1});
    const Split split = searcher->split({image, kSlowestWin}, {}, {}).split;
    ASSERT_EQ(split.branches.size(), 7);
    EXPECT_EQ(game->fold(game->play(image, split.branches.front().move)).position,
              game->fold(game->play(typed, Move{1})).position);
  }
}

TEST(GuideKeeper, KeepsTheLatestGuideAndSetsABadOneAside) {
  GuidedGame game("connect4");
  const firstmove::testing::Scratch store;
  std::vector<std::string> remarks;
  const auto keeper = [&] {
    return GuideKeeper(game, store.path(),
                       [&](const std::string& text) { remarks.push_back(text); });
  };
  const auto guide_of = [](Work work) {
    const auto guide = std::make_shared<Guide>(GuidedGame::kWeights);
    guide->work = work;
    return guide;
  };
  EXPECT_EQ(keeper().load(), nullptr);
  GuideKeeper writer = keeper();
  writer.offer(guide_of(1));
  writer.finish(guide_of(2));
  EXPECT_EQ(keeper().load()->work, 2);
  EXPECT_TRUE(remarks.empty());

  game.model.name = "toy 2";
  EXPECT_EQ(keeper().load(), nullptr);
  firstmove::testing::write_file(storage::guide_file(store.path(), game.name()), "firstmove gui");
  EXPECT_EQ(keeper().load(), nullptr);
  EXPECT_THAT(remarks, ElementsAre(HasSubstr("has the model 'toy 1'"),
                                   HasSubstr("is cut off; it is set aside")));
}

}  // namespace
}  // namespace firstmove::jobs
