#include "solver/games/cell_names.h"

#include <algorithm>
#include <array>
#include <optional>

#include "solver/core/error.h"
#include "solver/games/parameters.h"

namespace firstmove {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

/// The number of a word such as "3.", "3..." or "3)".
std::optional<int> move_number_in(std::string_view word) {
  const std::optional<int> number = take_number(word, "");
  return word == "." || word == ")" || word == "..." ? number : std::nullopt;
}

/// Checks that a line's move numbers fit its moves. A stone that is missing from a numbered turn
/// would otherwise give all the later stones to the wrong side.
class MoveNumbers {
 public:
  explicit MoveNumbers(TurnLengths turns) : turns_(turns) {}

  /// Whether `number` may stand after so many words. `midway` is set for one such as "3...".
  bool fits(int number, bool midway, int words) {
    const int later = std::max(turns_.later, 1);
    const int past_first = words - turns_.first;
    const int turn = past_first < 0 ? 0 : 1 + (past_first / later);
    const bool begins_turn = words == 0 || (past_first >= 0 && past_first % later == 0);
    bool any = ways_[0].fits(number - words, true);
    any = ways_[1].fits(number - turn, begins_turn) || any;
    // A pair may begin with either side.
    for (const int shift : {0, 1}) {
      const auto in_pairs = [&](Way& way, int count, bool allowed) {
        const bool begins_pair = (count + shift) % 2 == 0 || midway || words == 0;
        any = way.fits(number - ((count + shift) / 2), allowed && begins_pair) || any;
      };
      in_pairs(ways_.at(2 + shift), turn, begins_turn);
      in_pairs(ways_.at(4 + shift), words, turns_.word_is_move);
    }
    return any;
  }

 private:
  /// A way of counting fits as long as every number is the same distance from its count.
  struct Way {
    std::optional<int> first_distance;
    bool possible = true;

    bool fits(int distance, bool allowed) {
      if (!first_distance) first_distance = distance;
      possible = possible && allowed && first_distance == distance;
      return possible;
    }
  };

  TurnLengths turns_;
  /// By words, by turns, by pairs of turns and by pairs of words.
  std::array<Way, 6> ways_;
};

}  // namespace

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words{""};
  for (const char c : text) {
    const bool blank = std::string_view(" ,\t\r\n").find(c) != std::string_view::npos;
    const std::string& word = words.back();
    const bool whole =
        !word.empty() && is_letter(c) &&
        (is_letter(word[0]) ? is_digit(word.back()) : move_number_in(word).has_value());
    if (whole || (blank && !word.empty())) words.emplace_back();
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

void play_words(std::string_view line, std::string_view unit, TurnLengths turns,
                const std::function<void(const std::string&, std::size_t)>& play) {
  std::vector<std::string> words = words_in(line);
  if (words.size() == 1 && words.front() == "-") return;
  if (words.size() > 1 && words.back() == "resign") words.pop_back();
  MoveNumbers numbers(turns);
  int played = 0;
  for (const std::string& word : words) {
    try {
      const std::optional<int> number = move_number_in(word);
      if (!number) {
        play(word, played + 1);
        ++played;
      } else if (words.size() == 1 || !numbers.fits(*number, word.ends_with(".."), played)) {
        throw InputError("the move number '" + word + "' does not fit: is a " + std::string(unit) +
                         " missing, or is there one too many?");
      }
    } catch (const InputError& error) {
      throw InputError(std::string(unit) + " " + std::to_string(played + 1) + ": " + error.what());
    }
  }
}

}  // namespace firstmove
