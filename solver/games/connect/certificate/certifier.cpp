#include "solver/games/connect/certificate/certifier.h"

#include <unordered_map>
#include <unordered_set>

#include "solver/games/connect/certificate/zone_step.h"
#include "solver/games/connect/full_search/blocking.h"
#include "solver/games/connect/notation.h"
#include "solver/games/connect/proof/replay.h"

namespace firstmove::connect {
namespace {

/// Walks the game a stone at a time, until a winning strategy, a pairing or the potential ends the
/// line.
class StrategyWalk {
 public:
  StrategyWalk(const Rules& rules, Draft& draft)
      : rules_(rules), g_(rules.geometry()), draft_(draft), prover_(draft.target().prover) {}

  void prove(const State& claim) {
    root_ = count(rules_.empty(claim));
    go_on(claim);
  }

 private:
  void go_on(const State& state) {
    if (!state.over()) state.mover == prover_ ? attack(state) : defend(state);
  }

  void attack(State state) {
    Stones turn = winning_stones(Board(g_, state.stones), prover_, state.left);
    if (turn.empty()) {
      const Symmetry folding = rules_.folding(state);
      const Position image = rules_.encode(rules_.image(state, folding));
      if (const auto old = turns_.find(image); old != turns_.end()) {
        turn = g_.image(old->second, Geometry::inverse(folding));
      } else if (count(rules_.empty(state)) < root_ && draft_.spent()) {
        draft_.assume(image);
        draft_.put(Step::known);
        return;
      } else {
        const Fact fact = draft_.advice(rules_.encode(state));
        if (put_strategy(state, fact)) return;
        turn = Stones(fact.move.value_or(Move{}));
        turns_.emplace(image, g_.image(turn, folding));
      }
    }
    for (const Cell cell : turn) {
      if (state.over()) break;
      draft_.put(Step::move, place_of(g_.shape, cell));
      state = rules_.place(state, cell);
    }
    go_on(state);
  }

  void defend(const State& state) {
    if (!known_.insert(rules_.encode(rules_.image(state, rules_.folding(state)))).second) {
      draft_.put(Step::known);
      return;
    }
    if (!draft_.target().must_win) {
      if (put_blocking(state)) return;
    } else if (g_.shape.p <= kMaxThreatTurn && state.left <= kMaxThreatTurn &&
               put_strategy(state, draft_.advice(rules_.encode(state)))) {
      return;
    }
    draft_.put(Step::replies);
    const Cells empty = rules_.empty(state);
    for (int place = 0; place < g_.shape.cells(); ++place) {
      const Cell cell = g_.shape.at(place % g_.shape.width, place / g_.shape.width);
      if (has(empty, cell)) go_on(rules_.place(state, cell));
    }
  }

  bool put_strategy(const State& state, const Fact& fact) {
    const Witness witness = decode(g_, fact.witness, Geometry::inverse(rules_.folding(state)));
    return witness.strategy && witness.attacker == prover_ &&
           put_zone_step(rules_, state, *witness.strategy, draft_);
  }

  bool put_blocking(const State& state) {
    const Board board(g_, state.stones);
    const int p = g_.shape.p;
    std::vector<Cells> gaps;
    double sum = 0;
    g_.each_road(board.open(state.mover, g_.shape.k), [&](int road) {
      gaps.push_back(g_.road_cells[road] & board.empty());
      sum += potential_.weight(count(gaps.back()));
    });
    // A checker leaves itself a smaller margin.
    constexpr double kMargin = 1e-8;
    if (sum / potential_.weight(state.left) < 1 - kMargin) {
      draft_.put(Step::potential);
      return true;
    }
    std::vector<Cells> groups;
    if (state.left > p || !Pairing<Cells>::exists(gaps, p, &groups)) return false;
    draft_.put(Step::pairing);
    draft_.put(static_cast<int>(groups.size()));
    for (const Cells& group : groups) {
      for (const Cell cell : Each(group)) draft_.put(place_of(g_.shape, cell));
    }
    return true;
  }

  const Rules& rules_;
  const Geometry& g_;
  Draft& draft_;
  Side prover_;
  Potential potential_{g_.shape.p};
  int root_ = 0;
  /// Both by folded position. The same turn each time leads back to a known position.
  std::unordered_set<Position> known_;
  std::unordered_map<Position, Stones> turns_;
};

class ConnectCertifier final : public Certifier {
 public:
  explicit ConnectCertifier(const Rules& rules) : rules_(rules), shape_(rules.shape()) {}

  [[nodiscard]] std::vector<int> rules() const override {
    return {2, shape_.width, shape_.height, shape_.k, shape_.p, shape_.q};
  }

  [[nodiscard]] std::vector<int> moves(const Line& line) const override {
    std::vector<int> cells = parse_stones(rules_, line.moves);
    for (int& cell : cells) cell = place_of(shape_, cell);
    return cells;
  }

  [[nodiscard]] std::string board(const Position& position) const override {
    const State state = rules_.decode(position);
    return board_bytes(state.mover, state.left, shape_.cells(), [&](Side side, int place) {
      return has(state.stones[index(side)], shape_.at(place % shape_.width, place / shape_.width));
    });
  }

  [[nodiscard]] int empty_cells(const Position& position) const override {
    return count(rules_.empty(rules_.decode(position)));
  }

  void prove(Draft& draft) const override {
    StrategyWalk walk(rules_, draft);
    while (const Position* claim = draft.next_claim()) walk.prove(rules_.decode(*claim));
  }

 private:
  const Rules& rules_;
  Shape shape_;
};

}  // namespace

std::unique_ptr<Certifier> make_certifier(const Rules& rules) {
  return std::make_unique<ConnectCertifier>(rules);
}

}  // namespace firstmove::connect
