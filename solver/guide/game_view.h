// A game as the guide sees it, on one thread. The guide spends microseconds on a node, so it can
// afford virtual calls, and is compiled once for all games. search/guided_view.h implements this
// for any HotGame that describes its nodes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/fact.h"
#include "solver/guide/inputs.h"

namespace firstmove::guide {

/// A game's state takes a whole number of these.
struct alignas(16) Chunk {
  std::array<std::byte, 16> bytes;
};

/// A move that the rules and the transposition table leave open.
struct OpenMove {
  /// Of the position after the move.
  std::uint64_t hash;
  /// The child's number in its node.
  std::uint16_t child;
  /// Names the move for `play`.
  std::uint16_t cell;
  Turn turn;
  /// By the game's built-in order, as log odds.
  float priority;
};

class GameView {
 public:
  GameView(const Layout& of, std::size_t state_chunks, std::size_t children)
      : layout(of), chunks(state_chunks), inputs(of, children) {}
  virtual ~GameView() = default;
  GameView(const GameView&) = delete;
  GameView& operator=(const GameView&) = delete;

  virtual void load(const Position& position, Chunk* state) const = 0;
  /// `next` may be `state`.
  virtual void play(const Chunk* state, int cell, Chunk* next) const = 0;
  [[nodiscard]] virtual std::uint64_t hash(const Chunk* state) const = 0;
  /// The table's answer, if it has one.
  [[nodiscard]] virtual std::optional<bool> known(const Chunk* state, Score threshold) const = 0;

  struct Answer {
    bool yes;
    /// Whether the transposition table helped, so that nothing is known of the cost.
    bool remembered;
  };
  /// Answers by the game's rules and the table. Failing that, it fills in `moves` and `inputs`.
  virtual std::optional<Answer> expand(const Chunk* state, Score threshold) = 0;

  /// The game's expensive test of one of `moves`. False proves nothing.
  virtual bool attains(const OpenMove& move) = 0;

  const Layout layout;
  /// The size of a state.
  const std::size_t chunks;
  /// Of the last node that was expanded.
  std::vector<OpenMove> moves;
  Inputs inputs;
};

}  // namespace firstmove::guide
