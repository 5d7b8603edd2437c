#include "solver/guide/look_ahead.h"

#include <algorithm>
#include <cmath>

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

using Edge = LookGraph::Edge;
using Spot = LookGraph::Spot;

/// The move to visit next, as in PUCT.
Edge& most_urgent(std::span<Edge> edges, std::uint32_t visits) {
  const float reach = kExploration * std::sqrt(static_cast<float>(visits));
  Edge* best = edges.data();
  for (float most = -2; Edge & edge : edges) {
    const auto tried = static_cast<float>(edge.visits + edge.below.load(std::memory_order_relaxed));
    const float urge =
        Minimax(edge.minimax).settled() ? -1 : value_of(edge) + (reach * edge.prior / tried);
    best = urge > most ? &edge : best;
    most = std::max(most, urge);
  }
  return *best;
}

bool settled(const Spot& spot) { return Minimax(spot.minimax).settled(); }
float chance_of(const Spot& spot) { return Minimax(spot.minimax).chance(); }

}  // namespace

float value_of(const Edge& edge) {
  const Minimax minimax = edge.minimax;
  if (minimax.settled()) return minimax.chance();
  // A race may have lost a visit, and kept what it found.
  const float mean = std::min(1.0F, edge.sum / static_cast<float>(edge.visits));
  return ((1 - kMinimax) * mean) + (kMinimax * minimax.chance());
}

std::optional<bool> LookAhead::answer(std::uint64_t hash, Score threshold) const {
  const Minimax minimax = graph_.find(name_of(hash, threshold)).minimax;
  return minimax.settled() ? std::optional(minimax.won()) : std::nullopt;
}

std::uint32_t LookAhead::spot_for(const Chunk* state, Score threshold, Minimax guess) {
  return graph_.spot_for(name_of(game_.hash(state), threshold), state, threshold, guess);
}

bool LookAhead::look(const Chunk* state, Score threshold, Work visits, const Allowance& allowance) {
  weights_ = allowance.guide->weights();
  visits = graph_.begin_look(visits, game_.moves.size());
  look_ = graph_.looks();
  const std::uint32_t clearings = graph_.clearings();
  for (const Work start = nodes_;;) {
    // A look that has lost its graph twice is too large for it.
    if (graph_.clearings() - clearings + (graph_.full() ? 1 : 0) > 1) return true;
    if (graph_.full()) graph_.clear_if_full();
    // The token may wait for another thread, so it is not asked while the graph is pinned.
    const bool spent = nodes_ - start >= allowance.budget || allowance.stop.requested();
    const auto pinned = graph_.pin();
    const std::uint32_t root = spot_for(state, threshold, Minimax(0.5F));
    if (root == 0) continue;
    const Work made = graph_.spot(root).visits;
    if (settled(graph_.spot(root)) || made >= visits) return true;
    if (spent) return false;
    const Work left = std::min(visits - made, allowance.budget - (nodes_ - start));
    visit(root, static_cast<std::uint32_t>(std::min(left, kMostAtOnce)));
  }
}

void LookAhead::expand(std::uint32_t at) {
  Spot& spot = graph_.spot(at);
  ++nodes_;
  if (const auto answer = game_.expand(graph_.state_of(at), Score{spot.threshold})) {
    spot.minimax = Minimax::answer(answer->yes);
    return;
  }
  const std::span<const Rating> ratings = rater_.rate(weights_);
  for (std::size_t move = 0; move < ratings.size(); ++move) {
    if (ratings[move].chance > kPromisingChance && ratings[move].proof < kPromisingCost &&
        game_.attains(game_.moves[move])) {
      spot.minimax = Minimax::answer(true);
      return;
    }
  }
  const std::span<Edge> edges = graph_.add_edges(spot, ratings.size());
  float total = 0;
  for (std::size_t move = 0; Edge & edge : edges) {
    const OpenMove& open = game_.moves[move];
    const Rating& rating = ratings[move++];
    edge.hash = static_cast<std::uint32_t>(open.hash >> 32U);
    edge.cell = open.cell;
    edge.turn = open.turn;
    edge.prior =
        exp((kMeritWeight * merit_of(rating, kCaution)) + (kBuiltInWeight * open.priority));
    edge.sum = rating.chance;
    edge.minimax = Minimax(rating.chance);
    edge.visits = 1;
    edge.spot.store(0, std::memory_order_relaxed);
    total += edge.prior;
  }
  for (Edge& edge : edges)
    edge.prior =
        ((1 - kEvenShare) * edge.prior / total) + (kEvenShare / static_cast<float>(edges.size()));
  spot.minimax = Minimax(std::ranges::max(ratings, {}, &Rating::chance).chance);
  spot.count.store(static_cast<std::uint16_t>(edges.size()), std::memory_order_release);
}

/// Makes up to `visits`. A move that has had many takes several at once, which saves most of the
/// way down.
LookAhead::Found LookAhead::visit(std::uint32_t at, std::uint32_t visits) {
  Spot& spot = graph_.spot(at);
  if (std::uint32_t none = 0; spot.visits == 0 && spot.visits.compare_exchange_strong(none, 1)) {
    spot.checked = graph_.looks();
    expand(at);
    return {chance_of(spot), 1};
  }
  // With no edges it is settled, or another thread is expanding it.
  const std::span edges = graph_.edges_of(spot);
  if (!edges.empty() && !settled(spot) && spot.checked < look_) {
    // The search may have answered it since the last look.
    spot.checked = graph_.looks();
    if (const auto yes = game_.known(graph_.state_of(at), Score{spot.threshold}))
      spot.minimax = Minimax::answer(*yes);
  }
  if (edges.empty() || settled(spot)) return {chance_of(spot), 1};

  Found found{0, 0};
  do {
    Edge& best = most_urgent(edges, spot.visits);
    const auto [sum, made] =
        follow(at, best, std::min(visits - found.visits, 1 + (best.visits / kVisitsPerExtraVisit)));
    spot.visits.store(spot.visits + made, std::memory_order_relaxed);
    found = {found.sum + sum, found.visits + made};
    Minimax minimax = Minimax::answer(false);
    for (const Edge& edge : edges) minimax = std::max<Minimax>(minimax, edge.minimax);
    if (!settled(spot)) spot.minimax = minimax;
  } while (found.visits < visits && !settled(spot) && !graph_.full());
  return found;
}

LookAhead::Found LookAhead::follow(std::uint32_t at, Edge& edge, std::uint32_t visits) {
  std::uint32_t next = edge.spot;
  if (next == 0) {
    game_.play(graph_.state_of(at), edge.cell, next_.data());
    next = spot_for(next_.data(), child_threshold(edge.turn, Score{graph_.spot(at).threshold}),
                    Minimax(edge.minimax).across(edge.turn));
    if (next == 0) return {value_of(edge), 1};
    edge.spot.store(next, std::memory_order_release);
  }
  if (graph_.shared()) ++edge.below;
  const auto [sum, made] = visit(next, visits);
  if (graph_.shared()) --edge.below;
  const float own = edge.turn == Turn::stays ? sum : static_cast<float>(made) - sum;
  edge.sum += own;
  edge.visits += made;
  edge.minimax = Minimax(graph_.spot(next).minimax).across(edge.turn);
  return {own, made};
}

}  // namespace firstmove::guide
