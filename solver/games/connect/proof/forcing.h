// Lists the turns that force the defender's whole reply: double threats in Connect6, and fours in
// games with one stone a turn. Leaving one out can lose a win, but never makes a false one.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "solver/games/connect/proof/cell_worth.h"
#include "solver/games/connect/threats.h"

namespace firstmove::connect {

struct RatedTurn {
  Stones stones;
  int rating = 0;
};

/// The depth that a turn costs for its rank, counted from 0: one for each doubling of the rank.
inline int rank_cost(std::size_t rank) { return static_cast<int>(std::bit_width(rank + 1)) - 1; }

/// If one stone makes two threats alone, the other stone is free. This says where the free stone is
/// tried.
enum class FreeStone : std::uint8_t {
  /// Where it blocks, makes a threat, or prepares one.
  near,
  anywhere,
};

class ForcingTurns {
 public:
  /// Appends the turns of at most `left` stones that stop all the defender's threats and leave the
  /// attacker at least p threats. A turn that leaves more than p wins: it is returned at once, and
  /// the list stays incomplete.
  Stones list(const Board& board, Side attacker, int left, FreeStone free,
              std::vector<RatedTurn>& turns);

 private:
  void find_makers();
  void add_pairs_with(Cell maker);
  void add_overlaps();
  /// `threats` is the count, if it is known.
  void add(const Stones& turn, int threats = -1);
  [[nodiscard]] int threats_after(const Stones& turn) const;
  [[nodiscard]] int rating_of(const Stones& turn);

  const Board* board_ = nullptr;
  Side attacker_ = Side::first;
  FreeStone free_ = FreeStone::near;
  std::vector<RatedTurn>* turns_ = nullptr;
  Stones winning_;
  Threats against_;
  Threats standing_;
  /// The attacker's roads that need one more stone to become a threat, and those that need two.
  Roads near_{};
  Roads far_{};
  /// The cells that make a threat alone, and how many each makes.
  Cells makers_{};
  std::array<std::int8_t, kMaxCells> made_{};
  Cells rated_{};
  std::array<std::array<int, kDirections>, kMaxCells> worth_{};
};

}  // namespace firstmove::connect
