#include "report/boards/turn_map.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/formats/phrases.h"
#include "solver/board/board_geometry.h"

namespace firstmove::report {
namespace {

constexpr std::size_t kMostNamed = 12;
constexpr std::size_t kMostPanels = 8;
constexpr int kMostCounted = 999;

/// "won for Black".
std::string outcome(const Game& game, Side mover, Winner winner) {
  if (winner == Winner::unknown) return "unknown";
  if (winner == Winner::draw) return "drawn";
  return fmt::format("{} for {}", winner == winner_for(mover) ? "won" : "lost",
                     side_name(game, mover));
}

std::string sentence(const Game& game, const analysis::Verdict& row,
                     const analysis::TurnSurvey::Group& group) {
  const std::string result = outcome(game, row.to_move, group.winner);
  const std::size_t count = group.turns.size();
  if (count == row.results.size()) return fmt::format("All are {}.", result);
  std::vector<std::string> names;
  for (const Move turn : std::span(group.turns).first(std::min(count, kMostNamed)))
    names.push_back(game.move_text(turn));
  return fmt::format("{} {} {}{} {}.", grouped(count), count == 1 ? "is" : "are", result,
                     count > kMostNamed ? ". Of those, the closest to the stones:" : ":",
                     fmt::join(names, ", "));
}

}  // namespace

TurnMap map_turns(const Game& game, const analysis::Verdict& row) {
  const analysis::TurnSurvey survey(game, row);
  const auto& groups = survey.groups();
  TurnMap map{{fmt::format("{} is to move, and has {} turns{}.", side_name(game, row.to_move),
                           grouped(row.results.size()),
                           survey.folded() ? ", counting symmetric ones once" : "")}};
  for (const auto& group : groups) {
    const auto where =
        group.winner == Winner::unknown ? map.sentences.end() : map.sentences.begin() + 1;
    map.sentences.insert(where, sentence(game, row, group));
  }
  if (row.results.size() - groups.front().turns.size() <= kMostNamed) return map;

  const Diagram board = game.diagram(row.line.position).value_or(Diagram{});
  const std::string usual = outcome(game, row.to_move, survey.usual());
  map.panels.push_back(
      {board,
       "How many turns with each point are " +
           (groups.size() == 2 ? outcome(game, row.to_move, groups[1].winner) : "not " + usual)});
  for (std::size_t place = 0; const int count : survey.unusual_turns()) {
    std::string& label = map.panels.back().diagram.places[place++].label;
    if (count > 0) label = count > kMostCounted ? "+++" : std::to_string(count);
  }
  const std::vector<BoardGeometry::Spot> spots = geometry_of(board).spots;
  const Places firsts = survey.nearer_stones();
  for (const int first : std::span(firsts).first(std::min(firsts.size(), kMostPanels))) {
    map.panels.push_back(
        {board, fmt::format("With one stone on {}: the result of each other", spots[first].name)});
    std::vector<Diagram::Place>& places = map.panels.back().diagram.places;
    for (std::size_t place = 0; const auto result : survey.second_stones(first))
      places[place++].result = result;
    places[first] = {.stone = row.to_move, .marked = true};
  }
  if (firsts.size() > kMostPanels) {
    map.sentences.push_back(
        fmt::format("The turns whose nearer stone is farther out than {} appear only in the "
                    "counts of the first map.",
                    spots[firsts[kMostPanels - 1]].name));
  } else if (!firsts.empty()) {
    map.sentences.push_back(
        fmt::format("Every turn that the maps do not show, up to symmetry, is {}.", usual));
  }
  return map;
}

}  // namespace firstmove::report
