// Writes Connect Four's certificates.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "solver/certificate/certifier.h"
#include "solver/games/connect4/key_set.h"
#include "solver/games/connect4/proof_planner.h"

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
  [[nodiscard]] bool plans() const override { return true; }

 private:
  Rules rules_;
};

/// Walks a strategy, and ends each line as soon as follow-up play is enough. `H` is a Hot.
template <class H>
class StrategyWalk {
 public:
  StrategyWalk(const H& hot, Draft& draft)
      : hot_(hot), g_(hot.geometry()), draft_(draft), prover_(hot, draft.target()) {}

  void prove(const Position& claim) {
    const State state = hot_.load(claim);
    root_ = state.ply;
    if (state.ply % 2 == static_cast<int>(draft_.target().prover)) {
      attack(state);
    } else {
      defend(state, prover_.follows(state));
    }
  }

 private:
  using State = typename H::State;
  using Bits = typename H::Bits;

  /// The opponent is to move. If `followed`, the trace says how to answer.
  void defend(const State& state, bool followed) {
    if (!known_.insert(prover_.key(state))) {
      draft_.put(Step::known);
      return;
    }
    if (followed) return put_follow_up();
    draft_.put(Step::replies);
    for (Bits cells = prover_.replies(state); cells != 0; cells &= cells - 1)
      attack(hot_.play(state, cells & -cells));
  }

  void attack(const State& state) {
    if (const Bits last = prover_.last_moves(state); last != 0) return put_move(last);

    // Tries the cheapest proof first: a known position, follow-up play, a quick win, and then any
    // other.
    std::array<State, H::kMaxChildren> children;
    std::size_t size = 0;
    for (Bits cells = prover_.safe_moves(state); cells != 0; cells &= cells - 1) {
      children[size] = hot_.play(state, cells & -cells);
      if (known_.contains(prover_.key(children[size++])))
        return go_on(state, children[size - 1], false);
    }
    const bool leaves_it = state.ply > root_ && draft_.spent();
    if (draft_.breadth() > 0 && !leaves_it) {
      const State planned = planner_.choose(state);
      return go_on(state, planned, prover_.follows(planned));
    }
    for (const int budget : {0, Prover<H>::kSinglesPositions}) {
      for (const State& child : std::span(children).first(size)) {
        if (prover_.follows(child, budget)) return go_on(state, child, true);
      }
    }
    if (leaves_it) {
      draft_.assume_an_image(hot_.save(state));
      draft_.put(Step::known);
      return;
    }
    go_on(state, size == 1 ? children[0] : choose(state), false);
  }

  State choose(const State& state) {
    if (const std::optional<State> quick = prover_.quick_win(state)) return *quick;
    const int column = static_cast<int>(draft_.advice(hot_.save(state)).move.value_or(Move{}));
    const Bits cells = ((Bits{1} << g_.shape.height) - 1) << (column * g_.stride);
    return hot_.play(state, prover_.playable(state) & cells);
  }

  void go_on(const State& state, const State& child, bool followed) {
    put_move(child.filled ^ state.filled);
    defend(child, followed);
  }

  void put_follow_up() {
    draft_.put(Step::follow_up);
    draft_.put(count(prover_.trace().stops));
    for (Cells stops = prover_.trace().stops; stops != 0; stops &= stops - 1) {
      const int bit = bit_of(stops);
      draft_.put((bit % g_.stride * g_.shape.width) + (bit / g_.stride));
    }
    put_answers(0, prover_.trace().size);
  }

  /// The answers in a range of the trace, from the left.
  void put_answers(int first, int end) {
    draft_.put(first < end ? 1 : 0);
    std::vector<std::pair<int, int>> singles;
    for (int at = first; at < end; at = prover_.trace().answers[at].end)
      singles.emplace_back(prover_.trace().answers[at].taken, at);
    std::ranges::sort(singles);
    for (const auto& [taken, at] : singles) {
      const SinglesTrace::Answer answer = prover_.trace().answers[at];
      draft_.put(answer.cell / g_.stride);
      if (!answer.wins) put_answers(at + 1, answer.end);
    }
  }

  void put_move(Bits cells) { draft_.put(Step::move, bit_of(cells) / g_.stride); }
  static int bit_of(Cells cells) { return count((cells & -cells) - 1); }

  const H& hot_;
  decltype(std::declval<const H&>().geometry()) g_;
  Draft& draft_;
  Prover<H> prover_;
  ProofPlanner<H> planner_{prover_, draft_};
  int root_ = 0;
  KeySet<Bits> known_;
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
