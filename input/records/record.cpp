#include "input/records/record.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "io/input_file.h"
#include "solver/core/error.h"
#include "solver/set_up.h"

namespace firstmove::input {
namespace {

/// So many of a file's first bytes show what it is.
constexpr std::size_t kHead = 4096;

/// Where the first SGF game or competition record begins, or npos.
std::size_t find_bracketed(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (opens_game(text.substr(at), true) == true) return at;
  }
  return kNowhere;
}

}  // namespace

bool is_record(std::string_view bytes) {
  std::string head(bytes.substr(0, kHead));
  // The marks of every format are ASCII, which is all that this keeps of any encoding.
  std::erase_if(head, [](char c) { return c == '\0' || isascii(c) == 0; });
  std::ranges::replace(head, '\r', '\n');
  const std::string_view text = head;
  if (const std::size_t at = find_bracketed(text); at != kNowhere) {
    const std::string_view before = text.substr(0, at);
    const std::string_view same_line = trimmed(before.substr(before.rfind('\n') + 1));
    // After a tab, the record is one cell of a table.
    if (same_line.find('\t') == kNowhere && !same_line.starts_with('#')) return true;
  }
  bool first = true;
  std::string_view previous;
  for (const std::string_view each : split(text, '\n')) {
    const std::string_view line = trimmed(each);
    if (line.empty() || is_comment(line)) continue;
    if ((std::exchange(first, false) && is_link(line)) || is_pgn_tag(line) || is_psq_header(line) ||
        (is_numbered_list(previous) && continues_list(previous, line)))
      return true;
    previous = line;
  }
  return false;
}

std::string declared_charset(std::string_view bytes) {
  const std::string head = in_lower_case(bytes.substr(0, kHead));
  const std::size_t game = find_bracketed(head);
  if (game == kNowhere || head[game] != '(') return "";
  std::size_t at = head.find("ca[", game);
  while (at != kNowhere && is_letter(head[at - 1])) at = head.find("ca[", at + 1);
  const std::size_t end = head.find(']', at);
  if (end == kNowhere) return "";
  const std::string name(trimmed(std::string_view(head).substr(at + 3, end - at - 3)));
  // This is Windows's word for whichever charset the computer has.
  if (name == "ansi") return "";
  // Programs write GB2312 for its supersets too.
  return name.starts_with("gb") ? "GB18030" : name;
}

std::vector<Record> records_in(std::string_view text, const Game* game, Sizes sizes) {
  RecordReader reader(game, 1, sizes);
  reader.feed(text);
  reader.end();
  std::vector<Record> records;
  while (std::optional<Record> record = reader.next()) records.push_back(*std::move(record));
  if (records.empty()) throw InputError("there is no game in it");
  return records;
}

std::vector<Record> read_each_record(std::string_view bytes, const Game* game) {
  if (bytes.size() > io::kLargestFile) {
    throw InputError(fmt::format("a file of records has at most {} bytes", io::kLargestFile));
  }
  return records_in(decoded(bytes, declared_charset(bytes)), game);
}

void refuse_score(const Game& game, std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char c) { return c == ',' || c == ';'; }, ' ');
  const std::vector<std::string_view> words = words_of(spaced);
  if (words.size() < 2 || words[0].size() < 2 || words[0].find_first_not_of(kDigits) != kNowhere)
    return;
  const std::optional<int> score = number_in(words[1].substr(words[1].starts_with('-') ? 1 : 0));
  const Diagram board = empty_board(game);
  if (!score || std::cmp_greater(2 * *score, board.places.size() + 1)) return;
  // Above nine columns, "10" is one move.
  if (board.grid != Diagram::Grid::columns || board.width > 9) return;
  // The solver prints a score with up to two more numbers, or a score for each column.
  if (words.size() > 4 && std::cmp_not_equal(words.size() - 1, board.width)) return;
  throw InputError(
      fmt::format("in '{}', {} may be the score of the moves before it: leave it out, or write "
                  "all the moves with no space between them",
                  excerpt(trimmed(text)), words[1]));
}

Line read_typed_moves(const Game& game, std::string_view text, Notation notation) {
  if (is_link(text)) {
    Games games(&game);
    Record record = read_link(text, games);
    return {std::move(record.position), std::move(record.moves)};
  }
  refuse_score(game, text);
  return game.parse(text, notation);
}

}  // namespace firstmove::input
