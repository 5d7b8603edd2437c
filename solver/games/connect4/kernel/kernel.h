// The boundary of the vector code. kernel.cpp is compiled once for each instruction set, and the
// rest of the program reaches it only through these plain types.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solver/games/connect4/shape.h"
#include "solver/games/connect4/weights.h"

namespace firstmove::connect4 {

/// A size class. Boards are laid out as in rules.h, with `stride` bits a column. A stride or line
/// length of zero means that it is known only at run time.
template <class BitsType, int kStrideBits, int kLineLength, int kColumns>
struct SizeClass {
  using Bits = BitsType;
  static constexpr std::size_t kWords = sizeof(Bits) / 8;
  static constexpr int kStride = kStrideBits;
  static constexpr int kLine = kLineLength;
  /// At least the width, and a whole number of the widest vectors.
  static constexpr std::size_t kLanes = kColumns;
};

/// A byte a column, up to 8x7. Shifts are constants and a mirror is a byte shuffle.
using ByteColumns = SizeClass<std::uint64_t, 8, kUsualLine, 8>;
using OneWord = SizeClass<std::uint64_t, 0, kUsualLine, 16>;
using TwoWords = SizeClass<__uint128_t, 0, kUsualLine, 32>;
using AnyLine = SizeClass<__uint128_t, 0, 0, 32>;

[[gnu::always_inline]] constexpr bool fits_byte_columns(Shape shape) {
  return shape.line == kUsualLine && shape.width <= 8 && shape.height < 8;
}

template <class C>
struct Geometry {
  using Bits = typename C::Bits;
  Shape shape;
  int stride = 0;
  int cells = 0;
  Bits board = 0;
  Bits bottom = 0;
  /// The spare bit above each column.
  Bits guard = 0;
  /// The top row and every second row below it: on an even height, Allis's even cells.
  Bits top_cells = 0;
  Weights weights{};
  /// By bit: the features that depend on the cell alone.
  std::array<std::array<std::uint8_t, kCellFeatures>, kMaxBits> cell_features{};
};

/// A position. Threats are the empty cells that would complete a side's line.
template <class C>
struct State {
  using Bits = typename C::Bits;
  Bits mover = 0;
  Bits filled = 0;
  Bits mover_threats = 0;
  Bits waiter_threats = 0;
  int ply = 0;
};

/// The plies that can still change the answer to "is the score at least `threshold`?". They end
/// with the last ply on which a win is soon enough: a win of the mover if the threshold is
/// positive, and otherwise of its enemy.
[[gnu::always_inline]] constexpr int horizon(int cells, int ply, int threshold) {
  const int empties = cells - ply;
  return threshold > 0 ? ((empties - 1) | 1) - (2 * (threshold - 1))
                       : (empties & ~1) + (2 * threshold);
}

/// The position after a move to `cell`, which leaves the side that made it with `threats`.
template <class C>
[[gnu::always_inline]] inline State<C> after(const State<C>& state, typename C::Bits cell,
                                             typename C::Bits threats) {
  return {.mover = state.mover ^ state.filled,
          .filled = state.filled | cell,
          .mover_threats = state.waiter_threats & ~cell,
          .waiter_threats = threats,
          .ply = state.ply + 1};
}

/// One board for each child, word by word, as vectors load it.
template <class C>
struct alignas(64) PerChild {
  std::array<std::array<std::uint64_t, C::kLanes>, C::kWords> words;
};

template <class C>
[[gnu::always_inline]] inline typename C::Bits bits_of(const PerChild<C>& boards, int child) {
  typename C::Bits bits = 0;
  for (std::size_t word = 0; word < C::kWords; ++word) {
    bits |= typename C::Bits{boards.words[word][child]} << (64 * word);
  }
  return bits;
}

/// By feature and child.
template <class C>
using Features = std::array<std::array<std::uint64_t, C::kLanes>, kFeatures>;

/// The cached result of a position of the singles game: see singles_memory.h.
template <class C>
struct alignas(32) SinglesNote {
  typename C::Bits cells;
  typename C::Bits marks;
  /// The follower's stones if it held, and its threats if it did not.
  typename C::Bits means;
  int goal;
  bool held;
};

/// Sized to fit in a core's own cache.
inline constexpr int kSinglesNoteBits = 13;

template <class C>
using SinglesNotes = std::array<SinglesNote<C>, std::size_t{1} << kSinglesNoteBits>;

/// What the kernel works out about a position's children. Each is seen by the side that moves to
/// it, which is "own" here.
template <class C>
struct Node {
  PerChild<C> moves;
  PerChild<C> own_threats;
  PerChild<C> keys;
  PerChild<C> own_live;
  PerChild<C> enemy_live;
  PerChild<C> unrefuted;
  std::array<std::int16_t, C::kLanes> priority;
  typename C::Bits settling_move;
  int count;
  int bound;
  /// The thread's cache of the singles game, or null.
  SinglesNotes<C>* notes = nullptr;
};

/// How the follower of singles.h answers each single, for a certificate. Cells are bit numbers.
struct SinglesTrace {
  /// The answers in the subtree of this one come next, up to the index `end`.
  struct Answer {
    std::uint8_t taken;
    std::uint8_t cell;
    bool wins;
    std::uint16_t end;
  };

  static constexpr int kRoom = 4096;

  /// The threats that columns are paired from.
  __uint128_t stops;
  int size;
  std::array<Answer, kRoom> answers;
};

/// See HotGame for `expand`, `order` and `attains`. `prepare` fills in a state's threats, and
/// `describe` gives the features that `order` weighs. `follows` is `attains` with a trace.
template <class C>
struct Kernel {
  void (*prepare)(const Geometry<C>&, State<C>&);
  typename C::Bits (*key)(const Geometry<C>&, const State<C>&);
  void (*expand)(const Geometry<C>&, const State<C>&, int threshold, Node<C>&);
  void (*order)(const Geometry<C>&, const State<C>&, int threshold, Node<C>&);
  bool (*attains)(const Geometry<C>&, const State<C>& child, int threshold, SinglesNotes<C>*);
  void (*describe)(const Geometry<C>&, const State<C>&, int threshold, const Node<C>&,
                   Features<C>&);
  bool (*follows)(const Geometry<C>&, const State<C>&, int threshold, int budget, SinglesTrace&);
};

namespace baseline {
template <class C>
Kernel<C> kernel();
}
namespace avx2 {
template <class C>
Kernel<C> kernel();
}
namespace avx512 {
template <class C>
Kernel<C> kernel();
}

}  // namespace firstmove::connect4
