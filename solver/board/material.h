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

/// How far off the end of a decided game is, with the winner in a hurry and the loser in none. The
/// side to move wins if it is odd, and loses if it is even. So a finished game is 0 if that side
/// has lost, and 1 if it has won.
using Plies = int;

class Material {
 public:
  /// Where each square goes.
  using Mapping = std::array<std::uint8_t, 64>;
  using Steps = std::array<Squares, 128>;

  virtual ~Material() = default;

  [[nodiscard]] virtual Squares board() const = 0;
  /// A group of at most eight, with the identity first.
  [[nodiscard]] virtual std::vector<Mapping> symmetries() const = 0;
  /// The game is over once a side has fewer pieces.
  [[nodiscard]] virtual int fewest() const = 0;
  [[nodiscard]] virtual Pieces pieces(const Position& position) const = 0;

  /// For the side to move, if the game is over.
  [[nodiscard]] virtual std::optional<Score> outcome(Pieces pieces) const = 0;
  /// Lists what `own` becomes by each move, and returns how many. A pass leaves it as it is.
  virtual std::size_t steps(Pieces pieces, Steps& after) const = 0;
  /// The reverse: all that one step without a capture takes to `own`, finished games or not.
  virtual std::size_t steps_back(Pieces pieces, Steps& before) const = 0;
};

}  // namespace firstmove
