// Heuristic players, for matches. They prove nothing, and their evaluations are never stored.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "solver/core/fact.h"

namespace firstmove {

class Player {
 public:
  virtual ~Player() = default;

  /// Thinks for about `seconds`. The game must not be over.
  virtual Move choose(const Position& position, double seconds) = 0;
};

/// The players of one game.
class PlayerFactory {
 public:
  virtual ~PlayerFactory() = default;

  /// Throws InputError for an unknown name, and lists the known names.
  [[nodiscard]] virtual std::unique_ptr<Player> make_player(std::string_view name) const = 0;
  /// A few random moves, in plain notation, after which neither side is clearly lost.
  [[nodiscard]] virtual std::string opening(std::uint64_t seed) const = 0;
};

}  // namespace firstmove
