#include "solver/game.h"

#include "solver/board/placement.h"
#include "solver/core/error.h"

namespace firstmove {

std::optional<Position> Game::arrange(const Diagram& /*board*/,
                                      std::optional<Mover> /*mover*/) const {
  throw InputError("a position of " + title() + " can only be given by its moves");
}

std::optional<Placement> Game::placement() const { return std::nullopt; }

}  // namespace firstmove
