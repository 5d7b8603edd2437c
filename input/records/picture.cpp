#include "input/records/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <optional>
#include <set>
#include <utility>

#include "input/records/picture_row.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

using Lines = std::vector<std::string>;
using Widths = std::vector<std::size_t>;

/// Writes box-drawing characters and quoted or bracketed blanks in plain marks.
std::string in_plain_marks(std::string_view drawing) {
  std::string text(drawing);
  for (const char* bar : {"│", "┃", "║"}) boost::replace_all(text, bar, "|");
  for (const char* blank : {"[ ]", "( )", "' '", "\" \""})
    boost::replace_all(text, blank, std::string{' ', kBlankCell, ' '});
  boost::replace_all(text, "·", ".");
  boost::replace_all(text, "\xC2\xA0", " ");
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    // U+2500 to U+257F.
    const bool box =
        rest.size() > 2 && (rest.starts_with("\xE2\x94") || rest.starts_with("\xE2\x95"));
    plain += box ? '=' : rest.front();
    rest.remove_prefix(box ? 3 : 1);
  }
  return plain;
}

/// The rows of an array, such as "array([[0, 1], [2, 0]], dtype=int8)". A flat list is one row.
/// Brackets end the rows, since NumPy breaks long rows into lines.
std::optional<Lines> array_rows(std::string_view text) {
  text = trimmed(text);
  const std::size_t open = text.find('[');
  const std::size_t close = text.rfind(']');
  if (open == kNowhere || close == kNowhere || close < open) return std::nullopt;
  const std::string_view before = text.substr(0, open);
  const bool call = before.ends_with("array(") || before == "tensor(";
  if (!call && (open > 0 || !after_any(text.substr(close + 1), ",; \t\n").empty()))
    return std::nullopt;
  const std::string_view inner = trimmed(text.substr(open + 1, close - open - 1));
  if (!inner.starts_with('[') && inner.find(']') != kNowhere) return std::nullopt;
  Lines rows;
  for (const std::string_view part : split(inner, ']')) {
    std::string row(trimmed(after_any(part, " \t\n,[")));
    std::ranges::replace(row, '\n', ' ');
    if (!row.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

/// Whether a line is words, such as a title, and not cells.
bool is_prose(std::string_view line) {
  constexpr std::size_t kShortestWord = 3;
  std::size_t letters = 0;
  bool foreign = false;
  for (const char c : line) {
    letters = is_letter(c) ? letters + 1 : 0;
    foreign = letters > 0 && (foreign || !is_among(kStoneLetters, c));
    if (foreign && letters >= kShortestWord) return true;
  }
  return false;
}

bool speaks_of_turn(std::string line) {
  constexpr std::array kWords{"move",    "moves", "turn",   "play",   "plays", "next",
                              "current", "first", "starts", "begins", "began", "started"};
  std::ranges::replace_if(line, [](char c) { return !is_letter(c); }, ' ');
  return std::ranges::any_of(words_of(line), [&](std::string_view word) {
    return std::ranges::find(kWords, word) != kWords.end();
  });
}

std::string marks_of(std::string_view line) {
  return squeezed(line, std::string(kDecoration) + kBlankCell);
}

bool names_columns(std::string_view line, std::initializer_list<std::string_view> sequences) {
  const std::string marks = marks_of(line);
  return marks.size() > 1 && std::ranges::any_of(sequences, [&](std::string_view sequence) {
           return sequence.starts_with(marks);
         });
}

bool letters_columns(std::string_view line) {
  // Go programs leave out the i.
  return names_columns(line, {"abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz"});
}

bool numbers_columns(std::string_view line) {
  constexpr std::string_view kNumbers = "01234567891011121314151617181920212223242526";
  constexpr std::string_view kLastDigits = "012345678901234567890123456";
  return names_columns(line, {kNumbers, kNumbers.substr(1), kLastDigits, kLastDigits.substr(1)});
}

/// Takes titles and captions away. Returns the first.
std::string drop_prose(Lines& lines, Picture& picture) {
  std::string first;
  const auto drop = [&](const std::string& line) {
    if (first.empty()) first = line;
    if (speaks_of_turn(line)) picture.turn_remark = trimmed(line);
  };
  const auto end = std::ranges::find_if_not(lines, is_prose);
  std::for_each(lines.begin(), end, drop);
  lines.erase(lines.begin(), end);
  for (; !lines.empty() && is_prose(lines.back()); lines.pop_back()) drop(lines.back());
  return first;
}

/// Takes away the rules of a frame. A line of dashes or blanks may also be an empty row: it is one
/// if it has a row's length, and the other rows do not mark their empty places in another way.
void drop_rules(Lines& lines, const Widths& widths) {
  const std::string rule_marks = std::string("-=+_") + kBlankCell;
  const auto may_be_rule = [&](const std::string& line) {
    return after_any(line, rule_marks + std::string(kDecoration)).empty();
  };
  std::set<char> empties;
  for (const std::string& line : lines) {
    if (may_be_rule(line) || numbers_columns(line)) continue;
    for (std::size_t at = 0; at < line.size(); ++at) {
      const bool in_number =
          (at > 0 && is_digit(line[at - 1])) || (at + 1 < line.size() && is_digit(line[at + 1]));
      const bool zero =
          line[at] == '0' && line.find_first_of(kStoneLetters) == kNowhere && !in_number;
      if (zero || (is_among(kEmptyMarks, line[at]) && !in_number)) empties.insert(line[at]);
    }
  }
  std::erase_if(lines, [&](std::string line) {
    if (!may_be_rule(line)) return false;
    std::erase_if(line, [](char c) { return is_among(kDecoration, c); });
    return line.empty() || line.find('=') != kNowhere || line.starts_with("+-") ||
           std::ranges::count(widths, line.size()) == 0 ||
           (!empties.empty() &&
            !std::ranges::all_of(line, [&](char c) { return empties.contains(c); }));
  });
  const auto others =
      static_cast<std::size_t>(std::ranges::count_if(lines, [&](const std::string& line) {
        return !may_be_rule(line) && !numbers_columns(line);
      }));
  if (others == widths.size()) std::erase_if(lines, may_be_rule);
}

/// On a narrow board, "0 1 2" may also be a row of cells. It numbers the columns if the board has
/// enough rows without it.
void drop_column_numbers(Lines& lines, std::size_t height) {
  constexpr std::size_t kMostCellNumbers = 3;
  std::erase_if(lines, [](const std::string& line) {
    return numbers_columns(line) && marks_of(line).size() > kMostCellNumbers;
  });
  if (lines.size() <= height) return;
  const bool above = numbers_columns(lines.front());
  const bool below = numbers_columns(lines.back());
  if (lines.size() != height + (above ? 1 : 0) + (below ? 1 : 0)) return;
  if (below) lines.pop_back();
  if (above) lines.erase(lines.begin());
}

/// Cuts a flat list of numbers into rows, if it has all the cells of the board.
void unflatten(Lines& lines, const Widths& widths) {
  std::size_t places = 0;
  for (const std::size_t width : widths) places += width;
  if (lines.size() != 1 || widths.size() == 1 ||
      lines[0].find_first_of(kStoneLetters) != kNowhere ||
      lines[0].find_first_of(kDigits) == kNowhere)
    return;
  const std::vector<std::string> cells = number_cells(lines[0], places);
  if (cells.size() != places) {
    throw InputError(fmt::format("the list has {} cells, and the board {}", cells.size(), places));
  }
  lines.clear();
  for (std::size_t at = 0; const std::size_t width : widths) {
    std::string& line = lines.emplace_back();
    for (const std::size_t end = at + width; at < end; ++at) line.append(cells[at]) += ' ';
  }
}

/// The rows of a board whose stones are letters, or else numbers.
std::vector<PictureRow> rows_in(const Lines& lines, const Widths& widths, bool slashed) {
  const auto has = [&](std::string_view marks) {
    return std::ranges::any_of(
        lines, [&](const std::string& line) { return line.find_first_of(marks) != kNowhere; });
  };
  bool numbers = !has(kStoneLetters) && has(kDigits);
  // Digits may also count empty places between slashes, or label the rows of an empty board.
  bool only_labels = !slashed;
  for (std::size_t row = 0; numbers && row < lines.size(); ++row) {
    if (slashed) numbers = number_cells(lines[row], widths[row]).size() == widths[row];
    const std::string marks = marks_of(lines[row]);
    const std::string_view cells = after_any(marks, kDigits);
    only_labels = only_labels &&
                  is_empty_row(cells.substr(0, cells.find_last_not_of(kDigits) + 1), widths[row]);
  }
  std::vector<PictureRow> rows;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    rows.push_back(numbers && !only_labels ? row_of_numbers(lines[row], widths[row])
                                           : row_of_letters(lines[row], slashed));
    if (rows.back().cells.size() == widths[row]) continue;
    throw InputError(fmt::format("the board's row {} from the top ('{}') has {} places, not {}",
                                 row + 1, shown(lines[row]), rows.back().cells.size(),
                                 widths[row]));
  }
  return rows;
}

/// Refuses a board on which two marks stand for the same thing, since one must mean something else.
void check_marks(const std::vector<PictureRow>& rows) {
  std::string used;
  std::size_t stones = 0;
  std::size_t enclosed = 0;
  for (const PictureRow& row : rows) {
    used += row.cells;
    enclosed += row.enclosed;
  }
  for (const char c : used) stones += is_among(kStoneLetters, c) ? 1 : 0;
  const auto has = [&](std::string_view marks) { return used.find_first_of(marks) != kNowhere; };
  for (const std::string_view letters : {"xbr", "owy"}) {
    const std::size_t one = used.find_first_of(letters);
    for (const char other : letters) {
      if (one == kNowhere || other == used[one] || !has({&other, 1})) continue;
      throw InputError(fmt::format(
          "the board has both '{}' and '{}', which are the same player: write X for the player who "
          "began, O for the other and . for an empty place",
          used[one], other));
    }
  }
  if (has("2") && has({&kMinusOne, 1}))
    throw InputError("the board has both 2 and -1, and only one can be the second player");
  if (has("0") && has(kEmptyMarks))
    throw InputError(
        "the board has 0 and also other empty places, so 0 may be a player: write X and O");
  if (has({&kBlankCell, 1}) && has(".-_"))
    throw InputError("the board has blank cells and also marked empty places: mark them all");
  // One stone in brackets is often the last move.
  if (enclosed < stones && enclosed > (stones == used.size() ? 0U : 1U)) {
    throw InputError(
        "only some stones are in brackets, as on a map of results, where a bare X or O is a winner "
        "and no stone");
  }
}

Picture::Numbers numbers_of(const std::vector<PictureRow>& rows) {
  using Numbers = Picture::Numbers;
  if (rows.size() < 2 ||
      std::ranges::none_of(rows, [](const PictureRow& row) { return row.label.has_value(); }))
    return Numbers::none;
  const int first = rows[0].label.value_or(-1);
  const int step = rows[1].label.value_or(0) > first ? 1 : -1;
  for (int expected = first; const PictureRow& row : rows) {
    if (row.label != expected) {
      throw InputError(
          "the numbers beside the rows do not count them one by one: are some of them cells?");
    }
    expected += step;
  }
  if (step < 0) return Numbers::upwards;
  return first == 1 ? Numbers::downwards_from_one : Numbers::downwards;
}

Picture::Lean lean_of(const std::vector<PictureRow>& rows) {
  std::size_t left = 0;
  std::size_t right = 0;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    left += rows[row].indent < rows[row - 1].indent ? 1 : 0;
    right += rows[row].indent > rows[row - 1].indent ? 1 : 0;
  }
  if (2 * left >= rows.size()) return Picture::Lean::left;
  return 2 * right >= rows.size() ? Picture::Lean::right : Picture::Lean::none;
}

Lines lines_of(std::string_view text, char separator) {
  Lines lines;
  for (const std::string_view line : split(text, separator)) {
    if (!trimmed(line).empty()) lines.emplace_back(line);
  }
  return lines;
}

}  // namespace

Picture read_picture(std::string_view text, const Widths& widths, std::string_view game) {
  Picture picture;
  Lines lines = lines_of(in_plain_marks(text), '\n');
  std::optional<Lines> array = array_rows(in_plain_marks(text));
  std::string prose;
  if (!array) {
    std::erase_if(lines, letters_columns);
    prose = drop_prose(lines, picture);
    std::string rest;
    for (const std::string& line : lines) rest.append(line) += '\n';
    array = array_rows(rest);
  }
  const bool slashed =
      !array && lines.size() == 1 && (lines[0].find('/') != kNowhere || widths.size() == 1);
  if (array) {
    lines = *array;
  } else if (slashed) {
    lines = lines_of(lines[0], '/');
  } else if (lines.size() > 1) {
    for (std::string& line : lines) line = with_blank_cells(line, widths.front());
    drop_rules(lines, widths);
    drop_column_numbers(lines, widths.size());
  }
  unflatten(lines, widths);
  if (lines.size() != widths.size()) {
    throw InputError(fmt::format(
        "{} has {} rows, and this board {}: {}", game, widths.size(), lines.size(),
        prose.empty() || lines.size() > widths.size()
            ? "part them by slashes or new lines"
            : fmt::format("'{}' is no row of X, O and . for an empty place", shown(prose))));
  }
  const std::vector<PictureRow> rows = rows_in(lines, widths, slashed);
  check_marks(rows);
  picture.numbers = numbers_of(rows);
  if (!array && !slashed) picture.lean = lean_of(rows);
  for (const PictureRow& row : rows) {
    std::string& cells = picture.rows.emplace_back();
    for (const char c : row.cells) {
      const bool second = is_among("owy2", c) || c == kMinusOne;
      cells += second ? 'o' : "x."[is_among("xbr1", c) ? 0 : 1];
    }
  }
  return picture;
}

}  // namespace firstmove::input
