// Lemmas: recent proofs, cut down to the stones and cells that they need. The table finds a proof
// only for the same position. A lemma also serves wherever the rest of the board differs, and with
// one of its stones missing it is a threat, like a semi link from edge to edge.
#pragma once

#include <algorithm>
#include <array>

#include "solver/games/hex/kernel/lanes.h"
#include "solver/games/hex/kernel/patterns.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// `winner` wins with `stones` and the empty cells of `carrier`, even if the loser moves first and
/// has all other cells. Whatever is dead there goes to the loser too.
template <class B>
void note_lemma(const Geometry<B>& g, int winner, B stones, B carrier, Lemmas<B>& lemmas) {
  for (bool more = true; more;) {
    std::array<B, 2> both;
    both[winner] = stones;
    both[1 - winner] = g.all & ~stones & ~carrier;
    const B dead = RingMatch<B>(g, both).dead();
    more = any(dead & (stones | carrier));
    carrier &= ~dead;
    // Of two stones that touch, each may be dead only while the other keeps its colour.
    B gone = dead & stones;
    gone &= ~(before_step(g, gone, 0) | before_step(g, gone, 1) | before_step(g, gone, 2));
    stones &= ~gone;
  }
  const int slot = lemmas.written++ % Lemmas<B>::kRoom;
  lemmas.written -= lemmas.written == 2 * Lemmas<B>::kRoom ? Lemmas<B>::kRoom : 0;
  lemmas.zones[slot] = stones | carrier;
  lemmas.stones[slot] = stones;
}

/// Calls `use(carrier, missing)` for each of a side's lemmas that the opponent has not broken, and
/// that lacks one stone at most. More stones never harm a side, and dead cells may be its own.
template <class B, class Use>
void match_lemmas(const Lemmas<B>& lemmas, const Filling<B>& filling, int side, Use use) {
  constexpr int kAtOnce = 32;
  const B own = filling.stones[side] | filling.dead;
  const B theirs = filling.stones[1 - side];
  const int size = std::min(lemmas.written, Lemmas<B>::kRoom);
  for (int at = 0; at < size; at += kAtOnce) {
    const auto broken = [&](const auto& zone) { return zone & theirs; };
    for (const int offset : Each(pick<kAtOnce>(&lemmas.zones[at], broken))) {
      const B missing = lemmas.stones[at + offset] & ~own;
      if (at + offset < size && none(but_lowest(missing))) {
        use(lemmas.zones[at + offset] & filling.empty, missing);
      }
    }
  }
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
