#include "workers/runtime/crew.h"

#include <gtest/gtest.h>

#include <map>

namespace firstmove::workers {
namespace {

TaskId taken_by(Crew& crew, int thread) { return std::get<Job>(crew.take(thread)).id; }

TEST(Crew, SharesItsThreadsEvenlyAmongItsJobs) {
  constexpr int kThreads = 12;
  Crew crew(kThreads);
  std::map<int, TaskId> job_of;
  for (TaskId id = 1; id <= 3; ++id) {
    crew.add(Job{.id = id, .question = {}});
    for (int thread = 0; thread < kThreads; ++thread) {
      if (job_of.contains(thread)) {
        if (!crew.stop(thread)) continue;
        ASSERT_TRUE(crew.helping(thread));
        EXPECT_FALSE(crew.hand_in(thread, {}, false));
        crew.release(thread);
      }
      job_of[thread] = taken_by(crew, thread);
    }
    std::map<TaskId, int> threads;
    for (const auto& [thread, job] : job_of) ++threads[job];
    for (TaskId job = 1; job <= id; ++job) EXPECT_EQ(threads[job], kThreads / id);
  }
}

TEST(Crew, AHelpersAnswerEndsTheJobAndTheLastThreadReportsAllTheWork) {
  Crew crew(2);
  crew.add(Job{.id = 7, .question = {}});
  EXPECT_EQ(taken_by(crew, 0), 7);
  EXPECT_EQ(taken_by(crew, 1), 7);
  EXPECT_FALSE(crew.hand_in(1, {.work = 5}, true));
  crew.release(1);
  EXPECT_TRUE(crew.stop(0));
  EXPECT_FALSE(crew.has_work());
  const JobResult result = crew.hand_in(0, {.work = 3}, false).value_or(JobResult{});
  EXPECT_EQ(result.id, 7);
  EXPECT_EQ(result.work, 8);
}

TEST(Crew, AReviewListsTheMovesOfItsOwnThreadAndNotAHelpers) {
  const auto listing = [](int move) {
    JobResult share;
    share.split.branches.push_back({.move = static_cast<Move>(move)});
    return share;
  };
  for (const int first : {0, 1}) {
    Crew crew(2);
    Job review{.id = 1, .question = {}};
    review.review.emplace();
    crew.add(review);
    for (const int thread : {0, 1}) EXPECT_EQ(taken_by(crew, thread), 1);
    EXPECT_FALSE(crew.hand_in(first, listing(first), false));
    crew.release(first);
    EXPECT_FALSE(crew.has_work());
    const auto result = crew.hand_in(1 - first, listing(1 - first), false).value_or(JobResult{});
    ASSERT_EQ(result.split.branches.size(), 1);
    EXPECT_EQ(result.split.branches.front().move, Move{0});
  }
}

TEST(Crew, ARecheckGetsNoHelper) {
  Crew crew(2);
  Job recheck{.id = 1, .question = {}};
  recheck.recheck = true;
  crew.add(recheck);
  EXPECT_EQ(taken_by(crew, 0), 1);
  EXPECT_FALSE(crew.has_work());
}

}  // namespace
}  // namespace firstmove::workers
