// Finds the slots of a block in which a side has met its win condition, 64 slots at a time.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/retrograde/tail.h"

namespace firstmove::retrograde {

class WinCondition {
 public:
  WinCondition(const Layout& layout, Side side, Kernel kernel);

  /// Sets those slots in `won`, a plane of the block.
  void mark(Stones head, const Form& form, std::span<Word> won);

 private:
  /// For each cell: some slots of one word.
  using Slots = std::array<Word, Layout::kMostCells>;

  void add_lines(const Layout& layout);
  void add_chains(const Layout& layout);
  void mark_lines(Cells own, const Form& form, std::span<Word> won);
  void mark_chains(std::span<const Cells> regions, Cells own, const Form& form,
                   std::span<Word> won) const;
  /// `seeds`, and the cells of `own` that a chain within `own` joins to a seed.
  [[nodiscard]] Cells spread(Cells seeds, Cells own) const;
  /// The same for each slot of a word, on the `useful` cells only.
  void spread(Cells seeds, Cells useful, const Slots& own, Slots& joined) const;

  Side side_;
  Kernel kernel_;
  Cells head_;
  /// The empty cells of each line that is still possible at the root.
  std::vector<Cells> lines_;
  /// What those lines still lack within one block.
  std::vector<Cells> rests_;
  /// Cells count as neighbours, and as in a region, through the root's stones too.
  std::vector<Cells> neighbours_;
  std::vector<std::vector<Cells>> joins_;
};

}  // namespace firstmove::retrograde
