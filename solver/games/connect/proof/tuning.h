// The prover's tuned numbers. They change how soon a win is found, never whether it is one. They
// were set by hand, one at a time, on the nodes taken for random replies to j10 and for positions
// from games of our own players.
#pragma once

#include <cstddef>

#include "solver/games/connect/proof/cell_worth.h"

namespace firstmove::connect {

// The threat search. A turn costs kTurnDepth, and 1 more each time that its rank doubles.

inline constexpr int kTurnDepth = 2;
/// Rates a forcing turn by the roads that it prepares.
inline constexpr RoadWorth kForcingWorth{0, 0, 12, 4, 1};
/// The threat search's nodes at level 0, and the number of levels after which they double.
inline constexpr Work kForcingNodes = 256;
inline constexpr int kLevelsPerDoubling = 2;

// Other turns, in levels. Each also costs 1 more each time that its rank doubles.

/// The cost of a quiet turn. It is one less for each threat that the turn must block.
inline constexpr int kQuietCost = 3;
inline constexpr int kPrecedentCost = 2;
/// A null move is searched this many levels lower than a real reply.
inline constexpr int kNullCost = 3;
inline constexpr int kMostAttacks = 1024;
/// Turns are paired from at least this many cells, and from more if more turns are wanted.
inline constexpr int kLeastCells = 16;
/// Rate an attacking cell by the attacker's roads and by the defender's.
inline constexpr RoadWorth kAttackWorth{0, 80, 12, 6, 1};
inline constexpr RoadWorth kSpoilWorth{0, 8, 4, 1, 0};
/// Rate a defending cell likewise.
inline constexpr RoadWorth kBlockWorth{0, 30, 12, 3, 0};
inline constexpr RoadWorth kCounterWorth{0, 20, 8, 2, 0};
/// Rating every cell takes about as long as this many nodes.
inline constexpr Work kRatingNodes = 16;
/// The nodes for striking out the replies that lose to forcing turns, before the rest are listed.
inline constexpr Work kNodesToNarrow = Work{1} << 14U;

// What is remembered.

/// Other ranks hear of what takes so many nodes or more, and of every setback from this level on.
inline constexpr Work kNotableNodes = 32;
inline constexpr int kNotableLevel = 4;
inline constexpr std::size_t kHistoryLength = 256;
inline constexpr std::size_t kLemmasTried = 4;
inline constexpr std::size_t kPrecedentsTried = 8;
/// A strategy with more turns than this was expensive, and is kept as a case wherever it covers any
/// reply.
inline constexpr Work kSmallStrategy = 40;

}  // namespace firstmove::connect
