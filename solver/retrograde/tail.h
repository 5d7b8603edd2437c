// What the blocks of a layout have in common: their lists of patterns, and the digits of their
// slots.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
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
    return &planes_[((static_cast<std::size_t>(side) * stones_) + stone) * words_];
  }
  /// By digit: how the side's move into that digit leads to these slots.
  const std::vector<std::vector<Splice>>& splices(Side side);

 private:
  std::size_t stones_;
  std::size_t words_;
  std::vector<Word> planes_;
  std::array<std::vector<std::vector<Splice>>, 2> splices_;
};

/// The patterns with a given number of stones that a head can bear.
struct Patterns {
  /// In rising order.
  std::vector<Cells> all;
  /// By digit: the moves to these patterns from the patterns with a stone fewer.
  std::vector<std::vector<Step>> steps;

  /// The number here of each pattern of a shorter head, which may bear fewer.
  const std::vector<std::uint32_t>& numbers_of(const Patterns& fewer);

 private:
  std::vector<std::pair<const Patterns*, std::vector<std::uint32_t>>> numbers_;
};

/// Puts all the words of a plane in the same places.
inline Runs whole_run(std::size_t words) {
  static constexpr std::uint32_t kFirst = 0;
  return {&kFirst, 1, words};
}

/// A workspace that only ever grows.
inline Word* room_for(std::vector<Word>& workspace, std::size_t words) {
  if (workspace.size() < words) workspace.resize(words);
  return workspace.data();
}

/// The slots of a block. Each pattern starts a new word.
struct Form {
  Patterns* patterns = nullptr;
  Digits* digits = nullptr;
  /// The size of one plane.
  std::size_t size = 0;

  [[nodiscard]] std::size_t words() const { return size; }

  /// Calls `visit` with the moves by which `mover` comes to this form from the one before.
  template <class Visit>
  void each_move_from(const Form& before, Side mover, Visit visit) const {
    const std::vector<std::vector<Splice>>& splices = digits->splices(mover);
    for (std::size_t digit = 0; digit < patterns->steps.size(); ++digit) {
      const std::vector<Step>& steps = patterns->steps[digit];
      if (steps.empty()) continue;
      visit(TailMoves{steps.data(), steps.size(), splices[digit].data(), splices[digit].size(),
                      before.digits->words(), digits->words()});
    }
  }

  /// Where the same tails lie in this block as in the block of a head with a stone fewer.
  [[nodiscard]] Runs runs_of(const Form& shorter) const;
};

/// The forms of one head's blocks.
struct Shape {
  /// The layers are from `lowest` to `highest`. A form has no words if no position of its layer has
  /// the head.
  int lowest = 0;
  int highest = 0;
  std::vector<Form> forms{};
  /// The size of one plane of all the blocks.
  std::size_t words = 0;
  /// The cells that the tail can fill.
  Cells tail = 0;

  [[nodiscard]] const Form& at(int layer) const { return forms[layer - lowest]; }
};

/// Computes its tables when they are first needed, so each thread needs its own.
class Tail {
 public:
  explicit Tail(const Layout& layout);

  const Shape& shape(Stones head);
  Form form(int layer, Stones head);
  /// Where a position lies in its block's plane, in bits.
  std::size_t slot(Stones stones);

 private:
  Patterns& patterns(Cells head, int stones);
  void add_steps(Cells head, int stones);

  const Layout& layout_;
  Cells cells_;
  /// The cells that the tail rests on.
  Cells props_ = 0;
  /// Keyed by the filled cells of `props_`, and the number of stones.
  std::map<std::pair<Cells, int>, Patterns> patterns_;
  std::map<std::pair<int, int>, Digits> digits_;
  /// Keyed by the filled cells of `props_`, and the head's stones and first player's stones.
  std::map<std::tuple<Cells, int, int>, Shape> shapes_;
};

}  // namespace firstmove::retrograde
