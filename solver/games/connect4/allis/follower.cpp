#include "solver/games/connect4/allis/follower.h"

#include <algorithm>

#include "solver/core/error.h"

namespace firstmove::connect4::allis {
namespace {

/// Removes the pair that has this cell, and returns its other cell, or none.
Cells take_partner(std::vector<Cells>& pairs, Cells cell) {
  const auto found = std::ranges::find_if(pairs, [&](Cells pair) { return meet(pair, cell); });
  if (found == pairs.end()) return 0;
  const Cells partner = *found ^ cell;
  pairs.erase(found);
  return partner;
}

}  // namespace

Follower::Follower(const Groups& groups, const RuleSet& set) : groups_(&groups), board_(set.board) {
  if (const auto& asset = set.asset) {
    claims_ = asset->claims;
    verticals_ = asset->verticals;
    if (asset->base != 0) bases_.push_back(asset->base);
    if (asset->late_claim) late_claim_ = predecessors(asset->odd);
    trigger_ = successors(asset->crossing);
  }
  for (const Instance& each : set.instances) {
    if (each.rule == Rule::baseclaim) {
      baseclaims_.push_back({each.claimevens, each.base ^ each.claimevens, each.third});
      continue;
    }
    claims_ |= each.claimevens;
    verticals_ |= each.verticals;
    if (each.base != 0) bases_.push_back(each.base);
    if (each.inverse != 0) inverses_.push_back(each.inverse);
    if (each.rule == Rule::highinverse) high_ |= each.inverse;
  }
}

Cells Follower::answer(Cells move) {
  board_ = groups_->play(board_, move);
  if (groups_->rules().finished(board_)) return 0;
  if (move == trigger_) claims_ |= late_claim_ & verticals_;
  // Rules share only stacked pairs, so those that demand anything demand the same.
  Cells cell = answer_in_pairs(move);
  cell |= answer_in_inverses(move);
  cell |= answer_in_baseclaims(move);
  if (const Cells win = groups_->winning_cell(board_)) cell = win;
  if (cell == 0) cell = spare_move();
  if (count(cell) != 1 || !meet(cell, groups_->playable(board_))) {
    throw Contradiction("a set of Allis's rules leaves its owner no move, which means a bug");
  }
  take(cell);
  return cell;
}

Cells Follower::answer_in_pairs(Cells move) {
  const bool stacked = meet(move, claims_ | verticals_);
  claims_ &= ~move;
  verticals_ &= ~move;
  return stacked ? successors(move) : take_partner(bases_, move);
}

Cells Follower::answer_in_inverses(Cells move) {
  const Cells low = take_partner(inverses_, move);
  if (low == 0) return 0;
  if (meet(move, high_)) {
    claims_ |= successors(low);
    const Cells top = successors(successors(move));
    if (meet(low, groups_->playable(board_))) bases_.push_back(low | top);
  } else {
    verticals_ |= low;
  }
  return successors(move);
}

Cells Follower::answer_in_baseclaims(Cells move) {
  for (const auto& [lower, partner, third] : baseclaims_) {
    if (move == partner) return lower;
    if (move == lower || move == third) return partner;
  }
  return 0;
}

Cells Follower::spare_move() const {
  Cells open = groups_->playable(board_) & ~claims_;
  for (const Cells lows : inverses_) open &= ~lows;
  return first_of(open);
}

void Follower::take(Cells cell) {
  board_ = groups_->play(board_, cell);
  verticals_ &= ~cell;
  take_partner(bases_, cell);
  std::erase_if(baseclaims_, [&](const Baseclaim& each) {
    const auto& [lower, partner, third] = each;
    if (cell == third) {
      bases_.push_back(lower | partner);
    } else if (cell != lower && cell != partner) {
      return false;
    } else if (meet(lower, board_.filled)) {
      bases_.push_back(third | successors(lower));
    } else {
      claims_ |= lower;
    }
    return true;
  });
}

}  // namespace firstmove::connect4::allis
