// A strategy by which one side, the attacker, wins. A plan belongs to no position: whether it wins
// in one is for replay.h to say.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solver/games/connect/geometry.h"

namespace firstmove::connect {

struct WinningStrategy;
using StrategyPtr = std::shared_ptr<const WinningStrategy>;

/// What the attacker does after some of the defender's replies.
struct Case {
  /// With fewer stones than a turn has, it is a null move, or a semi-null move. It then stands for
  /// all the replies whose other stones lie outside the zone of `then`.
  Stones reply;
  StrategyPtr then;
};

/// A turn of the attacker, and the answers to the replies. The turn may be short: a stone more
/// never hurts, so the rest go anywhere. It is empty where the defender moves first, and where the
/// attacker only has to complete a road.
struct WinningStrategy {
  Stones turn{};
  /// The defender's whole turn is forced, and the one case gives it every blocking cell at once.
  bool all_blocks = false;
  std::vector<Case> cases{};
};

/// A fact's witness: the attacker and its plan. docs/store.md gives the bytes.
struct Witness {
  Side attacker = Side::first;
  StrategyPtr plan;
};

/// Every cell is taken through `symmetry`.
std::string encode(const Geometry& g, const Witness& witness, Symmetry symmetry);

/// Likewise. The plan is null if the bytes hold none, or are of a version that is not known here.
Witness decode(const Geometry& g, std::string_view bytes, Symmetry symmetry);

/// The other kind of witness: this side holds the other off by blocking alone.
std::string blocking_witness(Side blocker);

}  // namespace firstmove::connect
