// Runs a process's share of a tablebase, on threads of its own.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include "workers/retrograde/exchange.h"

namespace firstmove::workers {

/// Only the transport's thread may call it.
class RetroWorker {
 public:
  /// Both are called on the task's threads. Each task ends with a RetroResult or a Failure.
  RetroWorker(std::function<void(Report)> report, PostParcel post);
  ~RetroWorker();
  RetroWorker(const RetroWorker&) = delete;
  RetroWorker& operator=(const RetroWorker&) = delete;

  /// These three end any task that is still running.
  void set_up(std::string game, const SolverOptions& options, int threads);
  void start(RetroTask task);
  void dismiss();

  void cancel(TaskId id);
  void deliver(int rank, std::string_view parcel);

 private:
  void run(const RetroTask& task, Exchange& exchange) const;

  std::function<void(Report)> report_;
  PostParcel post_;
  std::string game_;
  SolverOptions options_;
  int threads_ = 1;
  /// The last task that was started.
  TaskId current_ = 0;
  /// That task's, and those of tasks that other ranks have started first.
  std::map<TaskId, Exchange> exchanges_;
  std::jthread thread_;
};

}  // namespace firstmove::workers
