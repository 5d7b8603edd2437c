#include "solver/game.h"

#include "solver/board/placement.h"
#include "solver/core/error.h"

namespace firstmove {

std::optional<Position> GameNotation::arrange(const Diagram& /*board*/,
                                              std::optional<Mover> /*mover*/) const {
  throw InputError("a position of " + title() + " can only be given by its moves");
}

std::optional<Placement> GameRules::placement() const { return std::nullopt; }

std::optional<Move> Game::parse_move(const Line& line, std::string_view text) const {
  for (const Move move : legal_moves(line.position)) {
    if (move_text(move) == text) return move;
  }
  return std::nullopt;
}

}  // namespace firstmove
