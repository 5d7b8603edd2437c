#include "solver/games/hex/certificate/certifier.h"

#include "solver/games/hex/certificate/derivation.h"
#include "solver/games/hex/notation.h"

namespace firstmove::hex {
namespace {

class HexCertifier final : public Certifier {
 public:
  explicit HexCertifier(Shape shape) : shape_(shape), rules_(shape) {}

  [[nodiscard]] std::vector<int> rules() const override { return {1, shape_.width, shape_.height}; }

  [[nodiscard]] std::vector<int> moves(const Line& line) const override {
    std::vector<int> cells;
    for (const std::string& word : words_in(line.moves))
      cells.push_back(word == "swap" ? shape_.cells() : parse_cell(shape_, word));
    return cells;
  }

  [[nodiscard]] std::string board(const Position& position) const override {
    const Board board = rules_.decode(position);
    return board_bytes(board.to_move, 1, shape_.cells(),
                       [&](Side side, Cell cell) { return board.of(side)[cell]; });
  }

  [[nodiscard]] int empty_cells(const Position& position) const override {
    return static_cast<int>(rules_.empty(rules_.decode(position)).count());
  }

  void prove(Draft& draft) const override {
    if (shape_.cells() + 2 <= kBitsIn<TwoWords>) {
      certificate::Derivation<TwoWords>(rules_, draft).prove_claims();
    } else {
      certificate::Derivation<SixWords>(rules_, draft).prove_claims();
    }
  }

 private:
  Shape shape_;
  Rules rules_;
};

}  // namespace

std::unique_ptr<Certifier> make_certifier(Shape shape) {
  return std::make_unique<HexCertifier>(shape);
}

}  // namespace firstmove::hex
