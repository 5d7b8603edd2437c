#include "input/records/board.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include "input/text/text.h"
#include "solver/board/board_geometry.h"
#include "solver/core/error.h"
#include "solver/set_up.h"

namespace firstmove::input {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kDecoration = " \t|()[]\\,;\"'";

bool among(std::string_view set, char c) { return set.find(c) != std::string_view::npos; }

/// A row as x, o and points.
struct Row {
  std::string cells;
  std::string_view text;
};

/// The letters or numbers of the columns, or an edge of a frame.
bool is_border(std::string_view line) {
  if (line.starts_with("+-") && line.find_first_not_of("+-") == std::string_view::npos) return true;
  std::string marks(line);
  std::erase_if(marks, [](char c) { return among(kDecoration, c); });
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  constexpr std::string_view kNumbers = "1234567891011121314151617181920212223242526";
  return marks.empty() ||
         (marks.size() > 1 && (kLetters.starts_with(marks) || kNumbers.starts_with(marks)));
}

/// Between slashes a number counts empty places. On a line of its own, it is the row's label.
std::string cells_of(std::string_view text, bool counts) {
  std::string cells;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (among("xbr", c)) {
      cells += 'x';
    } else if (among("owy", c)) {
      cells += 'o';
    } else if (among(".-_+", c)) {
      cells += '.';
    } else if (among(kDigits, c)) {
      unsigned char gap = 0;
      const char* const end = std::from_chars(text.data() + at, text.data() + text.size(), gap).ptr;
      at = static_cast<std::size_t>(end - text.data()) - 1;
      if (counts) cells.append(gap, '.');
    } else if (!among(kDecoration, c)) {
      throw InputError(
          fmt::format("the board's row '{}' has '{}': write X, O and . for an empty place",
                      excerpt(text), excerpt(text.substr(at, 1))));
    }
  }
  return cells;
}

std::vector<Row> rows_in(std::string_view text) {
  const bool slashed = text.find('\n') == std::string_view::npos;
  std::vector<Row> rows;
  for (const std::string_view each : split(text, slashed ? '/' : '\n')) {
    const std::string_view line = trimmed(each);
    if (!slashed && (line.starts_with('#') || is_border(line))) continue;
    rows.push_back({cells_of(line, slashed), line});
  }
  return rows;
}

/// Fills in an empty board, if the text is word for word as that is printed, but for its stones.
bool read_as_printed(std::string_view text, Diagram& board) {
  const std::string printed = in_lower_case(text_of(board));
  const std::vector<std::string_view> expected = words_of(printed);
  const std::vector<std::string_view> words = words_of(text);
  if (words.size() != expected.size()) return false;
  Places order;
  for (const Places& row : rows_of(geometry_of(board)))
    order.insert(order.end(), row.begin(), row.end());
  std::vector<Diagram::Place> places = board.places;
  for (std::size_t at = 0, next = 0; at < words.size(); ++at) {
    const bool place = expected[at] == ".";
    if (place && (words[at] == "(x)" || words[at] == "(o)")) {
      places[order.at(next)].stone = words[at] == "(x)" ? Side::first : Side::second;
    } else if (words[at] != expected[at]) {
      return false;
    }
    next += place ? 1 : 0;
  }
  board.places = std::move(places);
  return true;
}

}  // namespace

std::optional<Line> read_board(const Game& game, std::string_view bytes,
                               std::optional<Side> to_move) {
  constexpr std::size_t kLargest = std::size_t{1} << 16U;
  if (bytes.size() > kLargest)
    throw InputError(fmt::format("a board has at most {} bytes", kLargest));
  const std::string text(trimmed(in_lower_case(decoded(bytes))));
  const std::optional<Mover> mover = to_move ? std::optional(Mover{*to_move}) : std::nullopt;
  if (!set_up_in(text).empty()) {
    const Line line = game.parse(text, {});
    return mover ? set_up(game, game.diagram(line.position).value_or(Diagram{}), mover) : line;
  }
  Diagram board = empty_board(game);
  if (board.geometry && read_as_printed(text, board)) return set_up(game, board, mover);
  const std::vector<Places> wanted = rows_of(geometry_of(board));
  const std::vector<Row> rows = rows_in(text);
  if (rows.size() != wanted.size()) {
    throw InputError(
        fmt::format("{} has {} rows, and this board {}: part them by slashes or new lines",
                    game.title(), wanted.size(), rows.size()));
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::string& cells = rows[row].cells;
    if (cells.size() != wanted[row].size()) {
      throw InputError(fmt::format("the board's row {} from the top ('{}') has {} places, not {}",
                                   row + 1, excerpt(rows[row].text), cells.size(),
                                   wanted[row].size()));
    }
    for (std::size_t at = 0; at < cells.size(); ++at) {
      if (cells[at] != '.')
        board.places[wanted[row][at]].stone = cells[at] == 'x' ? Side::first : Side::second;
    }
  }
  return set_up(game, board, mover);
}

}  // namespace firstmove::input
