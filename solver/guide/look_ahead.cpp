#include "solver/guide/look_ahead.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "solver/guide/tune.h"

namespace firstmove::guide {
namespace {

T(kMinimax, .4);
T(kExploration, 1.2);
T(kPriorCaution, 6);
T(kPriorMerit, .5);
T(kPriorBuiltIn, .5);
T(kEvenPrior, .1);

constexpr std::size_t kEdgesPerSpot = 8;
/// No node has more moves.
constexpr std::size_t kMostMoves = 512;

float across(Turn turn, float chance) { return turn == Turn::stays ? chance : 1 - chance; }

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
      next_(game_.chunks) {}

void LookAhead::clear() {
  // Memory that is only reserved takes no room.
  spots_.reserve(most_spots_ + 2);
  states_.reserve((most_spots_ + 2) * game_.chunks);
  edges_.reserve(most_edges_ + kMostMoves);
  spots_.assign(1, {});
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

std::span<const LookAhead::Edge> LookAhead::edges(std::uint64_t hash, Score threshold) const {
  if (index_.empty()) return {};
  const Spot& spot = spots_[index_[slot_of(name_of(hash, threshold))]];
  return std::span(edges_).subspan(spot.first, spot.count);
}

std::uint32_t LookAhead::spot_of_next(Score threshold) {
  const std::uint64_t name = name_of(game_.hash(next_.data()), threshold);
  std::uint32_t& at = index_[slot_of(name)];
  if (at == 0) {
    at = static_cast<std::uint32_t>(spots_.size());
    spots_.push_back({.name = name, .threshold = static_cast<std::int8_t>(threshold.value())});
    states_.insert(states_.end(), next_.begin(), next_.end());
  }
  return at;
}

bool LookAhead::look(const Chunk* state, Score threshold, Work visits, const Allowance& allowance) {
  weights_ = allowance.guide->weights();
  ++looks_;
  const auto full = [&] { return spots_.size() >= most_spots_ || edges_.size() >= most_edges_; };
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
      visit(root);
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
    if (promising(ratings[move]) && game_.attains(game_.moves[move])) {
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
    const float prior = exp((kPriorMerit * merit_of(ratings[move], kPriorCaution)) +
                            (kPriorBuiltIn * open.priority));
    edges_.push_back({static_cast<std::uint32_t>(open.hash >> 32U), open.cell, open.turn, false,
                      prior, chance, chance, 1, 0});
    spot.minimax = std::max(spot.minimax, chance);
    total += prior;
  }
  for (Edge& edge : std::span(edges_).subspan(spot.first))
    edge.prior = ((1 - kEvenPrior) * edge.prior / total) + (kEvenPrior / spot.count);
}

/// Returns the chance of a yes that this visit has found.
float LookAhead::visit(std::uint32_t at) {
  Spot& spot = spots_[at];
  if (spot.settled) return spot.minimax;
  if (spot.visits++ == 0) {
    spot.checked = looks_;
    expand(at);
    return spot.minimax;
  }
  // The search may have answered it since the last look.
  if (std::exchange(spot.checked, looks_) != looks_) {
    if (const auto yes = game_.known(state_of(at), Score{spot.threshold})) {
      spot.settled = true;
      return spot.minimax = *yes ? 1 : 0;
    }
  }

  const std::span edges = std::span(edges_).subspan(spot.first, spot.count);
  const float reach = kExploration * std::sqrt(static_cast<float>(spot.visits));
  const auto urge = [&](const Edge& edge) {
    return edge.settled ? -1 : edge.value() + (reach * edge.prior / static_cast<float>(edge.visits));
  };
  Edge* best = nullptr;
  for (float most = -2; Edge& edge : edges) {
    if (const float own = urge(edge); own > most) std::tie(most, best) = std::pair(own, &edge);
  }
  if (best->spot == 0) {
    game_.play(state_of(at), best->cell, next_.data());
    best->spot = spot_of_next(child_threshold(best->turn, Score{spot.threshold}));
  }
  const float found = across(best->turn, visit(best->spot));
  const Spot& below = spots_[best->spot];
  best->sum += found;
  ++best->visits;
  best->minimax = across(best->turn, below.minimax);
  best->settled = below.settled;

  spot.minimax = 0;
  bool all_settled = true;
  for (const Edge& edge : edges) {
    spot.minimax = std::max(spot.minimax, edge.minimax);
    all_settled = all_settled && edge.settled;
  }
  spot.settled = all_settled || (best->settled && best->minimax == 1);
  return found;
}

}  // namespace firstmove::guide
