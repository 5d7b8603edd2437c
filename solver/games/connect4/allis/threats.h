// Threats as James D. Allen counts them in "Expert Play in Connect-Four" (1990). His verdict is a
// rule of thumb for quiet endings: nothing that is called proven may rest on it.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/games/connect4/allis/groups.h"

namespace firstmove::connect4::allis {

/// The cells that one side lacks in a group that is not vertical, if none of them is playable yet.
struct Threat {
  Side side = Side::first;
  /// One cell for a major threat, and two for a minor one.
  Cells cells = 0;
  /// The cells of the enemy's threats above a major one.
  Cells undercuts = 0;

  [[nodiscard]] bool is_major() const { return count(cells) == 1; }
};

/// The first player's d1, d3, e2 and e3, or their image. Either g3 or g4 makes f3 an odd major.
struct Jay {
  Cells stones = 0;
  Cells objective = 0;
  /// Whether the second player has c4, d4 and e4.
  bool capped = false;
};

/// What decides the verdict.
enum class Ground : std::uint8_t { nothing, stacked_majors, odd_threats, even_threat };

struct ThreatCount {
  /// The first player's come first, and majors before minors.
  std::vector<Threat> threats{};
  std::vector<Jay> jays{};
  Winner verdict = Winner::draw;
  Ground ground = Ground::nothing;
};

ThreatCount count_threats(const Groups& groups, const Board& board);

}  // namespace firstmove::connect4::allis
