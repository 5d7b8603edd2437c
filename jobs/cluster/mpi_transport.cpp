#include "jobs/cluster/mpi_transport.h"

#include <algorithm>
#include <utility>

#include "workers/protocol/wire.h"

namespace firstmove::jobs {

using std::chrono::microseconds;
using Kind = MpiWorld::Kind;

microseconds Naps::next() { return std::exchange(next_, std::min(kLongest, next_ + (next_ / 4))); }

MpiTransport::MpiTransport(MpiWorld& world)
    : world_(world),
      local_(world.neighbours(), world.size() == 1),
      relay_(world.rank(), world.size()) {}

void MpiTransport::send(int worker, workers::Order order) {
  if (worker == world_.rank()) {
    obey(worker, std::move(order));
  } else {
    world_.send(worker, Kind::order, workers::encode(order));
    naps_.reset();
  }
}

void MpiTransport::send_to_each(std::span<const int> recipients, const workers::Order& order) {
  std::shared_ptr<const std::string> bytes;
  for (const int worker : recipients) {
    if (worker == world_.rank()) {
      obey(worker, order);
    } else {
      if (!bytes) bytes = std::make_shared<const std::string>(workers::encode(order));
      world_.send(worker, Kind::order, bytes);
    }
  }
  naps_.reset();
}

void MpiTransport::obey(int sender, workers::Order order) {
  if (auto* gossip_batch = std::get_if<workers::GossipBatch>(&order)) {
    relay_.pass_on(sender, *gossip_batch);
  } else {
    naps_.reset();
  }
  if (const auto* neighbours = std::get_if<workers::GossipNeighbours>(&order))
    relay_.set_neighbours(neighbours->workers);
  dismissed_ = dismissed_ || std::holds_alternative<workers::Shutdown>(order);
  local_.send(0, std::move(order));
}

std::optional<Letter> MpiTransport::receive(microseconds patience) {
  if (world_.size() == 1) return local_.receive(patience);
  // Neither this rank's worker nor the others may crowd out the rest.
  local_first_ = !local_first_;
  if (auto letter = local_first_ ? from_worker({}) : std::nullopt) return letter;
  const Clock::time_point end = Clock::now() + patience;
  while (true) {
    send_parcels();
    if (auto letter = from_ranks()) return letter;
    send_gossip();
    const auto rest = std::chrono::duration_cast<microseconds>(end - Clock::now());
    if (dismissed_) return std::nullopt;
    if (auto letter = from_worker(std::min(rest, naps_.next()))) return letter;
    if (Clock::now() >= end) return std::nullopt;
  }
}

std::optional<Letter> MpiTransport::from_ranks() {
  while (const auto message = world_.poll()) {
    if (message->kind == Kind::order) {
      obey(message->rank, workers::decode_order(message->bytes));
      continue;
    }
    if (message->kind == Kind::parcel) {
      local_.deliver(message->rank, message->bytes);
      naps_.reset();
      continue;
    }
    Letter letter{message->rank, workers::decode_report(message->bytes)};
    if (!std::holds_alternative<workers::Heartbeat>(letter.report)) naps_.reset();
    return letter;
  }
  return std::nullopt;
}

std::optional<Letter> MpiTransport::from_worker(microseconds patience) {
  while (auto letter = local_.receive(std::exchange(patience, {}))) {
    auto* gossip_batch = std::get_if<workers::GossipBatch>(&letter->report);
    if (gossip_batch == nullptr) return Letter{world_.rank(), std::move(letter->report)};
    relay_.send(std::move(*gossip_batch));
  }
  return std::nullopt;
}

void MpiTransport::send_gossip() {
  // Beyond this, a neighbour is not listening.
  constexpr std::size_t kMostBacklog = 16;
  if (!relay_.has_post() || Clock::now() < next_gossip_) return;
  next_gossip_ = Clock::now() + duration_of(Relay::kPauseSeconds);
  for (auto& [neighbour, gossip_batch] : relay_.take_post()) {
    if (world_.backlog(neighbour) >= kMostBacklog) continue;
    world_.send(neighbour, Kind::order, workers::encode(workers::Order{std::move(gossip_batch)}));
  }
}

void MpiTransport::send_parcels() {
  for (workers::Parcel& parcel : local_.take_parcels()) {
    world_.send(parcel.rank, Kind::parcel, std::move(parcel.bytes));
    naps_.reset();
  }
}

void MpiTransport::serve_coordinator(StopToken stop) {
  constexpr microseconds kPatience{10'000};
  const auto report = [&](const workers::Report& news) {
    const bool beat = std::holds_alternative<workers::Heartbeat>(news);
    // One that is waiting will do, however long the coordinator is about other things.
    if (beat && world_.backlog(0) > 0) return;
    if (!beat) naps_.reset();
    world_.send(0, Kind::report, workers::encode(news));
  };
  for (bool stop_sent = false; !dismissed_;) {
    if (stop.requested() && !std::exchange(stop_sent, true)) report(workers::StopRequest{});
    try {
      if (const auto letter = receive(kPatience)) report(letter->report);
    } catch (...) {
      report(workers::current_failure());
    }
  }
}

void MpiTransport::dismiss() {
  for (int rank = world_.size() - 1; rank >= 0; --rank) send(rank, workers::Shutdown{});
}

}  // namespace firstmove::jobs
