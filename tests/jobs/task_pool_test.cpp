#include "jobs/cluster/task_pool.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <numeric>
#include <set>

namespace firstmove::jobs {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAreArray;

/// Three workers of two threads. Whenever no message is waiting, a second passes, and each worker
/// that does not hang ends a task and reports it twice.
class ThreeWorkers final : public Transport {
 public:
  [[nodiscard]] int workers() const override { return 3; }
  [[nodiscard]] Clock::time_point now() const override { return now_; }

  void send(int worker, workers::Order order) override {
    if (const auto* setup = std::get_if<workers::Setup>(&order)) {
      letters_.push_back({worker, workers::Ready{2, setup->round}});
    } else if (const auto* game = std::get_if<workers::MatchGame>(&order)) {
      tasks_[worker].push_back(game->id);
      most_tasks[worker] = std::max(most_tasks[worker], tasks_[worker].size());
    } else if (const auto* cancel = std::get_if<workers::Cancel>(&order)) {
      cancelled.insert(cancel->id);
    }
  }

  std::optional<Letter> receive(std::chrono::microseconds /*patience*/) override {
    if (letters_.empty()) {
      pass_a_second();
      return std::nullopt;
    }
    Letter letter = std::move(letters_.front());
    letters_.pop_front();
    return letter;
  }

  int hanging = -1;
  std::vector<std::size_t> most_tasks{0, 0, 0};
  std::set<workers::TaskId> cancelled;

 private:
  void pass_a_second() {
    now_ += std::chrono::seconds(1);
    for (int worker = 0; worker < workers(); ++worker) {
      if (worker == hanging) continue;
      letters_.push_back({worker, workers::Heartbeat{}});
      if (tasks_[worker].empty()) continue;
      letters_.insert(letters_.end(), 2, {worker, workers::MatchGameResult{tasks_[worker][0]}});
      tasks_[worker].pop_front();
    }
  }

  std::vector<std::deque<workers::TaskId>> tasks_{3};
  std::deque<Letter> letters_;
  Clock::time_point now_;
};

std::vector<int> numbers_below(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

class Numbers final : public TaskPool<int, workers::MatchGame, workers::MatchGameResult> {
 public:
  Numbers(WorkerPool& pool, int count, int tasks_per_thread)
      : TaskPool(pool, tasks_per_thread), waiting(numbers_below(count)) {}

  std::vector<int> waiting;
  std::vector<int> done;
  std::size_t requeued = 0;
  std::atomic<bool> any_done = false;

 private:
  std::optional<Assignment> next(int /*worker*/) override {
    if (waiting.empty()) return std::nullopt;
    const int number = waiting.back();
    waiting.pop_back();
    return Assignment{number, {}};
  }
  void on_result(int /*worker*/, int number, workers::MatchGameResult /*result*/) override {
    done.push_back(number);
    any_done = true;
  }
  void on_lost(int /*worker*/, std::vector<int> unfinished) override {
    requeued += unfinished.size();
    waiting.insert(waiting.end(), unfinished.begin(), unfinished.end());
  }
};

class Tasks : public ::testing::Test {
 protected:
  Tasks() { pool.set_up({.game = "any"}); }

  ThreeWorkers cluster;
  WorkerPool pool{cluster};
};

TEST_F(Tasks, EachEndsOnceAndNoWorkerGetsMoreThanItsRoom) {
  Numbers tasks(pool, 50, 2);
  EXPECT_TRUE(tasks.run({}));
  EXPECT_THAT(tasks.done, UnorderedElementsAreArray(numbers_below(50)));
  EXPECT_THAT(cluster.most_tasks, ElementsAre(4, 4, 4));
}

TEST_F(Tasks, AShortQueueIsSharedEvenly) {
  EXPECT_TRUE(Numbers(pool, 3, 2).run({}));
  EXPECT_THAT(cluster.most_tasks, ElementsAre(1, 1, 1));
}

TEST_F(Tasks, OthersTakeOverFromALostWorker) {
  cluster.hanging = 1;
  Numbers tasks(pool, 10, 1);
  EXPECT_TRUE(tasks.run({}));
  EXPECT_EQ(tasks.requeued, 2);
  EXPECT_THAT(tasks.done, UnorderedElementsAreArray(numbers_below(10)));
}

TEST_F(Tasks, AStopCancelsWhatRunsAndStartsNoMore) {
  Numbers tasks(pool, 50, 1);
  EXPECT_FALSE(tasks.run(tasks.any_done));
  EXPECT_EQ(cluster.cancelled.size(), 5);
  EXPECT_EQ(tasks.done.size(), 6);
  EXPECT_EQ(tasks.waiting.size(), 44);
}

}  // namespace
}  // namespace firstmove::jobs
