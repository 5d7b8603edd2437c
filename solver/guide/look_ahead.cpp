#include "solver/guide/look_ahead.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace firstmove::guide {
namespace {

/// The share of minimax in a move's value.
constexpr float kMinimax = 0.3F;
constexpr float kExploration = 1;
/// A move's prior is a softmax over its merit and its place in the built-in order, with these
/// weights, and then a little of it is shared out evenly.
constexpr float kCaution = 6;
constexpr float kMeritWeight = 0.65F;
constexpr float kBuiltInWeight = 0.5F;
constexpr float kEvenShare = 0.1F;
/// As in advisor.cpp, but stricter: a look needs no proof, and the test would take most of its
/// time.
constexpr float kPromisingChance = 0.3F;
constexpr float kPromisingCost = 3;
/// A move takes as many visits at once as this share of those that it has had.
constexpr std::uint32_t kVisitsPerExtraVisit = 16;
/// The most visits between two looks at the stop token.
constexpr Work kMostAtOnce = 32;

constexpr std::size_t kEdgesPerSpot = 8;
/// No node has more moves.
constexpr std::size_t kMostMoves = 512;

float across(Turn turn, float chance) { return turn == Turn::stays ? chance : 1 - chance; }

/// The move to visit next, as in PUCT. Some move must be unsettled.
LookAhead::Edge& most_urgent(std::span<LookAhead::Edge> edges, std::uint32_t visits) {
  const float reach = kExploration * std::sqrt(static_cast<float>(visits));
  LookAhead::Edge* best = edges.data();
  for (float most = -2; LookAhead::Edge & edge : edges) {
    const float urge =
        edge.settled ? -1 : edge.value() + (reach * edge.prior / static_cast<float>(edge.visits));
    best = urge > most ? &edge : best;
    most = std::max(most, urge);
  }
  return *best;
}

}  // namespace

float LookAhead::Edge::value() const {
  return settled ? minimax
                 : ((1 - kMinimax) * sum / static_cast<float>(visits)) + (kMinimax * minimax);
}

LookAhead::LookAhead(Rater& rater, std::size_t bytes)
    : rater_(rater),
      game_(rater.game),
      most_spots_(bytes / (sizeof(Spot) + (game_.chunks * sizeof(Chunk)) +
                           (kEdgesPerSpot * sizeof(Edge)) + (4 * sizeof(std::uint32_t)))),
      most_edges_(most_spots_ * kEdgesPerSpot),
      spots_(1),
      next_(game_.chunks) {}

void LookAhead::clear() {
  // Memory that is only reserved takes no room.
  spots_.reserve(most_spots_ + 2);
  states_.reserve((most_spots_ + 2) * game_.chunks);
  edges_.reserve(most_edges_ + kMostMoves);
  spots_.resize(1);
  states_.resize(game_.chunks);
  edges_.clear();
  index_.assign(std::bit_ceil(2 * most_spots_), 0);
}

std::size_t LookAhead::slot_of(std::uint64_t name) const {
  const std::size_t mask = index_.size() - 1;
  std::size_t slot = (name >> 32U) & mask;
  while (index_[slot] != 0 && spots_[index_[slot]].name != name) slot = (slot + 1) & mask;
  return slot;
}

const LookAhead::Spot& LookAhead::find(std::uint64_t hash, Score threshold) const {
  return spots_[index_.empty() ? 0 : index_[slot_of(name_of(hash, threshold))]];
}

std::span<const LookAhead::Edge> LookAhead::edges(std::uint64_t hash, Score threshold) const {
  const Spot& spot = find(hash, threshold);
  return std::span(edges_).subspan(spot.first, spot.count);
}

std::optional<bool> LookAhead::answer(std::uint64_t hash, Score threshold) const {
  const Spot& spot = find(hash, threshold);
  return spot.settled ? std::optional(spot.minimax == 1) : std::nullopt;
}

std::uint32_t LookAhead::spot_of_next(Score threshold) {
  const std::uint64_t name = name_of(game_.hash(next_.data()), threshold);
  std::uint32_t& at = index_[slot_of(name)];
  if (at == 0) {
    at = static_cast<std::uint32_t>(spots_.size());
    spots_.push_back({.name = name, .threshold = static_cast<std::int16_t>(threshold.value())});
    states_.insert(states_.end(), next_.begin(), next_.end());
  }
  return at;
}

bool LookAhead::look(const Chunk* state, Score threshold, Work visits, const Allowance& allowance) {
  weights_ = allowance.guide->weights();
  // So that the look fills at most about half of the graph.
  const std::size_t width = std::max<std::size_t>(kEdgesPerSpot, game_.moves.size());
  visits = std::min<Work>(visits, most_edges_ / width / 2);
  ++looks_;
  bool cleared = false;
  for (const Work start = nodes_;;) {
    if (index_.empty() || full()) {
      if (std::exchange(cleared, true)) return true;
      clear();
    }
    std::copy_n(state, game_.chunks, next_.begin());
    const std::uint32_t root = spot_of_next(threshold);
    while (!full()) {
      if (spots_[root].settled || spots_[root].visits >= visits) return true;
      if (nodes_ - start >= allowance.budget || allowance.stop.requested()) return false;
      const Work left = std::min(visits - spots_[root].visits, allowance.budget - (nodes_ - start));
      visit(root, static_cast<std::uint32_t>(std::min(left, kMostAtOnce)));
    }
  }
}

void LookAhead::expand(std::uint32_t at) {
  Spot& spot = spots_[at];
  ++nodes_;
  if (const auto answer = game_.expand(state_of(at), Score{spot.threshold})) {
    spot.settled = true;
    spot.minimax = answer->yes ? 1 : 0;
    return;
  }
  const std::span<const Rating> ratings = rater_.rate(weights_);
  for (std::size_t move = 0; move < ratings.size(); ++move) {
    if (ratings[move].chance > kPromisingChance && ratings[move].proof < kPromisingCost &&
        game_.attains(game_.moves[move])) {
      spot.settled = true;
      spot.minimax = 1;
      return;
    }
  }
  spot.first = static_cast<std::uint32_t>(edges_.size());
  spot.count = static_cast<std::uint16_t>(ratings.size());
  float total = 0;
  for (std::size_t move = 0; move < ratings.size(); ++move) {
    const OpenMove& open = game_.moves[move];
    const float chance = ratings[move].chance;
    const float prior =
        exp((kMeritWeight * merit_of(ratings[move], kCaution)) + (kBuiltInWeight * open.priority));
    edges_.push_back({static_cast<std::uint32_t>(open.hash >> 32U), open.cell, open.turn, false,
                      prior, chance, chance, 1, 0});
    spot.minimax = std::max(spot.minimax, chance);
    total += prior;
  }
  for (Edge& edge : std::span(edges_).subspan(spot.first))
    edge.prior =
        ((1 - kEvenShare) * edge.prior / total) + (kEvenShare / static_cast<float>(spot.count));
}

/// Makes up to `visits`. A move that has had many takes several at once, which saves most of the
/// way down.
LookAhead::Found LookAhead::visit(std::uint32_t at, std::uint32_t visits) {
  Spot& spot = spots_[at];
  if (!spot.settled && spot.visits == 0) {
    spot.checked = looks_;
    spot.visits = 1;
    expand(at);
    return {spot.minimax, 1};
  }
  // The search may have answered it since the last look.
  if (!spot.settled && std::exchange(spot.checked, looks_) != looks_) {
    if (const auto yes = game_.known(state_of(at), Score{spot.threshold})) {
      spot.settled = true;
      spot.minimax = *yes ? 1 : 0;
    }
  }
  if (spot.settled) return {spot.minimax, 1};

  const std::span edges = std::span(edges_).subspan(spot.first, spot.count);
  Found found{0, 0};
  do {
    Edge* best = &most_urgent(edges, spot.visits);
    if (best->spot == 0) {
      game_.play(state_of(at), best->cell, next_.data());
      best->spot = spot_of_next(child_threshold(best->turn, Score{spot.threshold}));
    }
    const auto [sum, made] = visit(
        best->spot, std::min(visits - found.visits, 1 + (best->visits / kVisitsPerExtraVisit)));
    const float own = best->turn == Turn::stays ? sum : static_cast<float>(made) - sum;
    const Spot& below = spots_[best->spot];
    best->sum += own;
    best->visits += made;
    best->minimax = across(best->turn, below.minimax);
    best->settled = below.settled;
    spot.visits += made;
    found = {found.sum + own, found.visits + made};

    spot.minimax = 0;
    bool all_settled = true;
    for (const Edge& edge : edges) {
      spot.minimax = std::max(spot.minimax, edge.minimax);
      all_settled = all_settled && edge.settled;
    }
    spot.settled = all_settled || (best->settled && best->minimax == 1);
  } while (found.visits < visits && !spot.settled && !full());
  return found;
}

}  // namespace firstmove::guide
