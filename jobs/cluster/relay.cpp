#include "jobs/cluster/relay.h"

#include <utility>

#include "jobs/cluster/gossip_tree.h"

namespace firstmove::jobs {

Relay::Relay(int worker, int workers)
    : worker_(worker), neighbours_(GossipTree(workers).neighbours_of(worker)) {}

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
