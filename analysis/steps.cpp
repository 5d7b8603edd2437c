#include "analysis/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "solver/set_up.h"

namespace firstmove::analysis {
namespace {

std::string added_to(const std::string& text, const std::string& longer) {
  return longer.substr(longer.find_first_not_of(' ', text.size()));
}

}  // namespace

std::vector<Line> steps_of(const Game& game, const Line& line) {
  std::vector<Line> steps{opening_of(game, line.moves).line};
  const std::string words = game.literary(line.moves);
  for (std::size_t end = steps.front().moves.size(); end < words.size();) {
    end = std::min(words.find(' ', end + 1), words.size());
    Line longer = game.parse(words.substr(0, end), {});
    const Turn turn = turn_between(game, steps.back().position, longer.position);
    if (turn == Turn::passes || end == words.size() || move_between(game, steps.back(), longer))
      steps.push_back(std::move(longer));
  }
  return steps;
}

std::optional<Position> position_before(const Game& game, const Line& longer) {
  std::optional<Position> found;
  // A turn begins at the earliest stone from which the rest of the line is one move.
  for (std::string words = game.literary(longer.moves);
       words.size() > set_up_in(longer.moves).size();) {
    words.erase(words.find(' ') == std::string::npos ? 0 : words.rfind(' '));
    Line line = game.parse(words, {});
    if (!move_between(game, line, longer)) break;
    found = std::move(line.position);
  }
  return found;
}

Line after(const Game& game, const Line& line, Move move) {
  return {game.play(line.position, move), game.append(line.moves, move)};
}

std::string plain_move(const Line& line, const Line& longer) {
  return added_to(line.moves, longer.moves);
}

std::string literary_move(const Game& game, const Line& line, const Line& longer) {
  return added_to(game.literary(line.moves), game.literary(longer.moves));
}

std::string numbered(int turn, const std::string& move, bool leads) {
  if (turn % 2 == 0) return fmt::format("{}. {}", (turn / 2) + 1, move);
  // Two turns of several stones would run together.
  return leads || move.find(' ') != std::string::npos
             ? fmt::format("{}... {}", (turn / 2) + 1, move)
             : move;
}

}  // namespace firstmove::analysis
