// Shows a HotGame to the guide.
#pragma once

#include <cstring>
#include <optional>

#include "solver/guide/game_view.h"
#include "solver/search/path.h"

namespace firstmove::search {

template <HasGuide G>
class GuidedView final : public guide::GameView {
 public:
  using State = typename G::State;
  using Chunk = guide::Chunk;
  static constexpr std::size_t kChunks = (sizeof(State) + sizeof(Chunk) - 1) / sizeof(Chunk);
  using Chunks = std::array<Chunk, kChunks>;

  explicit GuidedView(Shared<G>& shared) : GuidedView(shared, shared.game.describer()) {}

  static void pack(const State& state, Chunk* chunks) {
    std::memcpy(static_cast<void*>(chunks), &state, sizeof(State));
  }

  void load(const Position& position, Chunk* state) const override {
    pack(game_.load(position), state);
  }
  void play(const Chunk* state, int cell, Chunk* next) const override {
    pack(game_.after(unpacked(state), cell), next);
  }
  [[nodiscard]] std::uint64_t hash(const Chunk* state) const override {
    return hash_of(game_.key(unpacked(state)));
  }

  [[nodiscard]] std::optional<bool> known(const Chunk* state, Score threshold) const override {
    const Interval bounds = shared_.bounds.current().find(game_.key(unpacked(state)));
    return bounds.settles(threshold) ? std::optional(bounds.lo >= threshold) : std::nullopt;
  }

  std::optional<Answer> expand(const Chunk* packed, Score threshold) override {
    const State& state = state_ = unpacked(packed);
    threshold_ = threshold;
    game_.expand(state, threshold, node_);
    if (node_.count == 0) return answer(game_.bound(node_) >= threshold, false, kNoChild);
    const BoundsTable<G> table = shared_.bounds.current();
    for (int child = 0; child < node_.count; ++child) table.prefetch(game_.child_key(node_, child));
    game_.order(state, threshold, node_);
    moves.clear();
    for (int child = 0; child < node_.count; ++child) {
      const Interval bounds =
          across(game_.turn(node_, child), table.find(game_.child_key(node_, child)));
      if (bounds.lo >= threshold) return answer(true, true, child);
      if (bounds.hi >= threshold) add_move(node_, child);
    }
    if (moves.empty()) return answer(false, true, 0);
    describe(state, threshold, node_);
    return std::nullopt;
  }

  bool attains(const guide::OpenMove& move) override {
    return game_.attains(state_, threshold_, node_, move.child);
  }

  /// Lists a child of a node that is expanded and ordered, as one of `moves`.
  void add_move(const typename G::Node& node, int child) {
    moves.push_back({hash_of(game_.child_key(node, child)), static_cast<std::uint16_t>(child),
                     static_cast<std::uint16_t>(game_.cell(node, child)), game_.turn(node, child),
                     game_.log_odds(node, child)});
  }

  /// Fills in `inputs` for the `moves` of a node.
  void describe(const State& state, Score threshold, const typename G::Node& node) {
    game_.describe(describer_, state, threshold, node, moves, inputs);
  }

  const typename G::Node& node_of(const State& state, Score threshold) {
    game_.expand(state, threshold, node_);
    return node_;
  }

  /// The node of the last `expand`, and the move that gave a yes. After a no, that is any move.
  [[nodiscard]] const typename G::Node& node() const { return node_; }
  [[nodiscard]] Move answering_move() const {
    return answering_ == kNoChild ? game_.settling_move(node_) : game_.move(node_, answering_);
  }

 private:
  static constexpr int kNoChild = -1;
  static_assert(std::is_trivially_copyable_v<State>);

  using Describer = decltype(std::declval<const G&>().describer());

  GuidedView(Shared<G>& shared, Describer describer)
      : GameView(describer.layout(), kChunks, G::kMaxChildren),
        shared_(shared),
        game_(shared.game),
        describer_(std::move(describer)) {
    thread_cache_.attach(node_);
  }

  static State unpacked(const Chunk* chunks) {
    State state;
    std::memcpy(static_cast<void*>(&state), chunks, sizeof(State));
    return state;
  }

  Answer answer(bool yes, bool remembered, int child) {
    answering_ = child;
    return {yes, remembered};
  }

  Shared<G>& shared_;
  const G& game_;
  Describer describer_;
  State state_{};
  Score threshold_;
  typename G::Node node_{};
  int answering_ = kNoChild;
  ThreadCacheOf<G> thread_cache_;
};

}  // namespace firstmove::search
