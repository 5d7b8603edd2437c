// What retrograde analysis must know of a game whose pieces move. The pieces are all alike, both
// sides play by the same rules and take turns, and a piece captures by landing on another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/fact.h"

namespace firstmove {

/// A bit for each square, in a numbering that is the game's own.
using Squares = std::uint64_t;

struct Pieces {
  /// Those of the side to move.
  Squares own = 0;
  Squares other = 0;

  friend bool operator==(Pieces, Pieces) = default;
};

/// The plies to the end of a decided game, if the winner ends it as soon as possible and the loser
/// as late. The side to move wins if the number is odd, and loses if it is even. So a finished game
/// is 0 if that side has lost, and 1 if it has won.
using Plies = int;

class Material {
 public:
  /// A symmetry, as the image of each square.
  using Mapping = std::array<std::uint8_t, 64>;
  using Steps = std::array<Squares, 128>;

  virtual ~Material() = default;

  [[nodiscard]] virtual Squares board() const = 0;
  /// The board's symmetries: at most eight, with the identity first.
  [[nodiscard]] virtual std::vector<Mapping> symmetries() const = 0;
  /// The game is over once a side has fewer pieces.
  [[nodiscard]] virtual int fewest() const = 0;
  [[nodiscard]] virtual Pieces pieces(const Position& position) const = 0;

  /// The score for the side to move, if the game is over.
  [[nodiscard]] virtual std::optional<Score> outcome(Pieces pieces) const = 0;
  /// Lists the mover's squares after each move, and returns the number of moves. A pass leaves the
  /// squares unchanged.
  virtual std::size_t steps(Pieces pieces, Steps& after) const = 0;
  /// Lists every set of squares from which one move without a capture leads to `own`, finished
  /// games included.
  virtual std::size_t steps_back(Pieces pieces, Steps& before) const = 0;
};

}  // namespace firstmove
