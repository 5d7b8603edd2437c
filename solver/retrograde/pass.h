// One pass of a layer's fixed point. It finds the positions that end in exactly a given number of
// plies.
//
// A move that captures nothing leaves the waiting side's pieces as they are, and that side is then
// to move. So one row has all such children of the positions in which the row's pieces wait. These
// are the row's *parents*, one for each column, and a pass over them needs no other row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/retrograde/layer.h"
#include "solver/retrograde/stones.h"

namespace firstmove::retrograde {

/// A parent's byte. It starts as 0. From ply 1 on it has the Plies of the best capture, if any.
using State = std::uint8_t;
inline constexpr State kCanDraw = 254;
inline constexpr State kDecided = 255;
inline constexpr Plies kMostPlies = 252;

/// The homes of a row's pieces after each of them is captured. `lower` is the layer with one piece
/// fewer.
std::vector<Layer::Home> homes_after_captures(const Layer& lower, Squares own);

/// Each thread needs its own.
class Pass {
 public:
  struct Row {
    std::size_t number = 0;
    /// It must have the codes of all earlier plies, and may have some of this one.
    std::span<const Code> codes;
    std::span<State> parents;
    /// At ply 1: the rows of `homes_after_captures`, unless a capture ends the game.
    std::span<const Code> lower;
  };

  struct Found {
    /// Slots of the twin layer, in which the sides are exchanged.
    std::vector<Slot> slots;
    /// Here `first` means the side to move. Draws are the positions left at the end, and are not
    /// counted.
    retrograde::Counts counts;
  };

  Pass(const Material& material, Force force);

  [[nodiscard]] const Layer& layer() const { return layer_; }
  /// The size of a row's `lower` at ply 1.
  [[nodiscard]] std::size_t lower_size() const {
    return lower_ ? lower_->width() * layer_.force().own : 0;
  }

  /// Every row needs passes for plies 0 and 1. Later, a row needs a pass only if it got codes in
  /// the previous ply, or at the ply that its last pass returned, when a capture takes effect.
  /// kDecided means that there is no such ply. Throws SystemError if a game is too long for a Code.
  State run(Plies ply, const Row& row, Found& found);

 private:
  class Sweep;

  const Material& material_;
  Layer layer_;
  Layer turned_;
  std::optional<Layer> lower_;
  std::vector<Squares> patterns_;
  /// Workspaces: some columns, and a flag for each.
  std::vector<std::uint32_t> columns_;
  std::vector<bool> tried_;
};

}  // namespace firstmove::retrograde
