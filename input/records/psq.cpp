// Piskvorky 15x15, 11:11, 0
// 8,8,621
#include <fmt/core.h>

#include <algorithm>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::string_view kHeader = "piskvorky";

/// Such as "15x15". Empty if the line is no header.
std::string size_in(std::string_view line) {
  if (in_lower_case(line.substr(0, kHeader.size())) != kHeader) return "";
  const std::string rest = in_lower_case(trimmed(line.substr(kHeader.size())));
  const std::string size = rest.substr(0, rest.find_first_not_of("0123456789x"));
  const std::vector<std::string_view> sides = split(size, 'x');
  return sides.size() == 2 && number_in(sides[0]) && number_in(sides[1]) ? size : "";
}

/// The column and the row of "x,y,milliseconds".
std::optional<std::pair<int, int>> point_in(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, ',');
  if (fields.size() != 3 || !number_in(after_any(trimmed(fields[2]), "-"))) return std::nullopt;
  const std::optional<int> x = number_in(trimmed(fields[0]));
  const std::optional<int> y = number_in(trimmed(fields[1]));
  return x && y ? std::optional(std::pair(*x, *y)) : std::nullopt;
}

/// After the moves come the players' programs, and in tournaments a line such as "1,Renju".
void check_ending(std::string_view line) {
  if (point_in(line)) throw InputError("a move comes after a line that is no move");
  const std::size_t comma = line.find(',');
  if (comma == kNowhere || !number_in(line.substr(0, comma))) return;
  const std::string rules = in_lower_case(line.substr(comma + 1));
  for (const char* other : {"renju", "standard", "caro"}) {
    if (rules.find(other) == kNowhere) continue;
    throw InputError(fmt::format(
        "the record has the rules '{}', which are not supported: only freestyle is, where five or "
        "more win",
        excerpt(line.substr(comma + 1))));
  }
}

}  // namespace

bool is_psq_header(std::string_view line) { return !size_in(line).empty(); }

Record read_psq(std::string_view text, Games& games, std::size_t& line) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  const RecordedGame& game = games.gomoku(size_in(text.substr(0, end)));
  const Diagram& board = game.empty;
  Replay replay(game, line);
  bool moved = false;
  bool ended = false;
  for (std::size_t number = line; const std::string_view each : split(text.substr(end), '\n')) {
    line = number++;
    const std::string_view row = trimmed(each);
    if (row.empty()) continue;
    const auto point = ended ? std::nullopt : point_in(row);
    if (!point) {
      if (!moved && !ended && is_digit(row.front()))
        throw InputError(fmt::format("'{}' is no move: write x,y,milliseconds", excerpt(row)));
      ended = true;
      check_ending(row);
      continue;
    }
    const auto [x, y] = *point;
    if (x < 1 || x > board.width || y < 1 || y > board.height)
      throw InputError(fmt::format("{},{} is off the board, whose points count from 1", x, y));
    replay.play(replay.to_move(),
                game.geometry.spots[((board.height - y) * board.width) + x - 1].name);
    moved = true;
  }
  return replay.finish({});
}

}  // namespace firstmove::input
