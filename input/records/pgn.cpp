// [Variant "Lines of Action"]
// 1. b1-b3 {a comment} h2-f2 2. c1xa3 *
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "input/records/board.h"
#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

/// By name in lower case.
using Tags = std::map<std::string, std::string>;

/// Reads up to the first of `ends`, or to the end of the text.
std::string_view take_until(Cursor& cursor, std::string_view ends) {
  const std::string_view text = cursor.rest.substr(0, cursor.rest.find_first_of(ends));
  for (std::size_t left = text.size(); left > 0; --left) cursor.take();
  return text;
}

/// Skips white space, and returns whether any text follows.
bool skip_blanks(Cursor& cursor) {
  while (!cursor.rest.empty() && is_among(kBlanks, cursor.rest.front())) cursor.take();
  return !cursor.rest.empty();
}

Tags take_tags(Cursor& cursor, std::size_t& line) {
  Tags tags;
  while (skip_blanks(cursor) && is_pgn_tag(cursor.rest)) {
    line = cursor.line;
    cursor.take();
    const std::string name = in_lower_case(trimmed(take_until(cursor, "\"")));
    cursor.take();
    std::string value;
    // Not every writer escapes the quotes in a value, so only a quote before the bracket ends it.
    while (!cursor.rest.starts_with("\"]") && !cursor.rest.starts_with("\" ]")) {
      if (cursor.rest.starts_with('\\')) cursor.take();
      if (cursor.rest.empty() || cursor.rest.starts_with('\n'))
        throw InputError(fmt::format("the tag '{}' is never closed", excerpt(name)));
      value += cursor.take();
    }
    take_until(cursor, "]");
    cursor.take();
    if (!tags.emplace(name, trimmed(value)).second) {
      throw InputError(
          fmt::format("the tag '{}' is given twice: does a game lack its result?", excerpt(name)));
    }
  }
  return tags;
}

const RecordedGame& game_of(Tags& tags, Games& games) {
  const std::string variant = squeezed(tags["variant"], " -_");
  const std::string& fen = tags["fen"];
  // Scrambled Eggs differs only in its start, which a FEN gives.
  if (!variant.empty() && variant != "linesofaction" && variant != "loa" &&
      (fen.empty() || (variant != "scrambledeggs" && variant != "fromposition"))) {
    throw InputError(
        fmt::format("the variant '{}' is not supported: PGN is read for Lines of Action",
                    excerpt(tags["variant"])));
  }
  if (fen.empty() && tags["setup"] == "1") throw InputError("the tag SetUp needs a tag FEN");
  if (fen.empty() || games.wanted() != nullptr) return games.of_family("loa");
  return games.named(fmt::format("loa:{}", std::ranges::count(fen, '/') + 1));
}

/// Plays a word of the main line, which may be or begin with a move number.
void play(Replay& replay, std::string_view word) {
  const std::string_view rest = after_any(word, kDigits);
  if (rest.starts_with('.')) word = after_any(rest, ".");
  // A number after a dollar is an annotation.
  if (after_any(word, "!?+").empty() || word.starts_with('$')) return;
  replay.play(replay.to_move(), word == "--" ? "pass" : word);
}

/// Returns the result that ends the moves, if one does.
std::string_view take_moves(Cursor& cursor, Replay& replay, std::size_t& line) {
  std::size_t depth = 0;
  std::string_view result;
  while (skip_blanks(cursor)) {
    line = cursor.line;
    const char c = cursor.rest.front();
    if (c == '{' || c == ';') {
      cursor.take();
      const std::string_view comment = take_until(cursor, c == '{' ? "}" : "\n");
      if (c == '{' && cursor.rest.empty()) throw InputError("a '{' is never closed");
      if (c == '{') cursor.take();
      if (depth == 0) replay.comment(comment);
    } else if (c == '(' || (c == ')' && depth > 0)) {
      depth = cursor.take() == '(' ? depth + 1 : depth - 1;
    } else if (depth > 0) {
      take_until(cursor, "{;()");
    } else if (!result.empty()) {
      throw InputError("moves follow the result: begin each game on a line of its own");
    } else if (const std::string_view word = take_until(cursor, " \t\n{;("); is_pgn_result(word)) {
      result = word;
    } else {
      play(replay, word);
    }
  }
  if (depth > 0) throw InputError("a '(' is never closed");
  return result;
}

}  // namespace

bool is_pgn_tag(std::string_view line) {
  if (line.size() < 2 || line[0] != '[' || !is_letter(line[1])) return false;
  const auto* const end = std::ranges::find_if(
      line.substr(1), [](char c) { return !is_letter(c) && !is_digit(c) && c != '_'; });
  return after_any({end, line.end()}, " \t").starts_with('"');
}

bool is_pgn_result(std::string_view word) {
  return word == "*" || word == "1-0" || word == "0-1" || word == "1/2-1/2";
}

Record read_pgn(std::string_view text, Games& games, std::size_t& line) {
  Cursor cursor{text, line};
  Tags tags = take_tags(cursor, line);
  Replay replay(game_of(tags, games), line);
  if (!tags["fen"].empty()) replay.start_from(set_up_of_fen(tags["fen"]));
  const std::string_view ending = take_moves(cursor, replay, line);
  const std::string result = ending.empty() || ending == "*" ? tags["result"] : std::string(ending);
  // As in chess, the tag White names the player who moves first.
  const bool numbered = tags.contains("p1");
  return replay.finish(
      {.players = {tags[numbered ? "p1" : "white"], tags[numbered ? "p2" : "black"]},
       .result = result == "*" ? "" : result});
}

}  // namespace firstmove::input
