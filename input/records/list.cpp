// 1. D1 d2 2. E1! c1
#include "input/records/dialects.h"
#include "input/text/text.h"

namespace firstmove::input {
namespace {

/// What follows the move number that a word begins with, such as "2." or "2)".
std::optional<std::string_view> after_move_number(std::string_view word) {
  const std::string_view rest = after_any(word, kDigits);
  if (rest.size() == word.size() || rest.empty() || !is_among(".)", rest.front()))
    return std::nullopt;
  return rest.substr(1);
}

std::string_view last_word(std::string_view text) {
  text = trimmed(text);
  return text.substr(text.find_last_of(kBlanks) + 1);
}

}  // namespace

std::string_view take_label(std::string_view& text) {
  const auto is_label = [](std::string_view word) {
    return !word.empty() && is_digit(word.front()) && std::ranges::all_of(word, [](char c) {
      return is_digit(c) || is_letter(c) || c == '.';
    });
  };
  const std::string_view line = trimmed(text);
  std::string_view label;
  std::string_view rest;
  if (const std::size_t end = line.starts_with('[') ? line.find(']') : kNowhere; end != kNowhere) {
    label = line.substr(1, end - 1);
    rest = line.substr(end + 1);
  } else if (const std::size_t begin = line.ends_with(']') ? line.rfind('[') : kNowhere;
             begin != kNowhere) {
    label = line.substr(begin + 1, line.size() - begin - 2);
    rest = line.substr(0, begin);
  }
  if (!is_label(label) || rest.empty()) return {};
  text = trimmed(rest);
  return label;
}

bool is_numbered_list(std::string_view text) {
  return text.starts_with("1.") || text.starts_with("1)");
}

bool continues_list(std::string_view list, std::string_view line) {
  if (after_move_number(line)) return !is_numbered_list(line) || line.starts_with("1..");
  if (!is_numbered_list(list)) return false;
  // The line was broken inside a turn.
  for (const std::string_view word : words_of(line)) {
    if (after_move_number(word)) return !is_numbered_list(word);
  }
  return after_move_number(last_word(list)) == "" || is_pgn_result(last_word(line));
}

Record read_list(std::string_view text, Games& games, std::size_t& line) {
  const Game& game = games.wanted() != nullptr ? *games.wanted() : games.named("connect4").game;
  if (is_numbered_list(text) && game.traits().moves_pieces) return read_pgn(text, games, line);
  const std::string_view label = take_label(text);
  std::string words(trimmed(text));
  std::ranges::replace(words, '\n', ' ');
  Line read = read_typed_moves(game, words, {});
  return {.game = game.definition(),
          .moves = std::move(read.moves),
          .position = std::move(read.position),
          .name = std::string(label)};
}

}  // namespace firstmove::input
