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

  /// Picks the head that `mark` works on. Its blocks can fill only the cells of `tail`.
  void focus(Stones head, Cells tail);
  /// Overwrites `won` with those slots. It must have room for a plane and `kSlack` words.
  void mark(const Form& form, Word* won);

  /// Whether the side has met it in one position.
  [[nodiscard]] bool is_met(Stones stones) const;
  /// A rough chance that the side makes no line, if the other cells are filled at random.
  [[nodiscard]] double chance_of_no_line(Stones stones) const;

 private:
  /// For each cell: in which of 64 boards the side has it.
  using Slots = std::array<Word, Layout::kMostCells>;

  void add_lines(const Layout& layout);
  void add_chains(const Layout& layout);
  /// Adds to `lacking_` the least sets of the tail's cells that complete a chain.
  void find_chains(std::span<const Cells> regions, Cells own, Cells tail);
  /// `seeds`, and the cells of `own` that a chain within `own` joins to a seed.
  [[nodiscard]] Cells spread(Cells seeds, Cells own) const;
  /// The same for each of 64 boards, on the `useful` cells only.
  void spread(Cells seeds, Cells useful, const Slots& own, Slots& joined) const;

  Side side_;
  Kernel kernel_;
  /// The empty cells of each line that is still possible at the root.
  std::vector<Cells> lines_;
  /// For the head in focus: the sets of cells of which the side needs any one, and whether the
  /// empty set is among them.
  std::vector<Cells> lacking_;
  bool made_ = false;
  /// The same sets as OpenLines has them.
  std::vector<Cells> rests_;
  std::size_t length_ = 0;
  std::vector<std::uint32_t> room_;
  /// For `find_chains`: a bit for each subset of the tail.
  std::vector<Word> joins_up_;
  /// Cells count as neighbours, and as in a region, through the root's stones too.
  std::vector<Cells> neighbours_;
  std::vector<std::vector<Cells>> joins_;
};

}  // namespace firstmove::retrograde
