#include "jobs/cluster/relay.h"

#include <algorithm>
#include <utility>

namespace firstmove::jobs {

Relay::Relay(int worker, int workers) : worker_(worker), workers_(workers) { go_round({}); }

void Relay::go_round(const workers::LostWorkers& lost_workers) {
  constexpr std::size_t kFan = 4;
  // Rank 0 comes last, and so is a leaf: its thread has the coordinator to run.
  std::vector<int> present;
  for (int worker = workers_ - 1; worker >= 0; --worker) {
    if (worker == worker_ || std::ranges::count(lost_workers.workers, worker) == 0)
      present.push_back(worker);
  }
  const auto place =
      static_cast<std::size_t>(std::ranges::find(present, worker_) - present.begin());
  neighbours_.clear();
  if (place > 0) neighbours_.push_back(present[(place - 1) / kFan]);
  for (std::size_t child = (place * kFan) + 1; child <= (place + 1) * kFan; ++child) {
    if (child < present.size()) neighbours_.push_back(present[child]);
  }
}

void Relay::send(workers::GossipBatch gossip_batch) {
  for (workers::GossipBatch::Piece& piece : gossip_batch.pieces) {
    piece.origin = worker_;
    piece.serial = ++serial_;
  }
  address(worker_, gossip_batch);
}

void Relay::pass_on(int neighbour, workers::GossipBatch& gossip_batch) {
  std::erase_if(gossip_batch.pieces, [&](const workers::GossipBatch::Piece& piece) {
    std::uint64_t& last = seen_[piece.origin];
    if (piece.origin == worker_ || piece.serial <= last) return true;
    last = piece.serial;
    return false;
  });
  address(neighbour, gossip_batch);
}

void Relay::address(int except, const workers::GossipBatch& gossip_batch) {
  if (gossip_batch.pieces.empty()) return;
  for (const int neighbour : neighbours_) {
    if (neighbour == except) continue;
    workers::GossipBatch& post = post_[neighbour];
    // Two rounds may be about different games.
    if (post.round != gossip_batch.round) post = {gossip_batch.round};
    post.pieces.insert(post.pieces.end(), gossip_batch.pieces.begin(), gossip_batch.pieces.end());
  }
}

std::map<int, workers::GossipBatch> Relay::take_post() { return std::exchange(post_, {}); }

}  // namespace firstmove::jobs
