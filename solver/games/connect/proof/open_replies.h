// The defender's replies that no case covers yet.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "solver/games/connect/proof/zone.h"
#include "solver/games/connect/threats.h"

namespace firstmove::connect {

class OpenReplies {
 public:
  /// Starts with every reply of `left` stones, one or two, that includes one of the `blocks`. Other
  /// replies lose at once. The board must have at least `left` empty cells.
  OpenReplies(const Board& board, const Threats::Blocks& blocks, int left);

  /// Removes the replies that include `placed`, and whose other stones do not spoil `zone`.
  void strike(const Stones& placed, const Zone& zone);
  void strike(const Stones& reply);

  [[nodiscard]] bool empty() const { return none(cells_); }
  [[nodiscard]] bool has(const Stones& reply) const;

  template <class Visit>
  void each(Visit visit) const {
    for (const Cell cell : Each(cells_)) {
      if (left_ == 1) visit(Stones{cell});
      for (const Cell partner : Each(left_ == 1 ? Cells{} : partners_[cell])) {
        if (partner > cell) visit(Stones{cell, partner});
      }
    }
  }

  /// The reply made of the cell that `worth` rates highest, and its best partner.
  [[nodiscard]] Stones strongest(std::span<const int> worth) const;

 private:
  void join(Cell a, Cell b);
  void keep_partners(Cell cell, const Cells& kept);
  void strike_by_null_move(const Zone& zone);

  const Geometry& g_;
  int left_;
  Cells cells_{};
  /// For each cell, the cells that form an open reply with it. Only the entries for `cells_` are
  /// valid.
  std::array<Cells, kMaxCells> partners_;
};

}  // namespace firstmove::connect
