// Writes Connect Four's certificates.
#pragma once

#include <algorithm>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "solver/certificate/certifier.h"
#include "solver/games/connect4/hot.h"
#include "solver/games/connect4/key_set.h"

namespace firstmove::connect4 {

std::unique_ptr<Certifier> make_certifier(Shape shape);

/// All that does not depend on the size class.
class CertifierBase : public Certifier {
 public:
  explicit CertifierBase(Shape shape) : rules_(shape) {}

  [[nodiscard]] std::vector<int> rules() const override;
  [[nodiscard]] std::vector<int> moves(const Line& line) const override;
  [[nodiscard]] std::string board(const Position& position) const override;
  [[nodiscard]] int empty_cells(const Position& position) const override;

 private:
  Rules rules_;
};

/// Walks a strategy, and ends each line as soon as follow-up play is enough. `H` is a Hot.
template <class H>
class StrategyWalk {
 public:
  StrategyWalk(const H& hot, Draft& draft)
      : hot_(hot),
        g_(hot.geometry()),
        draft_(draft),
        threshold_(std::max(kDraw, draft.target().least())),
        end_(g_.cells - (2 * draft.target().margin)) {}

  void prove(const Position& claim) {
    const State state = hot_.load(claim);
    root_ = state.ply;
    if (state.ply % 2 == static_cast<int>(draft_.target().prover)) {
      attack(state);
    } else {
      defend(state, follows(state));
    }
  }

 private:
  using State = typename H::State;
  using Bits = typename H::Bits;

  /// A win within this many plies is taken, even if follow-up play could go on.
  static constexpr int kQuickWin = 7;

  /// The opponent is to move. If `followed`, the trace says how to answer.
  void defend(const State& state, bool followed) {
    if (!known_.insert(key(state))) {
      draft_.put(Step::known);
      return;
    }
    if (followed) return put_follow_up();
    draft_.put(Step::replies);
    for (Bits cells = playable(state); cells != 0 && state.ply + 1 < end_; cells &= cells - 1)
      attack(hot_.play(state, cells & -cells));
  }

  void attack(const State& state) {
    const Bits open = playable(state);
    if (const Bits wins = open & state.mover_threats; wins != 0 || state.ply + 1 == end_)
      return put_move(wins != 0 ? wins : open);
    const Bits blocks = open & state.waiter_threats;
    const Bits safe = (blocks != 0 ? blocks : open) & ~(state.waiter_threats >> 1U);

    // Tries the cheapest proof first: a known position, follow-up play, a quick win, and then any
    // other.
    std::array<State, H::kMaxChildren> children;
    std::size_t size = 0;
    for (Bits cells = safe; cells != 0; cells &= cells - 1) {
      children[size] = hot_.play(state, cells & -cells);
      if (known_.contains(key(children[size++]))) return go_on(state, children[size - 1], false);
    }
    for (const int budget : {0, kSinglesPositions}) {
      for (const State& child : std::span(children).first(size)) {
        if (follows(child, budget)) return go_on(state, child, true);
      }
    }
    if (state.ply > root_ && draft_.spent()) {
      draft_.assume_an_image(hot_.save(state));
      draft_.put(Step::known);
      return;
    }
    if (size == 1) return go_on(state, children[0], false);
    const int column = static_cast<int>(choose(state));
    const Bits cells = ((Bits{1} << g_.shape.height) - 1) << (column * g_.stride);
    go_on(state, hot_.play(state, open & cells), false);
  }

  Move choose(const State& state) {
    const Score quick{win_score(g_.cells, state.ply + kQuickWin)};
    if (quick >= std::max(kSlowestWin, threshold_)) {
      hot_.expand(state, quick, node_);
      if (hot_.bound(node_) >= quick) return hot_.settling_move(node_);
    }
    return draft_.advice(hot_.save(state)).move.value_or(Move{});
  }

  void go_on(const State& state, const State& child, bool followed) {
    put_move(child.filled ^ state.filled);
    defend(child, followed);
  }

  /// The solver never asks this of a position in which the opponent wins at once.
  bool follows(const State& state, int budget = kSinglesPositions) {
    return (playable(state) & state.mover_threats) == 0 &&
           hot_.follows(state, threshold_.value(), budget, *trace_);
  }

  void put_follow_up() {
    draft_.put(Step::follow_up);
    draft_.put(count(trace_->stops));
    for (Cells stops = trace_->stops; stops != 0; stops &= stops - 1) {
      const int bit = bit_of(stops);
      draft_.put((bit % g_.stride * g_.shape.width) + (bit / g_.stride));
    }
    put_answers(0, trace_->size);
  }

  /// The answers in a range of the trace, from the left.
  void put_answers(int first, int end) {
    draft_.put(first < end ? 1 : 0);
    std::vector<std::pair<int, int>> singles;
    for (int at = first; at < end; at = trace_->answers[at].end)
      singles.emplace_back(trace_->answers[at].taken, at);
    std::ranges::sort(singles);
    for (const auto& [taken, at] : singles) {
      const SinglesTrace::Answer answer = trace_->answers[at];
      draft_.put(answer.cell / g_.stride);
      if (!answer.wins) put_answers(at + 1, answer.end);
    }
  }

  void put_move(Bits cells) { draft_.put(Step::move, bit_of(cells) / g_.stride); }
  static int bit_of(Cells cells) { return count((cells & -cells) - 1); }

  [[nodiscard]] Bits playable(const State& state) const {
    return (state.filled + g_.bottom) & g_.board;
  }

  /// An exact key, which is the same for a mirror image.
  [[nodiscard]] Bits key(const State& state) const {
    const Bits code = state.mover | (state.filled + g_.bottom);
    if constexpr (std::is_same_v<State, connect4::State<ByteColumns>>)
      return std::min(code, __builtin_bswap64(code) >> (8 * (8 - g_.shape.width)));
    const Bits column = (Bits{1} << g_.stride) - 1;
    Bits image = 0;
    for (int from = 0; from < g_.shape.width; ++from)
      image = image << g_.stride | ((code >> (from * g_.stride)) & column);
    return std::min(code, image);
  }

  static constexpr int kSinglesPositions = 300;

  const H& hot_;
  decltype(std::declval<const H&>().geometry()) g_;
  Draft& draft_;
  /// What follow-up play must score.
  Score threshold_;
  /// No win after this ply counts.
  int end_;
  int root_ = 0;
  KeySet<Bits> known_;
  std::unique_ptr<SinglesTrace> trace_ = std::make_unique<SinglesTrace>();
  typename H::Node node_{};
};

template <class H>
class CertifierOn final : public CertifierBase {
 public:
  explicit CertifierOn(const H& hot) : CertifierBase(hot.geometry().shape), hot_(hot) {}

  void prove(Draft& draft) const override {
    StrategyWalk<H> walk(hot_, draft);
    while (const Position* claim = draft.next_claim()) walk.prove(*claim);
  }

 private:
  H hot_;
};

}  // namespace firstmove::connect4
