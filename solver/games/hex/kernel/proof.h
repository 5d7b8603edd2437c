// Carriers of proofs. The winner of a position still wins, with the same side to move, if the loser
// is given every empty cell outside the carrier.
//
// A carrier for a filled position serves the real one if the winner's captured cells are added.
// The loser's captured cells are its own either way, dead cells may be anybody's, and each step of
// the fill-in holds however the other cells are coloured.
#pragma once

#include <algorithm>
#include <array>

#include "solver/games/hex/kernel/inferior.h"
#include "solver/games/hex/kernel/lemmas.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// Gives the loser all other cells, and drops those that are then dead or captured by the loser.
template <class B>
B shrink(const Geometry<B>& g, const B& winner_stones, int winner, const B& carrier) {
  std::array<B, 2> stones;
  stones[winner] = winner_stones;
  stones[1 - winner] = g.all & ~carrier & ~stones[winner];
  Filling<B> filling = unfilled(g, stones);
  fill_by_rings(g, filling);
  Survey<B> survey;
  fill_by_graphs(g, filling, survey);
  return filling.empty | filling.captured[winner];
}

template <class B>
void add_refutation(Node<B>& node, const B& carrier) {
  if (within(node.mustplay, carrier) && node.refutation_count >= kMostThreats) return;
  node.refutations[node.refutation_count++] = carrier;
  node.mustplay &= carrier;
}

/// A refuted move loses even with every cell outside the refutation's carrier, so each of those
/// cells loses as a move too. The cells that the move dominates are as good as its own already.
/// That may rest on cells that the winner captures, so they leave before the carrier shrinks.
template <class B>
void absorb(const Geometry<B>& g, Node<B>& node, int index, const B& found, bool wins) {
  const Child<B>& child = node.children[index];
  const B move = only<B>(child.cell);
  const int winner = wins ? node.state.mover : 1 - node.state.mover;
  B carrier = node.filling.empty & ~move;
  if (g.knowledge.carriers) {
    carrier &=
        (child.image.turned ? reversed(found, g.cells) : found) | child.image.captured[winner];
  }
  if (wins) {
    node.won = true;
    node.winning_move = child.cell;
    node.carrier = carrier | move;
    return;
  }
  carrier &= ~child.dominated;
  if (g.knowledge.carriers && any(child.image.captured[winner] & node.filling.empty)) {
    carrier = shrink(g, node.filling.stones[winner], winner, carrier);
  }
  add_refutation(node, carrier);
}

/// The union of as few refutations as cover every move that is not vulnerable. A move that only its
/// vulnerability rules out brings its killer along, which must stay empty for that to hold.
template <class B>
B carrier_of_loss(const Node<B>& node) {
  // A dominated move is covered by the refutation of the move that dominates it. If that one was
  // struck instead, it has none, and nothing says which cells the domination needs.
  if (any(open_moves(node))) return node.filling.empty;
  const int size = node.refutation_count;
  std::array<B, kCellsIn<B> + kMostThreats> carriers;
  std::copy_n(node.refutations.begin(), size, carriers.begin());
  std::sort(carriers.begin(), carriers.begin() + size,
            [](const B& a, const B& b) { return count(a) > count(b); });
  B uncovered = node.filling.empty;
  B all{};
  for (int index = 0; index < size; ++index) {
    B without = uncovered;
    for (int later = index + 1; later < size; ++later) without &= carriers[later];
    if (within(without, node.vulnerable) && !within(carriers[index], all)) continue;
    uncovered &= carriers[index];
    all |= carriers[index];
  }
  for (const int cell : Each(uncovered)) all |= only<B>(node.killer[cell]);
  return all | uncovered;
}

template <class B>
B carrier(const Geometry<B>& g, const Node<B>& node) {
  const int winner = node.won ? node.state.mover : 1 - node.state.mover;
  const B cells =
      (node.won || node.lost ? node.carrier : carrier_of_loss(node)) | node.captured_late[winner];
  const B least =
      shrink(g, node.filling.stones[winner] & ~node.captured_late[winner], winner, cells);
  if (!node.won && !node.by_lemma && g.knowledge.lemmas && node.thread_cache != nullptr) {
    const B real = least | node.filling.captured[winner];
    note_lemma(g, winner, node.state.stones[winner],
               real == least ? real : shrink(g, node.state.stones[winner], winner, real),
               (*node.thread_cache)[winner]);
  }
  return node.turned ? reversed(least, g.cells) : least;
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
