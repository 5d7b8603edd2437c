#include "jobs/cluster/worker_pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>
#include <utility>

namespace firstmove::jobs {

WorkerPool::WorkerPool(Transport& transport, std::function<void(const std::string&)> notify)
    : transport_(transport),
      notify_(std::move(notify)),
      members_(transport.workers()),
      leases_(transport.workers()),
      gossip_tree_(transport.workers()),
      watched_at_(transport.now()) {}

void WorkerPool::set_up(workers::Setup setup) {
  setup.round = setup_.round + 1;
  setup_ = std::move(setup);
  guide_ = {};
  threads_ = 0;
  for (int worker = 0; worker < size(); ++worker) {
    leases_[worker] = {.lost = leases_[worker].lost,
                       .heard = watch_,
                       .owed = {},
                       .beat_at = {},
                       .busy_seconds = {}};
    members_[worker] = {.host = members_[worker].host};
    transport_.send(worker, setup_);
  }
  for (auto next = leases_.begin(); next != leases_.end();) {
    if (next->threads > 0 || next->lost) {
      ++next;
    } else {
      receive(kPatience);
    }
  }
  events_.clear();
}

bool WorkerPool::has_lost() const { return std::ranges::any_of(leases_, &Lease::lost); }

void WorkerPool::set_guide(GuidePtr guide) {
  guide_ = {guide_.version + 1, std::move(guide)};
  std::vector<int> recipients;
  for (int worker = 0; worker < size(); ++worker) {
    if (!leases_[worker].lost) recipients.push_back(worker);
  }
  transport_.send_to_each(recipients, guide_);
}

void WorkerPool::send(int worker, workers::Order order) {
  std::visit(
      [&]<class Order>(const Order& kind) {
        if constexpr (requires { kind.id; } && !std::is_same_v<Order, workers::Cancel>)
          leases_[worker].owed.insert(kind.id);
      },
      order);
  transport_.send(worker, std::move(order));
}

std::optional<Event> WorkerPool::receive(std::chrono::microseconds patience) {
  while (events_.empty()) {
    auto letter = transport_.receive(std::exchange(patience, {}));
    if (letter) read(letter->worker, std::move(letter->report));
    keep_watch();
    if (!letter && events_.empty()) return std::nullopt;
  }
  Event event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void WorkerPool::read(int worker, workers::Report report) {
  Lease& lease = leases_[worker];
  Member& member = members_[worker];
  lease.heard = watch_;
  const workers::Overloaded read_one{
      [&](workers::Ready& ready) {
        if (ready.round != setup_.round || lease.threads > 0) return;
        lease.threads = ready.threads;
        member.host = std::move(ready.host);
        if (!lease.lost) threads_ += member.threads = ready.threads;
      },
      [&](workers::Heartbeat& heartbeat) { take_pulse(worker, heartbeat); },
      [&](workers::StopRequest&) { stop_requested_ = true; },
      [](workers::Failure& failure) { rethrow(failure); },
      [](workers::GossipBatch&) {},
      // Until a worker is ready it owes nothing, so the results of an earlier round end here too.
      [&]<class Result>(Result& result) {
        if (lease.owed.erase(result.id) == 0) return;
        constexpr bool kOfAJob = std::is_same_v<Result, workers::JobResult>;
        if constexpr (kOfAJob) member.nodes += result.work;
        if constexpr (std::is_same_v<Result, workers::PartResult>) member.nodes += result.part.work;
        if constexpr (std::is_same_v<Result, workers::BatchResult>) {
          for (const workers::BatchAnswer& answer : result.solved) member.nodes += answer.fact.work;
        }
        if (kOfAJob || !lease.lost) events_.push_back({worker, std::move(result)});
      },
  };
  std::visit(read_one, report);
  if (lease.lost && lease.threads > 0 && lease.owed.empty()) set_lost(worker, false);
}

void WorkerPool::take_pulse(int worker, const workers::Heartbeat& heartbeat) {
  Lease& lease = leases_[worker];
  const double seconds = seconds_in(now() - lease.beat_at);
  if (lease.threads == 0 || (lease.busy_seconds && seconds < setup_.beat_seconds() / 2)) return;
  if (lease.busy_seconds) {
    const double busy = heartbeat.busy_seconds - *lease.busy_seconds;
    members_[worker].load = std::clamp(busy / seconds / lease.threads, 0.0, 1.0);
  }
  lease.beat_at = now();
  lease.busy_seconds = heartbeat.busy_seconds;
}

void WorkerPool::keep_watch() {
  const Clock::time_point time = now();
  watch_ += std::min(seconds_in(time - std::exchange(watched_at_, time)), setup_.beat_seconds());
  if (watch_ < next_round_of_watch_) return;
  next_round_of_watch_ = watch_ + (setup_.beat_seconds() / 4);
  // Worker 0 is in this process.
  for (int worker = 1; worker < size(); ++worker) {
    const Lease& lease = leases_[worker];
    if (!lease.lost && watch_ - lease.heard > setup_.lease) set_lost(worker, true);
  }
  for (const int worker : gossip_tree_.take_changed())
    transport_.send(worker, workers::GossipNeighbours{gossip_tree_.neighbours_of(worker)});
}

void WorkerPool::set_lost(int worker, bool lost) {
  Lease& lease = leases_[worker];
  Member& member = members_[worker];
  lease.lost = lost;
  threads_ -= member.threads;
  member.threads = lost ? 0 : lease.threads;
  threads_ += member.threads;
  member.load = 0;
  for (const workers::TaskId id : lease.owed) transport_.send(worker, workers::Cancel{id});
  if (!lost && guide_.version != 0) transport_.send(worker, guide_);
  events_.push_back(lost ? Event{worker, Lost{}} : Event{worker, Back{}});

  lost ? gossip_tree_.remove(worker) : gossip_tree_.add(worker);
  if (!notify_) return;
  const std::string name =
      fmt::format("rank {}{}{}", worker, member.host.empty() ? "" : " on ", member.host);
  notify_(lost ? fmt::format("{} has been silent for {:g} s, so others take over its work", name,
                             setup_.lease)
               : name + " is back");
}

}  // namespace firstmove::jobs
