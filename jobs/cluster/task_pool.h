// Keeps the workers' threads supplied with independent tasks. It assigns them, cancels them on a
// stop, and hands back the tasks of a lost worker to be queued again.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "jobs/cluster/worker_pool.h"

namespace firstmove::jobs {

/// A scheduler derives from it, and keeps the queue. `Task` is what the scheduler must remember of
/// a running task, `Order` the message that starts the task, and `Result` the reply.
template <class Task, class Order, class Result>
class TaskPool {
 public:
  explicit TaskPool(WorkerPool& pool, int tasks_per_thread = 1)
      : pool_(pool), tasks_per_thread_(tasks_per_thread), running_(pool.size()) {}
  virtual ~TaskPool() = default;

  /// Returns once no task is waiting or running. After a stop it waits only for the results of the
  /// cancelled tasks, and returns false. Throws what a worker throws.
  bool run(StopToken stop) {
    for (bool stopped = false;;) {
      if (!stopped && pool_.should_stop(stop)) {
        stopped = true;
        cancel_all();
      }
      if (!stopped) assign_all();
      if (running_count_ == 0) return !stopped;
      on_wait();
      if (std::optional<Event> event = pool_.receive(kPatience)) handle(*event);
    }
  }

 protected:
  /// The pool sets the order's id.
  using Assignment = std::pair<Task, Order>;

  [[nodiscard]] std::size_t running() const { return running_count_; }
  [[nodiscard]] std::size_t threads() const { return pool_.threads(); }

 private:
  /// Takes a task for `worker` off the queue. Nothing, if no task waits for any worker.
  virtual std::optional<Assignment> next(int worker) = 0;
  /// Called once for each task that ends, even if it was cancelled.
  virtual void on_result(int worker, Task task, Result result) = 0;
  /// Must queue the worker's unfinished tasks again.
  virtual void on_lost(int worker, std::vector<Task> unfinished) = 0;
  /// Called many times a second.
  virtual void on_wait() {}

  /// One task to each worker in turn, so that a short queue is shared evenly.
  void assign_all() {
    for (bool any = true; std::exchange(any, false);) {
      for (int worker = 0; worker < pool_.size(); ++worker) {
        const int room = tasks_per_thread_ * pool_.members()[worker].threads;
        if (std::cmp_greater_equal(running_[worker].size(), room)) continue;
        std::optional<Assignment> assignment = next(worker);
        if (!assignment) return;
        auto& [task, order] = *assignment;
        order.id = pool_.new_task_id();
        running_[worker].emplace(order.id, std::move(task));
        ++running_count_;
        pool_.send(worker, std::move(order));
        any = true;
      }
    }
  }

  void cancel_all() {
    for (int worker = 0; worker < pool_.size(); ++worker) {
      for (const auto& [id, task] : running_[worker]) pool_.send(worker, workers::Cancel{id});
    }
  }

  void handle(Event& event) {
    auto& tasks = running_[event.worker];
    if (auto* result = std::get_if<Result>(&event.what)) {
      auto entry = tasks.extract(result->id);
      // It is left over from a run that ended in an error.
      if (!entry) return;
      --running_count_;
      on_result(event.worker, std::move(entry.mapped()), std::move(*result));
    } else if (std::holds_alternative<Lost>(event.what)) {
      std::vector<Task> unfinished;
      for (auto& [id, task] : std::exchange(tasks, {})) unfinished.push_back(std::move(task));
      running_count_ -= unfinished.size();
      on_lost(event.worker, std::move(unfinished));
    }
  }

  WorkerPool& pool_;
  int tasks_per_thread_;
  /// By worker.
  std::vector<std::map<workers::TaskId, Task>> running_;
  std::size_t running_count_ = 0;
};

}  // namespace firstmove::jobs
