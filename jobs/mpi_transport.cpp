#include "jobs/mpi_transport.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "workers/wire.h"

namespace firstmove::jobs {

using std::chrono::microseconds;

microseconds Naps::next() { return std::exchange(next_, std::min(kLongest, next_ + (next_ / 4))); }

MpiTransport::~MpiTransport() {
  local_.send(0, workers::Shutdown{});
  const std::string farewell = workers::encode(workers::Report{workers::Farewell{}});
  for (int rank = 1; rank < world_.size(); ++rank) send(rank, workers::Shutdown{});
  // Reports may still be on their way, and a rank cannot end until its own have been taken.
  for (int left = world_.size() - 1; left > 0;) {
    if (const auto message = world_.poll()) {
      left -= message->bytes == farewell ? 1 : 0;
    } else {
      std::this_thread::sleep_for(naps_.next());
    }
  }
}

void MpiTransport::send(int worker, workers::Order order) {
  if (worker == 0) {
    local_.send(0, std::move(order));
  } else {
    world_.send(worker, workers::encode(order));
    naps_.reset();
  }
}

std::optional<Letter> MpiTransport::receive(microseconds patience) {
  if (world_.size() == 1) return local_.receive(patience);
  // Neither this rank's worker nor the others may crowd out the rest.
  local_first_ = !local_first_;
  if (auto letter = local_first_ ? local_.receive({}) : std::nullopt) return letter;
  while (true) {
    if (const auto message = world_.poll()) {
      naps_.reset();
      return Letter{message->rank, workers::decode_report(message->bytes)};
    }
    const microseconds nap = std::min(patience, naps_.next());
    if (auto letter = local_.receive(nap)) return letter;
    patience -= nap;
    if (patience.count() <= 0) return std::nullopt;
  }
}

void serve_coordinator(MpiWorld& world, const std::atomic<bool>& stop) {
  const auto report = [&](const workers::Report& news) { world.send(0, workers::encode(news)); };
  LocalTransport local(world.neighbours());
  Naps naps;
  for (bool stop_sent = false;;) {
    while (const auto message = world.poll()) {
      naps.reset();
      try {
        workers::Order order = workers::decode_order(message->bytes);
        if (std::holds_alternative<workers::Shutdown>(order)) {
          report(workers::Farewell{});
          return;
        }
        local.send(0, std::move(order));
      } catch (...) {
        report(workers::current_failure());
      }
    }
    if (stop && !std::exchange(stop_sent, true)) report(workers::StopRequest{});
    if (const auto letter = local.receive(naps.next())) {
      naps.reset();
      report(letter->report);
    }
  }
}

}  // namespace firstmove::jobs
