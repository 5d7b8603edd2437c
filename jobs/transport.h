// How the coordinator's orders reach the workers, and their reports come back.
#pragma once

#include <chrono>
#include <optional>

#include "workers/messages.h"

namespace firstmove::jobs {

struct Letter {
  int worker = 0;
  workers::Report report;
};

/// Each worker's messages arrive in the order in which they were sent.
class Transport {
 public:
  virtual ~Transport() = default;

  [[nodiscard]] virtual int workers() const = 0;
  /// Never blocks.
  virtual void send(int worker, workers::Order order) = 0;
  /// Sleeps until a report comes, or `patience` runs out.
  virtual std::optional<Letter> receive(std::chrono::microseconds patience) = 0;
};

}  // namespace firstmove::jobs
