#include "solver/games/rule_based/rules.h"

#include <map>
#include <set>
#include <utility>

#include "solver/core/error.h"
#include "solver/games/cell_names.h"
#include "solver/games/parameters.h"

namespace firstmove::rule_based {
namespace {

/// Up to here a column is one digit, and needs no space after it.
constexpr int kMostDigits = 9;

BoardGeometry with_regions(const RuleSet& rules) {
  std::map<Places, std::optional<Side>> regions;
  for (const Side side : {Side::first, Side::second}) {
    for (const auto& join : rules.play.goal(side).joins) {
      for (const Places& region : join) {
        std::optional<Side>& owner = regions.try_emplace(region, side).first->second;
        if (owner != side) owner.reset();
      }
    }
  }
  BoardGeometry geometry = rules.geometry;
  for (const auto& [places, side] : regions) geometry.regions.push_back({places, side});
  return geometry;
}

/// A word for each digit of a run of them.
std::string with_digits_apart(std::string_view moves) {
  std::string words;
  for (const std::string& word : words_in(moves)) {
    const bool digits = word.find_first_not_of("0123456789") == std::string::npos;
    for (const char c : word) words += digits ? std::string{c, ' '} : std::string{c};
    words += ' ';
  }
  return words;
}

/// Finds an order of the stones that `now` lacks. No part of an unfinished board is finished, so
/// only gravity can stand in the way.
bool play_on(const Rules& rules, const Rules::State& now, const Rules::State& end,
             std::set<TwoWords>& dead_ends, Places& cells) {
  constexpr std::size_t kMostDeadEnds = 100'000;
  if (now.ply == end.ply) return true;
  if (dead_ends.size() > kMostDeadEnds || dead_ends.contains(rules.empty(now))) return false;
  for (const int cell : Each(now.open & end.stones.at(now.mover))) {
    cells.push_back(cell);
    if (play_on(rules, rules.play(now, cell), end, dead_ends, cells)) return true;
    cells.pop_back();
  }
  dead_ends.insert(rules.empty(now));
  return false;
}

}  // namespace

Rules::Rules(RuleSet rules)
    : Masks(rules.play),
      data_(std::move(rules)),
      geometry_(std::make_shared<BoardGeometry>(with_regions(data_))) {}

std::optional<Side> Rules::winner(const State& state) const {
  for (int side = 0; side < 2; ++side) {
    if (goals.at(side).reached_by(state.stones.at(side)))
      return data_.play.winner(static_cast<Side>(side));
  }
  return std::nullopt;
}

int Rules::cell_of(const State& state, Move move) const {
  auto cell = static_cast<int>(move);
  while (columns() > 0 && cell + columns() < cells && !has(state.open, cell)) cell += columns();
  return cell;
}

std::string Rules::move_text(Move move) const {
  const auto number = static_cast<std::size_t>(move);
  return columns() > 0 ? std::to_string(number + 1) : geometry_->spots.at(number).name;
}

std::string Rules::append(std::string_view moves, Move move) const {
  const bool close = columns() > 0 && columns() <= kMostDigits && moves != set_up_in(moves);
  return std::string(moves) + (close || moves.empty() ? "" : " ") + move_text(move);
}

int Rules::parse_cell(const State& state, const std::string& word, Notation notation) const {
  const auto spot = std::ranges::find(geometry_->spots, word, &BoardGeometry::Spot::name);
  if (spot != geometry_->spots.end()) {
    const auto cell = static_cast<int>(spot - geometry_->spots.begin());
    if (has(state.open, cell)) return cell;
    throw InputError("the cell " + word +
                     (has(empty(state), cell) ? " has nothing under it" : " is taken"));
  }
  if (columns() == 0) throw InputError("'" + word + "' is no cell that can be played");
  std::string_view rest = word;
  const std::optional<int> number = take_number(rest, "");
  const int first = notation.zero_based ? 0 : 1;
  int column = word.size() == 1 ? word[0] - 'a' : -1;
  if (number && rest.empty()) column = *number - first;
  if (column < 0 || column >= columns()) {
    throw InputError("'" + word + "' is no column: they go from " + std::to_string(first) + " to " +
                     std::to_string(columns() - 1 + first));
  }
  const int cell = cell_of(state, static_cast<Move>(column));
  if (!has(state.open, cell)) throw InputError("column " + word + " is full");
  return cell;
}

Places Rules::parse_cells(const Opening& opening, Notation notation) const {
  State state = decode(opening.line.position);
  Places played;
  const bool digits = columns() > 0 && columns() <= kMostDigits;
  play_words(digits ? with_digits_apart(opening.rest) : std::string(opening.rest), "move",
             {state.left, turn, true}, [&](const std::string& word, std::size_t /*number*/) {
               if (finished(state))
                 throw InputError("'" + word + "' comes after the end of the game");
               played.push_back(parse_cell(state, word, notation));
               state = play(state, played.back());
             });
  return played;
}

std::string Rules::moves_to(const State& state) const {
  const auto side = static_cast<Side>(state.mover);
  const std::optional<Mover> usual = mover_after(state.stones);
  std::set<TwoWords> dead_ends;
  Places order;
  if (!usual || usual->side != side || usual->left != state.left || winner(state) ||
      !play_on(*this, start(), state, dead_ends, order)) {
    return set_up_word(diagram(state),
                       {side, state.left == turn && state.ply > 0 ? 0 : state.left});
  }
  std::string moves;
  for (const int cell : order) moves = append(moves, move_at(cell));
  return moves;
}

Diagram Rules::diagram(const State& state) const {
  Diagram diagram{data_.width, data_.height, data_.grid, std::vector<Diagram::Place>(cells)};
  if (data_.grid == Diagram::Grid::graph) diagram.geometry = geometry_;
  for (int side = 0; side < 2; ++side) {
    for (const int cell : Each(state.stones.at(side)))
      diagram.places[cell].stone = static_cast<Side>(side);
  }
  return diagram;
}

std::optional<Mover> Rules::mover_after(const std::array<TwoWords, 2>& stones) const {
  State state = start();
  int first = 0;
  for (const int end = ones(stones[0] | stones[1]); state.ply < end; state = moved_on(state))
    first += 1 - state.mover;
  if (first != ones(stones[0])) return std::nullopt;
  return Mover{static_cast<Side>(state.mover), state.left};
}

std::optional<Rules::State> Rules::arrange(const Diagram& diagram,
                                           std::optional<Mover> mover) const {
  std::array<TwoWords, 2> stones{};
  for (int cell = 0; cell < cells; ++cell) {
    const std::optional<Side> stone = diagram.places.at(cell).stone;
    if (!stone) continue;
    const int below = data_.play.below[cell];
    if (below != Placement::kNothing && !diagram.places.at(below).stone)
      throw InputError("the stone at " + geometry_->spots[cell].name + " has nothing under it");
    put(stones.at(static_cast<std::size_t>(*stone)), cell);
  }
  if (goals[0].reached_by(stones[0]) && goals[1].reached_by(stones[1]))
    throw InputError("both sides have reached their goals already");
  if (!mover) mover = mover_after(stones);
  if (!mover) return std::nullopt;
  const int longest = mover->side == Side::first ? std::max(turn, data_.play.first_turn) : turn;
  if (mover->left > longest)
    throw InputError("no turn of that side has " + std::to_string(mover->left) + " stones");
  const bool begins = mover->side == Side::first && none(stones[0] | stones[1]);
  const int whole = begins ? data_.play.first_turn : turn;
  return board(stones, static_cast<int>(mover->side), mover->left > 0 ? mover->left : whole);
}

}  // namespace firstmove::rule_based
