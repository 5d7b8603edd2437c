#include "report/boards/move_lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

/// One for each result that some move has, the mover's best first.
std::vector<std::string> lists_of(const Game& game, const analysis::Verdict& row) {
  const Side other = row.to_move == Side::first ? Side::second : Side::first;
  const std::string mover = capitalised(the_side(game, row.to_move));
  const std::array<std::pair<Winner, std::string>, 4> kinds{
      {{winner_for(row.to_move), mover + " wins by"},
       {Winner::draw, mover + " draws by"},
       {winner_for(other), mover + " loses by"},
       {Winner::unknown, "The result is unknown for"}}};
  std::vector<std::string> lists;
  for (const auto& [winner, words] : kinds) {
    std::vector<Move> moves;
    for (const analysis::MoveResult& result : row.results) {
      if (result.winner == winner) moves.push_back(result.move);
    }
    if (moves.empty()) continue;
    lists.push_back(fmt::format("{} {} of {}: {}.", words, moves.size(),
                                counted(row.results.size(), "move"), moves_cell(game, moves)));
  }
  return lists;
}

}  // namespace

void add_move_lists(Document& document, const Game& game,
                    std::span<const analysis::Verdict* const> rows) {
  document.line(fmt::format("(X) is {}, and (O) is {}.", the_side(game, Side::first),
                            the_side(game, Side::second)));
  for (const analysis::Verdict* row : rows) {
    if (rows.size() > 1) document.blank_line().line(heading(game, row->line) + ":");
    document.blank_line().board(game.draw(row->line.position)).blank_line();
    for (const std::string& list : lists_of(game, *row)) document.paragraph(list);
  }
}

Figure move_lists_figure(const Game& game, std::span<const analysis::Verdict* const> rows) {
  const analysis::Verdict& root = *rows.front();
  Figure figure{picture_heading(game, root.line), {}, {result_in_words(game, root)}};
  bool marked = false;
  for (const analysis::Verdict* row : rows) {
    const Line& line = row->line;
    Panel panel{game.diagram(line.position).value_or(Diagram{}),
                line.moves.empty() ? "The start" : "After " + game.literary(line.moves)};
    if (row->best) {
      const std::vector<Places> images = game.places(line.position, *row->best);
      for (const int place : images.front()) marked = panel.diagram.places.at(place).marked = true;
    }
    for (const std::string& list : lists_of(game, *row))
      figure.notes.push_back(rows.size() == 1 ? list : panel.caption + ": " + list);
    figure.panels.push_back(std::move(panel));
  }
  if (marked) figure.notes.emplace_back("The blue squares are the two ends of a best move.");
  if (!root.results.empty()) figure.title += ": the result of each move";
  return figure;
}

}  // namespace firstmove::report
