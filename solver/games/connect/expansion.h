// Lists the turns that are worth trying, best first. Replies that a zone covers are never yielded.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "solver/game_search.h"
#include "solver/games/connect/rules.h"

namespace firstmove::connect {

/// A turn that resists, chosen without search: it wins at once, or blocks what it can.
Stones stubborn_turn(const Rules& rules, const State& state);

class Expander {
 public:
  explicit Expander(const Rules& rules) : rules_(rules) {}

  /// As GameSearch::expand. The answer does not depend on the threshold.
  [[nodiscard]] Expansion expand(const Position& position, std::size_t first,
                                 std::size_t count) const;

 private:
  [[nodiscard]] std::shared_ptr<const Expansion> whole(const Position& position) const;

  const Rules& rules_;
  /// The last few positions with all their turns, because listing them takes a search.
  mutable std::mutex mutex_;
  mutable std::deque<std::pair<Position, std::shared_ptr<const Expansion>>> recent_;
};

}  // namespace firstmove::connect
