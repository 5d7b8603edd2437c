// What the kernel works on, and its entry points. It is built for the baseline and for AVX2.
//
// `B` is the set of cells that holds the board. A side is its index here: Black 0, White 1.
#pragma once

#include <array>
#include <cstdint>

#include "solver/games/bits.h"
#include "solver/games/hex/knowledge.h"
#include "solver/games/hex/network.h"
#include "solver/games/hex/shape.h"

namespace firstmove::hex {

template <class Set>
inline constexpr int kCellsIn = kBitsIn<Set> < kMostCells ? kBitsIn<Set> : kMostCells;

/// An edge template at one place on the board. If the opponent has nothing in `carrier`, which
/// includes `end`, then a stone at `end` is connected to the edge.
template <class B>
struct Placement {
  B carrier;
  std::int16_t end;
  std::int16_t edge;
};

/// The placements that rest on the same own stones.
template <class B>
struct Footing {
  B stones;
  const Placement<B>* begin;
  const Placement<B>* end;
};

template <class B>
struct Geometry {
  Knowledge knowledge;
  int width;
  int cells;
  B all;
  /// By side and edge.
  std::array<std::array<B, 2>, 2> edges;
  /// By side and step: the cells from which that step leads onto one of the side's edges.
  std::array<std::array<B, 6>, 2> rim;
  std::array<B, kCellsIn<B>> adjacent;
  /// Higher towards the centre.
  std::array<std::int16_t, kCellsIn<B>> centrality;
  /// By side and cell: the rows between it and the nearer edge.
  std::array<std::array<std::int8_t, kCellsIn<B>>, 2> rows_in;
  const Weights* weights;
  /// By side and cell: the first of the footings whose lowest stone is there or further on.
  std::array<std::array<const Footing<B>*, kCellsIn<B> + 1>, 2> footings;
};

/// The real position.
template <class B>
struct State {
  std::array<B, 2> stones;
  int mover;

  friend bool operator==(const State&, const State&) = default;
};

/// A position with its dead and captured cells filled in. It has the same winner, whoever moves.
template <class B>
struct Filling {
  /// With the cells that each side has captured.
  std::array<B, 2> stones;
  std::array<B, 2> captured;
  /// These may have any colours.
  B dead;
  B empty;
};

/// What stands for a position in the tables: its filling by ring patterns, folded.
template <class B>
struct Image {
  std::array<B, 2> key;
  /// Whether the key is half a turn from the position.
  bool turned;
  /// By side: the cells that the key has as captured, as they lie in the position.
  std::array<B, 2> captured;
};

template <class B>
struct Child {
  Image<B> image;
  /// The moves that are no better than this one.
  B dominated;
  std::int16_t cell;
  std::int16_t priority;
  /// As in search/hot_game.h.
  float handicap;
};

/// One side's latest lemmas (lemmas.h).
template <class B>
struct Lemmas {
  /// A lemma is mostly useful near where it was proven, so keeping ten times as many saves no more
  /// nodes.
  static constexpr int kRoom = 512;
  /// For each lemma, the stones that it needs, and those stones together with its carrier.
  std::array<B, kRoom> stones;
  std::array<B, kRoom> zones;
  int written;
};

/// What one thread carries from node to node.
template <class B>
using ThreadCache = std::array<Lemmas<B>, 2>;

/// A priority is this many times the logarithm of a move's chance, or of its current.
inline constexpr float kPriorityScale = 512;

/// The most threats to connect that a node keeps.
inline constexpr int kMostThreats = 16;

template <class B>
struct Node {
  /// The thread's own, or null. The kernel leaves this pointer as it is.
  ThreadCache<B>* thread_cache;
  State<B> state;
  Filling<B> filling;
  /// The part of `filling.captured` that the key lacks.
  std::array<B, 2> captured_late;
  bool turned;
  /// Whether one proof shows that the side to move wins or loses, and its carrier. With a negative
  /// winning move, any move wins.
  bool won;
  bool lost;
  int winning_move;
  B carrier;
  /// The moves that no refutation covers.
  B mustplay;
  /// The moves that one reply would kill.
  B vulnerable;
  /// Whether a lemma gave the answer.
  bool by_lemma;
  /// The first proof numbers of each move: for its winning, and for its losing.
  std::uint32_t to_win;
  std::uint32_t to_lose;
  /// The network's log odds of a win.
  float odds;
  int refutation_count;
  int count;
  /// For each vulnerable move, that reply.
  std::array<std::int16_t, kCellsIn<B>> killer;
  /// The carriers of the refutations. For each, the opponent wins after any move outside it.
  std::array<B, kCellsIn<B> + kMostThreats> refutations;
  std::array<Child<B>, kCellsIn<B>> children;
};

/// The moves that are left to try.
template <class B>
[[gnu::always_inline]] inline B open_moves(const Node<B>& node) {
  return node.won ? B{} : node.mustplay & ~node.vulnerable;
}

template <class B>
struct Kernel {
  Image<B> (*image)(const Geometry<B>&, const State<B>&);
  void (*expand)(const Geometry<B>&, const State<B>&, Node<B>&, bool win_only);
  /// Takes in the carrier of a child's answer, as `carrier` gave it for the child's key.
  void (*absorb)(const Geometry<B>&, Node<B>&, int child, const B& carrier, bool wins);
  /// The carrier of an answered node, in the frame of its key and for the filling in that key.
  B (*carrier)(const Geometry<B>&, const Node<B>&);
};

namespace baseline {
template <class B>
Kernel<B> kernel();
}
/// There is no AVX2 kernel for SixWords.
namespace avx2 {
template <class B>
Kernel<B> kernel();
}

}  // namespace firstmove::hex
