#include "solver/set_up.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "solver/board/board_geometry.h"
#include "solver/core/error.h"

namespace firstmove {
namespace {

constexpr std::string_view kPrefix = "board:";
constexpr std::string_view kSpaces = " \t\r\n";

char small(char c) { return static_cast<char>(std::tolower(static_cast<unsigned char>(c))); }
char letter_of(Side side) { return side == Side::first ? 'x' : 'o'; }

std::optional<Side> side_of(char c) {
  if (small(c) == 'x') return Side::first;
  return small(c) == 'o' ? std::optional(Side::second) : std::nullopt;
}

/// Takes a positive number from the front of `text`, or else gives 0.
std::size_t take_number(std::string_view& text) {
  unsigned short number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) return 0;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

void fill_row(Diagram& board, const Places& row, std::string_view text, std::size_t number) {
  const std::string name = "row " + std::to_string(number) + " of the set-up board";
  std::size_t count = 0;
  while (!text.empty()) {
    if (const auto side = side_of(text.front())) {
      if (count < row.size()) board.places[row[count]].stone = side;
      ++count;
      text.remove_prefix(1);
    } else if (const std::size_t gap = take_number(text); gap > 0) {
      count += gap;
    } else {
      throw InputError(name + " may have only x, o and counts of empty places");
    }
  }
  if (count != row.size()) {
    throw InputError(name + " has " + std::to_string(count) + " places, not " +
                     std::to_string(row.size()));
  }
}

Mover mover_in(std::string_view text) {
  const std::optional<Side> side = text.empty() ? std::nullopt : side_of(text.front());
  if (side) text.remove_prefix(1);
  const auto left = static_cast<int>(take_number(text));
  if (!side || !text.empty()) throw InputError("a set-up board ends in :x or :o, the side to move");
  return {*side, left};
}

}  // namespace

std::string set_up_word(const Diagram& board, Mover mover) {
  std::string word(kPrefix);
  for (const Places& row : rows_of(geometry_of(board))) {
    int gap = 0;
    for (const int place : row) {
      const std::optional<Side> stone = board.places[place].stone;
      if (!stone) {
        ++gap;
        continue;
      }
      if (gap > 0) word += std::to_string(std::exchange(gap, 0));
      word += letter_of(*stone);
    }
    if (gap > 0) word += std::to_string(gap);
    word += '/';
  }
  word.back() = ':';
  word += letter_of(mover.side);
  return mover.left > 0 ? word + std::to_string(mover.left) : word;
}

std::string_view set_up_in(std::string_view moves) {
  moves.remove_prefix(std::min(moves.find_first_not_of(kSpaces), moves.size()));
  if (!std::ranges::equal(moves.substr(0, kPrefix.size()), kPrefix, {}, small)) return {};
  return moves.substr(0, moves.find_first_of(kSpaces));
}

Opening opening_of(const Game& game, std::string_view moves) {
  const std::string_view word = set_up_in(moves);
  if (word.empty()) return {{game.start(), ""}, moves};
  std::string_view text = word.substr(kPrefix.size());
  std::optional<Mover> mover;
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    mover = mover_in(text.substr(colon + 1));
    text = text.substr(0, colon);
  }
  Diagram board = empty_board(game);
  const std::vector<Places> rows = rows_of(geometry_of(board));
  const auto count = static_cast<std::size_t>(std::ranges::count(text, '/')) + 1;
  if (count != rows.size()) {
    throw InputError("the set-up board has " + std::to_string(count) + " rows, but " +
                     game.title() + " has " + std::to_string(rows.size()));
  }
  for (std::size_t row = 0; row < count; ++row) {
    const std::size_t end = std::min(text.find('/'), text.size());
    fill_row(board, rows[row], text.substr(0, end), row + 1);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  std::optional<Line> line = set_up(game, board, mover);
  if (!line) throw InputError("the stones do not show who moves: end the board in :x or :o");
  return {std::move(*line), moves.substr(moves.find_first_not_of(kSpaces) + word.size())};
}

Diagram empty_board(const Game& game) {
  std::optional<Diagram> board = game.diagram(game.start());
  if (!board) throw InputError(game.title() + " has no board to set up");
  std::ranges::fill(board->places, Diagram::Place{});
  return std::move(*board);
}

std::optional<Line> set_up(const Game& game, const Diagram& board, std::optional<Mover> mover) {
  std::optional<Position> position = game.arrange(board, mover);
  if (!position) return std::nullopt;
  if (*position == game.start()) return Line{std::move(*position), ""};
  Mover plain{game.to_move(*position)};
  while (game.arrange(board, plain) != position) {
    if (std::cmp_greater(++plain.left, board.places.size()))
      throw InputError("the rules allow no such position with that side to move");
  }
  return Line{std::move(*position), set_up_word(board, plain)};
}

}  // namespace firstmove
