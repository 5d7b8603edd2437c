#include "solver/retrograde/tail.h"

#include <algorithm>
#include <bit>

namespace firstmove::retrograde {
namespace {

std::uint32_t number_of(Cells pattern, const std::vector<Cells>& all) {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(all, pattern) - all.begin());
}

std::vector<Splice> splices_into(const Word* plane, std::size_t words) {
  std::vector<Splice> splices;
  std::size_t slots = 0;
  for (std::uint32_t word = 0; word < words; ++word) {
    for (Word left = plane[word]; left != 0;) {
      // The slots that no longer fit into the narrow word go to the next splice.
      Word mask = left;
      for (auto end = (slots % 64) + std::popcount(left); end > 64; --end)
        mask ^= std::bit_floor(mask);
      splices.push_back({mask, word, static_cast<std::uint16_t>(slots / 64),
                         static_cast<std::uint16_t>(slots % 64)});
      slots += std::popcount(mask);
      left ^= mask;
    }
  }
  return splices;
}

}  // namespace

Digits::Digits(int stones, int first)
    : stones_(stones),
      words_((choose(stones, first) + 63) / 64),
      planes_((2 * stones_ * words_) + kSlack) {
  const std::size_t slots = choose(stones, first);
  // Few digits differ between one number and the next, so first mark only where each changes.
  Cells before = 0;
  Cells number = slots == 0 ? 0 : first_cells(first);
  for (std::size_t slot = 0; slot < slots && number != 0; ++slot) {
    for (Cells changed = number ^ before; changed != 0; changed &= changed - 1)
      planes_[(std::countr_zero(changed) * words_) + (slot / 64)] |= Word{1} << (slot % 64);
    before = number;
    // The next number with as many ones: the lowest run's top bit goes up, and the rest go down.
    const Cells carried = number + (number & -number);
    number = carried | (number ^ carried) >> 2U >> std::countr_zero(number);
  }
  for (std::size_t stone = 0; stone < stones_; ++stone) {
    Word carry = 0;
    for (std::size_t word = 0; word < words_; ++word) {
      Word ones = planes_[(stone * words_) + word];
      for (unsigned span = 1; span < 64; span *= 2) ones ^= ones << span;
      ones ^= carry;
      carry = -(ones >> 63U);
      const Word used = ~Word{0} >> (64 - std::min<std::size_t>(64, slots - (64 * word)));
      planes_[(stone * words_) + word] = ones & used;
      planes_[((stones_ + stone) * words_) + word] = ~ones & used;
    }
  }
}

const std::vector<std::vector<Splice>>& Digits::splices(Side side) {
  std::vector<std::vector<Splice>>& splices = splices_.at(static_cast<std::size_t>(side));
  while (splices.size() < stones_)
    splices.push_back(splices_into(of(static_cast<int>(splices.size()), side), words_));
  return splices;
}

const std::vector<std::uint32_t>& Patterns::numbers_of(const Patterns& fewer) {
  for (const auto& [known, numbers] : numbers_) {
    if (known == &fewer) return numbers;
  }
  std::vector<std::uint32_t>& numbers = numbers_.emplace_back(&fewer, 0).second;
  for (const Cells pattern : fewer.all) numbers.push_back(number_of(pattern, all));
  return numbers;
}

Runs Form::runs_of(const Form& shorter) const {
  if (shorter.patterns == patterns) return whole_run(size);
  const std::vector<std::uint32_t>& numbers = patterns->numbers_of(*shorter.patterns);
  return {numbers.data(), numbers.size(), digits->words()};
}

Tail::Tail(const Layout& layout)
    : layout_(layout), cells_(first_cells(layout.cells()) & ~first_cells(layout.head())) {
  for (int cell = layout.head(); cell < layout.cells(); ++cell) props_ |= layout.support(cell);
}

Patterns& Tail::patterns(Cells head, int stones) {
  const auto [entry, is_new] = patterns_.try_emplace({head & props_, stones});
  std::vector<Cells>& found = entry->second.all;
  if (is_new && stones == 0) found.push_back(0);
  if (!is_new || stones <= 0) return entry->second;
  for (const Cells pattern : patterns(head, stones - 1).all) {
    for (Cells moves = layout_.playable(head | pattern, cells_); moves != 0; moves &= moves - 1) {
      // A cell has a higher number than its support, so each pattern comes once: highest cell last.
      if ((moves & -moves) > pattern) found.push_back(pattern | (moves & -moves));
    }
  }
  std::ranges::sort(found);
  return entry->second;
}

void Tail::add_steps(Cells head, int stones) {
  Patterns& after = patterns(head, stones);
  if (stones == 0 || !after.steps.empty()) return;
  after.steps.resize(stones);
  for (std::uint32_t from = 0; const Cells pattern : patterns(head, stones - 1).all) {
    for (Cells moves = layout_.playable(head | pattern, cells_); moves != 0; moves &= moves - 1) {
      const Cells cell = moves & -moves;
      after.steps[std::popcount(pattern & (cell - 1))].push_back(
          {from, number_of(pattern | cell, after.all)});
    }
    ++from;
  }
}

Form Tail::form(int layer, Stones head) {
  const int stones = layer - std::popcount(head.filled);
  const int first = layout_.first_stones(layer) - std::popcount(head.first);
  Patterns& its = patterns(head.filled, stones);
  const std::pair key = its.all.empty() ? std::pair(0, 1) : std::pair(stones, first);
  Digits& digits = digits_.try_emplace(key, key.first, key.second).first->second;
  return {&its, &digits, its.all.size() * digits.words()};
}

const Shape& Tail::shape(Stones head) {
  const int stones = std::popcount(head.filled);
  const auto [entry, is_new] =
      shapes_.try_emplace({head.filled & props_, stones, std::popcount(head.first)});
  Shape& shape = entry->second;
  if (!is_new) return shape;
  shape.lowest = stones;
  for (int more = 0; !patterns(head.filled, more).all.empty(); ++more) {
    add_steps(head.filled, more);
    shape.highest = stones + more;
    shape.words += shape.forms.emplace_back(form(shape.highest, head)).words();
  }
  shape.tail = shape.forms.back().patterns->all.front();
  return shape;
}

std::size_t Tail::slot(Stones stones) {
  const Stones head = stones.within(first_cells(layout_.head()));
  const Cells pattern = stones.filled ^ head.filled;
  const Form block = form(std::popcount(stones.filled), head);
  std::size_t slot = 64 * block.digits->words() * number_of(pattern, block.patterns->all);
  int digit = 0;
  int ones = 0;
  for (Cells left = pattern; left != 0; left &= left - 1, ++digit) {
    if ((stones.first & left & -left) != 0) slot += choose(digit, ++ones);
  }
  return slot;
}

}  // namespace firstmove::retrograde
