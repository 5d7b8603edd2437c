#include "solver/retrograde/win_condition.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace firstmove::retrograde {
namespace {

int digit_of(int cell, Cells pattern) { return std::popcount(pattern & first_cells(cell)); }

}  // namespace

WinCondition::WinCondition(const Layout& layout, Side side, Kernel kernel)
    : side_(side), kernel_(kernel), head_(first_cells(layout.head())) {
  add_lines(layout);
  if (!layout.rules().goal(side).joins.empty()) add_chains(layout);
}

void WinCondition::add_lines(const Layout& layout) {
  for (const Places& line : layout.rules().goal(side_).lines) {
    Cells lacking = 0;
    bool open = true;
    for (const int place : line) {
      const std::optional<Side> stone = layout.root_stone(place);
      open = open && (!stone || stone == side_);
      if (!stone) lacking |= Cells{1} << layout.cell_at(place);
    }
    if (open) lines_.push_back(lacking);
  }
}

void WinCondition::add_chains(const Layout& layout) {
  const Placement::WinCondition& rules = layout.rules().goal(side_);
  // The empty cells among some places, and those beyond the side's stones among them.
  const auto beyond = [&](Places open) {
    Cells cells = 0;
    std::vector<bool> seen(rules.neighbours.size());
    while (!open.empty()) {
      const int place = open.back();
      open.pop_back();
      if (seen[place]) continue;
      seen[place] = true;
      const std::optional<Side> stone = layout.root_stone(place);
      if (!stone) cells |= Cells{1} << layout.cell_at(place);
      if (stone == side_)
        open.insert(open.end(), rules.neighbours[place].begin(), rules.neighbours[place].end());
    }
    return cells;
  };
  for (const std::vector<Places>& regions : rules.joins) {
    std::vector<Cells>& join = joins_.emplace_back();
    for (const Places& region : regions) join.push_back(beyond(region));
  }
  neighbours_.resize(layout.cells());
  for (int place = 0; const Places& around : rules.neighbours) {
    if (!layout.root_stone(place)) neighbours_[layout.cell_at(place)] = beyond(around);
    ++place;
  }
}

void WinCondition::mark(Stones head, const Form& form, std::span<Word> won) {
  if (!lines_.empty()) mark_lines(head.of(side_), form, won);
  for (const std::vector<Cells>& join : joins_) mark_chains(join, head.of(side_), form, won);
}

void WinCondition::mark_lines(Cells own, const Form& form, std::span<Word> won) {
  rests_.clear();
  for (const Cells line : lines_) {
    if ((line & head_ & ~own) == 0) rests_.push_back(line & ~head_);
  }
  const Digits& digits = *form.digits;
  std::array<const Word*, Layout::kMostCells> planes{};
  for (Word* slots = won.data(); const Cells pattern : *form.patterns) {
    for (const Cells rest : rests_) {
      if ((rest & ~pattern) != 0) continue;
      std::size_t count = 0;
      planes[0] = digits.all();
      for (Cells left = rest; left != 0; left &= left - 1) {
        planes[count++] = digits.of(digit_of(std::countr_zero(left), pattern), side_);
      }
      kernel_.add_common(slots, planes.data(), std::max<std::size_t>(count, 1), digits.words());
    }
    slots += digits.words();
  }
}

Cells WinCondition::spread(Cells seeds, Cells own) const {
  Cells joined = seeds & own;
  for (Cells open = joined; open != 0;) {
    const Cells more = neighbours_[std::countr_zero(open)] & own & ~joined;
    open = (open & (open - 1)) | more;
    joined |= more;
  }
  return joined;
}

void WinCondition::spread(Cells seeds, Cells useful, const Slots& own, Slots& joined) const {
  for (Cells left = useful; left != 0; left &= left - 1) joined[std::countr_zero(left)] = 0;
  for (Cells open = useful & seeds; open != 0;) {
    const int cell = std::countr_zero(open);
    open &= open - 1;
    Word slots = (seeds >> cell & 1U) != 0 ? ~Word{0} : 0;
    for (Cells left = neighbours_[cell] & useful; left != 0; left &= left - 1)
      slots |= joined[std::countr_zero(left)];
    slots &= own[cell];
    if (slots == joined[cell]) continue;
    joined[cell] = slots;
    open |= neighbours_[cell] & useful;
  }
}

void WinCondition::mark_chains(std::span<const Cells> regions, Cells own, const Form& form,
                               std::span<Word> won) const {
  const Digits& digits = *form.digits;
  for (std::size_t start = 0; const Cells pattern : *form.patterns) {
    // Only these can be in a chain, even if all the tail's stones are the side's.
    Cells useful = own | pattern;
    for (const Cells region : regions) useful = spread(region, useful);
    for (std::size_t word = 0; useful != 0 && word < digits.words(); ++word) {
      std::array<Slots, 2> both;
      // The groups that touch every region so far, and room for the next ones.
      Slots* groups = both.data();
      Slots* next = &both[1];
      for (Cells left = useful; left != 0; left &= left - 1) {
        const int cell = std::countr_zero(left);
        (*groups)[cell] =
            ((own >> cell & 1U) != 0 ? digits.all()
                                     : digits.of(digit_of(cell, pattern), side_))[word];
      }
      for (const Cells region : regions.first(regions.size() - 1)) {
        spread(region, useful, *groups, *next);
        std::swap(groups, next);
      }
      for (Cells left = useful & regions.back(); left != 0; left &= left - 1)
        won[start + word] |= (*groups)[std::countr_zero(left)];
    }
    start += digits.words();
  }
}

}  // namespace firstmove::retrograde
