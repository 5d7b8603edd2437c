// {[C6][first team][second team][result][date and place][event];B(J,10);W(I,11)MARK[-1]}
#include <fmt/core.h>

#include <algorithm>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

std::size_t lines_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

/// Takes the fields in square brackets from the front.
std::vector<std::string> take_header(std::string_view& text) {
  std::vector<std::string> fields;
  for (std::string_view rest; (rest = after_any(text, kBlanks)).starts_with('[');) {
    const std::size_t end = rest.find(']');
    if (end == kNowhere || has_moves(rest.substr(0, end)))
      throw InputError("a '[' is never closed");
    fields.emplace_back(trimmed(rest.substr(1, end - 1)));
    text = rest.substr(end + 1);
  }
  return fields;
}

const RecordedGame& game_of(const std::string& code, Games& games) {
  if (code == "c6") return games.of_family("connect6");
  if (code == "c5") return games.gomoku("15x15");
  if (code == "hex") return games.named("hex:11");
  throw InputError(
      fmt::format("[{}] is none of Connect6 [C6], five in a row [C5] and [HEX]", excerpt(code)));
}

struct Stone {
  Side side;
  std::string cell;
};

/// `colours` has the letters of the two sides. Nothing, if the item is blank.
std::optional<Stone> stone_in(std::string_view item, std::string_view colours) {
  const std::string text = squeezed(item, kBlanks);
  if (text.empty()) return std::nullopt;
  const std::size_t end = text.find(')');
  const std::string_view mark = std::string_view(text).substr(std::min(end, text.size() - 1) + 1);
  const bool marked = mark.starts_with("mark[") && mark.find(']') == mark.size() - 1;
  if (end == kNowhere || end < 5 || !is_among(colours, text[0]) || text[1] != '(' ||
      text[3] != ',' || !number_in(text.substr(4, end - 4)) || !(mark.empty() || marked)) {
    throw InputError(fmt::format("'{}' is no stone: write one as {}(J,10)", excerpt(trimmed(item)),
                                 colours[0] == 'r' ? 'R' : 'B'));
  }
  return Stone{text[0] == colours[0] ? Side::first : Side::second,
               text[2] + text.substr(4, end - 4)};
}

}  // namespace

Record read_competition(std::string_view text, Games& games, std::size_t& line) {
  const std::string_view whole = text;
  std::vector<std::string> header = take_header(text);
  const std::string code = header.empty() ? "c6" : in_lower_case(header[0]);
  header.resize(4);
  const RecordedGame& game = game_of(code, games);
  Replay replay(game, line);
  // Five in a row is played with Renju's bans there. Up to a banned move, it is our game.
  std::optional<Diagram> renju = code == "c5" ? std::optional(game.empty) : std::nullopt;
  std::size_t next_line = line + lines_in(whole.substr(0, whole.size() - text.size()));
  for (const std::string_view item : split(text, ';')) {
    line = next_line + lines_in(item.substr(0, item.find('(')));
    next_line += lines_in(item);
    // In Hex, Red moves first and B is Blue.
    const std::optional<Stone> stone = stone_in(item, code == "hex" ? "rb" : "bw");
    if (!stone) continue;
    replay.play(stone->side, stone->cell);
    const std::optional<int> place = renju ? game.place_named(stone->cell) : std::nullopt;
    if (!renju || !place) continue;
    renju->places[*place].stone = stone->side;
    if (const std::string_view ban = renju_ban(*renju, *place); !ban.empty()) {
      throw InputError(
          fmt::format("Black's {} makes {}, which competitions forbid as Renju does; only "
                      "freestyle five in a row is supported",
                      stone->cell, ban));
    }
  }
  return replay.finish({.players = {header[1], header[2]}, .result = header[3]});
}

}  // namespace firstmove::input
