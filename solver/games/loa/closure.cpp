#include "solver/games/loa/closure.h"

#include <algorithm>
#include <span>

#include "solver/search/hot_game.h"

namespace firstmove::loa {
namespace {

/// Of one question, with symmetric images counted once. They take up to about 100 bytes each.
constexpr std::size_t kMostNodes = std::size_t{1} << 20U;
constexpr Work kSlice = 4096;
/// A child costs as much as so many nodes of the other search, and so many looks at one cost one.
constexpr Work kWorkPerChild = 2;
constexpr Work kLooksPerWork = 16;

double choices(int from, int count) {
  double ways = 1;
  for (int taken = 0; taken < count; ++taken) ways = ways * (from - taken) / (taken + 1);
  return ways;
}

}  // namespace

bool is_small(Variant variant, Pieces pieces) {
  const int squares = variant.size * variant.size;
  const int most = std::max(std::popcount(pieces.own), std::popcount(pieces.other));
  const int least = std::min(std::popcount(pieces.own), std::popcount(pieces.other));
  double positions = 0;
  for (int own = 2; own <= most; ++own) {
    for (int other = 2; other <= (own > least ? least : most); ++other)
      positions += choices(squares, own) * choices(squares - own, other);
  }
  return positions <= static_cast<double>(kMostNodes * kSymmetries);
}

void Closure::clear() {
  nodes_.assign(kFirstNode, {});
  plies_ = {kOpen, 1};
  solved_ = kFirstNode;
  slots_.assign(kSlice, kDrawn);
  children_.clear();
  starts_ = {0};
  ply_ = longest_ = 1;
}

Pieces Closure::fold(Pieces pieces) const { return rules_.image(pieces, rules_.folding(pieces)); }

std::size_t Closure::slot_of(Pieces folded) const {
  std::size_t slot =
      search::index_of(search::hash_of<2>({folded.own, folded.other}), slots_.size());
  while (slots_[slot] != kDrawn && nodes_[slots_[slot]] != folded)
    slot = slot + 1 == slots_.size() ? 0 : slot + 1;
  return slot;
}

std::optional<Closure::Number> Closure::stand_in(Pieces pieces) const {
  if (const auto end = rules_.outcome(pieces)) return *end == kDraw ? kDrawn : kWonAtOnce;
  return rules_.winning_move(pieces) ? std::optional(kWonAtOnce) : std::nullopt;
}

Closure::Number Closure::add(Pieces pieces) {
  if (const auto node = stand_in(pieces)) return *node;
  const Pieces folded = fold(pieces);
  const std::size_t slot = slot_of(folded);
  if (slots_[slot] != kDrawn) return slots_[slot];
  const auto number = static_cast<Number>(nodes_.size());
  slots_[slot] = number;
  nodes_.push_back(folded);
  plies_.push_back(kOpen);
  // The plies are gone through again for its sake, which leaves the others as they are.
  ply_ = 1;
  if (2 * nodes_.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), kDrawn);
    for (Number node = kFirstNode; node <= number; ++node) slots_[slot_of(nodes_[node])] = node;
  }
  return number;
}

/// No node has a move that wins at once, so no child has lost.
Work Closure::expand_next() {
  const Pieces pieces = nodes_[solved_ + starts_.size() - 1];
  const MoveList moves = rules_.moves(pieces);
  for (const Move move : moves) children_.push_back(add(after(pieces, move)));
  starts_.push_back(children_.size());
  return kWorkPerChild * moves.size();
}

bool Closure::is_decided(Number node) const {
  const std::size_t first = starts_[node - solved_];
  const auto children = std::span(children_).subspan(first, starts_[node - solved_ + 1] - first);
  if (ply_ % 2 == 1)
    return std::ranges::any_of(children, [&](Number child) { return plies_[child] == ply_ - 1; });
  return std::ranges::all_of(children, [&](Number child) {
    return plies_[child] != kOpen && plies_[child] % 2 == 1 && plies_[child] < ply_;
  });
}

Work Closure::decide_next_ply() {
  ++ply_;
  for (Number node = solved_; node < nodes_.size(); ++node) {
    if (plies_[node] != kOpen || !is_decided(node)) continue;
    plies_[node] = ply_;
    longest_ = std::max(longest_, ply_);
  }
  const Work work = 1 + ((nodes_.size() - solved_) / kLooksPerWork);
  // A node of any later ply would have a descendant of this one.
  if (ply_ > longest_) {
    solved_ = static_cast<Number>(nodes_.size());
    children_.clear();
    starts_ = {0};
  }
  return work;
}

Work Closure::advance(Pieces pieces) {
  // Between questions only, so that two of them cannot undo each other's work for ever.
  if (nodes_.empty() || (solved_ == nodes_.size() && solved_ > kMostNodes)) clear();
  add(pieces);
  Work work = 1;
  while (work < kSlice && solved_ < nodes_.size())
    work += solved_ + starts_.size() <= nodes_.size() ? expand_next() : decide_next_ply();
  return work;
}

std::optional<Closure::Solution> Closure::solution(Pieces pieces) const {
  if (const auto move = rules_.winning_move(pieces)) return Solution{1, *move};
  if (nodes_.empty()) return std::nullopt;
  const Number node = slots_[slot_of(fold(pieces))];
  if (node == kDrawn || node >= solved_) return std::nullopt;
  const Plies plies = plies_[node];
  for (const Move move : rules_.moves(pieces)) {
    const Pieces child = after(pieces, move);
    const Plies next = plies_[stand_in(child).value_or(slots_[slot_of(fold(child))])];
    if (plies == kOpen && next == kOpen) return Solution{std::nullopt, move};
    if (next != kOpen && next == plies - 1) return Solution{plies, move};
  }
  return std::nullopt;
}

}  // namespace firstmove::loa
