// The guide's network, and the boundary of its vector code. kernel.cpp is compiled once for each
// instruction set, and every copy does the same sums in the same order.
//
// An input is a yes or no about the position after a move, such as "this line has these stones".
// Few are yes at once, so the first layer only adds up their rows. A small head follows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace firstmove::guide {

/// The sums of the first layer. The first half are rectified, and multiplied by the second half.
inline constexpr int kWidth = 128;
inline constexpr int kActive = kWidth / 2;
inline constexpr int kHeadWidth = 16;
/// Each role has its own head. A game says what its roles are: who moves, and for what.
inline constexpr int kRoles = 4;

/// Changes whenever the weights would mean something else.
inline constexpr const char* kNetworkName = "sparse-1";

/// The number of an input.
using Input = std::uint16_t;

/// What the network expects of a move.
struct Rating {
  /// That the move answers the question with yes.
  float chance;
  /// The logarithms of the nodes that it takes to prove the move if so, and to refute it if not.
  float proof;
  float refutation;
};

struct alignas(64) Row {
  std::array<float, kWidth> weights;
};

struct alignas(64) Head {
  using Units = std::array<float, kHeadWidth>;
  Row bias;
  std::array<std::array<float, kActive>, kHeadWidth> hidden;
  Units hidden_bias;
  /// For each part of a Rating.
  std::array<Units, 3> outputs;
  std::array<float, 3> output_bias;
};

/// A guide's weights are the heads, and then a row for each input.
using Heads = std::array<Head, kRoles>;

[[gnu::always_inline]] constexpr std::size_t weight_count(std::size_t inputs) {
  return (sizeof(Heads) + (inputs * sizeof(Row))) / sizeof(float);
}

/// Where one child's inputs end in a node's list: those that it adds, and then those of the node
/// that it takes away.
struct Change {
  int added;
  int removed;
  /// The log odds of a yes that the network starts from, if the game has a guess of its own.
  float odds;
};

/// The inputs of all the children of a node. The first `common` are the node's own.
struct Batch {
  int role;
  const Input* inputs;
  int common;
  const Change* changes;
  int children;
};

/// The inputs of one child, and what its rating should be.
struct Lesson {
  int role;
  const Input* inputs;
  int count;
  float odds;
  Rating target;
};

struct Kernel {
  void (*rate)(const float* weights, const Batch&, Rating* ratings);
  /// Takes one step of gradient descent.
  void (*learn)(float* weights, const Lesson&, float rate);
};

namespace baseline {
Kernel kernel();
}
namespace avx2 {
Kernel kernel();
}
namespace avx512 {
Kernel kernel();
}

}  // namespace firstmove::guide
