#include "solver/games/connect4/notation.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>

#include "solver/core/error.h"
#include "solver/games/bits.h"
#include "solver/games/cell_names.h"
#include "solver/set_up.h"

namespace firstmove::connect4 {
namespace {

constexpr int kWidestForDigits = 9;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z'); }
constexpr bool is_separator(char c) {
  return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == ',' || c == ';' || c == '.';
}
/// What an annotator puts after a move.
constexpr bool is_mark(char c) {
  return c == '!' || c == '?' || c == '+' || c == '=' || c == '-' || c == '*';
}

struct Token {
  std::string_view text;
  int column = 0;
  /// From 1, if the move is a cell.
  std::optional<int> row{};
};

/// Cuts text into moves, and skips what stands between them.
class Scanner {
 public:
  Scanner(std::string_view text, Shape shape, Notation notation)
      : text_(text == "-" ? "" : text),
        single_digits_(shape.width <= kWidestForDigits),
        first_column_(notation.zero_based ? 0 : 1),
        lettered_(std::ranges::any_of(text, is_letter)) {}

  /// `ply` is the number of moves so far.
  std::optional<Token> next(int ply) {
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      const char c = text_[at_];
      if (is_letter(c)) return letter();
      if (is_digit(c)) {
        if (skip_move_number(ply)) continue;
        const int number = single_digits_ ? text_[at_++] - '0' : take_number();
        return Token{text_.substr(begin, at_ - begin), number - first_column_};
      }
      // A mark straight before a digit would be a sign, as in the score of "4453 -2".
      const bool sign = !lettered_ && at_ + 1 < text_.size() && is_digit(text_[at_ + 1]);
      if (!is_separator(c) && (!is_mark(c) || sign || ply == 0)) fail(ply);
      ++at_;
    }
    return std::nullopt;
  }

 private:
  int take_number() {
    constexpr int kPlenty = 100000;
    int number = 0;
    for (; at_ < text_.size() && is_digit(text_[at_]); ++at_) {
      number = std::min(kPlenty, (number * 10) + (text_[at_] - '0'));
    }
    return number;
  }

  Token letter() {
    const std::size_t begin = at_;
    const char c = text_[at_++];
    Token token{.text = {}, .column = c - (is_upper(c) ? 'A' : 'a')};
    if (at_ < text_.size() && is_digit(text_[at_])) token.row = take_number();
    token.text = text_.substr(begin, at_ - begin);
    return token;
  }

  /// A move number counts the move after it, and ends in a point or a bracket: "1. 4 4 2. 5 3".
  /// Before a cell it needs neither. Any other number among letters is an error.
  bool skip_move_number(int ply) {
    const std::size_t begin = at_;
    if (begin > 0 && is_digit(text_[begin - 1])) return false;
    const int number = take_number();
    const std::string_view rest = text_.substr(at_);
    const std::string_view move = rest.substr(std::min(rest.find_first_not_of(".) "), rest.size()));
    const bool pointed = rest.starts_with('.') || rest.starts_with(')');
    const bool set_off =
        lettered_ ? pointed || (move.size() > 1 && is_digit(move[1])) : rest.starts_with(". ");
    if (set_off && !move.empty() && (number == (ply / 2) + 1 || number == ply + 1)) {
      at_ = text_.size() - move.size();
      return true;
    }
    at_ = begin;
    if (lettered_ || (pointed && !move.empty())) fail(ply);
    return false;
  }

  [[noreturn]] void fail(int ply) const {
    constexpr std::size_t kShown = 12;
    const std::string_view rest = text_.substr(at_);
    const std::string_view word = rest.substr(0, std::min(rest.find_first_of(" \t,"), kShown));
    throw InputError("move " + std::to_string(ply + 1) + " ('" + std::string(word) +
                     "') cannot be read: write columns as 4453, d d e c or D1 d2 E1 c1");
  }

  std::string_view text_;
  std::size_t at_ = 0;
  bool single_digits_;
  int first_column_;
  bool lettered_;
};

std::string column_range(Shape shape, const Token& token, Notation notation) {
  if (is_letter(token.text.front())) {
    return std::string("a to ") + static_cast<char>('a' + shape.width - 1);
  }
  const int first = notation.zero_based ? 0 : 1;
  std::string range = std::to_string(first) + " to " + std::to_string(first + shape.width - 1);
  if (token.column == -1) range += " (--zero-based counts from 0)";
  if (token.column >= shape.width && token.text.size() > 1) range += " (put spaces between moves)";
  return range;
}

/// `number` counts the moves of the line from 1.
void check_move(const Rules& rules, const Board& board, const Token& token, Notation notation,
                int number) {
  const Shape shape = rules.shape();
  const auto reject = [&](const std::string& reason) {
    throw InputError("move " + std::to_string(number) + " ('" + std::string(token.text) + "') " +
                     reason);
  };
  if (rules.won(board)) {
    reject("comes after the end of the game: the " +
           std::string(board.ply % 2 == 1 ? "first" : "second") + " player won" +
           (number > 1 ? " with move " + std::to_string(number - 1) : ""));
  }
  if (board.ply == shape.cells()) reject("comes after the end of the game: the board is full");
  if (token.column < 0 || token.column >= shape.width) {
    reject("is no column: they run from " + column_range(shape, token, notation));
  }
  if (!rules.has_room(board, token.column)) reject("is in a column that is full");
  const int row = rules.height(board, token.column) + 1;
  if (token.row && *token.row != row) {
    reject("goes against gravity: a stone in that column falls to row " + std::to_string(row));
  }
}

/// The fast path for a batch's usual line of bare digits. A line of four never goes away, so only
/// the position before the last move is checked for a win. Returns nothing if the full parser is
/// needed.
std::optional<Board> play_digits(const Rules& rules, std::string_view text) {
  if (rules.shape().width > kWidestForDigits) return std::nullopt;
  Board before;
  Board board;
  for (const char c : text) {
    const int column = c - '1';
    if (column < 0 || column >= rules.shape().width || !rules.has_room(board, column)) {
      return std::nullopt;
    }
    before = board;
    board = rules.play(board, column);
  }
  if (rules.has_line(before.mover) || rules.has_line(before.waiter())) return std::nullopt;
  return board;
}

/// Finds an order of moves by taking back stones, tall columns first, down to the empty board.
template <class Bits>
class History {
 public:
  explicit History(const Rules& rules) : height_(rules.shape().height) {
    for (int column = 0; column < rules.shape().width; ++column)
      bottom_ |= static_cast<Bits>(rules.cell(column, 0));
  }

  /// `last` has the stones of the side that moved last.
  bool take_back(Bits last, Bits filled, int ply) {
    // A set-up board may have no move order, and proving that can take very long.
    constexpr std::size_t kPatience = 200'000;
    if (ply == 0) return true;
    if (dead_ends_.size() > kPatience || dead_ends_.contains(filled)) return false;
    for (Bits tops = last & ~(filled >> 1U); tops != 0;) {
      Bits highest = 0;
      for (int row = 0; row < height_; ++row) {
        const Bits here = tops & (bottom_ << row);
        highest = here != 0 ? here : highest;
      }
      const Bits top = highest & -highest;
      tops ^= top;
      stones_[ply - 1] = top;
      if (take_back(last ^ filled, filled ^ top, ply - 1)) return true;
    }
    dead_ends_.insert(filled);
    return false;
  }

  /// Of the move that followed so many plies.
  [[nodiscard]] int column(int ply) const { return lowest(stones_[ply]) / (height_ + 1); }

 private:
  int height_;
  Bits bottom_ = 0;
  std::set<Bits> dead_ends_;
  std::array<Bits, kMaxBits> stones_;
};

template <class Bits>
std::optional<std::string> history_of(const Rules& rules, const Board& board) {
  History<Bits> history(rules);
  if (!history.take_back(static_cast<Bits>(board.waiter()), static_cast<Bits>(board.filled),
                         board.ply))
    return std::nullopt;
  std::string moves;
  if (rules.shape().width > kWidestForDigits) {
    for (int ply = 0; ply < board.ply; ++ply)
      append_column(rules.shape(), moves, history.column(ply));
    return moves;
  }
  moves.resize(board.ply);
  for (int ply = 0; ply < board.ply; ++ply)
    moves[ply] = static_cast<char>('1' + history.column(ply));
  return moves;
}

}  // namespace

Line parse_line(const Rules& rules, const Game& game, std::string_view text, Notation notation) {
  if (!notation.zero_based) {
    if (const auto board = play_digits(rules, text))
      return {rules.encode(*board), std::string(text)};
  }
  auto [line, rest] = opening_of(game, text);
  Scanner scanner(rest, rules.shape(), notation);
  Board board = rules.decode(line.position);
  const int odd = board.ply % 2;
  for (int played = 0; const auto token = scanner.next(odd + played);) {
    check_move(rules, board, *token, notation, ++played);
    board = rules.play(board, token->column);
    append_column(rules.shape(), line.moves, token->column);
  }
  return {rules.encode(board), std::move(line.moves)};
}

void append_column(Shape shape, std::string& moves, int column) {
  if (!moves.empty() && (shape.width > kWidestForDigits || set_up_in(moves) == moves)) moves += ' ';
  moves += std::to_string(column + 1);
}

std::vector<int> columns_of(Shape shape, std::string_view moves) {
  Scanner scanner(moves, shape, {});
  std::vector<int> columns;
  while (const auto token = scanner.next(static_cast<int>(columns.size())))
    columns.push_back(token->column);
  return columns;
}

std::string allen_notation(const Rules& rules, const Opening& opening) {
  Scanner scanner(opening.rest, rules.shape(), {});
  Board board = rules.decode(opening.line.position);
  std::string text = opening.line.moves;
  while (const auto token = scanner.next(board.ply)) {
    if (!text.empty()) text += ' ';
    text += static_cast<char>((board.ply % 2 == 0 ? 'A' : 'a') + token->column);
    text += std::to_string(rules.height(board, token->column) + 1);
    board = rules.play(board, token->column);
  }
  return text;
}

std::string moves_to(const Rules& rules, const Board& board) {
  std::optional<std::string> moves = rules.shape().bits() <= 64
                                         ? history_of<std::uint64_t>(rules, board)
                                         : history_of<Cells>(rules, board);
  if (moves) return *std::move(moves);
  return set_up_word(diagram_of(rules, board), {board.ply % 2 == 0 ? Side::first : Side::second});
}

std::optional<Board> board_from(const Rules& rules, const Diagram& diagram,
                                std::optional<Mover> mover) {
  const int width = rules.shape().width;
  const int height = rules.shape().height;
  Cells first = 0;
  Board board;
  for (int column = 0; column < width; ++column) {
    // The colours are random, so this loop has no branch on them.
    std::uint64_t stones = 0;
    std::uint64_t firsts = 0;
    for (int row = 0; row < height; ++row) {
      const std::optional<Side> stone = diagram.places[(row * width) + column].stone;
      stones |= static_cast<std::uint64_t>(stone.has_value()) << row;
      firsts |= static_cast<std::uint64_t>(stone.value_or(Side::second) == Side::first) << row;
    }
    if (const std::uint64_t floating = stones & (stones + 1); floating != 0) {
      throw InputError("the stone at " + name_of(Coordinates{column, lowest(floating)}) +
                       " has nothing under it");
    }
    board.filled |= Cells{stones} << (column * (height + 1));
    first |= Cells{firsts} << (column * (height + 1));
  }
  board.ply = count(board.filled);
  const bool even = board.ply % 2 == 0;
  if (!mover && count(first) != (board.ply + 1) / 2) return std::nullopt;
  // Keys and scores both rest on this.
  if (mover && (mover->side == Side::first) != even) {
    throw InputError("with " + std::to_string(board.ply) + " stones on the board it is the " +
                     (even ? "first" : "second") +
                     " player's move; X must be the side that began, so exchange X and O");
  }
  if (mover && mover->left > 1) throw InputError("a turn has only one stone");
  board.mover = even ? first : first ^ board.filled;
  if (rules.has_line(board.mover)) throw InputError("the side to move has a line already");
  return board;
}

Diagram diagram_of(const Rules& rules, const Board& board) {
  const Shape shape = rules.shape();
  Diagram diagram{.width = shape.width, .height = shape.height, .grid = Diagram::Grid::columns};
  for (int row = 0; row < shape.height; ++row) {
    for (int column = 0; column < shape.width; ++column) {
      const Cells cell = rules.cell(column, row);
      Diagram::Place& place = diagram.places.emplace_back();
      if ((board.filled & cell) == 0) continue;
      place.stone = (board.first() & cell) != 0 ? Side::first : Side::second;
    }
  }
  return diagram;
}

std::string board_text(const Rules& rules, const Board& board) {
  const Shape shape = rules.shape();
  const std::size_t pitch = shape.width > kWidestForDigits ? 3 : 2;
  std::string text;
  const auto put = [&](const std::string& item) {
    text += std::string(pitch - item.size(), ' ') + item;
  };
  for (int row = shape.height - 1; row >= 0; --row) {
    for (int column = 0; column < shape.width; ++column) {
      const Cells cell = rules.cell(column, row);
      const char* const stone = (board.first() & cell) != 0 ? "X" : "O";
      put((board.filled & cell) != 0 ? stone : ".");
    }
    text += '\n';
  }
  for (int column = 1; column <= shape.width; ++column) put(std::to_string(column));
  return text + '\n';
}

}  // namespace firstmove::connect4
