#include "input/records/picture_row.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

[[noreturn]] void reject(std::string_view line, std::string_view part, std::string_view advice) {
  throw InputError(
      fmt::format("the board's row '{}' has '{}': {}", shown(line), shown(part), advice));
}

/// Sets the number beside a row, which may stand on both sides.
void set_label(PictureRow& row, std::string_view digits, std::string_view line) {
  const std::optional<int> label = number_in(digits);
  if (!label || (row.label && row.label != label))
    reject(line, digits, "that is neither a cell nor the number of the row");
  row.label = label;
}

/// The cells of a word such as "00120" or "0-110".
std::vector<std::string> digits_of(std::string_view word) {
  std::vector<std::string> cells;
  // Where there is no 0, a dash is an empty place and no sign.
  const bool signs = word.find('0') != kNowhere;
  for (std::size_t at = 0; at < word.size(); at += cells.back().size())
    cells.emplace_back(word.substr(at, signs && word.substr(at).starts_with("-1") ? 2 : 1));
  return cells;
}

/// Reads "1", "1.", "-1.0", "1.000e+00" and the like.
char cell_of(std::string_view word, std::string_view line) {
  if (word.size() == 1 && is_among(kEmptyMarks, word[0])) return word[0];
  const auto value = parse_number<double>(word.substr(word.starts_with('+') ? 1 : 0));
  if (value == -1) return kMinusOne;
  for (const char cell : {'0', '1', '2'}) {
    if (value == cell - '0') return cell;
  }
  reject(line, word,
         "write 0 for an empty place, 1 for the first player and 2 or -1 for the second");
}

}  // namespace

std::string with_blank_cells(std::string_view line, std::size_t width) {
  const std::size_t found =
      line.find('|') != kNowhere ? line.find('|') : line.find_first_of(",;\t");
  if (found == kNowhere) return std::string(line);
  const char separator = line[found];
  const std::vector<std::string_view> parts = split(line, separator);
  // A blank before the first bar is a cell only if it is as wide as the others.
  const bool open_sides =
      parts.size() == width &&
      (separator != '|' || !trimmed(parts[0]).empty() || parts[0].size() == parts[1].size());
  if (separator != '|' && !open_sides) return std::string(line);
  std::string filled;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const bool inner = at > 0 && at + 1 < parts.size();
    const bool cell = open_sides || (inner && !parts[at].empty());
    std::string part(parts[at]);
    if (cell && trimmed(part).empty()) part.replace(part.size() / 2, 1, 1, kBlankCell);
    filled.append(at > 0 ? 1 : 0, separator) += part;
  }
  return filled;
}

bool is_empty_row(std::string_view marks, std::size_t width) {
  return marks.size() == width && after_any(marks, kEmptyMarks).empty();
}

PictureRow row_of_letters(std::string_view line, bool counts) {
  constexpr int kLongestGap = 1000;
  PictureRow row;
  bool after_count = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (is_among(kStoneLetters, c) || is_among(kEmptyMarks, c)) {
      if (row.cells.empty()) row.indent = at;
      row.cells += c;
      row.enclosed += is_letter(c) && at > 0 && line[at - 1] == '(' ? 1 : 0;
      after_count = false;
    } else if (is_digit(c)) {
      const std::string_view rest = after_any(line.substr(at), kDigits);
      const std::string_view digits = line.substr(at, line.size() - at - rest.size());
      if (counts) {
        const int gap = number_in(digits).value_or(0);
        if (digits[0] == '0' || gap == 0 || gap > kLongestGap || std::exchange(after_count, true))
          reject(line, digits, "between slashes, one number counts each run of empty places");
        row.cells.append(static_cast<std::size_t>(gap), '.');
      } else if (row.cells.empty() || after_any(rest, kDecoration).empty()) {
        // A number straight after a stone is that of its move.
        if (at == 0 || !is_letter(line[at - 1])) set_label(row, digits, line);
      } else if (!is_letter(line[at - 1])) {
        reject(line, digits, "write X, O and . for an empty place, or else only numbers");
      }
      at += digits.size() - 1;
    } else if (!is_among(kDecoration, c)) {
      reject(line, line.substr(at, 1), "write X, O and . for an empty place");
    }
  }
  return row;
}

std::vector<std::string> number_cells(std::string_view line, std::size_t width) {
  std::string spaced(line);
  std::ranges::replace_if(spaced, [](char c) { return is_among(kDecoration, c); }, ' ');
  const std::vector<std::string_view> words = words_of(spaced);
  // The run of digits may have a label on either side.
  constexpr std::size_t kMostWords = 3;
  std::vector<std::string> cells;
  for (const std::string_view word : words) {
    const std::vector<std::string> digits = digits_of(word);
    if (words.size() <= kMostWords && width > 1 && digits.size() == width && words.size() < width) {
      cells.insert(cells.end(), digits.begin(), digits.end());
    } else {
      cells.emplace_back(word);
    }
  }
  return cells;
}

PictureRow row_of_numbers(std::string_view line, std::size_t width) {
  std::vector<std::string> cells = number_cells(line, width);
  PictureRow row{.indent = line.find_first_not_of(kDecoration)};
  if (cells.size() == width + 2) {
    set_label(row, cells.back(), line);
    cells.pop_back();
  }
  if (cells.size() == width + 1) {
    set_label(row, cells.front(), line);
    row.indent = line.find_first_not_of(kDecoration, row.indent + cells.front().size());
    cells.erase(cells.begin());
  }
  // A sign stands before the column of its digit.
  if (!cells.empty() && cells.front().size() > 1 && cells.front().starts_with('-')) ++row.indent;
  for (const std::string& cell : cells) row.cells += cell_of(cell, line);
  return row;
}

std::string shown(std::string_view line) {
  std::string text(line);
  std::ranges::replace(text, kBlankCell, ' ');
  return excerpt(trimmed(text));
}

}  // namespace firstmove::input
