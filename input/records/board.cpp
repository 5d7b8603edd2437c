#include "input/records/board.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "input/records/picture.h"
#include "input/text/text.h"
#include "solver/board/board_geometry.h"
#include "solver/core/error.h"
#include "solver/set_up.h"

namespace firstmove::input {
namespace {

constexpr std::size_t kUciWidth = 7;
constexpr std::size_t kUciHeight = 6;
constexpr std::size_t kUciCells = kUciWidth * kUciHeight;

std::optional<Side> stone_of(char cell) {
  if (cell == 'x') return Side::first;
  return cell == 'o' ? std::optional(Side::second) : std::nullopt;
}

bool is_uci_cell(std::string_view cell) {
  cell = trimmed(cell);
  return cell.size() == 1 && is_among("xobXOB", cell[0]);
}

/// Fills in an empty board, if the text is word for word as that board is printed but for stones.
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
      places[order.at(next)].stone = stone_of(words[at][1]);
    } else if (words[at] != expected[at]) {
      return false;
    }
    next += place ? 1 : 0;
  }
  board.places = std::move(places);
  return true;
}

/// Whether the picture's first row is the board's bottom row. A square board is the same game
/// either way up, but a mirrored Hex board is another position.
bool is_upside_down(const Picture& picture, const Diagram& board, const BoardGeometry& geometry,
                    const std::vector<Places>& rows) {
  using Numbers = Picture::Numbers;
  // Moves of pieces name their rows, so the numbers count.
  if (board.grid == Diagram::Grid::squares) return picture.numbers == Numbers::downwards_from_one;
  if (geometry.cell != BoardGeometry::Cell::hexagon) return false;
  const auto x = [&](const Places& row) { return geometry.spots[row.front()].x; };
  const bool rhombus =
      std::ranges::is_sorted(rows, {}, x) && std::ranges::all_of(rows, [&](const Places& row) {
        return row.size() == rows.front().size();
      });
  if (picture.numbers == Numbers::upwards) {
    if (rhombus && picture.lean != Picture::Lean::right) return true;
    throw InputError(
        "the rows are numbered from the bottom, which does not fit the shape of the board: draw "
        "it with row 1 at the top");
  }
  if (rhombus && picture.lean == Picture::Lean::left) {
    throw InputError(
        "each row begins further left than the row above, so the board is mirrored: draw each "
        "further right, or number the rows from the bottom");
  }
  return false;
}

void fill(Diagram& board, const std::vector<Places>& rows, const std::vector<std::string>& cells) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t at = 0; at < rows[row].size(); ++at)
      board.places[rows[row][at]].stone = stone_of(cells[row][at]);
  }
}

/// Whether the stones hang from the top of a frame that they should have fallen in.
bool hangs(const Diagram& board, const std::vector<std::string>& rows) {
  if (board.grid != Diagram::Grid::columns) return false;
  bool floats = false;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      const bool above = rows[row - 1][column] != '.';
      const bool below = rows[row][column] != '.';
      if (below && !above) return false;
      floats = floats || (above && !below);
    }
  }
  return floats;
}

std::optional<Line> read_drawing(const Game& game, const std::string& text,
                                 std::optional<Side> to_move) {
  const auto arranged = [&](const Diagram& board) {
    return set_up(game, board, to_move ? std::optional(Mover{*to_move}) : std::nullopt);
  };
  Diagram board = empty_board(game);
  if (board.geometry && read_as_printed(text, board)) return arranged(board);
  const BoardGeometry geometry = geometry_of(board);
  const std::vector<Places> rows = rows_of(geometry);
  std::vector<std::size_t> widths(rows.size());
  std::ranges::transform(rows, widths.begin(), &Places::size);
  Picture picture = read_picture(text, widths, game.title());
  if (!to_move && !picture.turn_remark.empty()) {
    throw InputError(fmt::format("the line '{}' may say whose turn it is: give the side to move",
                                 excerpt(picture.turn_remark)));
  }
  if (is_upside_down(picture, board, geometry, rows)) std::ranges::reverse(picture.rows);
  fill(board, rows, picture.rows);
  try {
    return arranged(board);
  } catch (const InputError& error) {
    if (!hangs(board, picture.rows)) throw;
    throw InputError(
        fmt::format("{}: the board seems upside down, but rows go from the top", error.what()));
  }
}

/// The value of a key of a JSON object or a Python dictionary, and all that follows it.
std::optional<std::string_view> after_key(std::string_view text, std::string_view key) {
  for (const char quote : {'"', '\''}) {
    const std::size_t at = text.find(fmt::format("{0}{1}{0}", quote, key));
    if (at != kNowhere) return after_any(text.substr(at + key.size() + 2), " \t\n:");
  }
  return std::nullopt;
}

/// An observation of Kaggle's ConnectX: {"board": [0, 0, ...], "mark": 1}.
std::optional<Line> read_observation(const Game& game, std::string_view text,
                                     std::optional<Side> to_move) {
  const std::string_view list = after_key(text, "board").value_or("");
  if (!list.starts_with('[') || after_key(list, "board"))
    throw InputError("the object must have one list of cells, under the key \"board\"");
  const std::string_view mark = after_key(text, "mark").value_or("").substr(0, 1);
  if (!to_move && (mark == "1" || mark == "2")) to_move = mark == "1" ? Side::first : Side::second;
  const std::string_view cells = list.substr(0, list.find_first_of("}\"'"));
  return read_drawing(game, std::string(cells), to_move);
}

/// Without empty lines, comments and Markdown's fences. The indent of each line stays.
std::string without_comments(std::string_view text) {
  std::string kept;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view bare = trimmed(line);
    if (bare.empty() || bare.starts_with('#') || bare.starts_with("```")) continue;
    kept.append(kept.empty() ? "" : "\n").append(line.substr(0, line.find_last_not_of('\r') + 1));
  }
  return kept;
}

bool is_fen(const Game& game, std::string_view text) {
  const std::string_view rows = text.substr(0, text.find_first_of(kBlanks));
  return game.traits().moves_pieces && rows.find('/') != kNowhere &&
         rows.find_first_of("Ll") != kNowhere && after_any(rows, "Ll/0123456789").empty();
}

}  // namespace

std::optional<Line> board_in(const Game& game, std::string_view text, std::optional<Side> to_move) {
  if (text.size() > kLargestBoard)
    throw InputError(fmt::format("a board has at most {} bytes", kLargestBoard));
  const std::string kept = without_comments(text);
  const std::string_view bare = trimmed(kept);
  if (bare.empty()) throw InputError("there is no board in it");
  std::string word(bare);
  if (is_fen(game, bare)) word = set_up_of_fen(bare);
  if (const std::string_view board = set_up_in(word); !board.empty() && !board.ends_with(':')) {
    // A word that names no side to move gets the one that is given.
    if (to_move && std::ranges::count(board, ':') == 1)
      word.insert(board.size(), to_move == Side::first ? ":x" : ":o");
    const Line line = game.parse(word, {});
    return to_move ? with_side_to_move(game, line, *to_move) : line;
  }
  if (const std::vector<std::string_view> cells = split(bare, ',');
      bare.find('\n') == kNowhere && is_uci_row(cells)) {
    const Line line = read_uci_row(game, cells);
    return to_move ? with_side_to_move(game, line, *to_move) : line;
  }
  if (bare.starts_with('{')) return read_observation(game, in_lower_case(bare), to_move);
  return read_drawing(game, in_lower_case(kept), to_move);
}

std::optional<Line> read_board(const Game& game, std::string_view bytes,
                               std::optional<Side> to_move) {
  if (bytes.size() > kLargestBoard)
    throw InputError(fmt::format("a board has at most {} bytes", kLargestBoard));
  return board_in(game, decoded(bytes), to_move);
}

Line with_side_to_move(const Game& game, const Line& line, Side side) {
  if (game.to_move(line.position) == side) return line;
  return set_up(game, game.diagram(line.position).value_or(Diagram{}), Mover{side}).value_or(line);
}

bool is_uci_row(std::span<const std::string_view> cells) {
  // A row with a cell lost or mistyped is still one, and gets an error that says so.
  constexpr std::size_t kSlack = 3;
  const auto good = static_cast<std::size_t>(std::ranges::count_if(cells, is_uci_cell));
  return good + kSlack >= kUciCells && cells.size() <= kUciCells + kSlack;
}

Line read_uci_row(const Game& game, std::span<const std::string_view> cells) {
  Diagram board = empty_board(game);
  if (board.grid != Diagram::Grid::columns || std::cmp_not_equal(board.width, kUciWidth) ||
      std::cmp_not_equal(board.height, kUciHeight))
    throw InputError(
        fmt::format("a row of the UCI data set is of connect4:7x6, not {}", game.title()));
  while (!cells.empty() && trimmed(cells.back()).empty()) cells = cells.first(cells.size() - 1);
  const std::string last = cells.empty() ? "" : in_lower_case(trimmed(cells.back()));
  if (last == "win" || last == "loss" || last == "draw") cells = cells.first(cells.size() - 1);
  if (cells.size() != kUciCells || !std::ranges::all_of(cells, is_uci_cell)) {
    throw InputError(
        "a row of the UCI data set has 42 cells of x, o or b, and then perhaps win, loss or draw");
  }
  for (std::size_t at = 0; at < kUciCells; ++at) {
    board.places[(at % kUciHeight * kUciWidth) + (at / kUciHeight)].stone =
        stone_of(in_lower_case(trimmed(cells[at]))[0]);
  }
  std::optional<Line> line = set_up(game, board, std::nullopt);
  if (!line) throw InputError("x began, so it must have as many stones as o, or one more");
  return *std::move(line);
}

std::string set_up_of_fen(std::string_view fen) {
  const std::vector<std::string_view> fields = words_of(fen);
  constexpr std::size_t kMostFields = 6;
  const std::string side = fields.size() > 1 ? in_lower_case(fields[1]) : "";
  if (fields.empty() || fields.size() > kMostFields ||
      !after_any(fields[0], "Ll/0123456789").empty() ||
      !(side.empty() || side == "w" || side == "b")) {
    throw InputError(
        fmt::format("'{}' is not one FEN of Lines of Action, which has rows of L, l and counts, "
                    "and then w or b",
                    excerpt(fen)));
  }
  std::string word = "board:" + std::string(fields[0]);
  std::ranges::replace(word, 'L', 'x');
  std::ranges::replace(word, 'l', 'o');
  if (!side.empty()) word += side == "w" ? ":x" : ":o";
  return word;
}

}  // namespace firstmove::input
