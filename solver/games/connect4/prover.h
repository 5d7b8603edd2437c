// The moves of the side whose strategy a certificate gives, and the ways in which a line can end.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <type_traits>

#include "solver/core/proof_target.h"
#include "solver/games/connect4/hot.h"

namespace firstmove::connect4 {

/// `H` is a Hot.
template <class H>
class Prover {
 public:
  using State = typename H::State;
  using Bits = typename H::Bits;
  static constexpr int kSinglesPositions = 300;

  Prover(const H& game, ProofTarget target)
      : hot(game),
        threshold_(std::max(kDraw, target.least())),
        end_(game.geometry().cells - (2 * target.margin)) {}

  [[nodiscard]] Bits playable(const State& state) const {
    return (state.filled + hot.geometry().bottom) & hot.geometry().board;
  }

  /// The opponent's moves after which the game goes on.
  [[nodiscard]] Bits replies(const State& state) const {
    return state.ply + 1 < end_ ? playable(state) : 0;
  }

  /// The prover's moves that end the game, and meet the target.
  [[nodiscard]] Bits last_moves(const State& state) const {
    const Bits wins = playable(state) & state.mover_threats;
    return wins == 0 && state.ply + 1 == end_ ? playable(state) : wins;
  }

  /// The prover's moves that do not lose at once.
  [[nodiscard]] Bits safe_moves(const State& state) const {
    const Bits blocks = playable(state) & state.waiter_threats;
    return (blocks != 0 ? blocks : playable(state)) & ~(state.waiter_threats >> 1U);
  }

  /// The position after a move that wins within a few plies, if there is one and it is soon enough.
  std::optional<State> quick_win(const State& state) {
    constexpr int kPlies = 7;
    const Score quick{win_score(hot.geometry().cells, state.ply + kPlies)};
    if (quick < std::max(kSlowestWin, threshold_)) return std::nullopt;
    hot.expand(state, quick, node_);
    if (hot.bound(node_) < quick) return std::nullopt;
    return hot.play(state, node_.settling_move);
  }

  /// Whether follow-up play is enough, with the opponent to move. If so, `trace` says how to
  /// answer. The solver never asks this of a position in which the opponent wins at once.
  bool follows(const State& state, int budget = kSinglesPositions) {
    return (playable(state) & state.mover_threats) == 0 &&
           hot.follows(state, threshold_.value(), budget, *trace_);
  }
  [[nodiscard]] const SinglesTrace& trace() const { return *trace_; }

  /// An exact key, which is the same for a mirror image.
  [[nodiscard]] Bits key(const State& state) const {
    const auto& g = hot.geometry();
    const Bits code = state.mover | (state.filled + g.bottom);
    if constexpr (std::is_same_v<State, connect4::State<ByteColumns>>)
      return std::min(code, __builtin_bswap64(code) >> (8 * (8 - g.shape.width)));
    const Bits column = (Bits{1} << g.stride) - 1;
    Bits image = 0;
    for (int from = 0; from < g.shape.width; ++from)
      image = image << g.stride | ((code >> (from * g.stride)) & column);
    return std::min(code, image);
  }

  const H& hot;

 private:
  /// What follow-up play must score.
  Score threshold_;
  /// No win after this ply counts.
  int end_;
  std::unique_ptr<SinglesTrace> trace_ = std::make_unique<SinglesTrace>();
  typename H::Node node_{};
};

}  // namespace firstmove::connect4
