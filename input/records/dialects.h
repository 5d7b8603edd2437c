// The reader of each format of record. A reader takes the text of one game, and throws InputError.
// It keeps `line` at the line that it is reading, so that an error can name that line.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "input/records/replay.h"
#include "input/records/sgf_syntax.h"

namespace firstmove::input {

/// An SGF record's game, and the conventions of its writer.
struct SgfDialect {
  const RecordedGame& game;
  /// Whether a point of two letters counts its row from the top, as in Go.
  bool rows_from_top = false;
  /// Whether the first player's moves are marked W, as in Little Golem's Hex.
  bool white_first = false;
  /// Whether "swap" flips the stone, where no later move shows it. If not, players change seats.
  bool swap_flips = true;
  /// Whether the game's own first pieces are left off the board.
  bool starts_empty = false;
};

/// Throws InputError if we do not know the game or its rules.
SgfDialect dialect_of(const SgfGame& sgf, Games& games);

/// The first value of a property anywhere in the main line. Empty if there is none.
std::string_view value_of(const SgfGame& sgf, std::string_view name);

inline bool is_move(const SgfProperty& property) {
  return property.name.size() == 1 && is_among("BW", property.name[0]);
}

/// SGF as HexGui, Benzene, Little Golem, NCTU, Go editors and this program write it.
Record read_sgf(const SgfGame& sgf, Games& games, std::size_t& line);

/// A record of the Chinese computer games competitions, without its braces.
Record read_competition(std::string_view text, Games& games, std::size_t& line);

/// What the stone at `place` makes that Renju forbids to Black, such as "two fours". Empty if it is
/// allowed. A three counts even where another ban keeps it from becoming a straight four.
std::string_view renju_ban(const Diagram& board, int place);

/// Whether an SGF game or a competition record begins with this text. Nothing, if only more text
/// can tell and this is not the `last`.
std::optional<bool> opens_game(std::string_view text, bool last);

/// Whether the text holds moves of SGF or of a competition record.
bool has_moves(std::string_view text);

/// Lines of Action as PGN. The tags may be left out.
bool is_pgn_tag(std::string_view line);
bool is_pgn_result(std::string_view word);
Record read_pgn(std::string_view text, Games& games, std::size_t& line);

/// Piskvork's .psq.
bool is_psq_header(std::string_view line);
Record read_psq(std::string_view text, Games& games, std::size_t& line);

/// A link to HexWorld, Trmph or Pons's solver.
Record read_link(std::string_view text, Games& games);

/// A list of moves in a game's own notation. With move numbers, it may take several lines.
bool is_numbered_list(std::string_view text);
bool continues_list(std::string_view list, std::string_view line);
Record read_list(std::string_view text, Games& games, std::size_t& line);

inline bool is_comment(std::string_view line) { return line.starts_with('#') && !is_link(line); }

}  // namespace firstmove::input
