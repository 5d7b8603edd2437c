// The shape of the small network that rates a position and its moves. It steers the search, and
// proves nothing.
#pragma once

#include <array>
#include <cstddef>

namespace firstmove::hex {

/// The numbers that describe an empty cell (kernel/describe.h), and those that the network keeps
/// for it.
inline constexpr int kInputs = 40;
inline constexpr int kWidth = 32;
inline constexpr int kLayers = 3;

using Hidden = std::array<float, kWidth>;

template <std::size_t kRows>
struct Dense {
  std::array<Hidden, kRows> rows;
  Hidden bias;
};

/// What the network expects of a position, for the side to move.
struct Outlook {
  /// The logarithm of the odds of a win.
  float odds;
  /// The logarithm of the nodes that a proof takes, if it is a win and if it is a loss.
  float win_cost;
  float loss_cost;
};

/// Each layer updates a cell's numbers from three inputs: the numbers themselves, their sums over
/// the nearby cells for the mover and for the opponent, and their mean over the board.
struct alignas(64) Weights {
  struct Layer {
    std::array<Hidden, std::size_t{3} * kWidth> local;
    Dense<kWidth> global;
  };

  Dense<kInputs> input;
  std::array<Layer, kLayers> layers;
  Hidden policy;
  /// From the means over the board and over the moves to try, and then to each part of the Outlook.
  Dense<std::size_t{2} * kWidth> summary;
  std::array<Hidden, 3> outlook;
};

inline constexpr std::size_t kWeightCount = sizeof(Weights) / sizeof(float);
/// A sum over the cells near one is scaled by this.
inline constexpr float kNearScale = 0.125F;
/// The fitted weights are whole multiples of this unit.
inline constexpr float kWeightUnit = 1.0F / 256;

const Weights& fitted_weights();

}  // namespace firstmove::hex
