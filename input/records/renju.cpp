// The moves that Renju forbids to Black. A record with such a move has another winner under our
// freestyle rules, so it must be refused.

#include <string>
#include <vector>

#include "input/records/dialects.h"

namespace firstmove::input {
namespace {

constexpr std::size_t kFive = 5;
/// A line is the points within this distance of the new stone: x is Black's, and . is empty.
constexpr int kReach = 6;

std::string line_through(const Diagram& board, int place, int right, int up) {
  std::string line((2 * kReach) + 3, '#');
  for (int step = -kReach; step <= kReach; ++step) {
    const int column = (place % board.width) + (step * right);
    const int row = (place / board.width) + (step * up);
    if (column < 0 || column >= board.width || row < 0 || row >= board.height) continue;
    const std::optional<Side> stone = board.places[(row * board.width) + column].stone;
    if (stone != Side::second) line[kReach + 1 + step] = stone ? 'x' : '.';
  }
  return line;
}

/// The length of the run through the new stone.
std::size_t run_of(const std::string& line) {
  return line.find_first_not_of('x', kReach + 1) - line.find_last_not_of('x', kReach + 1) - 1;
}

/// The empty points where one more stone makes a line that `fits`.
template <class Fits>
std::vector<std::size_t> points_that_make(std::string line, const Fits& fits) {
  std::vector<std::size_t> points;
  for (std::size_t at = line.find('.'); at != std::string::npos; at = line.find('.', at + 1)) {
    line[at] = 'x';
    if (fits(line)) points.push_back(at);
    line[at] = '.';
  }
  return points;
}

std::vector<std::size_t> fives_of(const std::string& line) {
  return points_that_make(line, [](const std::string& longer) { return run_of(longer) == kFive; });
}

bool is_straight_four(const std::string& line) {
  return run_of(line) == kFive - 1 && fives_of(line).size() == 2;
}

}  // namespace

std::string_view renju_ban(const Diagram& board, int place) {
  if (board.places[place].stone != Side::first) return "";
  bool overline = false;
  std::size_t fours = 0;
  std::size_t threes = 0;
  for (const auto& [right, up] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}}) {
    const std::string line = line_through(board, place, right, up);
    if (run_of(line) == kFive) return "";
    overline = overline || run_of(line) > kFive;
    const std::size_t here = is_straight_four(line) ? 1 : fives_of(line).size();
    fours += here;
    if (here == 0 && !points_that_make(line, is_straight_four).empty()) ++threes;
  }
  if (overline) return "more than five in a row";
  if (fours > 1) return "two fours";
  return threes > 1 ? "two threes" : "";
}

}  // namespace firstmove::input
