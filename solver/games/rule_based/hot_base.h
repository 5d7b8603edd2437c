// What HotSets and HotJoins have in common: states, keys and children, and the rules for omitting
// moves that hold for any win condition.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>

#include "solver/board/rule_set.h"
#include "solver/games/rule_based/masks.h"
#include "solver/games/set_inputs.h"
#include "solver/guide/arithmetic.h"
#include "solver/search/hot_game.h"

namespace firstmove::rule_based {

/// The size classes, as the number of cells that fit in a key beside the phase.
inline constexpr int kSmall = 30;
inline constexpr int kMedium = 62;
inline constexpr int kLarge = RuleSet::kMostCells;

template <int kCells>
class HotBase {
 public:
  using B = std::conditional_t<kCells == kLarge, TwoWords, OneWord>;
  using State = Board<B>;
  static constexpr std::size_t kKeyWords = kCells == kLarge ? 5 : kCells / kSmall;
  static constexpr std::size_t kMaxChildren = kCells;
  static constexpr int kMaxScore = (kCells + 1) / 2;
  using Key = search::Key<kKeyWords>;

  struct Child {
    Key key;
    std::int16_t priority;
    std::uint8_t cell;
    /// The symmetry that maps the child to the frame of its key.
    std::uint8_t symmetry;
  };

  struct Choice {
    int count;
    Score bound;
    /// If there are no children: the settling move, or a sensible move if none attains the bound.
    int settling;
    Turn turn;
    std::array<Child, kMaxChildren> children;
  };

  /// With `columns`, a move is a cell's number modulo that. Otherwise it is the cell's number.
  HotBase(const Placement& rules, int columns)
      : masks_(std::make_shared<Masks<B>>(rules)), modulus_(columns > 0 ? columns : kCells) {}

  [[nodiscard]] std::size_t max_depth() const { return masks().cells; }
  [[nodiscard]] State load(const Position& position) const { return masks().decode(position); }
  [[nodiscard]] Position save(const State& state) const { return masks().encode(state); }

  [[nodiscard]] Key key(const State& state) const {
    const auto [first, second] = masks().image(state.stones, masks().folding(state.stones));
    return packed(first, second, state.phase());
  }

  [[nodiscard]] static Score bound(const Choice& node) { return node.bound; }
  [[nodiscard]] Move settling_move(const Choice& node) const { return move_at(node.settling); }
  [[nodiscard]] Move move(const Choice& node, int child) const {
    return move_at(node.children[child].cell);
  }
  [[nodiscard]] static Turn turn(const Choice& node, int /*child*/) { return node.turn; }
  [[nodiscard]] State child(const State& state, const Choice& node, int child) const {
    return masks().play(state, node.children[child].cell);
  }
  [[nodiscard]] static Key child_key(const Choice& node, int child) {
    return node.children[child].key;
  }
  [[nodiscard]] static std::int16_t priority(const Choice& node, int child) {
    return node.children[child].priority;
  }

  /// The later a move comes in the order, the harder it looks to prove.
  [[nodiscard]] static search::FirstNumbers first_numbers(const Choice& node, int child) {
    const std::uint32_t rank = rank_of(node, child);
    return node.turn == Turn::stays ? search::FirstNumbers{rank, 1} : search::FirstNumbers{1, rank};
  }

  [[nodiscard]] static bool attains(const State& /*state*/, Score /*threshold*/,
                                    const Choice& /*node*/, int /*child*/) {
    return false;
  }
  [[nodiscard]] static std::optional<Score> probe(const State& /*state*/, Score /*threshold*/,
                                                  int /*number*/) {
    return std::nullopt;
  }

  [[nodiscard]] SetInputs<B> describer() const {
    const float node = 1e9F / static_cast<float>(masks().nodes_per_second());
    return {{masks().goals[0].sets, masks().goals[1].sets},
            masks().cells,
            {.expansion = node, .unit = node, .sharpness = 1.75F}};
  }
  void describe(const SetInputs<B>& describer, const State& state, Score threshold,
                const Choice& /*node*/, std::span<const guide::OpenMove> moves,
                guide::Inputs& inputs) const {
    // Where scores count the stones, the phase is the first player's threshold. Elsewhere it is the
    // stones left in the turn.
    constexpr int kMiddle = SetInputs<B>::kPhases / 2;
    const int asked = state.mover == 0 ? threshold.value() : 1 - threshold.value();
    const int phase =
        masks().scored ? kMiddle + std::clamp(asked, -kMiddle, kMiddle - 1) : state.left;
    describer.describe({state.stones,
                        {~state.stones[1], ~state.stones[0]},
                        state.mover,
                        (2 * state.mover) + (threshold > kDraw ? 1 : 0),
                        phase},
                       moves, inputs, [](const guide::OpenMove&) { return 0.0F; });
  }
  [[nodiscard]] static int cell(const Choice& node, int child) { return node.children[child].cell; }
  [[nodiscard]] State after(const State& state, int cell) const {
    return masks().play(state, cell);
  }
  /// The odds fall with a move's place in the order.
  [[nodiscard]] static float log_odds(const Choice& node, int child) {
    return -guide::log(static_cast<float>(rank_of(node, child)));
  }

 protected:
  [[nodiscard]] const Masks<B>& masks() const { return *masks_; }

  static void settle(Choice& node, int score, B cells) {
    node.count = 0;
    node.bound = Score{score};
    node.settling = lowest(cells);
  }

  /// The moves that do not lose at once, given the empty cells that would complete each side's win
  /// condition. If every move loses, or one stone ends the game, it settles the node and returns no
  /// move.
  B safe_moves(const State& state, B mine, B theirs, Choice& node) const {
    const Masks<B>& rules = masks();
    B moves = state.open & ~mine;
    if (rules.misere ? none(moves) : moves != state.open) {
      settle(node, (rules.misere ? -1 : 1) * rules.win_at(state.ply + 1), state.open & mine);
      return {};
    }
    if (state.ply + 1 == rules.cells) {
      settle(node, 0, moves);
      return {};
    }
    // A threat binds only the last stone of a turn, and in misere nobody has to carry it out.
    if (rules.misere || state.left > 1 || none(theirs)) return moves;
    const B threats = theirs & state.open;
    if (any(threats)) moves = any(but_lowest(threats)) ? B{} : threats;
    for (const int cell : Each(rules.gravity ? moves : B{})) {
      if (any(rules.above[cell] & theirs)) drop(moves, cell);
    }
    if (none(moves))
      settle(node, -rules.win_at(state.ply + 2), any(threats) ? threats : state.open);
    return moves;
  }

  /// Leaves out each move that another move is as good as, and calls `dropped` with the two.
  ///
  /// Cell a *stands in* for b if, for either side, whatever reaches the goal with b and without a
  /// also does so with a and without b. Compare a game that begins with a to one that begins with
  /// b, and goes on alike with the two exchanged. In the first the mover reaches its goal no later,
  /// and the opponent no sooner. So a is as good as b, and in misere b is as good as a, however
  /// many stones a turn has. Every cell stands in for a dead one. Under gravity two cells cannot be
  /// exchanged, and even a dead one gives a tempo.
  template <class StandIns, class Dropped>
  [[nodiscard]] B undominated(B moves, const StandIns& stand_ins, const Dropped& dropped) const {
    if (masks().gravity || none(but_lowest(moves))) return moves;
    for (const int cell : Each(moves)) {
      if (!has(moves, cell)) continue;
      const B others = stand_ins(cell) & moves & ~only<B>(cell);
      if (none(others)) continue;
      if (masks().misere) {
        moves &= ~others;
      } else {
        drop(moves, cell);
        dropped(cell, lowest(others));
      }
    }
    return moves;
  }

  void list_children(const State& state, B moves, Choice& node) const {
    const Masks<B>& rules = masks();
    const unsigned phase = rules.moved_on(state).phase();
    const B if_first = state.mover == 0 ? ~B{} : B{};
    const auto key_with = [&](const std::array<B, 2>& stones, B stone) {
      return packed(stones[0] | (stone & if_first), stones[1] | (stone & ~if_first), phase);
    };
    int count = 0;
    for (const int cell : Each(moves)) {
      node.children[count++] = {key_with(state.stones, only<B>(cell)), 0,
                                static_cast<std::uint8_t>(cell), 0};
    }
    for (int symmetry = 1; symmetry < rules.symmetries(); ++symmetry) {
      const std::array<B, 2> stones = rules.image(state.stones, symmetry);
      for (int index = 0; index < count; ++index) {
        Child& child = node.children[index];
        const Key image = key_with(stones, rules.image_of_cell(child.cell, symmetry));
        const bool less = precedes(image, child.key);
        child.key = less ? image : child.key;
        child.symmetry = less ? symmetry : child.symmetry;
      }
    }
    node.count = count;
    node.turn = state.left > 1 ? Turn::stays : Turn::passes;
  }

 private:
  /// From 1 for the best.
  [[nodiscard]] static std::uint32_t rank_of(const Choice& node, int child) {
    std::uint32_t rank = 1;
    for (int other = 0; other < node.count; ++other)
      rank += priority(node, other) > priority(node, child) ? 1 : 0;
    return rank;
  }

  [[nodiscard]] Move move_at(int cell) const { return static_cast<Move>(cell % modulus_); }

  /// Keys of one phase are in the order of their stones, so the least is that of `folding`.
  static Key packed(B first, B second, unsigned phase) {
    if constexpr (kKeyWords == 1) {
      return {first << (kSmall + 4U) | second << 4U | phase};
    } else if constexpr (kKeyWords == 2) {
      return {first << 2U | phase >> 2U, second << 2U | (phase & 3U)};
    } else {
      return {word_of(first, 1), word_of(first, 0), word_of(second, 1), word_of(second, 0), phase};
    }
  }

  static bool precedes(const Key& a, const Key& b) {
    if constexpr (kKeyWords == 1) return a[0] < b[0];
    if constexpr (kKeyWords == 2)
      return (TwoWords{a[0]} << 64U | a[1]) < (TwoWords{b[0]} << 64U | b[1]);
    return a < b;
  }

  std::shared_ptr<const Masks<B>> masks_;
  int modulus_;
};

}  // namespace firstmove::rule_based
