#include "solver/games/connect/proof/replay.h"

#include <algorithm>

namespace firstmove::connect {

Stones winning_stones(const Board& board, Side side, int left) {
  Stones best;
  if (!board.any_open(side, left)) return best;
  board.geometry().each_road(board.open(side, left), [&](int road) {
    const Stones gaps = board.gaps(road);
    if (best.empty() || gaps.size() < best.size()) best = gaps;
  });
  return best;
}

int stones_to_place(const Board& board, int left) {
  Cells empty = board.empty();
  int stones = 0;
  for (; stones < left && any(empty); ++stones) drop(empty, lowest(empty));
  return stones;
}

bool Replay::attack(const WinningStrategy& strategy, int left, Zone* zone) {
  ++steps_;
  if (board_.any_open(attacker_, left)) {
    if (zone != nullptr) {
      zone->carrier |= board_.geometry().cells_of(board_.open(attacker_, left)) & board_.empty();
    }
    return true;
  }
  Stones turn;
  for (const Cell cell : strategy.turn) {
    if (has(board_.stones(other(attacker_)), cell)) return false;
    if (board_.is_empty(cell)) turn.add(cell);
  }
  if (turn.size() > left) return false;
  if (zone != nullptr) zone->carrier |= turn.cells();
  const Trial trial(board_, attacker_, turn);
  return defend(strategy, board_.shape().p, zone);
}

bool Replay::after(const Stones& reply, const WinningStrategy& strategy, Zone* zone) {
  const Trial trial(board_, other(attacker_), reply);
  return attack(strategy, board_.shape().p, zone);
}

bool Replay::defend(const WinningStrategy& strategy, int left, Zone* zone) {
  // Any number of threats loses to a defender who completes a road first.
  if (board_.any_open(other(attacker_), left)) return false;
  const Threats threats(board_, attacker_);
  const Threats::Blocks blocks = threats.blocks(left);
  if (zone != nullptr) {
    zone->add_moment(board_, other(attacker_), left);
    for (const Threats::Gap gap : threats.gaps()) {
      put(zone->carrier, gap.a);
      put(zone->carrier, gap.b);
    }
  }
  if (blocks.empty()) return true;
  if (strategy.all_blocks)
    return blocks[0].size() == left && meet_forced_turn(strategy, blocks, zone);
  if (blocks[0].size() < left) return meet_free_turn(strategy, blocks, left, zone);
  return std::ranges::all_of(blocks, [&](const Stones& block) {
    const auto found = std::ranges::find(strategy.cases, block, &Case::reply);
    return found != strategy.cases.end() && after(block, *found->then, zone);
  });
}

/// A win against all the blocking cells together is a win against any of them.
bool Replay::meet_forced_turn(const WinningStrategy& strategy, const Threats::Blocks& blocks,
                              Zone* zone) {
  const Trial trial(board_, other(attacker_), cells_in(blocks));
  // So many stones may make a whole road, which no real reply could.
  return !strategy.cases.empty() && !board_.any_open(other(attacker_), 0) &&
         attack(*strategy.cases.front().then, board_.shape().p, zone);
}

bool Replay::meet_free_turn(const WinningStrategy& strategy, const Threats::Blocks& blocks,
                            int left, Zone* zone) {
  // With no more empty cells than the defender has stones, the game ends in a draw.
  if (stones_to_place(board_, left + 1) <= left) return false;
  const Roads open = board_.open(other(attacker_), board_.shape().k);
  OpenReplies replies(board_, blocks, left);
  for (const Case& each : strategy.cases) {
    const auto is_empty = [&](Cell cell) { return board_.is_empty(cell); };
    if (each.reply.size() > left || !std::ranges::all_of(each.reply, is_empty)) continue;
    Zone below;
    if (!after(each.reply, *each.then, &below)) return false;
    replies.strike(each.reply, below);
    if (zone != nullptr) zone->add_case(below, left - each.reply.size(), open);
    if (replies.empty()) return true;
  }
  return false;
}

}  // namespace firstmove::connect
