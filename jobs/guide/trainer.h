// Runs rounds of training on a pool's workers. In a round, many threads go on from the pool's
// guide, and their guides are joined into the pool's next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "jobs/cluster/worker_pool.h"
#include "jobs/guide/schedule.h"
#include "solver/game.h"

namespace firstmove::jobs {

/// Whether a run with these options should train a guide, or take one from the store.
bool wants_guide(const Game& game, const TrainingOptions& options);

/// The questions of a position's value that its bounds leave open: is it won, and is it at least
/// drawn?
std::vector<Question> value_questions(const Game& game, const Position& position, Interval bounds);

class Trainer {
 public:
  /// The pool must have been set up for the game, and have the guide to go on from, if any.
  Trainer(WorkerPool& pool, const Game& game, const TrainingOptions& options);

  /// Gives the questions for a worker's task of that number, counted from 0.
  using Questions = std::function<std::vector<Question>(int worker, int task)>;
  /// No round may be going on.
  void begin(RoundPlan plan, const Questions& questions);
  /// Asks the round's tasks to end now. What they have trained is still joined.
  void cancel();
  /// Takes in a task's result or the loss of a worker, and ignores other events. The round ends
  /// with its last task.
  void handle(const Event& event);

  /// Trains without any search, until `work` is handed out or the token stops it. `on_wait` is
  /// called many times a second.
  void train(std::span<const Question> questions, Work work, StopToken stop,
             const std::function<void()>& on_wait);

  [[nodiscard]] Schedule& schedule() { return schedule_; }
  [[nodiscard]] bool in_round() const { return !running_.empty(); }
  /// The worker's tasks that have yet to report.
  [[nodiscard]] int tasks_of(int worker) const;
  /// What the finished rounds have added to the guide's work, and how many they are.
  [[nodiscard]] Work work() const { return work_; }
  [[nodiscard]] std::size_t rounds() const { return rounds_; }

 private:
  void end_round();

  WorkerPool& pool_;
  std::uint64_t seed_;
  Schedule schedule_;
  std::uint64_t next_stream_;
  Work work_ = 0;
  std::size_t rounds_ = 0;

  RoundPlan plan_;
  bool cancelled_ = false;
  /// The worker of each task. The tasks' ids are in the order of their streams.
  std::map<workers::TaskId, int> running_;
  std::map<workers::TaskId, GuidePtr> trained_;
};

}  // namespace firstmove::jobs
