// A strategy by which one side, the attacker, wins. It is tied to no position: replay.h checks
// whether it wins in a given position.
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
  /// A reply with fewer stones than a turn is a null move or a semi-null move. It stands for all
  /// the replies whose other stones lie outside the zone of `then`.
  Stones reply;
  StrategyPtr then;
};

/// A turn of the attacker, and the answers to the replies. The turn may have fewer stones than the
/// rules allow: an extra stone never hurts, so the rest go anywhere. The turn is empty where the
/// defender moves first, and where the attacker only has to complete a road.
struct WinningStrategy {
  Stones turn{};
  /// The defender's whole turn is forced, and the one case gives it every blocking cell at once.
  bool all_blocks = false;
  std::vector<Case> cases{};
};

/// A fact's witness: the attacker and its strategy. docs/store.md gives the bytes.
struct Witness {
  Side attacker = Side::first;
  StrategyPtr strategy;
};

/// Encodes a witness, with every cell mapped by `symmetry`.
std::string encode(const Geometry& g, const Witness& witness, Symmetry symmetry);

/// Decodes a witness, with every cell mapped by `symmetry`. The strategy is null if the bytes hold
/// none, or have an unknown version.
Witness decode(const Geometry& g, std::string_view bytes, Symmetry symmetry);

/// The other kind of witness: `blocker` avoids a loss by blocking alone.
std::string blocking_witness(Side blocker);

}  // namespace firstmove::connect
