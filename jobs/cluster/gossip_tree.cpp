#include "jobs/cluster/gossip_tree.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace firstmove::jobs {

GossipTree::GossipTree(int workers) : workers_(workers) {
  std::iota(workers_.rbegin(), workers_.rend(), 0);
}

void GossipTree::remove(int worker) {
  // The last worker before worker 0 fills the gap.
  const auto last = workers_.end() - 2;
  for (const int moved : {worker, *last, 0}) mark_around(moved);
  workers_[place_of(worker)] = *last;
  workers_.erase(last);
  changed_.erase(worker);
}

void GossipTree::add(int worker) {
  workers_.insert(workers_.end() - 1, worker);
  for (const int moved : {worker, 0}) mark_around(moved);
}

std::vector<int> GossipTree::neighbours_of(int worker) const {
  constexpr std::size_t kFan = 4;
  const std::size_t place = place_of(worker);
  std::vector<int> neighbours;
  if (place > 0) neighbours.push_back(workers_[(place - 1) / kFan]);
  for (std::size_t child = (place * kFan) + 1; child <= (place + 1) * kFan; ++child) {
    if (child < workers_.size()) neighbours.push_back(workers_[child]);
  }
  return neighbours;
}

std::set<int> GossipTree::take_changed() { return std::exchange(changed_, {}); }

std::size_t GossipTree::place_of(int worker) const {
  return std::ranges::find(workers_, worker) - workers_.begin();
}

void GossipTree::mark_around(int worker) {
  changed_.insert(worker);
  for (const int neighbour : neighbours_of(worker)) changed_.insert(neighbour);
}

}  // namespace firstmove::jobs
