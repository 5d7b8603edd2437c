#include "jobs/proof/outline_tracer.h"

#include <span>
#include <utility>

namespace firstmove::jobs {

using State = Outline::State;

void OutlineTracer::add_root(const Question& question, bool expected, const ProofNode* node) {
  if (node != nullptr && !seen_.insert(node).second) return;
  const std::size_t root = outline_.nodes.size();
  outline_.nodes.push_back(
      {.parent = root, .question = question, .expected = expected, .share = 1});
  if (node != nullptr) trace(*node);
  const double cost = outline_.nodes[root].share;
  if (cost == 0) return;
  for (Outline::Node& each : std::span(outline_.nodes).subspan(root)) each.share /= cost;
  ++roots_;
}

Outline OutlineTracer::take() {
  for (Outline::Node& node : outline_.nodes) node.share /= std::max(1.0, roots_);
  return std::move(outline_);
}

Outline::Node& OutlineTracer::add_child(std::size_t at, const ProofNode& from, Move move) {
  const Outline::Node parent = outline_.nodes[at];
  const auto& [position, threshold] = parent.question;
  if (position != from.reached) {
    const Move folded = game_.fold(move, game_.fold(from.reached).symmetry);
    move = game_.unfold(folded, game_.fold(position).symmetry);
  }
  Position child = game_.play(position, move);
  const Turn turn = turn_between(game_, position, child);
  return outline_.nodes.emplace_back(
      Outline::Node{.parent = at,
                    .move = move,
                    .question = {std::move(child), child_threshold(turn, threshold)},
                    .expected = parent.expected == (turn == Turn::stays),
                    .bet = parent.expected});
}

void OutlineTracer::trace(const ProofNode& node) {
  const std::size_t at = outline_.nodes.size() - 1;
  const bool expected = outline_.nodes[at].expected;
  double share = expected ? node.costs.proof : node.costs.disproof;
  bool searching = node.job.has_value();
  outline_.leaves_proven += node.leaves_proven;
  outline_.failed_bets += node.failed_bets;
  if (node.split) {
    outline_.nodes[at].state = State::split;
    share = 0;
    for (const auto& [move, fact] : node.answered) {
      Outline::Node& child = add_child(at, node, move);
      const bool yes = fact.bounds.lo >= child.question.threshold;
      child.state = child.bet && yes != child.expected ? State::failed : State::proven;
      child.spent = fact.work;
    }
    for (const ProofNode::Edge& edge : node.edges) {
      if ((expected && &edge != &node.bet()) || !seen_.insert(edge.child).second) continue;
      const std::size_t child = outline_.nodes.size();
      add_child(at, node, edge.move);
      trace(*edge.child);
      share += outline_.nodes[child].share;
      searching = searching || outline_.nodes[child].searching;
    }
  }
  Outline::Node& own = outline_.nodes[at];
  own.share = share;
  own.searching = searching;
  own.spent = node.work;
}

}  // namespace firstmove::jobs
