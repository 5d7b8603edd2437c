// One thread's copies of the nodes that it recently left unsolved. Proof-number search keeps
// returning to them, and where nodes are expensive, a copy is much cheaper than a second expansion.
#pragma once

#include <algorithm>
#include <cstddef>

#include "solver/core/mapped_memory.h"
#include "solver/search/path.h"

namespace firstmove::search {

/// Cheap nodes are not kept.
template <HotGame G>
class KeptNodes {
 public:
  void keep(const Frame<G>& /*frame*/) {}
  bool restore(Frame<G>& /*frame*/) const { return false; }
};

template <HasExpensiveNodes G>
class KeptNodes<G> {
 public:
  void keep(const Frame<G>& frame) {
    Slot& slot = slot_for(frame);
    slot.used = true;
    slot.state = frame.state;
    slot.threshold = frame.threshold;
    slot.node = frame.node;
  }

  /// Sets the frame's node, if it was kept. A node holds real moves, so an equal key is not enough.
  bool restore(Frame<G>& frame) const {
    const Slot& slot = slot_for(frame);
    if (!slot.used || slot.threshold != frame.threshold || !(slot.state == frame.state))
      return false;
    frame.node = slot.node;
    return true;
  }

 private:
  struct Slot {
    bool used;
    typename G::State state;
    Score threshold;
    typename G::Node node;
  };

  static constexpr std::size_t kSlots = std::max<std::size_t>(1, 4 * kMebibyte / sizeof(Slot));

  [[nodiscard]] Slot& slot_for(const Frame<G>& frame) const {
    return reinterpret_cast<Slot*>(memory_.data())[index_of(hash_of(frame.key), kSlots)];
  }

  MappedMemory memory_{kSlots * sizeof(Slot)};
};

}  // namespace firstmove::search
