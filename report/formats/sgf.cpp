#include "report/formats/sgf.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/steps.h"
#include "input/text/text.h"
#include "report/formats/document.h"
#include "solver/board/board_geometry.h"

namespace firstmove::report {
namespace {

using analysis::board_of;

char colour_of(Side side) { return side == Side::first ? 'B' : 'W'; }

std::string point(const Game& game, const Diagram& board, std::size_t place) {
  if (board.geometry) return board.geometry->spots.at(place).name;
  const int column = static_cast<int>(place) % board.width;
  const int row = static_cast<int>(place) / board.width;
  const auto letter = [](char first, int number) { return static_cast<char>(first + number); };
  switch (game.traits().sgf.points) {
    case Sgf::Points::names: return letter('a', column) + std::to_string(row + 1);
    case Sgf::Points::capitals: return {letter('A', column), letter('A', row)};
    case Sgf::Points::go: break;
  }
  return {letter('a', column), letter('a', board.height - 1 - row)};
}

using Meaning = std::pair<std::string_view, std::string_view>;

/// Results that name no side. These tables are in lower case and without spaces.
constexpr auto kWholeResults = std::to_array<Meaning>({{"1-0", "B+"},
                                                       {"0-1", "W+"},
                                                       {"1:0", "B+"},
                                                       {"0:1", "W+"},
                                                       {"1/2-1/2", "0"},
                                                       {"½-½", "0"},
                                                       {"0.5-0.5", "0"},
                                                       {"0", "0"},
                                                       {"draw", "0"},
                                                       {"drawn", "0"},
                                                       {"tie", "0"},
                                                       {"jigo", "0"},
                                                       {"平", "0"},
                                                       {"平局", "0"},
                                                       {"和", "0"},
                                                       {"和棋", "0"},
                                                       {"和局", "0"},
                                                       {"void", "Void"}});

constexpr auto kSides = std::to_array<Meaning>({{"b", "B"},
                                                {"black", "B"},
                                                {"first", "B"},
                                                {"firstplayer", "B"},
                                                {"先手", "B"},
                                                {"黑", "B"},
                                                {"黑方", "B"},
                                                {"黑棋", "B"},
                                                {"w", "W"},
                                                {"white", "W"},
                                                {"second", "W"},
                                                {"secondplayer", "W"},
                                                {"后手", "W"},
                                                {"後手", "W"},
                                                {"白", "W"},
                                                {"白方", "W"},
                                                {"白棋", "W"}});

/// What may follow a side that has won, and the reason that RE gives.
constexpr auto kWins = std::to_array<Meaning>({{"", ""},
                                               {"+", ""},
                                               {"win", ""},
                                               {"wins", ""},
                                               {"won", ""},
                                               {"胜", ""},
                                               {"勝", ""},
                                               {"+r", "R"},
                                               {"+resign", "R"},
                                               {"winsbyresignation", "R"},
                                               {"wonbyresignation", "R"},
                                               {"+t", "T"},
                                               {"+time", "T"},
                                               {"winsontime", "T"},
                                               {"wonontime", "T"},
                                               {"+f", "F"},
                                               {"+forfeit", "F"},
                                               {"winsbyforfeit", "F"},
                                               {"wonbyforfeit", "F"}});

/// The same for a side that has lost.
constexpr auto kLosses = std::to_array<Meaning>({{"loses", ""},
                                                 {"lost", ""},
                                                 {"负", ""},
                                                 {"resign", "R"},
                                                 {"resigns", "R"},
                                                 {"resigned", "R"},
                                                 {"认输", "R"},
                                                 {"losesontime", "T"},
                                                 {"lostontime", "T"},
                                                 {"超时", "T"},
                                                 {"forfeit", "F"},
                                                 {"forfeits", "F"},
                                                 {"forfeited", "F"}});

std::optional<std::string> meaning_of(std::string_view words, std::span<const Meaning> table) {
  const auto found = std::ranges::find(table, words, &Meaning::first);
  return found == table.end() ? std::nullopt : std::optional(std::string(found->second));
}

/// Such as "+3.5".
bool is_margin(std::string_view words) {
  return words.starts_with('+') &&
         words.find_first_not_of("0123456789.", 1) == std::string_view::npos &&
         std::ranges::count(words, '.') <= 1 && !words.starts_with("+.");
}

}  // namespace

std::string sgf_property(std::string_view name, std::string_view text) {
  std::string out = std::string(name) + '[';
  for (const char c : printable_lines(text)) {
    if (c == ']' || c == '\\') out += '\\';
    out += c;
  }
  return out + ']';
}

std::string sgf_result(std::string_view words) {
  std::string squeezed = input::squeezed(words);
  if (squeezed.ends_with('.')) squeezed.pop_back();
  if (const auto whole = meaning_of(squeezed, kWholeResults)) return *whole;
  for (const auto& [name, colour] : kSides) {
    if (!squeezed.starts_with(name)) continue;
    const std::string rest = squeezed.substr(name.size());
    if (const auto reason = meaning_of(rest, kWins)) return fmt::format("{}+{}", colour, *reason);
    if (const auto reason = meaning_of(rest, kLosses))
      return (colour == "B" ? "W+" : "B+") + *reason;
    if (is_margin(rest)) return std::string(colour) + rest;
  }
  return "?";
}

std::string sgf_root(const Game& game, const Position& start, bool imported,
                     std::string_view result) {
  const Diagram board = board_of(game, start);
  const std::string size = board.width == board.height
                               ? std::to_string(board.width)
                               : fmt::format("{}:{}", board.width, board.height);
  std::string out =
      fmt::format("(;FF[4]GM[{}]CA[UTF-8]AP[firstmove]{}{}", game.traits().sgf.game,
                  board.geometry ? "" : sgf_property("SZ", size), sgf_property("GN", game.name()));
  std::string comment(imported ? kImportWarning : "");
  if (!result.empty()) {
    const std::string standard = sgf_result(result);
    out += sgf_property("RE", standard);
    if (standard != result) comment += fmt::format("{}Result: {}", imported ? "\n" : "", result);
  }
  if (!comment.empty()) out += sgf_property("GC", comment);
  if (start == game.start()) return out;
  // Otherwise the usual pieces would stand on the board as well.
  if (game.traits().moves_pieces) out += "SU[Custom]";
  for (const Side side : {Side::first, Side::second}) {
    std::string points;
    for (std::size_t place = 0; place < board.places.size(); ++place) {
      if (board.places[place].stone == side) points += sgf_property("", point(game, board, place));
    }
    if (!points.empty()) out += fmt::format("A{}{}", colour_of(side), points);
  }
  return out + fmt::format("PL[{}]", colour_of(game.to_move(start)));
}

std::string sgf_move(const Game& game, const Position& from, const Position& to) {
  const std::string node{';', colour_of(game.to_move(from))};
  const Diagram before = board_of(game, from);
  const Diagram now = board_of(game, to);
  if (game.traits().moves_pieces) {
    for (const Move move : game.legal_moves(from)) {
      if (game.play(from, move) == to) return sgf_property(node, game.move_text(move));
    }
  }
  std::string nodes;
  for (std::size_t place = 0; place < before.places.size(); ++place) {
    const auto& stone = before.places[place].stone;
    if (stone == now.places[place].stone) continue;
    // Only a swap changes a stone that is on the board.
    if (stone) return sgf_property(node, "swap-pieces");
    nodes += sgf_property(node, point(game, before, place));
  }
  return nodes;
}

}  // namespace firstmove::report
