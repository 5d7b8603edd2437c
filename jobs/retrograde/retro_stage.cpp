#include "jobs/retrograde/retro_stage.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace firstmove::jobs {
namespace {

/// Shards go by their numbers among the stage's keys.
class ShardScheduler {
 public:
  ShardScheduler(WorkerPool& pool, const Stage& stage, Holders& holders)
      : pool_(pool), stage_(stage), holders_(holders), queues_(pool.size() + 1), out_(pool.size()) {
    for (std::size_t number = 0; number < stage.keys.size(); ++number) {
      const auto holder = holders.find(stage.keys[number]);
      queues_[holder == holders.end() ? pool.size() : holder->second].push_back(number);
    }
    holders.clear();
  }

  bool run() {
    employ_all();
    while (running_ > 0) {
      stopped_ = stopped_ || pool_.should_stop(stage_.stop);
      const auto event = pool_.receive(kPatience);
      if (!event) continue;
      if (const auto* result = std::get_if<workers::ShardResult>(&event->what)) {
        take(event->worker, *result);
        continue;
      }
      if (std::holds_alternative<Lost>(event->what)) take_back(event->worker);
      employ_all();
    }
    return !stopped_;
  }

 private:
  /// So that a thread has more to do while its report is on the way.
  static constexpr int kShardsPerThread = 4;

  /// Returns whether it had room for a shard, and there was one.
  bool employ(int worker) {
    const int room = kShardsPerThread * pool_.members()[worker].threads;
    if (stopped_ || std::cmp_greater_equal(out_[worker].size(), room)) return false;
    const bool held = !queues_[worker].empty();
    auto& own = held ? queues_[worker] : queues_.back();
    auto& queue =
        own.empty() ? *std::ranges::max_element(queues_, {}, &std::deque<std::size_t>::size) : own;
    if (queue.empty()) return false;
    const bool stolen = &queue != &own;
    const std::size_t number = stolen ? queue.back() : queue.front();
    stolen ? queue.pop_back() : queue.pop_front();
    workers::Shard shard = stage_.order(stage_.keys[number], held);
    // Unique among the stages, so that a result that comes twice cannot pass for a later one.
    shard.id = (shard.stage << kNumberBits) + number;
    pool_.send(worker, std::move(shard));
    out_[worker].insert(number);
    ++running_;
    return true;
  }

  void employ_all() {
    for (bool any = true; std::exchange(any, false);) {
      for (int worker = 0; worker < pool_.size(); ++worker) any = employ(worker) || any;
    }
  }

  void take(int worker, const workers::ShardResult& result) {
    const std::size_t number = result.id % (std::uint64_t{1} << kNumberBits);
    out_[worker].erase(number);
    --running_;
    employ(worker);
    if (result.held) holders_[stage_.keys[number]] = worker;
    stage_.on_result(stage_.keys[number], result);
  }

  void take_back(int worker) {
    running_ -= out_[worker].size();
    for (const std::size_t number : std::exchange(out_[worker], {}))
      queues_.back().push_front(number);
    for (const std::size_t number : std::exchange(queues_[worker], {}))
      queues_.back().push_back(number);
    std::erase_if(holders_, [&](const auto& entry) { return entry.second == worker; });
  }

  static constexpr unsigned kNumberBits = 40;

  WorkerPool& pool_;
  const Stage& stage_;
  Holders& holders_;
  /// For each worker, and last for nobody.
  std::vector<std::deque<std::size_t>> queues_;
  std::vector<std::set<std::size_t>> out_;
  std::size_t running_ = 0;
  bool stopped_ = false;
};

}  // namespace

bool run_stage(WorkerPool& pool, const Stage& stage, Holders& holders) {
  return ShardScheduler(pool, stage, holders).run();
}

}  // namespace firstmove::jobs
