#include "jobs/proof/proof_node.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace firstmove::jobs {
namespace {

// None of these is critical in the simulator.

// With no guide.
/// The odds against a yes grow as this power of a search's lean.
constexpr double kWeightOfLean = 2.5;
/// The odds that the first move gives a yes, if any does.
constexpr double kOrdering = 3;
/// No chance that is passed on to children is greater.
constexpr double kSurest = 0.95;

// With a guide.
/// Moves tend to fail together. With 0 only the likeliest of them would count, and with 1 they
/// would be independent.
constexpr double kIndependence = 0.25;
/// The weight of a node's own look ahead, beside what follows from its children.
constexpr double kOwnWeight = 0.5;

// With proof numbers.
/// The odds of a yes are this power of the disproof number over the proof number.
constexpr double kWeightOfNumbers = 1.2;
/// If a yes is to come, a move's need falls as this power of its cost over the cheapest move's.
constexpr double kWeightOfCost = 2;

/// The chance that a move is not ruled out by the refutation of one before it, where that can be.
constexpr double kSurvival = 0.9;
/// A split yields leaves of about this need, and of less if its leaf is as small as kGrain budgets.
constexpr double kWorthOfSplit = 0.8;
constexpr double kGrain = 0.25;
/// Nothing that is open is sure.
constexpr double kDoubt = 0.002;

/// A child's numbers, for the side that moves to it.
ProofNumbers numbers_of(const ProofNode::Edge& edge) {
  const ProofNumbers numbers = edge.child->numbers;
  return edge.turn == Turn::stays ? numbers : ProofNumbers{numbers.disproof, numbers.proof};
}

double cost_of(const ProofNode::Edge& edge) { return edge.handicap * numbers_of(edge).proof; }

double chance_of_failure(const ProofNode::Edge& edge) {
  return edge.turn == Turn::stays ? 1 - edge.child->chance : edge.child->chance;
}

double chance_by(ProofNumbers numbers) {
  return 1 / (1 + std::pow(numbers.proof / numbers.disproof, kWeightOfNumbers));
}

double own_chance(const ProofNode& node) {
  if (node.source == Source::numbers) return chance_by(node.numbers);
  const double evidence = node.source == Source::rank ? std::pow(node.lean, kWeightOfLean) : 1;
  return std::clamp(node.prior / (node.prior + ((1 - node.prior) * evidence)), kDoubt, 1 - kDoubt);
}

void weigh_in_order(ProofNode& node) {
  const double independence = node.source == Source::guide ? kIndependence : 1;
  double least = 1;
  double product = 1;
  // The chance that all the moves so far fail.
  double failure = 1;
  for (double survival = 1; ProofNode::Edge & edge : node.edges) {
    edge.need = failure * survival;
    survival *= node.strikes ? kSurvival : 1;
    least = std::min(least, chance_of_failure(edge));
    product *= chance_of_failure(edge);
    failure = least + (independence * (product - least));
  }
  node.chance = 1 - failure;
  if (node.source == Source::guide) node.chance += kOwnWeight * (node.prior - node.chance);
}

/// As proof-number search does, this goes by cost where a yes looks likely, and else in order.
void weigh_best_first(ProofNode& node) {
  node.numbers = {cost_of(std::ranges::min(node.edges, {}, cost_of)), 0};
  for (const ProofNode::Edge& edge : node.edges) node.numbers.disproof += numbers_of(edge).disproof;
  node.chance = chance_by(node.numbers);
  double most = 0;
  for (double survival = 1; ProofNode::Edge & edge : node.edges) {
    edge.need = (node.chance * std::pow(node.numbers.proof / cost_of(edge), kWeightOfCost)) +
                ((1 - node.chance) * survival);
    survival *= node.strikes ? kSurvival : 1;
    most = std::max(most, edge.need);
  }
  for (ProofNode::Edge& edge : node.edges) edge.need /= most;
}

void refresh_split(ProofNode& node) {
  node.worths = {};
  if (node.edges.empty()) {
    // It only waits for the review that will answer it.
    node.chance = node.won ? 1 - kDoubt : kDoubt;
    (node.won ? node.numbers.proof : node.numbers.disproof) = 1;
    return;
  }
  node.best_first ? weigh_best_first(node) : weigh_in_order(node);
  for (const ProofNode::Edge& edge : node.edges) {
    for (std::size_t kind = 0; kind < node.worths.size(); ++kind)
      node.worths[kind] = std::max(node.worths[kind], edge.need * edge.child->worths[kind]);
  }
}

}  // namespace

double ProofNode::worth_of_split(Work least) const {
  const double size = std::max(static_cast<double>(work), guessed_cost());
  // A review that gave no moves is not repeated until the work has doubled.
  if (size < static_cast<double>(least) || work < 2 * stake) return 0;
  return kWorthOfSplit * size / (size + (kGrain * static_cast<double>(least)));
}

double ProofNode::chance_of_move(std::size_t rank, std::size_t count) const {
  // The chance that a yes takes a move of this rank or a later one.
  const auto tail = [&](std::size_t first) {
    return first == count ? 0 : 1 / (1 + (kOrdering * static_cast<double>(first * first)));
  };
  const double yes = std::clamp(own_chance(*this), 1 - kSurest, kSurest);
  return yes * (tail(rank) - tail(rank + 1)) / (1 - yes + (yes * tail(rank)));
}

const ProofNode::Edge& ProofNode::bet() const {
  return *std::ranges::max_element(edges, {}, &Edge::need);
}

const ProofNode::Edge* ProofNode::next_edge(Opening kind, double enough, WorkerId worker,
                                            std::uint64_t familiar) const {
  const Edge* best = nullptr;
  std::tuple<bool, bool, double> best_rank{false, false, 0};
  for (const Edge& edge : edges) {
    const double value = edge.need * edge.child->worth(kind);
    const bool will_do = value >= enough && value > 0;
    const std::tuple rank{will_do && edge.child->serial == familiar,
                          will_do && edge.child->home == worker, value};
    if (rank > best_rank) std::tie(best, best_rank) = std::pair(&edge, rank);
  }
  return best;
}

void ProofNode::refresh(Work least) {
  if (split) {
    refresh_split(*this);
  } else {
    chance = own_chance(*this);
    worths = {job || due != Due::no ? 0.0 : 1.0, job && !in_review ? worth_of_split(least) : 0};
  }
  const std::array derived{numbers.proof, numbers.disproof, chance, worths[0], worths[1]};
  if (std::exchange(passed_up, derived) == derived) return;
  for (ProofNode* parent : parents) parent->refresh(least);
}

}  // namespace firstmove::jobs
