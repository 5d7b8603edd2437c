// The results of moves that take a piece from one place to another. No map of places can show
// them, so they are listed beside the board.
#pragma once

#include <span>
#include <string>

#include "analysis/verdict.h"
#include "report/boards/picture.h"
#include "report/formats/document.h"

namespace firstmove::report {

void add_move_lists(Document& document, const Game& game,
                    std::span<const analysis::Verdict* const> rows);

Figure move_lists_figure(const Game& game, std::span<const analysis::Verdict* const> rows);

}  // namespace firstmove::report
