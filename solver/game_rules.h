// The rules of a game and its symmetries: which positions and moves there are, and how a game ends.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/core/fact.h"

namespace firstmove {

class Material;
struct Placement;

/// One of a game's symmetries. Zero is the identity.
enum class Symmetry : std::uint8_t {};

/// The one position that stands for all its symmetric images, and the symmetry that led to it.
struct Folded {
  Position position;
  Symmetry symmetry{};
};

class GameRules {
 public:
  virtual ~GameRules() = default;

  [[nodiscard]] virtual Position start() const = 0;
  [[nodiscard]] virtual Side to_move(const Position& position) const = 0;
  [[nodiscard]] virtual bool finished(const Position& position) const = 0;
  /// The range of possible scores, which is exact in a finished game. Every move attains `lo`.
  [[nodiscard]] virtual Interval limits(const Position& position) const = 0;
  /// The moves in the order of a result table. A finished game has none. Of moves that a symmetry
  /// of the position maps to each other, a game may list only one.
  [[nodiscard]] virtual std::vector<Move> legal_moves(const Position& position) const = 0;
  /// The move that `legal_moves` lists for `move`.
  [[nodiscard]] virtual Move as_listed(const Position& /*position*/, Move move) const {
    return move;
  }
  /// Whether a position has so many moves that they should be listed only on request.
  [[nodiscard]] virtual bool wide(const Position& /*position*/) const { return false; }
  [[nodiscard]] virtual Position play(const Position& position, Move move) const = 0;
  /// In how many plies a game with this exact score ends, if the game's scores tell that.
  [[nodiscard]] virtual std::optional<int> plies_left(const Position& position,
                                                      Score score) const = 0;

  // Symmetry.

  /// Folding may exchange the sides, but then does so for all the positions that can follow.
  [[nodiscard]] virtual Folded fold(const Position& position) const = 0;
  /// Map a move into the frame of the folded position, and back.
  [[nodiscard]] virtual Move fold(Move move, Symmetry symmetry) const = 0;
  [[nodiscard]] virtual Move unfold(Move move, Symmetry symmetry) const = 0;

  // The rules as data, for retrograde analysis.

  /// Nothing, unless the game only ever adds stones.
  [[nodiscard]] virtual std::optional<Placement> placement() const;
  /// Null, unless the positions fall into layers by the pieces that are left.
  [[nodiscard]] virtual const Material* material() const { return nullptr; }
  /// The exact score of a position whose mover wins when `stones` are on the board.
  [[nodiscard]] virtual Score win_with(int /*stones*/) const { return kSlowestWin; }
};

/// What a move from `parent` to `child` did to the side to move.
inline Turn turn_between(const GameRules& game, const Position& parent, const Position& child) {
  return game.to_move(parent) == game.to_move(child) ? Turn::stays : Turn::passes;
}

/// The same fact about the folded position, which is how facts are sent and stored.
inline Fact folded(const GameRules& game, Fact fact) {
  Folded image = game.fold(fact.position);
  fact.position = std::move(image.position);
  if (fact.move) fact.move = game.fold(*fact.move, image.symmetry);
  return fact;
}

/// Turns a folded fact into one about `position`, which `symmetry` folded.
inline Fact unfolded(const GameRules& game, Fact fact, Position position, Symmetry symmetry) {
  fact.position = std::move(position);
  if (fact.move) fact.move = game.unfold(*fact.move, symmetry);
  return fact;
}

}  // namespace firstmove
