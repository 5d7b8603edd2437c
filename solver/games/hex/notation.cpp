#include "solver/games/hex/notation.h"

#include "solver/core/error.h"

namespace firstmove::hex {
namespace {

/// Also rewrites the word in its plain form.
Board after_word(const Rules& rules, const Board& board, std::string& word, std::size_t number) {
  if (const auto winner = rules.winner(board)) {
    throw InputError("'" + word + "' comes after the end of the game, which " + colour_of(*winner) +
                     " has won");
  }
  if (word == "pass") {
    Board passed = board;
    passed.to_move = board.to_move == kBlack ? kWhite : kBlack;
    return passed;
  }
  if (word == "swap" || word == "swap-pieces" || word == "swap-sides") {
    if (number != 2 || (board.of(kBlack) | board.of(kWhite)).count() != 1 ||
        board.to_move != kWhite || board.of(kWhite).any())
      throw InputError("only the second move may be a swap");
    if (word == "swap-sides") return board;
    if (!rules.shape().square()) throw InputError("a swap needs a square board");
    word = "swap";
    return rules.image(board, kExchange);
  }
  const Cell cell = parse_cell(rules.shape(), word);
  word = cell_text(rules.shape(), cell);
  if (!rules.empty(board)[cell]) throw InputError("the cell " + word + " is occupied");
  return Rules::play(board, cell);
}

}  // namespace

std::string cell_text(Shape shape, Cell cell) {
  return name_of(Coordinates{shape.column(cell), shape.row(cell)});
}

Cell parse_cell(Shape shape, std::string_view text) {
  const Coordinates at = parse_coordinates(text, {shape.width - 1, shape.height - 1});
  return (at.row * shape.width) + at.column;
}

Line parse_line(const Rules& rules, const Game& game, std::string_view text) {
  const Opening opening = opening_of(game, text);
  Board board = rules.decode(opening.line.position);
  std::string plain = opening.line.moves;
  play_words(opening.rest, "move", {}, [&](std::string word, std::size_t number) {
    board = after_word(rules, board, word, number);
    if (word == "pass") {
      const Diagram stones = game.diagram(rules.encode(board)).value_or(Diagram{});
      plain = set_up(game, stones, Mover{board.to_move}).value_or(Line{}).moves;
    } else if (word != "swap-sides") {
      plain.append(plain.empty() ? "" : " ") += word;
    }
  });
  return {rules.encode(board), std::move(plain)};
}

std::optional<Board> board_from(const Rules& rules, const Diagram& diagram,
                                std::optional<Mover> mover) {
  Board board;
  for (Cell cell = 0; cell < rules.shape().cells(); ++cell) {
    if (const std::optional<Side> stone = diagram.places[cell].stone) board.of(*stone).set(cell);
  }
  if (mover && mover->left > 1) throw InputError("a turn has only one stone");
  const std::size_t black = board.of(kBlack).count();
  const std::size_t white = board.of(kWhite).count();
  // White is a stone ahead only after a swap, with Black to move.
  if (!mover && (black > white + 1 || white > black + 1)) return std::nullopt;
  board.to_move = mover.value_or(Mover{black > white ? kWhite : kBlack}).side;
  return board;
}

}  // namespace firstmove::hex
