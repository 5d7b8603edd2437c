// The words for positions, sides and results that all output for people shares.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analysis/verdict.h"
#include "report/formats/format.h"

namespace firstmove::report {

/// "X", "=", "O" or "?".
std::string symbol_of(Winner winner, bool colour);

/// With its X and O in their colours, if the style has any.
std::string coloured(std::string_view text, Style style);

/// A drawing of a board, coloured or fenced.
std::string board_text(std::string_view board, Style style);

/// "connect4:7x6 after 44 (D1 d2)".
std::string heading(const Game& game, const Line& line);

/// The heading as a sentence, with the side to move.
std::string heading_with_turn(const Game& game, const analysis::Verdict& verdict, bool colour);

/// "first player" or "Black".
std::string_view side_name(const Game& game, Side side);

/// "the first player" or "Black".
std::string the_side(const Game& game, Side side);

std::string capitalised(std::string text);

/// "+3", "0" or "-1".
std::string score_text(Score score);

inline constexpr std::string_view kScoresKey =
    "Scores are for the side that moves: +1 wins with its last stone, +2 one stone sooner.";

/// A list of moves in one cell of a table, parted by semicolons if a move has several stones.
std::string moves_cell(const Game& game, std::span<const Move> moves);

/// "1 line" or "1,234 lines".
std::string counted(std::uint64_t count, std::string_view thing);

/// "With perfect play, the first player (X) wins."
std::string result_in_words(const Game& game, const analysis::Verdict& verdict, bool colour);

/// A paragraph, or nothing if the verdict has no main line.
std::string main_line_text(const Game& game, const analysis::Verdict& verdict);

/// "1,234 nodes in 0.41 s".
std::string cost_text(Work nodes, double seconds);

}  // namespace firstmove::report
