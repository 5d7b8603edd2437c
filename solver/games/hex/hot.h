// Hex as a HotGame: the kernel of one size class, as the engines see it.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "solver/core/isa.h"
#include "solver/games/hex/geometry.h"
#include "solver/games/hex/search.h"
#include "solver/games/hex/witness.h"
#include "solver/games/set_inputs.h"
#include "solver/guide/arithmetic.h"
#include "solver/search/hot_game.h"

namespace firstmove::hex {

template <class B>
Kernel<B> kernel_for([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if constexpr (!std::is_same_v<B, SixWords>) {
    if (isa != Isa::baseline) return avx2::kernel<B>();
  }
#endif
  return baseline::kernel<B>();
}

/// Every question asks who wins, whatever its threshold.
template <class B>
class Hot {
 public:
  using State = hex::State<B>;
  using Node = hex::Node<B>;
  using ThreadCache = hex::ThreadCache<B>;
  static constexpr std::size_t kProofWords = kWordsIn<B>;
  static constexpr std::size_t kKeyWords = 2 * kProofWords;
  static constexpr std::size_t kMaxChildren = kCellsIn<B>;
  static constexpr int kMaxScore = kWin.value();
  static constexpr Work kPollInterval = 4;
  using Key = search::Key<kKeyWords>;
  using Proof = search::Key<kProofWords>;

  Hot(Shape shape, Knowledge knowledge, Isa isa)
      : layout_(std::make_shared<Layout<B>>(shape, knowledge)),
        kernel_(kernel_for<B>(isa)),
        rules_(shape) {}

  [[nodiscard]] Hot on(Isa isa) const {
    Hot hot = *this;
    hot.kernel_ = kernel_for<B>(isa);
    return hot;
  }

  [[nodiscard]] std::size_t max_depth() const { return geometry().cells; }
  [[nodiscard]] State load(const Position& position) const {
    return state_of<B>(rules_.decode(position));
  }
  [[nodiscard]] Position save(const State& state) const { return rules_.encode(board_of(state)); }

  [[nodiscard]] Key key(const State& state) const {
    return key_of(kernel_.image(geometry(), state));
  }

  static void attach(Node& node, ThreadCache& thread_cache) { node.thread_cache = &thread_cache; }

  void expand(const State& state, Score /*threshold*/, Node& node) const {
    kernel_.expand(geometry(), state, node, false);
  }
  /// Finds the wins that `expand` finds, in a fraction of its time, and nothing else.
  void seek_win(const State& state, Node& node) const {
    kernel_.expand(geometry(), state, node, true);
  }
  [[nodiscard]] static Score bound(const Node& node) { return node.won ? kWin : kLoss; }

  /// Where any move wins, this is one that brings a solid chain nearer.
  [[nodiscard]] Move settling_move(const Node& node) const {
    const Board board = board_of(node.state);
    const CellSet empty = rules_.empty(board);
    std::vector<Cell> shortest = rules_.shortest_chain(board, board.to_move);
    std::erase_if(shortest, [&](Cell cell) { return !empty[cell]; });
    return move_at(node.winning_move < 0 || shortest.size() == 1 ? shortest.at(0)
                                                                 : node.winning_move);
  }

  [[nodiscard]] static Move move(const Node& node, int child) {
    return move_at(node.children[child].cell);
  }
  [[nodiscard]] static Turn turn(const Node& /*node*/, int /*child*/) { return Turn::passes; }

  [[nodiscard]] static State child(const State& state, const Node& node, int child) {
    return after(state, cell(node, child));
  }
  [[nodiscard]] static Key child_key(const Node& node, int child) {
    return key_of(node.children[child].image);
  }

  /// `expand` has already rated the moves, while it had the connections at hand.
  static void order(const State& /*state*/, Score /*threshold*/, Node& /*node*/) {}
  [[nodiscard]] static std::int16_t priority(const Node& node, int child) {
    return node.children[child].priority;
  }
  /// The numbers are for the opponent, who is to move in the child.
  [[nodiscard]] static search::FirstNumbers first_numbers(const Node& node, int /*child*/) {
    return {.proof = node.to_lose, .disproof = node.to_win};
  }
  [[nodiscard]] static float handicap(const Node& node, int child) {
    return node.children[child].handicap;
  }
  /// A quarter of the open moves, plus one.
  [[nodiscard]] int focus(int open) const {
    return geometry().knowledge.focus ? 1 + ((open + 3) / 4) : open;
  }

  [[nodiscard]] static bool attains(const State& /*state*/, Score /*threshold*/,
                                    const Node& /*node*/, int /*child*/) {
    return false;
  }
  [[nodiscard]] static std::optional<Score> probe(const State& /*state*/, Score /*threshold*/,
                                                  int /*number*/) {
    return std::nullopt;
  }

  [[nodiscard]] Proof proof(const Node& node) const {
    return words_of(kernel_.carrier(geometry(), node));
  }
  void absorb(Node& node, int child, const Proof& proof, bool reaches) const {
    kernel_.absorb(geometry(), node, child, carrier_of(proof), reaches);
  }
  [[nodiscard]] static bool struck(const Node& node, int child) {
    return !has(node.mustplay, node.children[child].cell);
  }

  [[nodiscard]] std::string witness(const State& state, const Proof& proof, Score bound) const {
    const Image<B> image = kernel_.image(geometry(), state);
    const Board board = board_of(state);
    const B cells = turned(image, carrier_of(proof)) |
                    image.captured[bound == kWin ? state.mover : 1 - state.mover];
    return witness_of(rules_, board, cells_of(cells) & rules_.empty(board));
  }

  [[nodiscard]] Proof proof_in(const State& state, const std::string& witness) const {
    return words_of(turned(kernel_.image(geometry(), state),
                           bits_of<B>(carrier_in(rules_, board_of(state), witness))));
  }

  [[nodiscard]] SetInputs<B> describer() const {
    const int cells = geometry().cells;
    // H-search takes time with the square of the cells, and twice that without vectors.
    const auto expansion = static_cast<float>(cells * cells * (std::is_class_v<B> ? 24 : 12));
    const std::vector<B> sets = triangles();
    return {{sets, sets},
            cells,
            {.expansion = expansion,
             .unit = 1e9F / static_cast<float>(work_per_second(cells)),
             .sharpness = 0.8F}};
  }
  /// The guide starts from the built-in network: the best move is as likely to win as the position,
  /// and a move that is rated lower is less so.
  static void describe(const SetInputs<B>& describer, const State& state, Score /*threshold*/,
                       const Node& node, std::span<const guide::OpenMove> moves,
                       guide::Inputs& inputs) {
    float best = log_odds(node, 0);
    for (int child = 1; child < node.count; ++child) best = std::max(best, log_odds(node, child));
    const auto& stones = node.filling.stones;
    const int size = static_cast<int>(2 * guide::log(static_cast<float>(node.to_win)));
    describer.describe({stones,
                        {~stones[1], ~stones[0]},
                        state.mover,
                        state.mover,
                        std::min(size, SetInputs<B>::kPhases - 1)},
                       moves, inputs, [&](const guide::OpenMove& move) {
                         return node.odds + move.priority - best;
                       });
  }
  [[nodiscard]] static int cell(const Node& node, int child) { return node.children[child].cell; }
  [[nodiscard]] static State after(State state, int cell) {
    assert(!has(state.stones[0] | state.stones[1], cell));
    state.stones[state.mover] |= only<B>(cell);
    state.mover = 1 - state.mover;
    return state;
  }
  [[nodiscard]] static float log_odds(const Node& node, int child) {
    return static_cast<float>(node.children[child].priority) / kPriorityScale;
  }

 private:
  /// Each three cells that touch each other. The guide sees which of them one side is alone in.
  [[nodiscard]] std::vector<B> triangles() const {
    std::vector<B> all;
    const auto& adjacent = geometry().adjacent;
    for (int first = 0; first < geometry().cells; ++first) {
      for (const int second : Each(adjacent[first])) {
        for (const int third : Each(adjacent[first] & adjacent[second])) {
          if (first < second && second < third)
            all.push_back(only<B>(first) | only<B>(second) | only<B>(third));
        }
      }
    }
    return all;
  }

  [[nodiscard]] const Geometry<B>& geometry() const { return layout_->geometry(); }

  [[nodiscard]] B turned(const Image<B>& image, const B& cells) const {
    return image.turned ? reversed(cells, geometry().cells) : cells;
  }

  static Key key_of(const Image<B>& image) { return std::bit_cast<Key>(image.key); }
  static Proof words_of(const B& carrier) { return std::bit_cast<Proof>(carrier); }
  static B carrier_of(const Proof& proof) { return std::bit_cast<B>(proof); }

  std::shared_ptr<const Layout<B>> layout_;
  Kernel<B> kernel_;
  Rules rules_;
};

}  // namespace firstmove::hex
