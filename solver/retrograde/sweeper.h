// Computes one sector through all layers. The forward sweep finds the positions that the root leads
// to, and the backward sweep finds their results.
//
// The blocks with one head form a *stack*, which is small enough for the processor's cache. So each
// sweep goes stack by stack, and through the layers within each.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "solver/retrograde/minimax.h"
#include "solver/retrograde/win_condition.h"

namespace firstmove::retrograde {

/// What two sectors that differ by one stone tell each other. Forwards it has *seeds*: the open
/// slots from which that stone can be played. Backwards it has *answers*: the results of that move
/// in the same slots.
///
/// It lists stacks of the sector with fewer stones. Each entry has the head in two words, a word
/// with a bit for each layer that it covers, its number of words, those words, and a spare word.
/// Seeds are the open planes, from the lowest layer up. Answers go from the highest layer down, as
/// `Minimax::answer` gives them.
using Border = std::vector<Word>;
/// By the sector on the other side.
using Borders = std::map<Stones, Border>;

/// The sectors that one more stone of a side leads to.
std::vector<Stones> sectors_after(const Layout& layout, Stones sector, Side side);

/// Each thread needs its own.
class Sweeper {
 public:
  Sweeper(const Layout& layout, Precision precision, Isa isa);

  /// Sweeps forwards, and gives the seeds of each side's moves. They are the same for each of the
  /// `sectors_after` that side's move. The sector without stones needs no seeds itself.
  std::array<Border, 2> seed(Stones sector, const Borders& seeds);

  /// Takes a block that the tablebase keeps, as `Minimax::condense` gives it.
  using Keep = std::function<void(int layer, Stones head, std::span<const Word> condensed)>;
  /// Sweeps forwards again, which costs less than storing what `seed` found, and then backwards.
  /// Adds to the counts of each layer, and gives an answer to each border of `seeds`. Throws
  /// SystemError if `answers` lacks an answer to what `seed` gave.
  Borders solve(Stones sector, const Borders& seeds, const Borders& answers,
                std::span<Counts> counts, const Keep& keep);

  /// The result of one reachable, unfinished position, from its condensed block.
  Result read(Stones stones, const Block& condensed);

 private:
  struct Stack;
  class Sweep;

  /// They are kept from one sector to the next.
  struct Workspaces {
    /// A stack's open planes, by the side to move, and its answer to each parent.
    std::array<std::vector<Word>, 2> open;
    std::vector<std::vector<Word>> answers;
    std::vector<Word> won;
  };

  const Layout& layout_;
  Kernel kernel_;
  Tail tail_;
  Minimax minimax_;
  std::array<WinCondition, 2> goals_;
  Workspaces work_;
};

}  // namespace firstmove::retrograde
