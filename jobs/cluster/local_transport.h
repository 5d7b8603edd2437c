// The transport to the one worker whose threads run in this process.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

#include "jobs/cluster/resource_limits.h"
#include "jobs/cluster/transport.h"
#include "workers/retrograde/retro_worker.h"
#include "workers/runtime/worker.h"

namespace firstmove::jobs {

/// The worker starts on Setup, which is answered by Ready or by Failure. From then on, `receive`
/// gives a Heartbeat whenever one is due.
class LocalTransport final : public Transport {
 public:
  /// It is `alone` if the run has no other worker.
  explicit LocalTransport(Neighbours neighbours = {}, bool alone = true)
      : neighbours_(neighbours), alone_(alone) {}

  [[nodiscard]] int workers() const override { return 1; }
  void send(int worker, workers::Order order) override;
  std::optional<Letter> receive(std::chrono::microseconds patience) override;

  /// For a transport between processes: the parcels that this worker has for other workers, and a
  /// parcel from one of them. `receive` does not sleep while a parcel is waiting.
  std::vector<workers::Parcel> take_parcels();
  void deliver(int sender, std::string_view parcel) { retro_.deliver(sender, parcel); }

 private:
  void set_up(const workers::Setup& setup);
  void post(workers::Report report);
  void post_parcel(workers::Parcel parcel);

  Neighbours neighbours_;
  bool alone_;
  workers::Setup setup_;
  Clock::time_point next_beat_ = Clock::time_point::max();
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<workers::Report> reports_;
  std::vector<workers::Parcel> parcels_;
  /// These two come last, so that their threads end before their mailbox does.
  workers::RetroWorker retro_{[this](workers::Report report) { post(std::move(report)); },
                              [this](workers::Parcel parcel) { post_parcel(std::move(parcel)); }};
  std::unique_ptr<workers::Worker> worker_;
};

}  // namespace firstmove::jobs
