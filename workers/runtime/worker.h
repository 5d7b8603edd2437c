// A process's search threads, over one shared transposition table that lasts from task to task.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "solver/game.h"
#include "workers/protocol/messages.h"
#include "workers/runtime/crew.h"
#include "workers/runtime/gossip.h"

namespace firstmove::workers {

class Worker {
 public:
  /// Set `options.shared` if there are other workers. `report` is called on the worker's threads,
  /// once for each task, and with each GossipBatch.
  Worker(std::unique_ptr<Game> game, SolverOptions options, int threads,
         std::function<void(Report)> report, std::vector<Hint> hints = {});
  /// Abandons what is unfinished.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void start(Crew::Task task);
  void cancel(TaskId id);
  void hear(GossipBatch gossip_batch);
  void adopt(NewGuide new_guide);

 private:
  void dismiss();
  void serve(int thread);
  /// Waits for a task. Returns null at shutdown.
  Crew::Task* take_task(int thread, Searcher& searcher);
  void work_on_job(int thread, const Job& job, Searcher& searcher);
  Solver& second_opinion();
  [[nodiscard]] NewGuide held_guide();

  std::unique_ptr<Game> game_;
  SolverOptions options_;
  std::unique_ptr<Solver> solver_;
  std::once_flag second_made_;
  std::unique_ptr<Solver> second_;
  Gossip gossip_;
  std::function<void(Report)> report_;
  std::vector<Hint> hints_;

  /// Guards the crew, the guide and the shutdown.
  std::mutex mutex_;
  std::condition_variable changed_;
  Crew crew_;
  NewGuide guide_;
  bool shutting_down_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace firstmove::workers
