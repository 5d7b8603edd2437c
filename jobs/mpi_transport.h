// The transport over MPI. Every rank is a worker, and rank 0 is also the coordinator.
#pragma once

#include <atomic>
#include <chrono>

#include "jobs/local_transport.h"
#include "jobs/mpi_world.h"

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

/// Rank 0's end.
class MpiTransport final : public Transport {
 public:
  explicit MpiTransport(MpiWorld& world) : world_(world), local_(world.neighbours()) {}
  /// Dismisses the other ranks, however the run went.
  ~MpiTransport() override;
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  [[nodiscard]] int workers() const override { return world_.size(); }
  void send(int worker, workers::Order order) override;
  std::optional<Letter> receive(std::chrono::microseconds patience) override;

 private:
  MpiWorld& world_;
  LocalTransport local_;
  Naps naps_;
  bool local_first_ = false;
};

/// The whole life of any other rank. When `stop` is set, it asks the coordinator to stop the run.
void serve_coordinator(MpiWorld& world, const std::atomic<bool>& stop);

}  // namespace firstmove::jobs
