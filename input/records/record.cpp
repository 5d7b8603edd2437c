#include "input/records/record.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "io/input_file.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

enum class Kind : std::uint8_t { sgf, competition, lines };

/// By what comes first. A title may stand above it.
Kind kind_of(std::string_view text) {
  const std::size_t sgf = find_sgf(text);
  const std::size_t first = std::min(sgf, find_competition(text));
  if (first == kNowhere) return Kind::lines;
  const std::string_view before = text.substr(0, first);
  const std::string_view same_line = trimmed(before.substr(before.rfind('\n') + 1));
  if (same_line.starts_with('#') || same_line.find('\t') != kNowhere) return Kind::lines;
  return first == sgf ? Kind::sgf : Kind::competition;
}

/// The encoding of a record that is neither UTF-8 nor UTF-16.
std::string encoding_of(std::string_view bytes) {
  constexpr std::size_t kLongestName = 20;
  if (kind_of(bytes) == Kind::competition) return "GB18030";
  const std::size_t at = bytes.find("CA[");
  if (at == kNowhere) return "WINDOWS-1252";
  std::string name = in_lower_case(bytes.substr(at + 3, kLongestName));
  name.erase(
      std::min(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_"), name.size()));
  return name.starts_with("gb") ? "GB18030" : name;
}

/// Whether a line begins with the number of a later move, as in "2. D3 c1".
bool continues(std::string_view line) {
  const std::size_t end = line.find_first_not_of("0123456789");
  return end != 0 && end != kNowhere && (line[end] == '.' || line[end] == ')') &&
         line.substr(0, end) != "1";
}

/// Keeps what goes wrong with one game from spoiling the others.
template <class Read>
Record attempt(std::size_t first_line, const Read& read) {
  Record record;
  std::size_t line = first_line;
  try {
    record = read(line);
    record.line = first_line;
  } catch (const InputError& error) {
    record.error = error.what();
    record.line = line;
  }
  return record;
}

std::vector<Record> competition_records(std::string_view text, Games& games) {
  std::vector<Record> records;
  std::size_t first_line = 1;
  for (std::size_t at = find_competition(text); at != kNowhere; at = find_competition(text, 1)) {
    first_line += static_cast<std::size_t>(std::ranges::count(text.substr(0, at), '\n'));
    text.remove_prefix(at);
    std::string_view one = text.substr(0, find_competition(text, 1));
    if (const std::size_t end = one.rfind('}'); end != kNowhere) one = one.substr(0, end + 1);
    records.push_back(
        attempt(first_line, [&](std::size_t& line) { return read_competition(one, games, line); }));
  }
  return records;
}

/// A link or a list of moves on each line. Lines with move numbers are put together.
std::vector<Record> line_records(std::string_view text, Games& games) {
  std::vector<std::pair<std::size_t, std::string>> lists;
  for (std::size_t number = 0; const std::string_view each : split(text, '\n')) {
    const std::string_view line = trimmed(each);
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    if (lists.empty() || !continues(line)) lists.emplace_back(number, "");
    lists.back().second.append(line) += ' ';
  }
  std::vector<Record> records;
  records.reserve(lists.size());
  for (const auto& [number, list] : lists) {
    records.push_back(attempt(number, [&, &moves = list](std::size_t& /*line*/) {
      if (is_link(moves)) return read_link(moves, games);
      const Game& game = games.wanted() != nullptr ? *games.wanted() : games.named("connect4");
      return Record{game.definition(), game.parse(trimmed(moves), {}).moves};
    }));
  }
  // Above a list with move numbers, what is no game is its title.
  const auto numbered =
      std::ranges::find_if(lists, [](const auto& list) { return list.second.starts_with("1."); });
  const auto titles = records.begin() + (numbered == lists.end() ? 0 : numbered - lists.begin());
  records.erase(std::remove_if(records.begin(), titles,
                               [](const Record& each) { return !each.error.empty(); }),
                titles);
  return records;
}

}  // namespace

bool is_record(std::string_view bytes) {
  constexpr std::size_t kEnough = 4096;
  std::string text(bytes.substr(0, kEnough));
  // The marks that tell are ASCII, and so this reads enough of UTF-16.
  std::erase_if(text, [](char c) { return c == '\0' || isascii(c) == 0; });
  std::ranges::replace(text, '\r', '\n');
  if (kind_of(text) != Kind::lines) return true;
  bool first = true;
  bool numbered = false;
  for (const std::string_view each : split(text, '\n')) {
    const std::string_view line = trimmed(each);
    if (line.empty() || line.starts_with('#')) continue;
    if ((std::exchange(first, false) && is_link(line)) || (numbered && continues(line)))
      return true;
    numbered = line.starts_with("1.");
  }
  return false;
}

std::vector<Record> read_each_record(std::string_view bytes, const Game* game) {
  if (bytes.size() > io::kLargestFile) {
    throw InputError(fmt::format("a file of records has at most {} bytes", io::kLargestFile));
  }
  const std::string text = decoded(bytes, encoding_of(bytes));
  Games games(game);
  const Kind kind = kind_of(text);
  std::vector<Record> records;
  if (kind == Kind::competition) records = competition_records(text, games);
  if (kind == Kind::lines) records = line_records(text, games);
  if (kind == Kind::sgf) {
    read_sgf_games(text, [&](const SgfGame& sgf) {
      records.push_back(
          attempt(sgf.line, [&](std::size_t& line) { return read_sgf(sgf, games, line); }));
    });
  }
  if (records.empty()) throw InputError("there is no game in it");
  return records;
}

std::vector<Record> read_records(std::string_view bytes, const Game* game) {
  std::vector<Record> records = read_each_record(bytes, game);
  for (const Record& record : records) {
    if (!record.error.empty())
      throw InputError(fmt::format("line {}: {}", record.line, record.error));
  }
  return records;
}

}  // namespace firstmove::input
