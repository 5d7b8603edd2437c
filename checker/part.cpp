#include "checker/part.h"

#include <algorithm>

namespace firstmove::checker {
namespace {

enum Step : std::uint8_t {
  kReplies = 0,
  kKnown = 1,
  kFollowUp = 2,
  kConnection = 3,
  kZone = 4,
  kPairing = 5,
  kPotential = 6,
  /// Plus the move.
  kMove = 8
};

}  // namespace

Part::Part(const Rules& game, std::string_view bytes, std::uint64_t work_limit)
    : rules(game), in(bytes, work_limit) {
  target.prover = in.number(0, 1, "the prover");
  const int code = in.number(0, rules.family == Family::connect4 ? rules.cells : 1, "the target");
  target.must_win = code % 2 == 1;
  target.spare = code - (code % 2);
  for (auto* list : {&claims, &assumptions}) {
    for (int count = in.number(0, kMostListed, "the length of a list"); count > 0; --count)
      list->push_back(rules.read_position(in));
  }
  auto fewest = static_cast<std::size_t>(rules.cells);
  for (const Position& position : claims) {
    require(!rules.over(position) && !cut_off(position), "a claim is about a finished game");
    fewest = std::min(fewest, rules.empty(position).count());
  }
  // So no chain of parts can come back to where it began.
  for (const Position& position : assumptions) {
    require(rules.empty(position).count() < fewest, "an assumption comes no later than a claim");
  }
}

void Part::check() {
  known_.insert(assumptions.begin(), assumptions.end());
  for (claim = 0; claim < claims.size(); ++claim) check_step(claims[claim]);
  require(in.ended(), "there is more after the last step");
}

void Part::rely_on(const Position& position) {
  for (const std::vector<int>& map : rules.symmetries) {
    Position image = position;
    for (Cells& stones : image.stones) stones = rules.image(stones, map);
    if (!known_.contains(image)) continue;
    if (image == sought) found_by = &map;
    require(image != sought, "this is the position that was sought");
    return;
  }
  throw Fault("the position is said to be known, but is neither proven nor assumed");
}

/// The game is not over.
void Part::check_step(const Position& position) {
  const int step = in.number(0, kMove + rules.moves() - 1, "a step");
  if (step < kMove) count_passes();
  const bool ours = position.mover == target.prover;
  if (step == kKnown) {
    rely_on(position);
  } else if (step == kZone && rules.family == Family::connect) {
    check_zone(*this, position);
  } else if (ours) {
    require(step >= kMove, "the prover has no move");
    const int cell = rules.cell_for(position, step - kMove);
    require(cell >= 0, "the prover's move cannot be made");
    check_after(position, cell);
  } else if (step == kReplies) {
    for (int move = 0; move < rules.moves(); ++move) {
      if (const int cell = rules.cell_for(position, move); cell >= 0) check_after(position, cell);
    }
  } else if (step == kFollowUp && rules.family == Family::connect4) {
    check_follow_up(*this, position);
  } else if (step == kConnection && rules.family == Family::hex) {
    check_connection(*this, position);
  } else if (step == kPairing && rules.family == Family::connect) {
    check_pairing(*this, position);
  } else if (step == kPotential && rules.family == Family::connect) {
    check_potential(*this, position);
  } else {
    throw Fault("the step does not suit the position");
  }
  if (ours || step == kKnown) return;
  require(known_.size() < kMostRemembered, "the part has too many positions");
  known_.insert(position);
}

void Part::check_after(const Position& position, int cell) {
  if (rules.family == Family::hex) count_passes();
  line.push_back(cell);
  const int side = position.mover;
  const Position next = rules.play(position, cell);
  if (rules.wins(side, next.stones.at(side), cell)) {
    require(side == target.prover, "the opponent has won");
  } else if (cut_off(next)) {
    require(!target.must_win, target.spare == 0 ? "the game is drawn" : "the win comes too late");
  } else {
    check_step(next);
  }
  line.pop_back();
}

}  // namespace firstmove::checker
