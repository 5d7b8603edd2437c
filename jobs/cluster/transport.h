// How the coordinator's orders reach the workers, and their reports come back.
#pragma once

#include <chrono>
#include <optional>
#include <span>

#include "jobs/cluster/clock.h"
#include "workers/protocol/messages.h"

namespace firstmove::jobs {

struct Letter {
  int worker = 0;
  workers::Report report;
};

/// A message may come late, twice or before an earlier one. But a worker's Ready comes after all
/// its reports from before that Setup.
class Transport {
 public:
  virtual ~Transport() = default;

  [[nodiscard]] virtual int workers() const = 0;
  /// Never blocks.
  virtual void send(int worker, workers::Order order) = 0;
  /// The same for one large order to many workers.
  virtual void send_to_each(std::span<const int> recipients, const workers::Order& order) {
    for (const int worker : recipients) send(worker, order);
  }
  /// Sleeps until a report comes, or `patience` runs out.
  virtual std::optional<Letter> receive(std::chrono::microseconds patience) = 0;
  [[nodiscard]] virtual Clock::time_point now() const { return Clock::now(); }
};

}  // namespace firstmove::jobs
