#include "report/boards/maps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "analysis/steps.h"
#include "report/boards/turn_map.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

using analysis::board_of;

Diagram map_of(const Game& game, const analysis::Verdict& row, bool scores = false) {
  Diagram diagram = board_of(game, row.line.position);
  for (const analysis::MoveResult& result : row.results) {
    for (const Places& image : game.places(row.line.position, result.move)) {
      Diagram::Place& place = diagram.places.at(image.front());
      place.result = result.winner;
      if (const auto score = result.score; score && scores) place.label = score_text(*score);
    }
  }
  return diagram;
}

std::vector<std::string> moves_won_by(const Game& game, const analysis::Verdict& row, Winner winner,
                                      bool literary) {
  std::vector<std::string> moves;
  for (const analysis::MoveResult& result : row.results) {
    if (result.winner != winner) continue;
    moves.push_back(literary ? analysis::literary_move(game, row.line,
                                                       analysis::after(game, row.line, result.move))
                             : game.move_text(result.move));
  }
  return moves;
}

/// A drawn frame has letters under its columns, so moves are not named by the columns' numbers.
std::string winning_moves(const Game& game, const analysis::Verdict& row) {
  const bool literary = !moves_are_cells(game);
  const std::string mover = capitalised(the_side(game, row.to_move));
  const std::vector<std::string> winning =
      moves_won_by(game, row, winner_for(row.to_move), literary);
  const std::size_t unknown = moves_won_by(game, row, Winner::unknown, false).size();
  const std::vector<std::string> drawing = moves_won_by(game, row, Winner::draw, literary);
  std::string open =
      drawing.empty() ? "" : fmt::format(" It draws by {}.", fmt::join(drawing, " "));
  if (unknown != 0) open += fmt::format(" Still unknown: {}.", unknown);
  const bool folded = std::ranges::any_of(row.results, [&](const analysis::MoveResult& result) {
    return game.places(row.line.position, result.move).size() > 1;
  });
  const std::string_view lead = folded ? "Counting symmetric moves once: " : "";
  if (winning.empty()) {
    return fmt::format("{}{} is to move, and has no {}winning move.{}", lead, mover,
                       unknown == 0 ? "" : "known ", open);
  }
  return fmt::format("{}{} is to move, and wins by {} of {} moves: {}.{}", lead, mover,
                     winning.size(), row.results.size(), fmt::join(winning, " "), open);
}

/// Nothing, unless a swap is still to come.
std::vector<std::string> swap_rule(const Game& game, const analysis::Verdict& row) {
  if (!game.traits().swap_rule) return {};
  const std::string_view first = side_name(game, Side::first);
  const std::string_view second = side_name(game, Side::second);
  if (row.line.position == game.start()) {
    return {
        fmt::format("Under the swap rule, the second player wins every opening: by swapping those "
                    "that {} wins, and by playing on as {} after the others.",
                    first, second)};
  }
  const std::vector<Position> openings = analysis::children_of(game, game.start());
  if (row.winner == Winner::unknown || std::ranges::count(openings, row.line.position) == 0)
    return {};
  return {fmt::format("Under the swap rule, the second player wins by {}.",
                      row.winner == Winner::first ? "swapping" : "playing on, not by swapping")};
}

std::string aims(const Game& game) {
  const Traits traits = game.traits();
  if (traits.aims[0].empty()) return "";
  if (traits.aims[0] == traits.aims[1]) return fmt::format("Each side {}.", traits.aims[0]);
  return fmt::format("{} {}, and {} {}.", traits.sides[0], traits.aims[0], traits.sides[1],
                     traits.aims[1]);
}

bool has_unknowns(Rows rows) {
  return std::ranges::any_of(
      rows, [](const analysis::Verdict* row) { return !row->all_known(Precision::value); });
}

bool has_result(Rows rows, Winner winner) {
  return std::ranges::any_of(rows, [&](const analysis::Verdict* row) {
    return std::ranges::count(row->results, winner, &analysis::MoveResult::winner) > 0;
  });
}

void add_legend(Document& document, const Game& game, Rows rows) {
  std::vector<std::string> keys{fmt::format("X {} wins", side_name(game, Side::first)),
                                fmt::format("O {} wins", side_name(game, Side::second))};
  if (has_result(rows, Winner::draw)) keys.emplace_back("= draw");
  if (has_unknowns(rows)) keys.emplace_back("? unknown");
  if (has_stones(board_of(game, rows.back()->line.position))) keys.emplace_back("(X) (O) stones");
  document.legend(keys);
  if (!aims(game).empty()) document.line(aims(game));
}

void add_turn_map(Document& document, const TurnMap& map) {
  if (map.panels.size() > 1) document.line("[X] or [O] is the turn's one stone.");
  for (const Panel& panel : map.panels)
    document.blank_line().line(panel.caption + ":").blank_line().board(text_of(panel.diagram));
  document.blank_line();
  for (const std::string& sentence : map.sentences) document.paragraph(sentence);
}

void add_map(Document& document, const Game& game, const analysis::Verdict& row) {
  document.blank_line().board(text_of(map_of(game, row))).blank_line();
  document.paragraph(winning_moves(game, row));
  for (const std::string& sentence : swap_rule(game, row)) document.paragraph(sentence);
}

/// For moves of pieces: a sentence for each result that some move has, the mover's best first.
std::vector<std::string> move_lists(const Game& game, const analysis::Verdict& row) {
  const Side other = row.to_move == Side::first ? Side::second : Side::first;
  const std::string mover = capitalised(the_side(game, row.to_move));
  std::vector<std::string> lists;
  for (const auto& [winner, words] : {std::pair(winner_for(row.to_move), mover + " wins by"),
                                      {Winner::draw, mover + " draws by"},
                                      {winner_for(other), mover + " loses by"},
                                      {Winner::unknown, "The result is unknown for"}}) {
    const std::vector<std::string> moves = moves_won_by(game, row, winner, false);
    if (moves.empty()) continue;
    lists.push_back(fmt::format("{} {} of {}: {}.", words, moves.size(),
                                counted(row.results.size(), "move"), fmt::join(moves, " ")));
  }
  return lists;
}

std::string caption_of(const Game& game, const Line& line) {
  return line.moves.empty() ? "The start" : "After " + game.literary(line.moves);
}

Figure move_lists_figure(const Game& game, Rows rows) {
  const analysis::Verdict& root = *rows.front();
  Figure figure{picture_heading(game, root.line), {}, {result_in_words(game, root)}};
  bool marked = false;
  for (const analysis::Verdict* row : rows) {
    Panel panel{board_of(game, row->line.position), caption_of(game, row->line)};
    if (row->best) {
      const std::vector<Places> images = game.places(row->line.position, *row->best);
      for (const int place : images.front()) marked = panel.diagram.places.at(place).marked = true;
    }
    for (const std::string& list : move_lists(game, *row))
      figure.notes.push_back(rows.size() == 1 ? list : panel.caption + ": " + list);
    figure.panels.push_back(std::move(panel));
  }
  if (marked) figure.notes.emplace_back("The blue squares are the two ends of a best move.");
  if (!root.results.empty()) figure.title += ": the result of each move";
  return figure;
}

Diagram with_best_turn(const Game& game, const analysis::Verdict& row) {
  Diagram diagram = board_of(game, row.line.position);
  if (!row.best || row.winner != winner_for(row.to_move)) return diagram;
  const std::vector<Places> images = game.places(row.line.position, *row.best);
  for (const int place : images.front())
    diagram.places.at(place) = {.stone = row.to_move, .marked = true};
  return diagram;
}

/// What the marks of a picture mean.
std::string key_to_marks(const Game& game, Rows rows, Diagram::Grid grid) {
  const bool stones = has_stones(board_of(game, rows.back()->line.position));
  const std::string_view unknown = has_unknowns(rows) ? ", or ? if that is unknown" : "";
  if (grid == Diagram::Grid::columns) {
    return fmt::format(
        "After a move in a column: X, the first player (red) wins; O, the second (yellow) wins; =, "
        "a draw{}.",
        has_unknowns(rows) ? "; ?, unknown" : "");
  }
  if (grid == Diagram::Grid::points) {
    return fmt::format("After a stone on a point, the side wins whose colour its dot has{}{}.",
                       has_result(rows, Winner::draw) ? "; = is a draw" : "",
                       has_unknowns(rows) ? "; ? is unknown" : "");
  }
  return fmt::format("Each {} has the colour of the side that wins after a move there{}{}. {}",
                     stones ? "empty cell's mark" : "cell", unknown,
                     has_result(rows, Winner::draw) ? "; = is a draw" : "", aims(game));
}

}  // namespace

bool moves_are_cells(const Game& game) {
  const std::optional<Diagram> diagram = game.diagram(game.start());
  return diagram && diagram->grid != Diagram::Grid::columns;
}

void add_maps(Document& document, const Game& game, Rows rows) {
  const bool pieces = game.traits().moves_pieces;
  const auto is_drawn = [&](const analysis::Verdict* row) {
    return !has_long_turns(game, *row) || !map_turns(game, *row).panels.empty();
  };
  if (pieces) {
    document.line(fmt::format("(X) is {}, and (O) is {}.", the_side(game, Side::first),
                              the_side(game, Side::second)));
  } else if (std::ranges::any_of(rows, is_drawn)) {
    add_legend(document, game, rows);
  }
  for (const analysis::Verdict* row : rows) {
    if (rows.size() > 1) document.blank_line().line(heading(game, row->line) + ":");
    if (pieces) {
      document.blank_line().board(game.draw(row->line.position)).blank_line();
      for (const std::string& list : move_lists(game, *row)) document.paragraph(list);
    } else if (has_long_turns(game, *row)) {
      add_turn_map(document, map_turns(game, *row));
    } else {
      add_map(document, game, *row);
    }
  }
}

Figure maps_figure(const Game& game, Rows rows, bool scores) {
  if (game.traits().moves_pieces) return move_lists_figure(game, rows);
  const analysis::Verdict& root = *rows.front();
  std::vector<Panel> panels;
  std::vector<std::string> notes;
  bool marked = false;
  for (const analysis::Verdict* row : rows) {
    if (!has_long_turns(game, *row)) {
      panels.push_back({map_of(game, *row, scores), caption_of(game, row->line)});
      if (rows.size() == 1) notes.push_back(winning_moves(game, root));
      marked = true;
      continue;
    }
    TurnMap map = map_turns(game, *row);
    if (rows.size() == 1 && !map.panels.empty()) {
      marked = map.panels.size() > 1;
      panels = std::move(map.panels);
      if (!marked) notes.push_back(panels.front().caption + ": each point has their number.");
    } else {
      panels.push_back({with_best_turn(game, *row), caption_of(game, row->line)});
    }
    if (rows.size() > 1)
      map.sentences = {
          fmt::format("{}: {}", heading(game, row->line), fmt::join(map.sentences, " "))};
    std::ranges::move(map.sentences, std::back_inserter(notes));
  }
  if (root.results.empty()) {
    return {picture_heading(game, root.line), panels, {result_in_words(game, root)}};
  }
  const auto has_blue = [](const Panel& panel) {
    return std::ranges::any_of(panel.diagram.places, &Diagram::Place::marked);
  };
  if (std::ranges::any_of(panels, has_blue))
    notes.insert(notes.begin(), "Stones on blue are those of the turn.");
  if (marked) notes.insert(notes.begin(), key_to_marks(game, rows, panels.front().diagram.grid));
  if (scores && game.traits().scores) notes.emplace_back(kScoresKey);
  std::ranges::copy(swap_rule(game, root), std::back_inserter(notes));
  return {picture_heading(game, root.line) + ": the result of each move", panels, notes};
}

}  // namespace firstmove::report
