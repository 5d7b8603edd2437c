#include "solver/retrograde/layout.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::retrograde {

std::uint64_t choose(int things, int chosen) {
  static constexpr auto kPascal = [] {
    std::array<std::array<std::uint64_t, Layout::kMostCells + 1>, Layout::kMostCells + 1> rows{};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row][0] = 1;
      for (std::size_t at = 1; at <= row; ++at)
        rows[row][at] = rows[row - 1][at - 1] + rows[row - 1][at];
    }
    return rows;
  }();
  return chosen < 0 || chosen > things ? 0 : kPascal[things][chosen];
}

Layout::Layout(const Game& game, const Position& root, Grain grain) {
  const std::optional<Placement> rules = game.placement();
  const std::optional<Diagram> board = game.diagram(root);
  if (!rules || !board) throw InputError(game.title() + " has no retrograde analysis");
  rules_ = *rules;
  for (const Diagram::Place& place : board->places) {
    if (!place.stone) places_.push_back(static_cast<int>(root_.size()));
    root_.push_back(place.stone);
  }
  root_stones_ = static_cast<int>(root_.size() - places_.size());
  int lead = static_cast<int>(std::ranges::count(root_, Side::first));
  for (int stones = 0; stones < root_stones_; ++stones)
    lead -= rules_.mover(stones) == Side::first ? 1 : 0;
  if (lead != 0 || game.arrange(*board, std::nullopt) != root) {
    throw InputError("a table needs a position with as many stones of each side as a game has");
  }
  if (cells() > kMostCells) {
    throw InputError("this position has " + std::to_string(cells()) +
                     " empty cells, and no disk holds a table of nearly so many");
  }

  for (const Places& image : rules_.symmetries) {
    const auto same = [&](int place, std::optional<Side> stone) { return root_[place] == stone; };
    if (std::ranges::equal(image, root_, same)) mirrors_.push_back(image);
  }
  order_cells();
  // A head that is too short would leave the symmetries nothing to tell blocks by.
  head_ = std::max(cut_for(grain.block), cells() / 4);
  shard_cells_ = std::min(head_, cut_for(grain.shard));
  sector_cells_ = std::clamp(grain.sector_cells, shard_cells_, head_);
  find_mirrors();
}

/// From the bottom up, and symmetric cells together.
void Layout::order_cells() {
  const auto empty_below = [&](int place) {
    const int below = rules_.below[place];
    return below != Placement::kNothing && !root_[below] ? below : Placement::kNothing;
  };
  std::ranges::stable_sort(places_, {}, [&](int place) {
    std::pair rank(0, place);
    for (const Places& image : mirrors_) rank.second = std::min(rank.second, image[place]);
    for (int below = empty_below(place); below != Placement::kNothing; below = empty_below(below))
      ++rank.first;
    return rank;
  });
  cell_at_.assign(root_.size(), Placement::kNothing);
  first_stones_.push_back(0);
  for (int cell = 0; cell < cells(); ++cell) {
    cell_at_[places_[cell]] = cell;
    const int below = empty_below(places_[cell]);
    supports_.push_back(below == Placement::kNothing ? 0 : Cells{1} << cell_at_[below]);
    first_stones_.push_back(first_stones_.back() + (mover(cell) == Side::first ? 1 : 0));
  }
}

/// Turns `mirrors_` from places into cells.
void Layout::find_mirrors() {
  mirrored_ = first_cells(head_);
  for (Places& image : mirrors_) {
    Places cells(head_);
    for (int cell = 0; cell < head_; ++cell) {
      cells[cell] = cell_at_[image[places_[cell]]];
      if (cells[cell] >= head_) mirrored_ &= ~(Cells{1} << cell);
    }
    image = std::move(cells);
  }
}

bool Layout::keeps(Stones head) const {
  head = head.within(mirrored_);
  return std::ranges::all_of(mirrors_, [&](const Places& mirror) {
    Stones image;
    for (Cells left = head.filled; left != 0; left &= left - 1) {
      image = image.with(mirror[std::countr_zero(left)],
                         (head.first & left & -left) != 0 ? Side::first : Side::second);
    }
    return head <= image;
  });
}

// No part of an unfinished position has a win in it, so only the supports can stand in the way.
bool Layout::leads_to(Stones stones) const {
  std::unordered_set<Cells> dead_ends;
  return std::popcount(stones.first) == first_stones(std::popcount(stones.filled)) &&
         takes_back(stones, dead_ends);
}

bool Layout::takes_back(Stones stones, std::unordered_set<Cells>& dead_ends) const {
  if (stones.filled == 0) return true;
  if (dead_ends.contains(stones.filled)) return false;
  Cells tops = stones.of(mover(std::popcount(stones.filled) - 1));
  for (Cells left = stones.filled; left != 0; left &= left - 1)
    tops &= ~supports_[std::countr_zero(left)];
  for (; tops != 0; tops ^= std::bit_floor(tops)) {
    if (takes_back(stones.within(~std::bit_floor(tops)), dead_ends)) return true;
  }
  dead_ends.insert(stones.filled);
  return false;
}

Cells Layout::playable(Cells filled, Cells among) const {
  Cells cells = 0;
  for (Cells left = among & ~filled; left != 0; left &= left - 1) {
    if ((supports_[std::countr_zero(left)] & ~filled) == 0) cells |= left & -left;
  }
  return cells;
}

std::vector<double> Layout::patterns_from(int first) const {
  std::vector<double> patterns{1};
  // Each pile of cells is filled up to any height, whatever the others are.
  for (int bottom = first; bottom < cells(); ++bottom) {
    if (supports_[bottom] >> first != 0) continue;
    const std::vector<double> before = patterns;
    Cells top = supports_[bottom];
    for (int cell = bottom, height = 0; cell < cells(); ++cell) {
      if (cell != bottom && supports_[cell] != top) continue;
      top = Cells{1} << cell;
      ++height;
      patterns.push_back(0);
      for (std::size_t stones = 0; stones < before.size(); ++stones)
        patterns[stones + height] += before[stones];
    }
  }
  return patterns;
}

double Layout::slots() const {
  double slots = 0;
  for (int layer = 0; const double patterns : patterns_from(0)) {
    slots += patterns * static_cast<double>(choose(layer, first_stones(layer)));
    ++layer;
  }
  return slots;
}

int Layout::cut_for(double slots) const {
  for (int cut = 0;; ++cut) {
    double most = 0;
    for (int stones = 0; const double patterns : patterns_from(cut)) {
      most = std::max(most, patterns * static_cast<double>(choose(stones, stones / 2)));
      ++stones;
    }
    if (most <= slots) return cut;
  }
}

std::vector<Stones> Layout::additions(const Diagram& board) const {
  std::vector<Stones> found;
  for (const Places& image : rules_.symmetries) {
    Stones stones;
    bool fits = true;
    for (std::size_t place = 0; place < image.size() && fits; ++place) {
      const std::optional<Side> stone = board.places[image[place]].stone;
      fits = !root_[place] || stone == root_[place];
      if (stone && !root_[place]) stones = stones.with(cell_at_[place], *stone);
    }
    if (fits) found.push_back(stones);
  }
  return found;
}

}  // namespace firstmove::retrograde
