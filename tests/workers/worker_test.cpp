#include "workers/runtime/worker.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "solver/registry.h"
#include "solver/sample.h"
#include "tests/support/truth.h"
#include "workers/tasks/job_search.h"

namespace firstmove::workers {
namespace {

bool answers(const JobResult& result, const Job& job) {
  return std::ranges::any_of(result.facts, [&](const Fact& fact) {
    return fact.position == job.question.position && fact.bounds.settles(job.question.threshold);
  });
}

class WorkerThreads : public ::testing::TestWithParam<Engine> {
 protected:
  std::unique_ptr<Worker> start(const Game& game, int threads) {
    return std::make_unique<Worker>(make_game(game.name()),
                                    SolverOptions{.engine = GetParam(), .memory = kLeastMemory},
                                    threads, [this](Report report) {
                                      const std::scoped_lock lock(mutex_);
                                      reports_.push_back(std::move(report));
                                      posted_.notify_one();
                                    });
  }

  template <class Result>
  Result next() {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [&] { return !reports_.empty(); });
    Result result = std::get<Result>(std::move(reports_.front()));
    reports_.pop_front();
    return result;
  }

  /// A job that no test lives to see answered.
  static Job endless(const Game& game, TaskId id) {
    return {.id = id,
            .question = {game.start(), kSlowestWin},
            .budget = kUnlimitedWork,
            .costly = 1000};
  }

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<Report> reports_;
};

TEST_P(WorkerThreads, AnswerEachJobOnceWithTrueFoldedFacts) {
  const auto game = make_game("connect4:5x4");
  firstmove::testing::Truth truth(*game);
  Sampler sampler(*game, 1);
  const auto worker = start(*game, 3);
  std::map<TaskId, Job> jobs;
  for (TaskId id = 0; id < 30; ++id) {
    const Position position = game->fold(sampler.next(7, 9).position).position;
    jobs[id] = {id, {position, Score{static_cast<int>(id % 2)}}, kUnlimitedWork, 20};
    worker->start(jobs[id]);
  }
  std::size_t facts = 0;
  while (!jobs.empty()) {
    const auto result = next<JobResult>();
    EXPECT_TRUE(answers(result, jobs.at(result.id)));
    jobs.erase(result.id);
    facts += result.facts.size();
    for (const Fact& fact : result.facts) {
      EXPECT_EQ(game->fold(fact.position).position, fact.position);
      EXPECT_TRUE(truth.confirms(fact));
    }
  }
  EXPECT_GT(facts, 30);
}

TEST_P(WorkerThreads, ABudgetEndsAJobWithLeadsAndNoAnswer) {
  const auto game = make_game("connect4:9x7");
  Job job = endless(*game, 1);
  job.budget = 20'000;
  const auto worker = start(*game, 2);
  worker->start(job);
  const auto result = next<JobResult>();
  EXPECT_FALSE(answers(result, job));
  EXPECT_GE(result.work, job.budget);
  EXPECT_FALSE(result.leads.empty());
}

TEST_P(WorkerThreads, AHelperLeavesForANewJobAndCancelledJobsStillReport) {
  const auto game = make_game("connect4:9x7");
  const auto worker = start(*game, 2);
  worker->start(endless(*game, 1));
  for (TaskId id = 2; id < 20; ++id) {
    Job request = endless(*game, id);
    request.budget = 500;
    worker->start(request);
    EXPECT_EQ(next<JobResult>().id, id);
  }
  for (const TaskId id : {20, 21}) worker->start(endless(*game, id));
  for (const TaskId id : {21, 20, 1}) worker->cancel(id);
  TaskId sum = 0;
  for (int count = 0; count < 3; ++count) sum += next<JobResult>().id;
  EXPECT_EQ(sum, 42);
  worker->start(endless(*game, 22));
}

TEST_P(WorkerThreads, ABatchTaskSolvesWhatIsEasyAndStopsAtItsBudget) {
  const auto game = make_game("connect4:9x7");
  const Position won = game->parse("121212", {}).position;
  const auto worker = start(*game, 1);
  worker->start(BatchTask{1, Precision::exact, {won, game->start(), game->start(), won}, 300, 500});
  const auto result = next<BatchResult>();
  ASSERT_EQ(result.solved.size(), 3);
  EXPECT_EQ(result.solved[0].fact.bounds, (Interval{Score{29}, Score{29}}));
  EXPECT_EQ(result.solved[0].fact.move, Move{0});
  EXPECT_FALSE(result.solved[1].fact.bounds.settles(Precision::value));
}

TEST(Memory, TheLookAheadTakesHalfOfWhatIsOverAGigabyteWhereAGuidePays) {
  const auto megabytes = [](const char* game, std::size_t memory) {
    const SolverOptions options = for_a_guide(*make_game(game), {.memory = memory * kMebibyte});
    return std::pair<int, int>(options.memory / kMebibyte, options.look_memory / kMebibyte);
  };
  EXPECT_EQ(megabytes("connect4", 1024), std::pair(1024, 0));
  EXPECT_EQ(megabytes("connect4", 3072), std::pair(2048, 1024));
  EXPECT_EQ(megabytes("hex:7", 3072), std::pair(3072, 0));
}

INSTANTIATE_TEST_SUITE_P(Engines, WorkerThreads,
                         ::testing::Values(Engine::alpha_beta, Engine::proof_number),
                         [](const auto& each) { return each.index == 0 ? "ab" : "pn"; });

}  // namespace
}  // namespace firstmove::workers
