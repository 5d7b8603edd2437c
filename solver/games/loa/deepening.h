// Finds wins and losses by asking "within n plies?". The answer depends only on the position and n,
// so repetitions need no special rule, and the table holds nothing that depends on a path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "solver/games/loa/rules.h"
#include "solver/search/busy_set.h"
#include "solver/search/growing_table.h"
#include "solver/search/keyed_table.h"

namespace firstmove::loa {

/// What the threads of a solver share.
struct Horizons {
  using Table = search::KeyedTable<2, std::uint32_t>;

  Horizons(std::size_t memory, bool threads) : table(memory, 4), shared(threads) {}

  search::GrowingTable<Table> table;
  search::BusySet busy;
  bool shared;
};

/// One thread's search. It must not be given a finished game.
class Deepening {
 public:
  /// The table has seven bits for a number of plies.
  static constexpr Plies kMostPlies = 126;

  Deepening(const Rules& rules, Horizons& horizons, SearchLimits limits)
      : rules_(rules), horizons_(horizons), limits_(std::move(limits)) {}

  // Once the limits are `spent`, the answers are meaningless, and nothing more goes into the table.

  /// A move that wins within an odd number of plies.
  std::optional<Move> win(Pieces pieces, Plies plies);
  /// A move that does not lose within an even number of plies.
  std::optional<Move> defence(Pieces pieces, Plies plies);
  /// Whether one move wins, or does not lose, within that many plies.
  bool holds(Pieces pieces, Move move, Plies plies);

  [[nodiscard]] bool spent() const { return spent_; }
  [[nodiscard]] Work work() const { return work_; }

 private:
  struct Entry;

  void count_node();
  std::optional<Move> search_win(Pieces pieces, Plies plies);
  std::optional<Move> last_defence(Pieces pieces);
  bool wins_by(Pieces pieces, Move move, Plies plies);
  [[nodiscard]] Entry find(Pieces pieces, Plies plies) const;
  void keep(Pieces pieces, Plies plies, bool ends, Move move) const;

  const Rules& rules_;
  Horizons& horizons_;
  SearchLimits limits_;
  Work work_ = 0;
  bool spent_ = false;
};

}  // namespace firstmove::loa
