// Connect Four as a HotGame: the kernel of one size class, as the engines see it.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "solver/core/isa.h"
#include "solver/games/connect4/geometry.h"
#include "solver/games/connect4/guide_inputs.h"
#include "solver/games/connect4/rules.h"
#include "solver/search/hot_game.h"

namespace firstmove::connect4 {

template <class C>
Kernel<C> kernel_for([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::avx512) return avx512::kernel<C>();
  if (isa == Isa::avx2) return avx2::kernel<C>();
#endif
  return baseline::kernel<C>();
}

/// A move is its column, from 0.
template <class C>
class Hot {
 public:
  using State = connect4::State<C>;
  using Node = connect4::Node<C>;
  using ThreadCache = SinglesNotes<C>;
  using Bits = typename C::Bits;
  using Key = search::Key<C::kWords>;
  static constexpr std::size_t kKeyWords = C::kWords;
  static constexpr std::size_t kMaxChildren = C::kLanes;
  /// A board has at least four columns, and each has a spare bit.
  static constexpr int kMaxScore = win_score(static_cast<int>(8 * sizeof(Bits)) - kLeastSide, 1);
  static constexpr Work kPollInterval = 128;

  Hot(Shape shape, const Weights& weights, Isa isa)
      : geometry_(make_geometry<C>(shape, weights)), kernel_(kernel_for<C>(isa)), rules_(shape) {}

  [[nodiscard]] const Geometry<C>& geometry() const { return geometry_; }
  [[nodiscard]] std::size_t max_depth() const { return geometry_.cells; }

  [[nodiscard]] State load(const Position& position) const {
    const Board board = rules_.decode(position);
    const int packed = geometry_.shape.height + 1;
    State state{.mover = restride(static_cast<Bits>(board.mover), packed, geometry_.stride),
                .filled = restride(static_cast<Bits>(board.filled), packed, geometry_.stride),
                .ply = board.ply};
    kernel_.prepare(geometry_, state);
    return state;
  }

  [[nodiscard]] Position save(const State& state) const { return rules_.encode(board_of(state)); }

  [[nodiscard]] Key key(const State& state) const {
    const Bits bits = kernel_.key(geometry_, state);
    Key words;
    for (std::size_t word = 0; word < kKeyWords; ++word) {
      words[word] = static_cast<std::uint64_t>(bits >> (64 * word));
    }
    return words;
  }

  static void attach(Node& node, ThreadCache& thread_cache) { node.notes = &thread_cache; }

  void expand(const State& state, Score threshold, Node& node) const {
    kernel_.expand(geometry_, state, threshold.value(), node);
  }

  void order(const State& state, Score threshold, Node& node) const {
    kernel_.order(geometry_, state, threshold.value(), node);
  }

  /// The features that `order` weighs, for fitting the weights.
  [[nodiscard]] Features<C> describe(const State& state, Score threshold, const Node& node) const {
    Features<C> features{};
    kernel_.describe(geometry_, state, threshold.value(), node, features);
    return features;
  }

  [[nodiscard]] bool attains(const State& state, Score threshold, const Node& node,
                             int index) const {
    return kernel_.attains(geometry_, child(state, node, index), threshold.value(), node.notes);
  }

  [[nodiscard]] GuideInputs<C> describer() const { return GuideInputs<C>(geometry_); }
  void describe(const GuideInputs<C>& describer, const State& state, Score threshold,
                const Node& node, std::span<const guide::OpenMove> moves,
                guide::Inputs& inputs) const {
    describer.describe(state, threshold.value(), node, describe(state, threshold, node), moves,
                       inputs);
  }
  [[nodiscard]] static int cell(const Node& node, int child) {
    return firstmove::lowest(bits_of(node.moves, child));
  }
  [[nodiscard]] State after(const State& state, int cell) const {
    return play(state, Bits{1} << cell);
  }
  [[nodiscard]] static float log_odds(const Node& node, int child) {
    return static_cast<float>(node.priority[child]) / kPriorityScale;
  }

  /// Only certificates use `follows`.
  bool follows(const State& state, int threshold, int budget, SinglesTrace& trace) const {
    return kernel_.follows(geometry_, state, threshold, budget, trace);
  }

  [[nodiscard]] State play(const State& state, Bits cell) const {
    State next = connect4::after(state, cell, 0);
    kernel_.prepare(geometry_, next);
    return next;
  }

  /// Suggests questions about a quick win and a quick loss in turn. They look further ahead the
  /// more room the board has, and end while they still cost a small part of the main question.
  [[nodiscard]] std::optional<Score> probe(const State& state, Score threshold, int number) const {
    constexpr int kNearest = 7;
    constexpr int kLittleRoom = 200;
    constexpr int kRoomPerPly = 11;
    constexpr int kMargin = 4;
    const int room = geometry_.shape.width * (geometry_.cells - state.ply);
    const int plies = kNearest + number;
    if (plies > (room - kLittleRoom) / kRoomPerPly ||
        plies + kMargin > horizon(geometry_.cells, state.ply, threshold.value())) {
      return std::nullopt;
    }
    const int score = win_score(geometry_.cells, state.ply + plies);
    return Score{plies % 2 == 1 ? score : 1 - score};
  }

  [[nodiscard]] static Score bound(const Node& node) { return Score{node.bound}; }
  [[nodiscard]] Move settling_move(const Node& node) const { return column_of(node.settling_move); }
  [[nodiscard]] Move move(const Node& node, int child) const {
    return column_of(bits_of(node.moves, child));
  }
  [[nodiscard]] static Turn turn(const Node& /*node*/, int /*child*/) { return Turn::passes; }
  [[nodiscard]] static std::int16_t priority(const Node& node, int child) {
    return node.priority[child];
  }

  [[nodiscard]] State child(const State& state, const Node& node, int child) const {
    const State next =
        connect4::after(state, bits_of(node.moves, child), bits_of(node.own_threats, child));
    assert(rules_.valid(board_of(next)));
    return next;
  }

  [[nodiscard]] static Key child_key(const Node& node, int child) {
    Key words;
    for (std::size_t word = 0; word < kKeyWords; ++word) words[word] = node.keys.words[word][child];
    return words;
  }

  /// The further a move's priority lies below the best, the harder it should be to prove.
  [[nodiscard]] static search::FirstNumbers first_numbers(const Node& node, int child) {
    const int best = *std::max_element(node.priority.begin(), node.priority.begin() + node.count);
    const int gap = best - node.priority[child];
    const int behind = gap == 0 ? 0 : gap + kPriorityScale;
    return {.proof = 1, .disproof = static_cast<std::uint32_t>(1 + behind)};
  }

 private:
  [[nodiscard]] Board board_of(const State& state) const {
    const int packed = geometry_.shape.height + 1;
    return {restride(state.mover, geometry_.stride, packed),
            restride(state.filled, geometry_.stride, packed), state.ply};
  }

  [[nodiscard]] Move column_of(Bits cell) const {
    return static_cast<Move>(count(Cells{cell} - 1) / geometry_.stride);
  }

  [[nodiscard]] Bits restride(Bits cells, int from, int to) const {
    if (from == to) return cells;
    const Bits column = (Bits{1} << geometry_.shape.height) - 1;
    Bits moved = 0;
    for (int index = 0; index < geometry_.shape.width; ++index) {
      moved |= ((cells >> (index * from)) & column) << (index * to);
    }
    return moved;
  }

  Geometry<C> geometry_;
  Kernel<C> kernel_;
  Rules rules_;
};

}  // namespace firstmove::connect4
