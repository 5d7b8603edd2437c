// Finds the results of a stack's blocks, from its highest layer down, 64 slots at a time. Results
// are planes, one after another, as codes.h gives them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/retrograde/codes.h"
#include "solver/retrograde/tail.h"

namespace firstmove::retrograde {

/// One or more planes, one after another, and a spare word.
using Block = std::vector<Word>;

/// Each thread needs its own.
class Minimax {
 public:
  Minimax(const Layout& layout, Precision precision, Kernel kernel);

  /// Starts on a block. Every move must then be weighed.
  void begin(int layer, const Form& form);
  /// Weighs a move in the head, and returns the rest of its answer.
  std::span<const Word> weigh_answer(std::span<const Word> answer, const Word* open);
  /// The block before this one must have been the stack's block in the next layer.
  void weigh_tail_moves();
  /// Finds the results of the `open` slots, and counts them.
  void finish(const Word* open, Counts& counts);
  /// In place of those four, for a block without open slots.
  void skip(int layer, const Form& form);

  /// Adds to an answer what a move into this block gives, from the `open` slots of a block whose
  /// head has a stone fewer. An answer has a bit for each of those slots in each plane, and pads
  /// each plane to a whole word. Without distances, its first plane says whether the move wins, and
  /// its second, only where it does not, whether it draws.
  void answer(const Form& shorter, const Word* open, std::vector<Word>& answer);

  /// The block's results as they are stored. Exact results are unchanged. Otherwise most results
  /// are wins for the side to move, and these are merged with code 0, which the rules can tell from
  /// a win. What remains is one plane that marks the other results, followed by a bit for each of
  /// them that is set for a draw. The words are valid until the next call of any function here.
  std::span<const Word> condense();
  /// The result in a reachable, unfinished slot of a condensed block, whose planes have `words`.
  [[nodiscard]] Result read(int layer, const Block& condensed, std::size_t words,
                            std::size_t slot) const;

 private:
  /// In some words of `best_`, keeps whichever code is better for the mover: the code so far, or
  /// the move's.
  void weigh_exact(const Word* move, std::size_t start, std::size_t words);
  void finish_exact(const Word* open, Counts& counts);
  void offer();

  const Layout& layout_;
  Codes codes_;
  std::size_t planes_;
  Kernel kernel_;

  int layer_ = 0;
  Side mover_ = Side::first;
  Form form_;
  Form fuller_;
  /// The best moves so far, and what a move into the last block gives. These are codes, or without
  /// distances the two planes of `Kernel::offer`.
  std::vector<Word> best_;
  std::vector<Word> offers_;
  std::vector<Word> results_;
  std::vector<Word> scratch_;
};

}  // namespace firstmove::retrograde
