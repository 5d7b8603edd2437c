// Lists a node's children, with their first proof numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "solver/games/hex/kernel/describe.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// Exponents on the network's estimates: of a position, and of how many times likelier the best
/// move is than another.
inline constexpr float kTrust = 0.85F;
inline constexpr float kHandicapPower = 0.3F;

template <class B>
using Priorities = std::array<std::int16_t, kCellsIn<B>>;

/// A proof number is the expected work of a proof, over the chance that there is such a proof.
/// `to_lose` is for all the moves, until they are listed.
template <class B>
void estimate(Node<B>& node, const Outlook& outlook) {
  const auto number = [](float cost, float odds) {
    const float work = 4 * rough_exp(kTrust * cost) * (1 + rough_exp(-kTrust * odds));
    return static_cast<std::uint32_t>(std::clamp(work, 1.0F, 1e5F));
  };
  node.odds = outlook.odds;
  node.to_win = number(outlook.win_cost, outlook.odds);
  node.to_lose = number(outlook.loss_cost, -outlook.odds);
}

/// Takes each move unless a move already taken dominates it, so that of moves that dominate each
/// other, one stays. The moves that dominate the most others come first.
template <class B>
void list_children(const Geometry<B>& g, Node<B>& node, const Survey<B>& survey,
                   const Priorities<B>& priorities) {
  const int mover = node.state.mover;
  const B moves = open_moves(node);
  int size = 0;
  for (const int cell : Each(moves)) {
    std::array<B, 2> stones = node.state.stones;
    stones[mover] |= only<B>(cell);
    Filling<B> filling = unfilled(g, stones);
    fill_by_rings(g, filling);
    // The move takes these cells as well, for nothing.
    B dominated = filling.captured[mover] | filling.dead;
    for (const int other : Each(moves)) {
      dominated |= has(survey.killers[mover][other], cell) ? only<B>(other) : B{};
    }
    node.children[size++] = {.image = image_of(g, filling, 1 - mover),
                             .dominated = g.knowledge.dominated ? dominated & moves : B{},
                             .cell = static_cast<std::int16_t>(cell),
                             .priority = priorities[cell],
                             .handicap = 1};
  }
  const auto rank = [](const Child<B>& child) {
    return (((count(child.dominated) << 16U) + child.priority) * std::int64_t{512}) + child.cell;
  };
  std::sort(node.children.begin(), node.children.begin() + size,
            [&](const Child<B>& a, const Child<B>& b) { return rank(a) > rank(b); });
  B dominated{};
  int best = INT16_MIN;
  for (int index = 0; index < size; ++index) {
    const Child<B>& child = node.children[index];
    if (has(dominated, child.cell)) continue;
    dominated |= child.dominated;
    node.children[node.count++] = child;
    best = std::max<int>(best, child.priority);
  }
  node.to_lose = std::max<std::uint32_t>(1, node.to_lose / std::max(1, node.count));
  for (int index = 0; index < node.count && g.knowledge.resistance && g.knowledge.network;
       ++index) {
    const auto behind = static_cast<float>(best - node.children[index].priority) / kPriorityScale;
    node.children[index].handicap = rough_exp(kHandicapPower * behind);
  }
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
