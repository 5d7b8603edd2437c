// What the blocks of a layout have in common: their lists of patterns, and the digits of their
// slots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "solver/retrograde/kernel.h"
#include "solver/retrograde/layout.h"

namespace firstmove::retrograde {

/// The slots of a pattern with a given number of stones, of which a given number are the first
/// player's.
class Digits {
 public:
  Digits(int stones, int first);

  [[nodiscard]] std::size_t words() const { return words_; }
  /// The slots in which a stone, counted from the lowest cell, belongs to the side.
  [[nodiscard]] const Word* of(int stone, Side side) const {
    return &planes_[(1 + (2 * stone) + static_cast<int>(side)) * words_];
  }
  [[nodiscard]] const Word* all() const { return planes_.data(); }

 private:
  std::size_t words_;
  std::vector<Word> planes_;
};

/// The patterns of a block, in rising order. Each starts a new word.
struct Form {
  const std::vector<Cells>* patterns = nullptr;
  const Digits* digits = nullptr;

  /// The size of one plane.
  [[nodiscard]] std::size_t words() const { return patterns->size() * digits->words(); }
};

/// Computes its tables when they are first needed, so each thread needs its own.
class Tail {
 public:
  explicit Tail(const Layout& layout);

  /// A block's form. It has no words if no position of the layer has this head.
  Form form(int layer, Stones head);

  /// Where a position lies in its block's plane, in bits.
  std::size_t slot(Stones stones);

  /// A stone that is added to the tail: the numbers of the patterns before and after, and its
  /// digit.
  struct Step {
    std::uint32_t from;
    std::uint32_t to;
    int digit;
  };
  /// All steps between two forms with the same head, sorted by `from`.
  const std::vector<Step>& steps(const Form& from, const Form& to);

 private:
  const std::vector<Cells>& patterns(Cells head, int stones);

  const Layout& layout_;
  /// The cells that the tail rests on.
  Cells props_ = 0;
  /// Keyed by the filled cells of `props_`, and the number of stones.
  std::map<std::pair<Cells, int>, std::vector<Cells>> patterns_;
  std::map<std::pair<int, int>, Digits> digits_;
  std::map<const std::vector<Cells>*, std::vector<Step>> steps_;
};

}  // namespace firstmove::retrograde
