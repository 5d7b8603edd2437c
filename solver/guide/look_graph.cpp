#include "solver/guide/look_graph.h"

#include <algorithm>
#include <bit>

namespace firstmove::guide {
namespace {

constexpr std::size_t kEdgesPerSpot = 8;
/// The edges of so many spots can be numbered in 32 bits.
constexpr std::size_t kMostSpots = std::size_t{1} << 28U;
/// Beyond its capacity, the graph has room for the step that fills it.
constexpr std::size_t kSpareSpots = 2;
constexpr std::size_t kSpareEdges = 512;

std::size_t slots_for(std::size_t spots) { return std::bit_ceil(2 * spots); }
std::size_t edges_for(std::size_t spots) { return (spots * kEdgesPerSpot) + kSpareEdges; }

/// With its state, its edges and its slots.
std::size_t bytes_of_spot(std::size_t chunks) {
  return sizeof(LookGraph::Spot) + (chunks * sizeof(Chunk)) +
         (kEdgesPerSpot * sizeof(LookGraph::Edge)) + (4 * sizeof(std::uint32_t));
}

}  // namespace

// A reader may pair one spot's `first` with another's `count`, so spare edges follow the last.
LookGraph::LookGraph(std::size_t chunks, Room room, bool shared)
    : chunks_(chunks),
      shared_(shared),
      most_spots_(std::min(kMostSpots, (room.first + room.further) / bytes_of_spot(chunks))),
      memory_(((most_spots_ + kSpareSpots) * bytes_of_spot(chunks)) +
              (2 * kSpareEdges * sizeof(Edge))),
      states_(reinterpret_cast<Chunk*>(memory_.data())),
      spots_(reinterpret_cast<Spot*>(states_ + ((most_spots_ + kSpareSpots) * chunks))),
      edges_(reinterpret_cast<Edge*>(spots_ + most_spots_ + kSpareSpots)),
      index_(reinterpret_cast<std::atomic<std::uint32_t>*>(edges_ + edges_for(most_spots_) +
                                                           kSpareEdges)),
      capacity_(std::min(most_spots_, room.first / bytes_of_spot(chunks))),
      mask_(slots_for(capacity_) - 1) {}

std::pair<std::size_t, std::uint32_t> LookGraph::slot_of(std::uint64_t name) const {
  const std::size_t mask = mask_;
  for (std::size_t slot = (name >> 32U) & mask;; slot = (slot + 1) & mask) {
    const std::uint32_t at = index_[slot];
    if (at == 0 || spots_[at].name == name) return {slot, at};
  }
}

const LookGraph::Spot& LookGraph::find(std::uint64_t name) const {
  return spots_[slot_of(name).second];
}

std::span<LookGraph::Edge> LookGraph::edges_of(const Spot& spot) const {
  const std::size_t count = spot.count;
  return {edges_ + spot.first, count};
}

bool LookGraph::full() const {
  return spots_used_ >= capacity_ || edges_used_ >= capacity_ * kEdgesPerSpot;
}

template <class Change>
void LookGraph::rebuild(const Change& change) {
  const std::scoped_lock gate(gate_);
  gate_closed_ = true;
  const std::scoped_lock lock(pins_);
  gate_closed_ = false;
  const std::size_t used = std::min<std::size_t>(spots_used_, capacity_ + kSpareSpots);
  spots_used_ = used;
  if (!change()) return;
  for (std::atomic<std::uint32_t>& slot : std::span(index_, mask_ + 1))
    slot.store(0, std::memory_order_relaxed);
  mask_ = slots_for(capacity_) - 1;
  for (std::uint32_t at = 1; at < spots_used_; ++at) {
    if (const auto [slot, there] = slot_of(spots_[at].name); there == 0)
      index_[slot].store(at, std::memory_order_relaxed);
  }
}

// A look fills at most about half of the graph.
Work LookGraph::begin_look(Work visits, std::size_t width) {
  ++looks_;
  width = std::max(width, kEdgesPerSpot);
  const std::size_t wanted =
      std::min(most_spots_, 2 * std::min<Work>(visits, kMostSpots) * width / kEdgesPerSpot);
  if (wanted > capacity_) {
    rebuild([&] {
      if (wanted <= capacity_) return false;
      capacity_ = std::min(most_spots_, std::max(wanted, 2 * capacity_));
      return true;
    });
  }
  return std::min<Work>(visits, capacity_ * kEdgesPerSpot / width / 2);
}

void LookGraph::clear_if_full() {
  rebuild([&] {
    if (!full()) return false;
    spots_used_ = 1;
    edges_used_ = 0;
    ++clearings_;
    return true;
  });
}

std::shared_lock<std::shared_mutex> LookGraph::pin() {
  if (gate_closed_) const std::scoped_lock wait(gate_);
  return std::shared_lock(pins_);
}

std::uint32_t LookGraph::spot_for(std::uint64_t name, const Chunk* state, Score threshold,
                                  Minimax guess) {
  for (std::uint32_t made = 0;;) {
    auto [slot, there] = slot_of(name);
    if (there != 0) return there;
    if (made == 0) {
      const std::size_t at = spots_used_++;
      if (at >= capacity_ + kSpareSpots) return 0;
      made = static_cast<std::uint32_t>(at);
      Spot& spot = spots_[made];
      spot.name = name;
      spot.visits.store(0, std::memory_order_relaxed);
      spot.count.store(0, std::memory_order_relaxed);
      spot.threshold = static_cast<std::int16_t>(threshold.value());
      spot.minimax = guess;
      std::copy_n(state, chunks_, &states_[made * chunks_]);
    }
    if (index_[slot].compare_exchange_strong(there, made)) return made;
  }
}

std::span<LookGraph::Edge> LookGraph::add_edges(Spot& spot, std::size_t count) {
  const std::size_t first = edges_used_.fetch_add(count);
  if (count > kSpareEdges || first + count > edges_for(capacity_)) return {};
  spot.first = static_cast<std::uint32_t>(first);
  return {edges_ + first, count};
}

}  // namespace firstmove::guide
