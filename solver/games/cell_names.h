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

/// Splits a line into words in lower case. Spaces and commas end a word, and so does a letter after
/// a cell or after a move number such as "2.".
std::vector<std::string> words_in(std::string_view text);

/// Joins two lists of words with a space, unless one list is empty.
inline std::string joined(const std::string& words, const std::string& more) {
  return words.empty() || more.empty() ? words + more : words + " " + more;
}

std::string name_of(Coordinates at);

/// Throws InputError unless the text names a cell from a1 to `corner`.
Coordinates parse_coordinates(std::string_view text, Coordinates corner);

/// How many words a turn has: the turn that a line begins in, and each later turn.
struct TurnLengths {
  int first = 1;
  int later = 1;
  /// Whether each word is a move, so that a number may also stand before each pair of words.
  bool word_is_move = false;
};

/// Calls `play` with each move of a line and the move's number, and skips a resignation at the end.
/// Move numbers may count words, turns or pairs of turns, but they must count evenly. An InputError
/// gets the number in front, as in "move 3: ", where `unit` is "move".
void play_words(std::string_view line, std::string_view unit, TurnLengths turns,
                const std::function<void(const std::string&, std::size_t)>& play);

}  // namespace firstmove
