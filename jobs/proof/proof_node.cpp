#include "jobs/proof/proof_node.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace firstmove::jobs {
namespace {

/// The first move in a game's order is nearly always a right one, if any is. So a later move comes
/// first only when it looks this many times cheaper than the one before it.
constexpr double kHandicap = 8;

// These were tuned in the simulator, where none of them is critical.
/// The odds against a yes grow as this power of a search's lean.
constexpr double kWeightOfLean = 2.5;
/// The odds that the first move gives a yes, if any does.
constexpr double kOrdering = 3;
/// No chance that is passed on to children is greater.
constexpr double kSurest = 0.95;
/// A split yields leaves of about this need, and of less if its leaf is as small as kGrain budgets.
constexpr double kWorthOfSplit = 0.8;
constexpr double kGrain = 0.25;

/// In a wide position the order says much less, and the nth move counts only n times.
double next_handicap(const ProofNode& node, double handicap) {
  return node.wide ? handicap + 1 : handicap * kHandicap;
}

/// A child's numbers, for the side that moves to it.
ProofNumbers numbers_of(const ProofNode::Edge& edge) {
  const ProofNumbers numbers = edge.child->numbers;
  return edge.turn == Turn::stays ? numbers : ProofNumbers{numbers.disproof, numbers.proof};
}

double chance_of_failure(const ProofNode::Edge& edge) {
  return edge.turn == Turn::stays ? 1 - edge.child->chance : edge.child->chance;
}

struct Promise {
  ProofNode::Edge* edge = nullptr;
  double cost = std::numeric_limits<double>::infinity();
  /// That of the next move to be yielded.
  double handicap = 1;
};

Promise most_promising(ProofNode& node) {
  Promise best;
  for (ProofNode::Edge& edge : node.edges) {
    const double cost = best.handicap * numbers_of(edge).proof;
    if (cost < best.cost) {
      best.cost = cost;
      best.edge = &edge;
    }
    best.handicap = next_handicap(node, best.handicap);
  }
  return best;
}

void refresh_split(ProofNode& node, Work least) {
  const Promise best = most_promising(node);
  // The chance that all the moves so far fail.
  double failure = 1;
  if (best.edge != nullptr) {
    node.numbers = {numbers_of(*best.edge).proof, 0};
    best.edge->need = 1;
    failure = chance_of_failure(*best.edge);
  }
  node.worths = {};
  for (ProofNode::Edge& edge : node.edges) {
    node.numbers.disproof += numbers_of(edge).disproof;
    if (&edge != best.edge) {
      edge.need = failure;
      failure *= chance_of_failure(edge);
    }
    for (std::size_t kind = 0; kind < node.worths.size(); ++kind)
      node.worths[kind] = std::max(node.worths[kind], edge.need * edge.child->worths[kind]);
  }
  node.chance = 1 - failure;
  const bool widens = best.cost > best.handicap * static_cast<double>(least) * node.lean;
  node.need_of_more = 0;
  if (node.more) node.need_of_more = widens ? 1 : failure;
  double& free = node.worths[static_cast<std::size_t>(Opening::free)];
  free = std::max(free, node.need_of_more);
}

}  // namespace

double ProofNode::own_chance() const {
  // Nothing that is open is sure.
  constexpr double kDoubt = 0.002;
  const double evidence = checkpointed ? std::pow(lean, kWeightOfLean) : 1;
  return std::clamp(prior / (prior + ((1 - prior) * evidence)), kDoubt, 1 - kDoubt);
}

double ProofNode::worth_of_split(Work least) const {
  if (work < least) return 0;
  const auto size = static_cast<double>(work);
  return kWorthOfSplit * size / (size + (kGrain * static_cast<double>(least)));
}

double ProofNode::chance_of_move(std::size_t rank) const {
  // The chance that a yes takes a move of this rank or a later one.
  const auto tail = [&](std::size_t first) {
    return 1 / (1 + ((wide ? 1 : kOrdering) * static_cast<double>(first * first)));
  };
  const double yes = std::clamp(own_chance(), 1 - kSurest, kSurest);
  return yes * (tail(rank) - tail(rank + 1)) / (1 - yes + (yes * tail(rank)));
}

const ProofNode::Edge* ProofNode::next_edge(Opening kind, double enough, WorkerId worker,
                                            std::uint64_t familiar) const {
  const Edge* best = nullptr;
  std::tuple<bool, bool, double> best_rank{false, false, kind == Opening::free ? need_of_more : 0};
  if (need_of_more == 1 && kind == Opening::free) return nullptr;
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
  const auto derived = [&] { return std::tuple(numbers.proof, numbers.disproof, chance, worths); };
  const auto old = derived();
  // A search that has long gone on is likely to go on about as long again.
  const auto size = static_cast<double>(std::max(work, least));
  numbers = {size * lean, size / lean};
  if (split) {
    refresh_split(*this, least);
  } else {
    chance = own_chance();
    worths = {job ? 0.0 : 1.0, job && !preempted ? worth_of_split(least) : 0};
  }
  if (derived() == old) return;
  for (ProofNode* parent : parents) parent->refresh(least);
}

}  // namespace firstmove::jobs
