// Connect(m,n,k,p,q) as a HotGame, with which the engines solve small boards by full search. A move
// here is one stone. The transposition table merges the orders of a turn's stones.
//
// A position may belong to the *blocking game*, in which one side's roads do not count. If that
// side avoids a loss there, it does so in the real game too, and the blocking game has far more
// transpositions.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/games/connect/full_search/blocking.h"
#include "solver/games/connect/full_search/knowledge.h"
#include "solver/games/connect/proof/meter.h"
#include "solver/games/connect/rules.h"
#include "solver/games/set_inputs.h"
#include "solver/guide/arithmetic.h"
#include "solver/search/hot_game.h"

namespace firstmove::connect {

/// The engines' position is the rules' position and one more byte: 0, or 1 plus the side that
/// blocks.
inline Position with_blocker(Position position, std::optional<Side> blocker) {
  position.bytes += static_cast<char>(blocker ? 1 + index(*blocker) : 0);
  return position;
}

template <class Set>
class Hot {
 public:
  static constexpr std::size_t kMaxChildren = std::min(kBitsIn<Set>, kMaxCells);
  static constexpr std::size_t kKeyWords = (2 * kWordsIn<Set>)+1;
  static constexpr int kMaxScore = 1;
  static constexpr Work kPollInterval = kWordsIn<Set> == 1 ? 128 : 1;
  using Key = search::Key<kKeyWords>;

  /// All that the score depends on. A road is open for a side if it lies within its `reach`: its
  /// stones and the empty cells, or only those of them that are in an open road.
  struct View {
    std::array<Set, 2> reach{};
    /// The empty cells in either reach.
    Set empty{};
    Side mover = Side::first;
    int left = 0;
  };

  struct State {
    std::array<Set, 2> stones{};
    std::optional<Side> blocker{};
    View view{};
  };

  struct Child {
    View view;
    int cell;
    std::int16_t priority;
  };

  struct Node {
    int count = 0;
    Score bound;
    int settling = 0;
    Turn turn = Turn::passes;
    /// The highest priority of any child.
    std::int16_t highest = 0;
    std::array<Child, kMaxChildren> children;
  };

  /// The rules must outlive this object.
  Hot(const Rules& rules, Knowledge knowledge)
      : rules_(&rules), knowledge_(knowledge), potential_(rules.shape().p) {
    const Geometry& g = rules.geometry();
    g.each_road(g.all_roads, [&](int road) { roads_.push_back(narrowed(g.road_cells[road])); });
  }

  [[nodiscard]] std::size_t max_depth() const { return rules_->shape().cells(); }

  [[nodiscard]] State load(const Position& position) const {
    const connect::State real = rules_->decode(position);
    State state{
        .stones = {narrowed(real.stones[0]), narrowed(real.stones[1])},
        .view = {.empty = narrowed(rules_->empty(real)), .mover = real.mover, .left = real.left}};
    if (const auto blocker = static_cast<unsigned char>(position.bytes.back()); blocker != 0) {
      state.blocker = static_cast<Side>(blocker - 1);
    }
    for (const Side side : {Side::first, Side::second}) {
      if (side == state.blocker) continue;
      state.view.reach[index(side)] = state.stones[index(side)] | state.view.empty;
      RoadList roads;
      shrink(state.view, side, within_reach(roads_, state.view, side, roads),
             state.blocker.has_value());
    }
    state.view.empty &= state.view.reach[0] | state.view.reach[1];
    return state;
  }

  [[nodiscard]] Position save(const State& state) const {
    connect::State real{{widened(state.stones[0]), widened(state.stones[1])}, state.view.mover};
    real.left = std::min(state.view.left, count(rules_->empty(real)));
    return with_blocker(rules_->encode(real), state.blocker);
  }

  [[nodiscard]] Key key(const State& state) const { return key_of(state.view); }

  void expand(const State& state, Score threshold, Node& node) const {
    const View& view = state.view;
    std::array<RoadList, 2> lists;
    const Open own = within_reach(roads_, view, view.mover, lists[0]);
    const Open theirs = within_reach(roads_, view, other(view.mover), lists[1]);
    node.count = 0;
    node.turn = view.left > 1 ? Turn::stays : Turn::passes;
    if (settled_by_rules(state, own, theirs, node)) return;

    Survey survey;
    survey.add(own, view.empty, potential_);
    // The question is whether the mover wins, and the other can block for ever.
    if (threshold > kDraw && is_blocked(view, own, survey)) return settle_as_draw(state, node);
    survey.add(theirs, view.empty, potential_);
    node.bound = kLoss;
    Set cells = knowledge_.forced_blocks ? blocks(view, theirs) : view.empty;
    if (knowledge_.symmetry) cells = without_images(state, cells);
    for (const int cell : Each(cells)) {
      if (knowledge_.domination && survey.dominated(cell)) continue;
      Child& child = node.children[node.count++];
      child.view = view_after(state, cell, theirs);
      child.cell = cell;
      const double worth = has(survey.cells, cell) ? survey.weight[cell] : 0;
      child.priority = static_cast<std::int16_t>(std::min(kPriorityScale * worth, kMostPriority));
    }
  }

  [[nodiscard]] static Score bound(const Node& node) { return node.bound; }
  [[nodiscard]] static Move settling_move(const Node& node) { return Stones{node.settling}.move(); }
  [[nodiscard]] static Move move(const Node& node, int child) {
    return Stones{node.children[child].cell}.move();
  }
  [[nodiscard]] static Turn turn(const Node& node, int /*child*/) { return node.turn; }

  [[nodiscard]] static State child(const State& state, const Node& node, int child) {
    State next{state.stones, state.blocker, node.children[child].view};
    put(next.stones[index(state.view.mover)], node.children[child].cell);
    assert(next.stones != state.stones && none(next.stones[0] & next.stones[1]));
    return next;
  }

  [[nodiscard]] static Key child_key(const Node& node, int child) {
    return key_of(node.children[child].view);
  }

  static void order(const State& /*state*/, Score /*threshold*/, Node& node) {
    node.highest = 0;
    for (const Child& child : std::span(node.children).first(node.count)) {
      node.highest = std::max(node.highest, child.priority);
    }
  }
  [[nodiscard]] static std::int16_t priority(const Node& node, int child) {
    return node.children[child].priority;
  }

  /// A cell half as heavy as the heaviest looks some sixteen times as hard to win with.
  [[nodiscard]] static search::FirstNumbers first_numbers(const Node& node, int child) {
    const double ratio = (node.highest + 1.0) / (node.children[child].priority + 1.0);
    const auto cost = static_cast<std::uint32_t>(std::min(4 * ratio * ratio * ratio * ratio, 1e4));
    return node.turn == Turn::stays ? search::FirstNumbers{cost, 4} : search::FirstNumbers{4, cost};
  }

  [[nodiscard]] static bool attains(const State& /*state*/, Score /*threshold*/,
                                    const Node& /*node*/, int /*child*/) {
    return false;
  }
  [[nodiscard]] static std::optional<Score> probe(const State& /*state*/, Score /*threshold*/,
                                                  int /*number*/) {
    return std::nullopt;
  }

  [[nodiscard]] SetInputs<Set> describer() const {
    const int cells = rules_->shape().cells();
    // A node goes through the roads for each child.
    const auto steps = static_cast<float>(roads_.size() * cells);
    return {{roads_, roads_},
            cells,
            {.expansion = 200 + (steps * (kWordsIn<Set> == 1 ? 0.25F : 0.6F)),
             .unit = 1e9F / kProverNodesPerSecond,
             .sharpness = 1.5F}};
  }
  static void describe(const SetInputs<Set>& describer, const State& state, Score threshold,
                       const Node& /*node*/, std::span<const guide::OpenMove> moves,
                       guide::Inputs& inputs) {
    const View& view = state.view;
    const int mover = index(view.mover);
    const int blocker = state.blocker ? 1 + index(*state.blocker) : 0;
    describer.describe({state.stones, view.reach, mover, (2 * mover) + (threshold > kDraw ? 1 : 0),
                        blocker + (3 * (mover + (2 * view.left)))},
                       moves, inputs, [](const guide::OpenMove&) { return 0.0F; });
  }
  [[nodiscard]] static int cell(const Node& node, int child) { return node.children[child].cell; }
  [[nodiscard]] State after(const State& state, int cell) const {
    RoadList list;
    State next{
        state.stones, state.blocker,
        view_after(state, cell, within_reach(roads_, state.view, other(state.view.mover), list))};
    put(next.stones[index(state.view.mover)], cell);
    return next;
  }
  /// A cell half as heavy as another is taken for a sixteenth as likely to be the best.
  [[nodiscard]] static float log_odds(const Node& node, int child) {
    return 4 * guide::log(static_cast<float>(node.children[child].priority + 1));
  }

 private:
  static constexpr double kPriorityScale = 8192;
  static constexpr double kMostPriority = 32767;
  /// Above this potential, a pairing is not worth looking for.
  static constexpr double kPairable = 4;
  /// With more stones, a position is seldom symmetric.
  static constexpr int kFewStones = 6;

  /// No cell is the first of more than four roads.
  using RoadList = std::array<Set, kDirections * kMaxChildren>;
  using Open = std::span<const Set>;

  /// The weights of the empty cells, and for each the cells that are in all its roads.
  struct Survey {
    Set cells{};
    double sum = 0;
    std::array<double, kMaxChildren> weight;
    std::array<Set, kMaxChildren> common;

    void add(Open roads, const Set& empty, const Potential& potential) {
      for (const Set& road : roads) {
        const Set gaps = road & empty;
        const double added = potential.weight(count(gaps));
        sum += added;
        for (const int cell : Each(gaps & ~cells)) {
          weight[cell] = 0;
          common[cell] = gaps;
        }
        cells |= gaps;
        for (const int cell : Each(gaps)) {
          weight[cell] += added;
          common[cell] &= gaps;
        }
      }
    }

    /// If another cell is in every road of this one, it is as good a move for either side: a game
    /// that begins here can be copied with the two exchanged. Of equal cells the least is kept.
    [[nodiscard]] bool dominated(int cell) const {
      if (!has(cells, cell)) return false;
      bool found = false;
      for (const int rival : Each(common[cell])) {
        found = found || rival < cell || !has(common[rival], cell);
      }
      return found;
    }
  };

  static Set narrowed(const Cells& cells) {
    if constexpr (std::is_class_v<Set>) {
      return cells;
    } else {
      return cells.words[0];
    }
  }

  static Cells widened(const Set& set) {
    Cells cells{};
    for (int word = 0; word < kWordsIn<Set>; ++word) cells.words[word] = word_of(set, word);
    return cells;
  }

  /// A reach with all the empty cells added holds the same roads: one that it lacks has a stone of
  /// the other side, or has lost cells as blocked. Only a side that blocks has no road at all.
  static Key key_of(const View& view) {
    Key key{};
    for (int word = 0; word < kWordsIn<Set>; ++word) {
      key[2 * word] = word_of(view.reach[0] | view.empty, word);
      key[(2 * word) + 1] = word_of(view.reach[1] | view.empty, word);
    }
    key.back() = (any(view.reach[0]) ? 1 : 0) + (any(view.reach[1]) ? 2 : 0) +
                 (4 * index(view.mover)) + (8 * view.left);
    return key;
  }

  static std::span<Set> within_reach(Open from, const View& view, Side side, RoadList& into) {
    const Set reach = view.reach[index(side)];
    std::size_t size = 0;
    for (const Set& road : any(reach) ? from : Open{}) {
      into[size] = road;
      size += within(road, reach) ? 1 : 0;
    }
    return std::span(into).first(size);
  }

  /// Cuts a side's reach down to its open roads.
  void shrink(View& view, Side side, std::span<Set> roads, bool blocking_game) const {
    if (!knowledge_.dead_cells) return;
    if (blocking_game && knowledge_.private_pairs && rules_->shape().p == 1 && view.left == 1) {
      roads = roads.first(drop_private_pairs(roads, view.empty));
    }
    Set& reach = view.reach[index(side)] = {};
    for (const Set& road : roads) reach |= road;
  }

  [[nodiscard]] View view_after(const State& state, int cell, Open theirs) const {
    View view = state.view;
    const Side opponent = other(view.mover);
    drop(view.empty, cell);
    if (--view.left == 0) {
      view.mover = opponent;
      view.left = rules_->shape().p;
    }
    if (has(view.reach[index(opponent)], cell)) {
      drop(view.reach[index(opponent)], cell);
      RoadList roads;
      shrink(view, opponent, within_reach(theirs, view, opponent, roads),
             state.blocker.has_value());
      view.empty &= view.reach[0] | view.reach[1];
    }
    return view;
  }

  /// A road that the mover can complete, or no open road at all.
  bool settled_by_rules(const State& state, Open own, Open theirs, Node& node) const {
    int least = state.view.left + 1;
    for (const Set& road : own) {
      const int lack = count(road & state.view.empty);
      if (lack >= least) continue;
      least = lack;
      node.bound = kWin;
      node.settling = lowest(road & state.view.empty);
    }
    if (least <= state.view.left) return true;
    if (!own.empty() || !theirs.empty()) return false;
    settle_as_draw(state, node);
    return true;
  }

  /// The settling move is any legal one.
  void settle_as_draw(const State& state, Node& node) const {
    node.bound = kDraw;
    const Set empty = narrowed(rules_->geometry().cells) & ~(state.stones[0] | state.stones[1]);
    node.settling = any(empty) ? lowest(empty) : 0;
  }

  [[nodiscard]] bool is_blocked(const View& view, Open own, const Survey& survey) const {
    double heaviest = 0;
    for (const int cell : Each(survey.cells)) heaviest = std::max(heaviest, survey.weight[cell]);
    if (knowledge_.potential && potential_.holds(survey.sum, heaviest, view.left)) return true;
    const int p = rules_->shape().p;
    if (!knowledge_.pairing || view.left > p || survey.sum > kPairable) return false;
    RoadList gaps;
    std::ranges::transform(own, gaps.begin(), [&](const Set& road) { return road & view.empty; });
    return Pairing<Set>::exists(std::span(gaps).first(own.size()), p);
  }

  /// A road that the opponent could complete next must get a stone in this turn. The stones have no
  /// order, so let it be the next. The last stone must meet all such roads.
  [[nodiscard]] Set blocks(const View& view, Open theirs) const {
    Set cells = view.empty;
    int fewest = rules_->shape().p + 1;
    for (const Set& road : theirs) {
      const int lack = count(road & view.empty);
      if (lack > rules_->shape().p) continue;
      if (view.left == 1) {
        cells &= road;
      } else if (lack < fewest) {
        fewest = lack;
        cells = road & view.empty;
      }
    }
    return cells;
  }

  /// Drops the cells that a symmetry of the position takes to a lesser one of them. Domination also
  /// keeps the least of equals, so the two never drop each other's choice.
  [[nodiscard]] Set without_images(const State& state, Set cells) const {
    if (count(state.stones[0] | state.stones[1]) > kFewStones) return cells;
    const connect::State real{{widened(state.stones[0]), widened(state.stones[1])}};
    const Set all = cells;
    for (const Symmetry symmetry : rules_->symmetries(real)) {
      for (const int cell : Each(all)) {
        const Cell image = rules_->geometry().image(cell, symmetry);
        if (image < cell && has(all, image)) drop(cells, cell);
      }
    }
    return cells;
  }

  const Rules* rules_;
  Knowledge knowledge_;
  Potential potential_;
  std::vector<Set> roads_;
};

}  // namespace firstmove::connect
