#include "solver/retrograde/win_condition.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace firstmove::retrograde {
namespace {

/// For each of the low six digits: the numbers below 64 that have a 1 there.
constexpr std::array<Word, 6> kWithDigit{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                         0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                         0xffff0000ffff0000, 0xffffffff00000000};

}  // namespace

WinCondition::WinCondition(const Layout& layout, Side side, Kernel kernel)
    : side_(side), kernel_(kernel) {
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

void WinCondition::focus(Stones head, Cells tail) {
  const Cells own = head.of(side_);
  lacking_.clear();
  for (const Cells line : lines_) {
    if ((line & ~own & ~tail) == 0) lacking_.push_back(line & ~own);
  }
  for (const std::vector<Cells>& join : joins_) find_chains(join, own, tail);

  made_ = std::ranges::count(lacking_, 0) > 0;
  length_ = 4;
  for (const Cells rest : lacking_) length_ = std::max<std::size_t>(length_, std::popcount(rest));
  room_.resize(lacking_.size() * length_);
  rests_.clear();
  for (Cells rest : lacking_) {
    rests_.push_back(rest);
    for (std::size_t cell = 0; cell < length_; ++cell) {
      rests_.push_back((rest & -rest) - 1);
      if ((rest & (rest - 1)) != 0) rest &= rest - 1;
    }
  }
}

void WinCondition::mark(const Form& form, Word* won) {
  if (made_) {
    std::fill_n(won, form.words(), ~Word{0});
    return;
  }
  kernel_.mark_lines(won, {.lines = rests_.data(),
                           .count = lacking_.size(),
                           .length = length_,
                           .patterns = form.patterns->all.data(),
                           .pattern_count = form.patterns->all.size(),
                           .digits = form.digits->of(0, side_),
                           .words = form.digits->words(),
                           .room = room_.data()});
}

bool WinCondition::is_met(Stones stones) const {
  const Cells own = stones.of(side_);
  const auto is_joined = [&](const std::vector<Cells>& regions) {
    Cells groups = own;
    for (const Cells region : regions) groups = spread(region, groups);
    return groups != 0;
  };
  return std::ranges::any_of(lines_, [&](Cells line) { return (line & ~own) == 0; }) ||
         std::ranges::any_of(joins_, is_joined);
}

double WinCondition::chance_of_no_line(Stones stones) const {
  double chance = 1;
  for (const Cells line : lines_) {
    if ((line & stones.filled & ~stones.of(side_)) == 0)
      chance *= 1 - std::ldexp(1, -std::popcount(line & ~stones.filled));
  }
  return chance;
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

// A stack has far more slots than its tail has subsets, so the chains are found in the subsets, and
// then marked in the slots as lines are.
void WinCondition::find_chains(std::span<const Cells> regions, Cells own, Cells tail) {
  // Only these can be in a chain, even if the side has the whole tail.
  Cells useful = own | tail;
  for (const Cells region : regions) useful = spread(region, useful);
  std::vector<int> cells;
  for (Cells left = useful & tail; left != 0; left &= left - 1)
    cells.push_back(std::countr_zero(left));
  // Subset number `64 * word + bit` has the cells that are the ones among its digits.
  const std::size_t low = std::min(cells.size(), kWithDigit.size());
  joins_up_.assign(std::size_t{1} << (cells.size() - low), 0);
  for (std::size_t word = 0; word < joins_up_.size(); ++word) {
    std::array<Slots, 2> both;
    // The groups that touch every region so far, and room for the next ones.
    Slots* groups = both.data();
    Slots* next = &both[1];
    for (Cells left = useful; left != 0; left &= left - 1)
      (*groups)[std::countr_zero(left)] = ~Word{0};
    for (std::size_t digit = 0; digit < cells.size(); ++digit)
      (*groups)[cells[digit]] = digit < low ? kWithDigit[digit] : -Word{word >> (digit - low) & 1U};
    for (const Cells region : regions.first(regions.size() - 1)) {
      spread(region, useful, *groups, *next);
      std::swap(groups, next);
    }
    Word& joined = joins_up_[word];
    for (Cells left = useful & regions.back(); left != 0; left &= left - 1)
      joined |= (*groups)[std::countr_zero(left)];

    // A subset is least if it no longer joins the regions without any one of its cells.
    Word least = joined & ~Word{0} >> (64 - (1U << low));
    for (std::size_t digit = 0; digit < low; ++digit)
      least &= ~(joined << (1U << digit) & kWithDigit[digit]);
    for (std::size_t left = word; left != 0; left &= left - 1)
      least &= ~joins_up_[word ^ (left & -left)];
    for (; least != 0; least &= least - 1) {
      Cells& subset = lacking_.emplace_back();
      for (std::size_t left = (64 * word) + std::countr_zero(least); left != 0; left &= left - 1)
        subset |= Cells{1} << cells[std::countr_zero(left)];
    }
  }
}

}  // namespace firstmove::retrograde
