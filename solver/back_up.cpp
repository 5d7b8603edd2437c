#include "solver/back_up.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "solver/board/material.h"

namespace firstmove {

Fact bare_fact(const Game& game, Position position) {
  const Interval limits = game.limits(position);
  return {.position = std::move(position), .bounds = limits};
}

bool leads_on(const Game& game, const Position& parent, const Position& child) {
  if (!game.traits().repeats || game.finished(child)) return true;
  const Material* const material = game.material();
  const auto count = [&](const Position& position) {
    const Pieces pieces = material->pieces(position);
    return std::popcount(pieces.own | pieces.other);
  };
  return material != nullptr && count(child) < count(parent);
}

Fact across(Turn turn, const Fact& fact) {
  const bool stays = turn == Turn::stays;
  return {.bounds = across(turn, fact.bounds),
          .lo_run = stays ? fact.lo_run : fact.hi_run,
          .hi_run = stays ? fact.hi_run : fact.lo_run};
}

Fact back_up(const Game& game, const Position& position, std::span<const Fact> children) {
  Fact fact = bare_fact(game, position);
  const std::vector<Move> moves = game.legal_moves(position);
  if (moves.empty()) return fact;
  Score hi = kLowestScore;
  RunId hi_run = 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Fact& child = children[index];
    const Fact move = across(turn_between(game, position, child.position), child);
    if (move.bounds.lo > fact.bounds.lo) {
      fact.bounds.lo = move.bounds.lo;
      fact.move = moves[index];
      fact.lo_run = move.lo_run;
    }
    hi = std::max(hi, move.bounds.hi);
    hi_run = std::max(hi_run, move.hi_run);
    fact.work += child.work;
  }
  if (hi < fact.bounds.hi) {
    fact.bounds.hi = hi;
    fact.hi_run = hi_run;
  }
  return fact;
}

}  // namespace firstmove
