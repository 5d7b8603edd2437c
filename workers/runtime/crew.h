// Which of a worker's threads does which task. It has no thread or lock of its own, so the real
// worker and the simulator share it.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Each thread takes a task from the queue, or else helps with another thread's job. So a single
/// job keeps a whole worker busy until the coordinator has more.
class Crew {
 public:
  using Task = std::variant<Job, SampleTask, BatchTask, MatchGame, CertificateTask, TrainingTask>;

  explicit Crew(int threads) : hands_(threads) {}

  /// Queues a task, and calls helpers away for it as needed.
  void add(Task task);
  void cancel(TaskId id);
  void stop_all();

  /// Whether a free thread would find something to take.
  [[nodiscard]] bool has_work() const { return !queue_.empty() || loneliest() != nullptr; }
  /// There must be work. The task lasts until the thread is released.
  Task& take(int thread);
  [[nodiscard]] bool helping(int thread) const { return hands_[thread].helping; }
  /// Set when the thread should leave its task. It may be read at any time, from any thread.
  [[nodiscard]] const std::atomic<bool>& stop(int thread) const { return hands_[thread].stop; }

  /// Takes a thread's share of a job. The last to hand in its share gets the job's result.
  std::optional<JobResult> hand_in(int thread, JobResult share, bool answered);
  void release(int thread) { hands_[thread].work = nullptr; }

 private:
  struct Assignment {
    TaskId id = 0;
    Task task;
    /// Only a job that is no recheck gets helpers.
    bool alone = false;
    JobResult result{};
    /// The threads that are at it, and those of them that have not been called away.
    int threads = 0;
    int staying = 0;
    /// No more threads may join.
    bool closed = false;
  };

  struct alignas(64) Hand {
    std::atomic<bool> stop = false;
    std::shared_ptr<Assignment> work;
    bool helping = false;
  };

  /// The job with the fewest threads, of those that take helpers.
  [[nodiscard]] const std::shared_ptr<Assignment>* loneliest() const;
  /// For a helper that stays, the threads that stay at its job. Otherwise zero.
  static int crowd_of(const Hand& hand);
  static void call_away(Hand& helper);
  /// Calls helpers away from the jobs that have more than their share of the threads.
  void share_out();
  void close(Assignment& work);

  std::deque<std::shared_ptr<Assignment>> queue_;
  std::vector<Hand> hands_;
};

}  // namespace firstmove::workers
