// Cells written as a column's letter and a row's number, as in "d4", and lines of them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove {

/// Both count from 0.
struct Coordinates {
  int column = 0;
  int row = 0;
};

/// In lower case. Spaces and commas part words, and so does a letter after a cell.
std::vector<std::string> words_in(std::string_view text);

/// With a space between them, unless one is empty.
inline std::string joined(const std::string& words, const std::string& more) {
  return words.empty() || more.empty() ? words + more : words + " " + more;
}

std::string name_of(Coordinates at);

/// Throws InputError if it is no cell of a board whose last is `corner`.
Coordinates parse_coordinates(std::string_view text, Coordinates corner);

/// Calls `play` with each word of a line but its move numbers, and with the word's own number. It
/// may rewrite the word. Returns the words with spaces between them. An InputError gets the number
/// in front, as in "move 3: ", where `unit` is "move".
std::string play_words(std::string_view line, std::string_view unit,
                       const std::function<void(std::string&, std::size_t)>& play);

}  // namespace firstmove
