// Works out one shard of a layer from the shards beside it: forwards which of its positions the
// root leads to, and backwards their results.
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
/// By head. A block without an open position is left out.
using Blocks = std::map<Stones, Block>;

/// The shards of the next layer that a move can lead to from one of this layer.
std::vector<Stones> shards_after(const Layout& layout, int layer, Stones shard);

/// For one thread.
class Sweeper {
 public:
  Sweeper(const Layout& layout, Precision precision, Isa isa);

  /// The one block of layer 0.
  static Blocks root() { return {{Stones{}, Block{1, 0}}}; }

  /// Adds what the moves from a block's open positions reach in a shard of the next layer.
  void advance(int layer, Stones head, const Block& open, Stones shard, Blocks& reached);
  /// Leaves the open positions of what was reached, and counts the others.
  Counts close(int layer, Blocks& reached);

  /// A block of results in the next layer, or null. It need last only until the next call.
  using Results = std::function<const Block*(Stones head)>;
  /// The results of a block's open positions, which it also counts.
  Block resolve(int layer, Stones head, const Block& open, const Results& next, Counts& counts);

  /// Results as a table has them. Exact ones stay as they are. Of values, most are wins of the side
  /// to move, and these become one with code 0, which the rules can tell from them. That leaves a
  /// plane of the other results, and after it a bit for each of those that is set for a draw.
  Block condense(int layer, const Block& results);
  /// The reverse, for every slot that the root leads to.
  Block restore(int layer, Stones head, Block condensed);
  /// That of one open position which the root leads to, from its condensed block.
  Result read(Stones stones, const Block& condensed);

 private:
  /// Some words of each plane of a block. Null stands for code 0 throughout.
  struct Strip {
    const Word* words;
    std::size_t stride;
  };

  void weigh_head_move(int layer, const Form& form, Stones head, const Block* next, Block& best);
  void weigh_tail_moves(int layer, const Form& form, Stones head, const Block* next, Block& best);
  /// Keeps in some words of `best` whichever is better for the mover: that, or the move's result.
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
