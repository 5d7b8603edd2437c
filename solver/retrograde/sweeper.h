// Computes one shard of a layer from shards of the adjacent layers. The forward sweep finds the
// positions that the root leads to, and the backward sweep finds their results.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "solver/retrograde/codes.h"
#include "solver/retrograde/win_condition.h"

namespace firstmove::retrograde {

/// One or more planes, one after another, and a spare word.
using Block = std::vector<Word>;
/// Blocks by their head. A block without an unfinished position is left out.
using Blocks = std::map<Stones, Block>;

/// The shards of the next layer that a move can lead to from one of this layer.
std::vector<Stones> shards_after(const Layout& layout, int layer, Stones shard);

/// Each thread needs its own.
class Sweeper {
 public:
  Sweeper(const Layout& layout, Precision precision, Isa isa);

  /// The one block of layer 0.
  static Blocks root() { return {{Stones{}, Block{1, 0}}}; }

  /// Adds what the moves from a block's open positions reach in a shard of the next layer.
  void advance(int layer, Stones head, const Block& open, Stones shard, Blocks& reached);
  /// Removes the finished games from `reached`, and counts them.
  Counts close(int layer, Blocks& reached);

  /// Gives a block of results in the next layer, or null. The block must stay valid until the next
  /// call.
  using Results = std::function<const Block*(Stones head)>;
  /// Computes the results of a block's unfinished positions, and counts them.
  Block resolve(int layer, Stones head, const Block& open, const Results& next, Counts& counts);

  /// Compresses results for storage. Exact results are unchanged. Otherwise most results are wins
  /// for the side to move, and these are merged with code 0, which the rules can tell from a win.
  /// What remains is one plane that marks the other results, followed by a bit for each of them
  /// that is set for a draw.
  Block condense(int layer, const Block& results);
  /// Undoes `condense`, for every slot that the root leads to.
  Block restore(int layer, Stones head, Block condensed);
  /// The result of one reachable, unfinished position, from its condensed block.
  Result read(Stones stones, const Block& condensed);

 private:
  /// Some words of each plane of a block. Null stands for code 0 throughout.
  struct Strip {
    const Word* words;
    std::size_t stride;
  };

  void weigh_head_move(int layer, const Form& form, Stones head, const Block* next, Block& best);
  void weigh_tail_moves(int layer, const Form& form, Stones head, const Block* next, Block& best);
  /// In some words of `best`, keeps whichever is better for the mover: the result so far, or the
  /// move's.
  void weigh(int layer, Strip move, Block& best, std::size_t start, std::size_t words) const;
  void count(const Block& results, Counts& counts);
  [[nodiscard]] std::size_t stride(const Block& results) const { return results.size() / planes_; }

  const Layout& layout_;
  Codes codes_;
  std::size_t planes_;
  Kernel kernel_;
  Tail tail_;
  std::array<WinCondition, 2> goals_;
  std::vector<Word> scratch_;
};

}  // namespace firstmove::retrograde
