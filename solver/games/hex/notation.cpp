#include "solver/games/hex/notation.h"

#include <algorithm>
#include <vector>

#include "solver/error.h"
#include "solver/games/parameters.h"

namespace firstmove::hex {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

Board after_word(const Rules& rules, const Board& board, std::string& word, std::size_t number) {
  if (const auto winner = rules.winner(board)) {
    throw InputError("'" + word + "' comes after the end of the game, which " + colour_of(*winner) +
                     " has won");
  }
  if (word == "swap" || word == "swap-pieces") {
    if (number != 2) throw InputError("only the second move may be a swap");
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

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words{""};
  for (const char c : text) {
    const bool blank = std::string_view(" ,\t\r\n").find(c) != std::string_view::npos;
    const std::string& word = words.back();
    if (!word.empty() && (blank || (is_letter(c) && is_letter(word[0]) && is_digit(word.back())))) {
      words.emplace_back();
    }
    if (!blank) words.back() += lower(c);
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string cell_text(Shape shape, Cell cell) {
  return static_cast<char>('a' + shape.column(cell)) + std::to_string(shape.row(cell) + 1);
}

Cell parse_cell(Shape shape, std::string_view text) {
  std::string_view rest = text.substr(std::min<std::size_t>(1, text.size()));
  const std::optional<int> row = take_number(rest, "");
  if (!row || !rest.empty() || !is_letter(text.front())) {
    throw InputError("'" + std::string(text) +
                     "' is no cell: write a column's letter and a row's number, as in c2");
  }
  if (const auto cell = shape.cell_at(lower(text.front()) - 'a', *row - 1)) return *cell;
  throw InputError("the cell " + std::string(text) + " is off the board, which goes from a1 to " +
                   cell_text(shape, shape.cells() - 1));
}

Line parse_line(const Rules& rules, std::string_view moves) {
  Board board;
  std::string plain;
  std::size_t number = 0;
  std::vector<std::string> words = words_in(moves);
  std::erase_if(words, [](const std::string& word) {
    return word.size() > 1 && word.back() == '.' &&
           std::all_of(word.begin(), word.end() - 1, is_digit);
  });
  if (words.size() == 1 && words.front() == "-") words.clear();
  for (std::string& word : words) {
    try {
      board = after_word(rules, board, word, ++number);
    } catch (const InputError& error) {
      throw InputError("move " + std::to_string(number) + ": " + error.what());
    }
    plain += (plain.empty() ? "" : " ") + word;
  }
  return {rules.encode(board), plain};
}

}  // namespace firstmove::hex
