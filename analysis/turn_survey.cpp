#include "analysis/turn_survey.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

namespace firstmove::analysis {
namespace {

/// In half steps, as an empty board is measured from its middle.
std::vector<int> remoteness_of(const Diagram& board) {
  const auto at = [&](int place) {
    return std::pair(2 * (place % board.width), 2 * (place / board.width));
  };
  std::vector<std::pair<int, int>> stones;
  for (int place = 0; place < std::ssize(board.places); ++place) {
    if (board.places[place].stone) stones.push_back(at(place));
  }
  if (stones.empty()) stones.emplace_back(board.width - 1, board.height - 1);
  std::vector<int> remoteness(board.places.size(), std::numeric_limits<int>::max());
  for (int place = 0; int& least : remoteness) {
    const auto [column, row] = at(place++);
    for (const auto& [x, y] : stones)
      least = std::min(least, ((x - column) * (x - column)) + ((y - row) * (y - row)));
  }
  return remoteness;
}

}  // namespace

bool has_long_turns(const Game& game, const Verdict& verdict) {
  return std::ranges::any_of(verdict.results, [&](const MoveResult& result) {
    return game.places(verdict.line.position, result.move).front().size() > 1;
  });
}

TurnSurvey::TurnSurvey(const Game& game, const Verdict& verdict)
    : remoteness_(remoteness_of(game.diagram(verdict.line.position).value_or(Diagram{}))) {
  for (const MoveResult& result : verdict.results) {
    Turn& turn = turns_.emplace_back(Turn{result, game.places(verdict.line.position, result.move)});
    for (const int place : turn.images.front()) turn.remoteness += remoteness_[place];
  }
  std::ranges::stable_sort(turns_, {}, &Turn::remoteness);
  std::map<Winner, std::vector<Move>> by_winner;
  for (const Turn& turn : turns_) by_winner[turn.result.winner].push_back(turn.result.move);
  for (auto& [winner, moves] : by_winner) groups_.push_back({winner, std::move(moves)});
  std::ranges::stable_sort(groups_, std::greater{},
                           [](const Group& group) { return group.turns.size(); });
}

bool TurnSurvey::folded() const {
  return std::ranges::any_of(turns_, [](const Turn& turn) { return turn.images.size() > 1; });
}

std::vector<int> TurnSurvey::unusual_turns() const {
  std::vector<int> counts(remoteness_.size());
  for (const Turn& turn : turns_) {
    if (turn.result.winner == usual()) continue;
    for (const Places& image : turn.images) {
      for (const int place : image) ++counts[place];
    }
  }
  return counts;
}

Places TurnSurvey::nearer_stones() const {
  std::set<std::pair<int, int>> found;
  for (const Turn& turn : turns_) {
    if (turn.result.winner == usual() || turn.images.front().size() != 2) continue;
    std::pair<int, int> nearest{turn.remoteness + 1, 0};
    for (const Places& image : turn.images) {
      for (const int place : image) nearest = std::min(nearest, {remoteness_[place], -place});
    }
    found.insert(nearest);
  }
  Places places;
  for (const auto& each : found) places.push_back(-each.second);
  return places;
}

std::vector<std::optional<Winner>> TurnSurvey::second_stones(int first) const {
  std::vector<std::optional<Winner>> results(remoteness_.size());
  for (const Turn& turn : turns_) {
    for (const Places& image : turn.images) {
      if (image.size() == 2 && (image[0] == first || image[1] == first))
        results[image[0] + image[1] - first] = turn.result.winner;
    }
  }
  return results;
}

}  // namespace firstmove::analysis
