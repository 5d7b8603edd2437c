// Looks for a win by forcing turns alone: victory by continuous double threats (VCDT).
#pragma once

#include <cstdint>
#include <vector>

#include "solver/games/connect/proof/forcing.h"
#include "solver/games/connect/proof/meter.h"
#include "solver/games/connect/proof/winning_strategy.h"

namespace firstmove::connect {

/// An iterative-deepening search, so its wins are short and their zones small. A worse-rated turn
/// costs more depth. Its tables last from search to search, and are valid for one geometry only.
class ThreatSearch {
 public:
  struct Outcome {
    /// Null if no win was found. That proves nothing: the attacker may win in another way.
    StrategyPtr strategy{};
    /// Whether every forcing line was followed to its end, so that more nodes would not help.
    bool exhausted = false;
  };

  explicit ThreatSearch(FreeStone free = FreeStone::near);

  /// The attacker is to place `left` stones. It takes at most `budget` nodes.
  Outcome search(Board& board, Side attacker, int left, Work budget, Meter& meter);

 private:
  StrategyPtr attack(int left, int depth);
  StrategyPtr try_turn(const Stones& turn, int depth);
  StrategyPtr try_turns(std::size_t first, int depth);

  /// A position by hash, and the depth at which it failed.
  struct Failure {
    std::uint32_t check = 0;
    std::int32_t depth = 0;
  };

  /// The last win found with the same attacking stones. It often works against another defence.
  struct Echo {
    std::uint64_t hash = 0;
    StrategyPtr strategy;
  };

  FreeStone free_;
  Board* board_ = nullptr;
  Side attacker_ = Side::first;
  Meter* meter_ = nullptr;
  Work end_ = 0;
  /// Whether the depth has cut a line short, and whether the budget has.
  bool cut_ = false;
  bool stopped_ = false;
  ForcingTurns forcing_;
  std::vector<RatedTurn> turns_;
  std::vector<Failure> failures_;
  std::vector<Echo> echoes_;
  /// A win with nothing more to play.
  StrategyPtr won_ = std::make_shared<WinningStrategy>();
};

}  // namespace firstmove::connect
