// Game records, in the formats that players have them in.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "solver/game.h"

namespace firstmove::input {

/// Of the main line of one game.
inline constexpr std::size_t kMostMoves = 2000;
inline constexpr std::size_t kMostNodes = 10000;

/// One game. Its texts are UTF-8, and whatever their author typed.
struct Record {
  /// A name for `make_game`.
  std::string game;
  /// In plain notation. They begin with a set-up board if stones were added or turns left out.
  std::string moves;
  /// By side. They may be empty.
  std::array<std::string, 2> players{};
  /// As the record has it, or who resigned.
  std::string result{};
  /// By the number of words of `Game::literary` that come before.
  std::map<std::size_t, std::string> comments{};
  /// Where it begins in its file, from 1, or where its error is.
  std::size_t line = 1;
  std::string error{};
};

/// Whether these first bytes are SGF, a competition record, a link, or numbered moves on several
/// lines.
bool is_record(std::string_view bytes);

/// The games of such a text, or else a list of moves from each line. A list is of `game`, or
/// without one of Connect Four. Throws InputError, with the line, and also if a record is not of
/// `game`.
std::vector<Record> read_records(std::string_view bytes, const Game* game = nullptr);

/// The same, but a game that is against the rules only gets an `error`.
std::vector<Record> read_each_record(std::string_view bytes, const Game* game);

}  // namespace firstmove::input
