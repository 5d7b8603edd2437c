// Chooses among the prover's good moves the one whose proof is smallest.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "solver/certificate/certifier.h"
#include "solver/games/connect4/key_set.h"
#include "solver/games/connect4/prover.h"

namespace firstmove::connect4 {

/// It is a branch and bound over strategies, whose sizes it counts as trees, in units of one
/// written move. It compares the moves that meet the target and that the built-in order rates
/// nearly as well as the best of them. It only chooses: the checker still verifies every step.
template <class H>
class ProofPlanner {
 public:
  using State = typename H::State;

  ProofPlanner(Prover<H>& prover, Draft& draft)
      : prover_(prover), hot_(prover.hot), draft_(draft) {}

  /// The position after the prover's move. The target must hold, and no move may end the game.
  State choose(const State& state) { return best_of(state, kEndless).next; }

 private:
  using Bits = typename H::Bits;

  // These are what the steps were measured to take once they are packed.
  static constexpr float kLastMove = 0.4F;
  static constexpr float kFollowUp = 2;
  static constexpr float kAnswer = 0.6F;
  static constexpr float kEndless = std::numeric_limits<float>::max();
  /// These take about 500 MB.
  static constexpr std::size_t kMostSizes = std::size_t{1} << 23U;

  struct Plan {
    State next{};
    float size = kEndless;
  };

  struct Size {
    float least = 0;
    bool exact = false;
  };

  struct Hash {
    std::size_t operator()(Bits key) const { return hash_of_bits(key); }
  };

  /// The prover is to move. A size of `limit` or more is only a lower bound.
  Plan best_of(const State& state, float limit) {
    Plan best;
    for (Bits cells = prover_.safe_moves(state); cells != 0; cells &= cells - 1) {
      const State child = hot_.play(state, cells & -cells);
      if (!prover_.follows(child)) continue;
      const float size = kFollowUp + (kAnswer * static_cast<float>(prover_.trace().size));
      if (size < best.size) best = {child, size};
    }
    // No tree of replies is smaller than this.
    if (best.size < 2 + (kLastMove * static_cast<float>(hot_.geometry().shape.width))) return best;
    const std::optional<State> quick = prover_.quick_win(state);
    if (!quick && best.size != kEndless) return best;
    for (const State& child : quick ? std::vector{*quick} : candidates(state)) {
      const float size = 1 + size_after(child, std::min(best.size, limit));
      if (size < best.size) best = {child, size};
    }
    return best;
  }

  /// The opponent is to move.
  float size_after(const State& state, float limit) {
    const Bits key = prover_.key(state);
    const auto known = sizes_.find(key);
    if (known != sizes_.end() && (known->second.exact || known->second.least >= limit))
      return known->second.least;
    if (sizes_.size() >= kMostSizes) forget_small_sizes();
    float size = 1;
    Bits cells = prover_.replies(state);
    for (; cells != 0 && size < limit; cells &= cells - 1) {
      const State child = hot_.play(state, cells & -cells);
      size += prover_.last_moves(child) != 0 ? kLastMove : best_of(child, limit - size).size;
    }
    sizes_[key] = {size, size < limit};
    return size;
  }

  /// They are the quickest to work out again.
  void forget_small_sizes() {
    for (int small = 4; 2 * sizes_.size() > kMostSizes; small *= 2) {
      std::erase_if(
          sizes_, [&](const auto& each) { return each.second.least < static_cast<float>(small); });
    }
  }

  /// The positions after the moves that are worth comparing, the best rated first.
  std::vector<State> candidates(const State& state) {
    const Score threshold = draft_.target().least();
    typename H::Node node{};
    hot_.expand(state, threshold, node);
    if (node.count == 0) return {hot_.play(state, node.settling_move)};
    hot_.order(state, threshold, node);
    std::vector<int> order(node.count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](int child) { return node.priority[child]; });
    std::vector<State> chosen;
    int least = std::numeric_limits<int>::min();
    for (const int child : order) {
      if (node.priority[child] < least) break;
      const State next = hot_.child(state, node, child);
      if (!holds(next)) continue;
      if (chosen.empty()) least = node.priority[child] - (draft_.breadth() * kPriorityScale / 2);
      chosen.push_back(next);
    }
    // This names the contradiction.
    if (chosen.empty()) draft_.advice(hot_.save(state));
    return chosen;
  }

  bool holds(const State& state) {
    return sizes_.contains(prover_.key(state)) || draft_.holds(hot_.save(state));
  }

  Prover<H>& prover_;
  const H& hot_;
  Draft& draft_;
  /// Of positions in which the target holds, with the opponent to move.
  std::unordered_map<Bits, Size, Hash> sizes_;
};

}  // namespace firstmove::connect4
