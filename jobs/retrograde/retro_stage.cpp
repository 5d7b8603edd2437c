#include "jobs/retrograde/retro_stage.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "jobs/cluster/task_pool.h"

namespace firstmove::jobs {
namespace {

using retrograde::Stones;

/// So that a thread has more to do while its result is on the way.
constexpr int kShardsPerThread = 4;

/// A task is a shard's key.
class ShardScheduler final : public TaskPool<Stones, workers::Shard, workers::ShardResult> {
 public:
  ShardScheduler(WorkerPool& pool, const Stage& stage, Holders& holders)
      : TaskPool(pool, kShardsPerThread),
        stage_(stage),
        holders_(holders),
        queues_(pool.size() + 1) {
    for (const Stones key : stage.keys) {
      const auto holder = holders.find(key);
      queues_[holder == holders.end() ? pool.size() : holder->second].push_back(key);
    }
    holders.clear();
  }

 private:
  std::optional<Assignment> next(int worker) override {
    const bool held = !queues_[worker].empty();
    auto& own = held ? queues_[worker] : queues_.back();
    auto& queue =
        own.empty() ? *std::ranges::max_element(queues_, {}, &std::deque<Stones>::size) : own;
    if (queue.empty()) return std::nullopt;
    const bool stolen = &queue != &own;
    const Stones key = stolen ? queue.back() : queue.front();
    stolen ? queue.pop_back() : queue.pop_front();
    return Assignment{key, stage_.order(key, held)};
  }

  void on_result(int worker, Stones key, workers::ShardResult result) override {
    if (result.held) holders_[key] = worker;
    stage_.on_result(key, result);
  }

  void on_lost(int worker, std::vector<Stones> unfinished) override {
    std::deque<Stones>& unheld = queues_.back();
    unheld.insert(unheld.begin(), unfinished.begin(), unfinished.end());
    for (const Stones key : std::exchange(queues_[worker], {})) unheld.push_back(key);
    std::erase_if(holders_, [&](const auto& entry) { return entry.second == worker; });
  }

  const Stage& stage_;
  Holders& holders_;
  /// The shards that each worker holds, and last the shards that no worker holds.
  std::vector<std::deque<Stones>> queues_;
};

}  // namespace

bool run_stage(WorkerPool& pool, const Stage& stage, Holders& holders) {
  return ShardScheduler(pool, stage, holders).run(stage.stop);
}

}  // namespace firstmove::jobs
