// Gives every position that can follow a root a slot of its own.
//
// The root's empty cells are numbered, those that fill early first, and cut in two:
//
//     0 1 2 3 4 5 6 7 8 9 ...
//     [shard]
//     [ sector  ]
//     [    head     ] [ tail ]
//
// A *layer* holds the positions with a given number of new stones. In a layer, positions that agree
// on the head form a *block*, and positions that agree on its first few cells form a *shard*. These
// two are the units of the files. A *sector* is the unit of work: the positions of all layers that
// agree on the first few cells. Stones never change, so most moves stay in their sector, and the
// others lead to a sector with one stone more.
//
// Within a block, a *pattern* says which cells of the tail are filled. Its slots are the ways to
// colour them, as binary numbers in rising order with a 1 for each stone of the first player.
// Adding a stone puts one more digit into all those numbers, and leaves their order alone. So a
// move takes a pattern's slots, in order, to just those slots of the next pattern that have that
// digit.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "solver/board/placement.h"
#include "solver/game.h"
#include "solver/retrograde/stones.h"

namespace firstmove::retrograde {

/// The most slots of a block and of a shard. The files of a tablebase depend on these two sizes,
/// so only tests change them.
struct Grain {
  double block = 1 << 19;
  double shard = 1 << 24;
  /// A sector has so many cells, but no fewer than a shard and no more than a head.
  int sector_cells = 0;
};

class Layout {
 public:
  static constexpr int kMostCells = 63;

  /// The root must be folded and unfinished. Throws InputError if it has too many empty cells, or
  /// if the game has no Placement.
  Layout(const Game& game, const Position& root, Grain grain = {});

  [[nodiscard]] const Placement& rules() const { return rules_; }
  [[nodiscard]] int cells() const { return static_cast<int>(places_.size()); }
  [[nodiscard]] int head() const { return head_; }
  [[nodiscard]] int shard_cells() const { return shard_cells_; }
  [[nodiscard]] Stones shard_of(Stones stones) const {
    return stones.within(first_cells(shard_cells_));
  }
  [[nodiscard]] int sector_cells() const { return sector_cells_; }
  [[nodiscard]] Stones sector_of(Stones stones) const {
    return stones.within(first_cells(sector_cells_));
  }

  /// For a place on the board: its cell number, and the root's stone on it.
  [[nodiscard]] int cell_at(int place) const { return cell_at_[place]; }
  [[nodiscard]] std::optional<Side> root_stone(int place) const { return root_[place]; }
  /// The cell that must be filled before `cell`, as a set. It has a lower number.
  [[nodiscard]] Cells support(int cell) const { return supports_[cell]; }
  /// The empty cells among `among` that can be filled next.
  [[nodiscard]] Cells playable(Cells filled, Cells among) const;

  /// Who adds a stone to a position of a layer, and whether that begins a turn.
  [[nodiscard]] Side mover(int layer) const { return rules_.mover(root_stones_ + layer); }
  [[nodiscard]] bool begins_turn(int layer) const {
    return layer == 0 || mover(layer - 1) != mover(layer);
  }
  /// How many of a layer's new stones are the first player's.
  [[nodiscard]] int first_stones(int layer) const { return first_stones_[layer]; }
  /// The number of slots in all layers, reachable or not.
  [[nodiscard]] double slots() const;
  /// The number of the root's symmetries, with the identity.
  [[nodiscard]] int symmetries() const { return static_cast<int>(mirrors_.size()); }

  /// The new stones of each symmetric image of a board that contains all the root's stones.
  [[nodiscard]] std::vector<Stones> additions(const Diagram& board) const;

  /// Whether some order of moves leads from the root to an unfinished position. A position that was
  /// set up may be unreachable.
  [[nodiscard]] bool leads_to(Stones stones) const;
  /// Whether the tablebase stores a block. Each position of an omitted block has a symmetric image
  /// in a stored block.
  [[nodiscard]] bool keeps(Stones head) const;

 private:
  void order_cells();
  void find_mirrors();
  bool takes_back(Stones stones, std::unordered_set<Cells>& dead_ends) const;
  /// By number of stones: the patterns of the cells from `first` on, with all before them filled.
  [[nodiscard]] std::vector<double> patterns_from(int first) const;
  /// The fewest leading cells to fix so that the remaining cells give at most `slots` slots in any
  /// layer.
  [[nodiscard]] int cut_for(double slots) const;

  Placement rules_;
  std::vector<std::optional<Side>> root_;
  int root_stones_ = 0;
  std::vector<int> places_;
  std::vector<int> cell_at_;
  std::vector<Cells> supports_;
  std::vector<int> first_stones_;
  /// The symmetries of the root, on the cells that all of them keep within the head.
  std::vector<std::vector<int>> mirrors_;
  Cells mirrored_ = 0;
  int head_ = 0;
  int shard_cells_ = 0;
  int sector_cells_ = 0;
};

/// The binomial coefficient, exact for up to 63 things.
std::uint64_t choose(int things, int chosen);

}  // namespace firstmove::retrograde
