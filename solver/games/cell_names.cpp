#include "solver/games/cell_names.h"

#include <algorithm>

#include "solver/core/error.h"
#include "solver/games/parameters.h"

namespace firstmove {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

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

std::string name_of(Coordinates at) {
  return static_cast<char>('a' + at.column) + std::to_string(at.row + 1);
}

Coordinates parse_coordinates(std::string_view text, Coordinates corner) {
  std::string_view rest = text.substr(std::min<std::size_t>(1, text.size()));
  const std::optional<int> row = take_number(rest, "");
  if (!row || !rest.empty() || !is_letter(text.front())) {
    throw InputError("'" + std::string(text) +
                     "' is no cell: write a column's letter and a row's number, as in c2");
  }
  const Coordinates at{lower(text.front()) - 'a', *row - 1};
  if (at.column <= corner.column && at.row >= 0 && at.row <= corner.row) return at;
  throw InputError("the cell " + std::string(text) + " is off the board, which goes from a1 to " +
                   name_of(corner));
}

std::string play_words(std::string_view line, std::string_view unit,
                       const std::function<void(std::string&, std::size_t)>& play) {
  std::vector<std::string> words = words_in(line);
  std::erase_if(words, [](const std::string& word) {
    return word.size() > 1 && word.back() == '.' &&
           std::all_of(word.begin(), word.end() - 1, is_digit);
  });
  if (words.size() == 1 && words.front() == "-") words.clear();
  std::string plain;
  std::size_t number = 0;
  for (std::string& word : words) {
    try {
      play(word, ++number);
    } catch (const InputError& error) {
      throw InputError(std::string(unit) + " " + std::to_string(number) + ": " + error.what());
    }
    plain += (plain.empty() ? "" : " ") + word;
  }
  return plain;
}

}  // namespace firstmove
