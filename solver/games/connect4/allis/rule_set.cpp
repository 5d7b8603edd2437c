#include "solver/games/connect4/allis/rule_set.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace firstmove::connect4::allis {
namespace {

/// The controller has just moved.
FoundSet find_answers(const Groups& groups, const Board& board, Objective objective,
                      Budget& budget) {
  const auto complete = [&](const std::optional<Asset>& asset) {
    const Cells free = groups.empty(board) & ~(asset ? asset->columns : 0);
    const GroupSet problems = groups.problems(board) & ~(asset ? asset->solves : GroupSet{});
    Cover cover = find_cover(groups, instances_in(groups, board, free, problems), problems,
                             !asset && objective == Objective::win, budget);
    return FoundSet{cover.existence, {0, board, asset, std::move(cover.instances)}};
  };
  if (groups.winning_cell(board) != 0) return {};
  if (to_move(board) == Side::first) return complete(std::nullopt);
  Existence existence = Existence::none;
  for (const Asset& asset : assets_in(groups, board)) {
    FoundSet found = complete(asset);
    if (found.existence == Existence::found) return found;
    existence = std::max(existence, found.existence);
  }
  return {existence};
}

}  // namespace

Objective RuleSet::shows() const {
  const bool aftereven =
      std::ranges::find(instances, Rule::aftereven, &Instance::rule) != instances.end();
  return asset || aftereven ? Objective::win : Objective::draw;
}

FoundSet find_set(const Groups& groups, const Board& board, Side controller, Objective objective,
                  Budget& budget, Cells first_try) {
  if (controller != to_move(board)) return find_answers(groups, board, objective, budget);
  std::vector<Cells> openings;
  for (const Cells cell : Each{groups.playable(board)}) {
    if (!groups.rules().has_line(board.mover | cell)) openings.push_back(cell);
  }
  std::ranges::stable_sort(openings, {}, [&](Cells cell) {
    const int last = groups.rules().shape().width - 1;
    return cell == first_try ? -1 : std::abs((2 * groups.column_of(cell)) - last);
  });
  Existence existence = Existence::none;
  for (const Cells opening : openings) {
    FoundSet found = find_answers(groups, groups.play(board, opening), objective, budget);
    found.set.opening = opening;
    if (found.existence == Existence::found) return found;
    existence = std::max(existence, found.existence);
  }
  return {existence};
}

}  // namespace firstmove::connect4::allis
