// The words for positions, sides and results that all output for people shares.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analysis/verdict.h"
#include "report/formats/format.h"

namespace firstmove::report {

/// "X", "=", "O" or "?".
std::string symbol_of(Winner winner);

/// "connect4:7x6 after 44 (D1 d2)".
std::string heading(const Game& game, const Line& line);

/// "connect4:7x6 after D1 d2", in the notation of a drawn board alone.
std::string picture_heading(const Game& game, const Line& line);

/// The heading as a sentence, with the side to move.
std::string heading_with_turn(const Game& game, const analysis::Verdict& verdict);

/// "first player" or "Black".
std::string_view side_name(const Game& game, Side side);

/// "the first player" or "Black".
std::string the_side(const Game& game, Side side);

std::string capitalised(std::string text);

/// "+3", "0" or "-1".
std::string score_text(Score score);

inline constexpr std::string_view kScoresKey =
    "Scores are for the side that moves: +1 wins with its last stone, +2 one stone sooner.";

/// A list of moves for one cell of a table. Semicolons separate them if a move has several stones,
/// and otherwise spaces.
std::string moves_cell(const Game& game, std::span<const Move> moves);

/// "1 line" or "1,234 lines".
std::string counted(std::uint64_t count, std::string_view thing);

/// "With perfect play, the first player (X) wins."
std::string result_in_words(const Game& game, const analysis::Verdict& verdict);

/// "Proven so far: at least a draw for the first player, by 4." Empty if there is nothing to add to
/// `result_in_words`.
std::string bounds_in_words(const Game& game, const analysis::Verdict& verdict);

/// The bounds of a verdict whose winner is unknown, unless nothing has been proven.
std::optional<Interval> telling_bounds(const Game& game, const analysis::Verdict& verdict);

/// A sentence, or nothing if the verdict has no main line.
std::string main_line_text(const Game& game, const analysis::Verdict& verdict);

/// The first line of a table or a joseki. Only text has the cost, since Markdown is published, and
/// two editions of the same facts must not differ.
std::string title_line(const Game& game, const Line& line, Format format, Work nodes,
                       double seconds);

/// "1,234 nodes in 0.41 s".
std::string cost_text(Work nodes, double seconds);

}  // namespace firstmove::report
