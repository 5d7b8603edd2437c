// The transport over MPI. Every rank is a worker, and rank 0 is also the coordinator.
#pragma once

#include <chrono>

#include "jobs/cluster/local_transport.h"
#include "jobs/cluster/mpi_world.h"
#include "jobs/cluster/relay.h"

namespace firstmove::jobs {

/// Waiting in MPI spins a core, so ranks look for messages between naps: short after a message,
/// when the next is likely, and longer in a lull.
class Naps {
 public:
  void reset() { next_ = kShortest; }
  std::chrono::microseconds next();

 private:
  static constexpr std::chrono::microseconds kShortest{50};
  static constexpr std::chrono::microseconds kLongest{2000};
  std::chrono::microseconds next_ = kShortest;
};

/// One rank's end. It serves that rank's worker whenever it is asked to receive.
class MpiTransport final : public Transport {
 public:
  explicit MpiTransport(MpiWorld& world);

  [[nodiscard]] int workers() const override { return world_.size(); }
  void send(int worker, workers::Order order) override;
  /// The order is encoded once, and its messages share the bytes.
  void send_to_each(std::span<const int> recipients, const workers::Order& order) override;
  /// On other ranks than 0, it gives only the reports of their own worker.
  std::optional<Letter> receive(std::chrono::microseconds patience) override;

  /// The main loop of every rank but 0. When `stop` is set, it asks the coordinator to stop
  /// the run.
  void serve_coordinator(StopToken stop);
  /// Tells every rank to shut down. Only rank 0 calls it.
  void dismiss();

 private:
  void obey(int sender, workers::Order order);
  std::optional<Letter> from_ranks();
  std::optional<Letter> from_worker(std::chrono::microseconds patience);
  void send_gossip();
  void send_parcels();

  MpiWorld& world_;
  LocalTransport local_;
  Relay relay_;
  Naps naps_;
  Clock::time_point next_gossip_;
  bool local_first_ = false;
  bool dismissed_ = false;
};

}  // namespace firstmove::jobs
