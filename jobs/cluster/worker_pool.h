// Tracks the workers. Any message renews a worker's lease; when it expires, the worker is lost and
// its tasks are reassigned.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "jobs/cluster/gossip_tree.h"
#include "jobs/cluster/transport.h"

namespace firstmove::jobs {

/// How long a stop signal or a deadline can go unnoticed.
inline constexpr std::chrono::milliseconds kPatience{10};

/// The worker's lease has expired. Its tasks must go to others, and it gets no new ones.
struct Lost {};
/// A lost worker has answered again, and is idle.
struct Back {};

/// Each result comes once. From a lost worker only the results of jobs come, since their facts
/// hold.
struct Event {
  int worker = 0;
  std::variant<Lost, Back, workers::JobResult, workers::SampleResult, workers::BatchResult,
               workers::MatchGameResult, workers::RetroResult, workers::PartResult,
               workers::TrainingResult>
      what;
};

/// One pool serves all the commands of a process in turn.
class WorkerPool {
 public:
  struct Member {
    std::string host;
    /// Zero while the worker is lost.
    int threads = 0;
    /// The share of its threads' time that it has lately used.
    double load = 0;
    Work nodes = 0;
  };

  /// `notify` gets a sentence when a worker is lost or back.
  explicit WorkerPool(Transport& transport, std::function<void(const std::string&)> notify = {});

  /// Starts every worker afresh, and waits for those that are not lost. Throws what a worker
  /// throws.
  void set_up(workers::Setup setup);

  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  /// The threads of all workers that are not lost.
  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] bool has_lost() const;
  [[nodiscard]] double lease() const { return setup_.lease; }
  /// Whether the token asks for a stop by this pool's clock, or a signal has reached any worker.
  [[nodiscard]] bool should_stop(StopToken stop) const {
    return stop_requested_ || stop.requested(now());
  }
  [[nodiscard]] Clock::time_point now() const { return transport_.now(); }

  /// Gives a guide to every worker, and to a lost one when it is back. A set-up takes it away.
  void set_guide(GuidePtr guide);
  [[nodiscard]] const GuidePtr& guide() const { return guide_.guide; }
  [[nodiscard]] std::uint64_t guide_version() const { return guide_.version; }

  /// Differs from every earlier id, and from the ids of jobs, so that a late or repeated result
  /// cannot pass for another task's.
  workers::TaskId new_task_id() { return next_task_id_++; }
  void send(int worker, workers::Order order);
  /// It may return nothing before `patience` has run out. Throws what a worker throws.
  std::optional<Event> receive(std::chrono::microseconds patience);

 private:
  struct Lease {
    /// As the worker's Ready of this round gave them.
    int threads = 0;
    bool lost = false;
    /// The value of `watch_` at the worker's last message.
    double heard = 0;
    /// The tasks that the worker has yet to report on.
    std::set<workers::TaskId> owed;
    Clock::time_point beat_at;
    std::optional<double> busy_seconds;
  };

  void read(int worker, workers::Report report);
  void take_pulse(int worker, const workers::Heartbeat& heartbeat);
  void keep_watch();
  void set_lost(int worker, bool lost);

  Transport& transport_;
  std::function<void(const std::string&)> notify_;
  workers::Setup setup_;
  workers::NewGuide guide_;
  std::vector<Member> members_;
  std::vector<Lease> leases_;
  GossipTree gossip_tree_;
  std::deque<Event> events_;
  workers::TaskId next_task_id_ = workers::TaskId{1} << 62U;
  int threads_ = 0;
  bool stop_requested_ = false;

  /// The seconds for which the pool has listened. No lease runs while this process is held up.
  double watch_ = 0;
  double next_round_of_watch_ = 0;
  Clock::time_point watched_at_;
};

}  // namespace firstmove::jobs
