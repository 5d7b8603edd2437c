// What the other workers and the user are told when many workers fall silent.
#include <gtest/gtest.h>

#include <deque>
#include <set>

#include "jobs/cluster/worker_pool.h"

namespace firstmove::jobs {
namespace {

/// Its workers only answer a set-up and send heartbeats, unless they are silent.
class FailingCluster final : public Transport {
 public:
  explicit FailingCluster(int size) {
    const GossipTree tree(size);
    for (int worker = 0; worker < size; ++worker) neighbours.push_back(tree.neighbours_of(worker));
  }

  [[nodiscard]] int workers() const override { return static_cast<int>(neighbours.size()); }
  [[nodiscard]] Clock::time_point now() const override { return now_; }

  void send(int worker, workers::Order order) override {
    if (const auto* setup = std::get_if<workers::Setup>(&order)) {
      letters_.push_back({worker, workers::Ready{1, setup->round}});
    } else {
      neighbours[worker] = std::get<workers::GossipNeighbours>(order).workers;
      ++messages;
    }
  }

  std::optional<Letter> receive(std::chrono::microseconds /*patience*/) override {
    if (letters_.empty()) return std::nullopt;
    Letter letter = std::move(letters_.front());
    letters_.pop_front();
    return letter;
  }

  void pass_seconds(int seconds, WorkerPool& pool) {
    for (; seconds > 0; --seconds) {
      now_ += std::chrono::seconds(1);
      for (int worker = 0; worker < workers(); ++worker) {
        if (!silent.contains(worker)) letters_.push_back({worker, workers::Heartbeat{}});
      }
      while (pool.receive({})) {
      }
    }
  }

  /// The workers that gossip from worker 0 reaches.
  [[nodiscard]] std::set<int> reached() const {
    std::set<int> seen{0};
    for (std::deque<int> open{0}; !open.empty(); open.pop_front()) {
      for (const int next : neighbours[open.front()]) {
        if (seen.insert(next).second) open.push_back(next);
      }
    }
    return seen;
  }

  std::set<int> silent;
  std::vector<std::vector<int>> neighbours;
  int messages = 0;

 private:
  std::deque<Letter> letters_;
  Clock::time_point now_;
};

TEST(LostWorkers, EachCostsAFewMessagesAndGossipGoesRoundThem) {
  constexpr int kSize = 200;
  FailingCluster cluster(kSize);
  int sentences = 0;
  WorkerPool pool(cluster, [&](const std::string& /*sentence*/) { ++sentences; });
  pool.set_up({.game = "any", .lease = 8});
  std::set<int> alive = cluster.reached();
  ASSERT_EQ(alive.size(), kSize);

  for (int worker = kSize - 1; worker > 0; worker -= 2) {
    cluster.silent.insert(worker);
    alive.erase(worker);
    cluster.pass_seconds(1, pool);
  }
  cluster.pass_seconds(10, pool);
  EXPECT_EQ(sentences, kSize / 2);
  EXPECT_LT(cluster.messages, 10 * sentences);
  EXPECT_EQ(cluster.reached(), alive);

  cluster.silent.clear();
  cluster.pass_seconds(2, pool);
  EXPECT_EQ(sentences, kSize);
  EXPECT_LT(cluster.messages, 10 * sentences);
  EXPECT_EQ(cluster.reached().size(), kSize);
}

}  // namespace
}  // namespace firstmove::jobs
