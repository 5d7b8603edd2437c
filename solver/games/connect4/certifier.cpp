#include "solver/games/connect4/certifier.h"

#include "solver/games/connect4/fitted.h"
#include "solver/games/connect4/notation.h"

namespace firstmove::connect4 {

std::vector<int> CertifierBase::rules() const {
  const Shape shape = rules_.shape();
  return {0, shape.width, shape.height, shape.line};
}

std::vector<int> CertifierBase::moves(const Line& line) const {
  return columns_of(rules_.shape(), line.moves);
}

std::string CertifierBase::board(const Position& position) const {
  const Board board = rules_.decode(position);
  const int width = rules_.shape().width;
  return board_bytes(
      static_cast<Side>(board.ply % 2), 1, rules_.shape().cells(), [&](Side side, int cell) {
        const Cells stones = board.first() ^ (side == Side::first ? 0 : board.filled);
        return (stones & rules_.cell(cell % width, cell / width)) != 0;
      });
}

int CertifierBase::empty_cells(const Position& position) const {
  return rules_.shape().cells() - rules_.decode(position).ply;
}

/// The searches take most of the time, so two size classes will do here.
std::unique_ptr<Certifier> make_certifier(Shape shape) {
  if (fits_byte_columns(shape)) {
    return std::make_unique<CertifierOn<Hot<ByteColumns>>>(
        Hot<ByteColumns>(shape, kFittedWeights, best_isa()));
  }
  return std::make_unique<CertifierOn<Hot<AnyLine>>>(
      Hot<AnyLine>(shape, kFittedWeights, best_isa()));
}

}  // namespace firstmove::connect4
