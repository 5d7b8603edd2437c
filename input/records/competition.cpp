// {[C6][first team][second team][result][date and place][event];B(J,10);W(I,11)MARK[-1]}
#include <fmt/core.h>

#include <algorithm>

#include "input/records/dialects.h"
#include "input/text/text.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Takes the fields in square brackets from the front.
std::vector<std::string> take_header(std::string_view& text) {
  std::vector<std::string> fields;
  for (std::string_view rest = trimmed(text); rest.starts_with('['); rest = trimmed(text)) {
    const std::size_t end = rest.find(']');
    if (end == kNowhere) throw InputError("a '[' is never closed");
    fields.emplace_back(trimmed(rest.substr(1, end - 1)));
    text.remove_prefix(static_cast<std::size_t>(rest.data() - text.data()) + end + 1);
  }
  return fields;
}

void play(Replay& replay, std::string_view item) {
  std::string text = in_lower_case(item);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  if (text.empty()) return;
  const std::size_t end = text.find(')');
  const bool stone = text.starts_with("b(") || text.starts_with("w(");
  if (!stone || end == kNowhere || end < 5 || text[3] != ',' ||
      (end + 1 < text.size() && text.compare(end + 1, 5, "mark[") != 0)) {
    throw InputError(fmt::format("'{}' is no stone: write one as B(J,10)", excerpt(trimmed(item))));
  }
  replay.play(text[0] == 'b' ? Side::first : Side::second, text[2] + text.substr(4, end - 4));
}

}  // namespace

std::size_t find_competition(std::string_view text, std::size_t from) {
  for (std::size_t at = text.find('{', from); at != kNowhere; at = text.find('{', at + 1)) {
    const std::size_t next = text.find_first_not_of(" \t\n", at + 1);
    if (next != kNowhere && (text[next] == '[' || text[next] == ';')) return at;
  }
  return kNowhere;
}

Record read_competition(std::string_view text, Games& games, std::size_t& line) {
  if (!text.ends_with('}')) throw InputError("the game has no closing '}': is the file cut short?");
  const std::string_view whole = text;
  text = text.substr(1, text.size() - 2);
  std::vector<std::string> header = take_header(text);
  if (!header.empty() && in_lower_case(header[0]) != "c6") {
    throw InputError(fmt::format("[{}] is not Connect6, which is [C6]", excerpt(header[0])));
  }
  header.resize(4);
  Replay replay(games.of_family("connect6"));
  line += static_cast<std::size_t>(
      std::ranges::count(whole.substr(0, text.data() - whole.data()), '\n'));
  for (const std::string_view item : split(text, ';')) {
    const std::size_t before = line;
    line += static_cast<std::size_t>(std::ranges::count(item.substr(0, item.find('(')), '\n'));
    play(replay, item);
    line = before + static_cast<std::size_t>(std::ranges::count(item, '\n'));
  }
  return replay.finish(
      {.game = {}, .moves = {}, .players = {header[1], header[2]}, .result = header[3]});
}

}  // namespace firstmove::input
