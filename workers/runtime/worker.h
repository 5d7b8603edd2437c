// A process's search threads, over one shared transposition table that lasts from task to task.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "solver/game.h"
#include "workers/protocol/messages.h"
#include "workers/runtime/gossip.h"

namespace firstmove::workers {

/// Each thread takes a task from the queue, or else helps with another thread's job. So a single
/// job keeps a whole worker busy until the coordinator has more.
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

  void start(Job job);
  /// Starts any other kind of task.
  template <class Order>
  void start(Order order) {
    const TaskId id = order.id;
    enqueue(std::make_shared<Task>(Task{.id = id, .order = std::move(order)}));
  }
  void cancel(TaskId id);
  void hear(GossipBatch gossip_batch);
  void adopt(NewGuide new_guide);

 private:
  struct Task {
    TaskId id = 0;
    std::variant<Job, SampleTask, BatchTask, MatchGame, CertificateTask, TrainingTask> order;
    JobResult result{};
    int threads = 0;
    /// No more threads may join.
    bool closed = false;
  };

  struct alignas(64) WorkerThread {
    std::atomic<bool> stop = false;
    std::shared_ptr<Task> task;
    bool helping = false;
    std::jthread thread;
  };

  void enqueue(std::shared_ptr<Task> task);
  void dismiss();
  void serve(WorkerThread& thread);
  /// Waits for a task. Returns false at shutdown.
  bool take_task(WorkerThread& thread, Searcher& searcher);
  [[nodiscard]] std::shared_ptr<Task> task_to_help() const;
  void work_on_job(WorkerThread& thread, Searcher& searcher);
  void close(Task& task);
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

  /// Guards the guide, the queue, the tasks, and the threads apart from their stop flags.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::shared_ptr<Task>> queue_;
  NewGuide guide_;
  bool shutting_down_ = false;
  std::vector<WorkerThread> worker_threads_;
};

}  // namespace firstmove::workers
