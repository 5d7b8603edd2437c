// The generator of the dead-cell patterns. It runs while the program is compiled.
#pragma once

#include <array>
#include <cstddef>

namespace firstmove::hex {

/// Stones on some of a cell's six neighbours, with a bit for each of kSteps.
struct Ring {
  unsigned black = 0;
  unsigned white = 0;
};

inline constexpr unsigned kWholeRing = 63;

/// Whether the cell's colour does not matter, however the ring's other cells are filled. A black
/// cell joins all Black's stones on the ring, so it adds nothing if they form one arc already. Then
/// Black has a chain with or without the cell, and as Hex has no draws, the same goes for White.
constexpr bool kills(Ring ring) {
  for (unsigned black = 0; black <= kWholeRing; ++black) {
    if ((black & ring.black) != ring.black || (black & ring.white) != 0) continue;
    const unsigned arc_starts = black & ~(black << 1U | black >> 5U);
    if ((arc_starts & (arc_starts - 1)) != 0) return false;
  }
  return true;
}

/// Calls `visit` with each ring that kills its cell and has no stone to spare.
template <class Visit>
constexpr void for_each_least_killing_ring(Visit visit) {
  for (unsigned black = 0; black <= kWholeRing; ++black) {
    for (unsigned white = 0; white <= kWholeRing; ++white) {
      bool least = (black & white) == 0 && kills({black, white});
      for (unsigned stone = 1; least && stone <= kWholeRing; stone *= 2) {
        least = ((black | white) & stone) == 0 || !kills({black & ~stone, white & ~stone});
      }
      if (least) visit(Ring{black, white});
    }
  }
}

inline constexpr auto kDeadRings = [] {
  constexpr std::size_t kCount = [] {
    std::size_t count = 0;
    for_each_least_killing_ring([&](Ring) { ++count; });
    return count;
  }();
  std::array<Ring, kCount> rings{};
  std::size_t next = 0;
  for_each_least_killing_ring([&](Ring ring) { rings[next++] = ring; });
  return rings;
}();

}  // namespace firstmove::hex
