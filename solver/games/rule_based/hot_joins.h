// The HotGame for rules in which a side joins regions. Its scores are -1, 0 and 1.
//
// A *carrier* is a set of empty cells within which the winner can take stones that both reach its
// goal and shut the loser out of its own, even if the loser is given every other cell. So a move
// outside it loses as the refuted move did, and is struck. In Hex every win shuts the loser out.
// Here the rules do not promise that, so it is checked at the end of each line. Any other result,
// and every result in misere or under gravity, has all cells for a carrier, which claims nothing.
#pragma once

#include <array>
#include <bit>
#include <span>
#include <string>

#include "solver/games/rule_based/hot_base.h"
#include "solver/games/rule_based/reach.h"

namespace firstmove::rule_based {

template <int kCells>
class HotJoins : public HotBase<kCells> {
 public:
  using Base = HotBase<kCells>;
  using typename Base::B;
  using typename Base::State;
  static constexpr Work kPollInterval = 32;
  static constexpr std::size_t kProofWords = kWordsIn<B>;
  /// A carrier, in the frame of its position's key.
  using Proof = search::Key<kProofWords>;

  struct Node : Base::Choice {
    std::array<B, 2> stones;
    Reach<B, kCells> mine;
    Reach<B, kCells> theirs;
    /// Whether the answer is yes. Then `carrier` is that of the move.
    bool reached;
    /// Otherwise it is the union of the opponent's carriers, and this their intersection.
    B carrier;
    B mustplay;
    /// The moves that are left out for a cell that stands in for them, and those cells.
    B dominated;
    std::array<std::uint8_t, kCells> stand_in;
  };

  using Base::Base;

  void expand(const State& state, Score threshold, Node& node) const {
    const Masks<B>& rules = masks();
    const int waiter = 1 - state.mover;
    const B empty = rules.empty(state);
    node.stones = state.stones;
    node.mine.survey(rules.goals[state.mover], state.stones[state.mover], empty);
    node.theirs.survey(rules.goals[waiter], state.stones[waiter], empty);
    node.reached = false;
    node.carrier = node.dominated = {};
    node.mustplay = empty;

    B moves = this->safe_moves(state, node.mine.last_cells(), node.theirs.last_cells(), node);
    if (none(moves) && node.bound >= kDraw) {
      const bool carried = node.bound > kDraw && shuts_out(state, state.mover, node.settling);
      node.reached = true;
      node.carrier = carried ? only<B>(node.settling) : rules.all;
      return;
    }
    absorb_threats(state, node);
    if (none(moves)) return;

    const int lo = (rules.misere ? node.mine : node.theirs).alive() ? -1 : 0;
    const int hi = (rules.misere ? node.theirs : node.mine).alive() ? 1 : 0;
    if (lo >= threshold.value() || hi < threshold.value()) {
      node.reached = true;
      node.carrier = rules.all;
      return this->settle(node, lo >= threshold.value() ? lo : hi, moves);
    }
    node.bound = Score{lo};
    moves = this->undominated(
        moves, [&](int cell) { return node.mine.stand_ins(cell) & node.theirs.stand_ins(cell); },
        [&](int cell, int better) {
          put(node.dominated, cell);
          node.stand_in[cell] = static_cast<std::uint8_t>(better);
        });
    this->list_children(state, moves, node);
  }

  /// First come the cells on both sides' best paths, and among those the best connected.
  void order(const State& /*state*/, Score /*threshold*/, Node& node) const {
    constexpr int kStep = 4;
    if (node.count == 1) return;
    const auto children = std::span(node.children).first(node.count);
    B moves{};
    for (const auto& child : children) put(moves, child.cell);
    typename Reach<B, kCells>::Costs mine;
    typename Reach<B, kCells>::Costs theirs;
    node.mine.guess_costs(moves, mine);
    node.theirs.guess_costs(moves, theirs);
    for (auto& child : children) {
      const int cell = child.cell;
      const int worth =
          node.mine.degree(cell) + node.theirs.degree(cell) - (kStep * (mine[cell] + theirs[cell]));
      child.priority = static_cast<std::int16_t>(masks().misere ? -worth : worth);
    }
  }

  /// A loss has a carrier only if every move is answered within one. The answer to a dominated move
  /// is that to its stand-in with the two exchanged, so it may need that cell too.
  [[nodiscard]] Proof proof(const Node& node) const {
    const Masks<B>& rules = masks();
    B carrier = node.carrier;
    if (!node.reached) {
      if (!within(node.mustplay, node.dominated)) return std::bit_cast<Proof>(rules.all);
      for (const int cell : Each(node.mustplay)) put(carrier, node.stand_in[cell]);
    }
    return std::bit_cast<Proof>(rules.image(carrier, rules.folding(node.stones)));
  }

  void absorb(Node& node, int child, const Proof& proof, bool reaches) const {
    const Masks<B>& rules = masks();
    const auto& played = node.children[child];
    const B carrier = rules.image(std::bit_cast<B>(proof), rules.inverse(played.symmetry));
    if (reaches) {
      node.reached = true;
      node.carrier = carrier | only<B>(played.cell);
    } else if (carrier != rules.all) {
      node.carrier |= carrier;
      node.mustplay &= carrier;
    }
  }

  [[nodiscard]] static bool struck(const Node& node, int child) {
    return !has(node.mustplay, node.children[child].cell);
  }

  /// The frame of the key is that of the folded position. A carrier comes only with a win or a
  /// loss, so it holds whatever bounds it is later merged with.
  [[nodiscard]] std::string witness(const State& /*state*/, const Proof& proof,
                                    Score /*bound*/) const {
    const B carrier = std::bit_cast<B>(proof);
    return carrier == masks().all ? "" : masks().bytes_of(carrier);
  }

  [[nodiscard]] Proof proof_in(const State& /*state*/, const std::string& witness) const {
    return std::bit_cast<Proof>(masks().cells_in(witness));
  }

 private:
  using Base::masks;

  /// Whether a side's stones and one more leave the other side no way to its goal.
  [[nodiscard]] bool shuts_out(const State& state, int side, int cell) const {
    const Masks<B>& rules = masks();
    return !rules.gravity && !rules.misere &&
           !rules.goals[1 - side].reached_by(rules.all & ~state.stones[side] & ~only<B>(cell));
  }

  /// A cell with which the opponent's next stone wins is a carrier by itself.
  void absorb_threats(const State& state, Node& node) const {
    if (state.left > 1) return;
    for (const int cell : Each(node.theirs.last_cells())) {
      if (none(node.mustplay) || !shuts_out(state, 1 - state.mover, cell)) continue;
      put(node.carrier, cell);
      node.mustplay &= only<B>(cell);
    }
  }
};

}  // namespace firstmove::rule_based
