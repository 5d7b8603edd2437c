#include "jobs/proof/proof_dag.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "database/lookup.h"
namespace firstmove::jobs {
namespace {

/// The chance of a yes, when nothing is known but that the question asks for a win or for less.
constexpr double kChanceOfWin = 0.4;
/// With less chance, the first move of a node is no bet, and the others are not ranked again when
/// it fails.
constexpr double kLeastChanceOfBet = 0.2;

using Edge = ProofNode::Edge;

template <class Guess>
Guess for_child(Turn turn, const Guess& same, const Guess& other) {
  return turn == Turn::stays ? same : other;
}

/// Gives a child the guesses of its branch.
void guess(const ProofNode& node, const Split& split, std::size_t rank, Turn turn,
           ProofNode& child) {
  const Branch& branch = split.branches[rank];
  ProofNumbers costs = branch.numbers;
  // Without a guide the costs are only shares, and so are those of a lone move.
  if (!split.best_first && !branch.chance) {
    double all = 0;
    for (const Branch& each : split.branches) all += each.numbers.disproof;
    costs = {node.costs.proof, node.costs.disproof * costs.disproof / all};
  }
  child.costs = for_child(turn, costs, {costs.disproof, costs.proof});
  // What a child has found for itself is better than its parent's guess.
  if (child.split) return;
  child.source = split.best_first ? Source::numbers : node.source;
  if (child.counted == 0) child.numbers = child.costs;
  const double chance = branch.chance.value_or(node.chance_of_move(rank, split.branches.size()));
  child.prior = for_child(turn, chance, 1 - chance);
  // Until it has been searched, the best guess is that it leans as its parent did.
  if (!child.checkpointed) child.lean = for_child(turn, node.lean, 1 / node.lean);
}

}  // namespace

ProofNode& ProofDag::hold(const Question& question) {
  const bool is_new = find(question) == nullptr;
  ProofNode& node = find_or_add(question, question.position);
  if (is_new && game_.traits().draws) {
    node.prior = question.threshold > kDraw ? kChanceOfWin : 1 - kChanceOfWin;
    refresh(node);
  }
  ++node.holds;
  return node;
}

void ProofDag::release(const Question& question) {
  ProofNode* node = find(question);
  if (node != nullptr && --node->holds == 0 && node->parents.empty()) remove(*node, false);
}

ProofNode* ProofDag::find(const Question& question) const {
  for (auto [entry, end] = nodes_.equal_range(question.position); entry != end; ++entry) {
    if (entry->second->question.threshold == question.threshold) return entry->second.get();
  }
  return nullptr;
}

ProofNode& ProofDag::find_or_add(const Question& question, const Position& reached) {
  if (ProofNode* known = find(question)) return *known;
  const std::optional<storage::Checkpoint> saved = source_.checkpoint(question);
  const Work work = saved ? saved->work : source_.lead(question.position);
  auto made = std::make_unique<ProofNode>(
      ProofNode{.question = question,
                .reached = reached,
                .serial = ++serial_,
                .work = work,
                .checkpointed = saved.has_value(),
                .budget = std::clamp(work, budgets_.costly, budgets_.longest),
                .lean = saved ? saved->lean : 1});
  ProofNode& node = *nodes_.emplace(question.position, std::move(made))->second;
  // A checkpoint only says that the question was split. The moves come from a worker again.
  if (saved && saved->yielded > 0) {
    node.earlier_bet = saved->bet;
    node.stake = saved->stake;
    node.leaves_proven = saved->leaves_proven;
    node.failed_bets = saved->failed_bets;
    call_review(node, Due::urgent);
  }
  refresh(node);
  return node;
}

void ProofDag::learn(const Fact& fact) {
  while (true) {
    const auto [first, end] = nodes_.equal_range(fact.position);
    const auto settled = std::find_if(first, end, [&](const auto& entry) {
      return fact.bounds.settles(entry.second->question.threshold);
    });
    if (settled == end) break;
    ProofNode& node = *settled->second;
    // It must outlast the parents that lose all their children.
    ++node.holds;
    pass_up(node, fact);
    remove(node, true);
  }
  news_.facts.push_back(fact);
}

void ProofDag::pass_up(ProofNode& node, const Fact& fact) {
  // One parent's answer may remove another parent, which then leaves this list.
  for (bool first = true; !node.parents.empty(); first = false) {
    ProofNode& parent = *node.parents.back();
    node.parents.pop_back();
    const auto at = std::ranges::find(parent.edges, &node, &Edge::child);
    const Edge edge = *at;
    const bool was_bet = &*at == &parent.bet() && parent.expects_yes();
    const bool ranked = at == parent.edges.begin() && parent.source == Source::guide &&
                        parent.chance >= kLeastChanceOfBet;
    parent.edges.erase(at);
    Position child = game_.play(parent.reached, edge.move);
    const Symmetry symmetry = game_.fold(child).symmetry;
    note_answer(parent, edge.move, unfolded(game_, fact, std::move(child), symmetry));

    const bool failed = was_bet && !parent.won;
    parent.failed_bets += (failed ? 1 : 0) + (first ? node.failed_bets : 0);
    if (first && !failed) parent.leaves_proven += std::max<std::uint64_t>(1, node.leaves_proven);
    if (ranked) parent.stake = 0;
    if (parent.edges.empty() && parent.job) {
      // That review does not know of this answer, and may take long.
      news_.needless.push_back(*parent.job);
      parent.job.reset();
    }
    if (parent.edges.empty() || parent.strikes || ranked) call_review(parent, Due::urgent);
    checkpoint(parent);
    refresh(parent);
  }
}

void ProofDag::note_answer(ProofNode& node, Move move, Fact fact) {
  const Turn turn = turn_between(game_, node.reached, fact.position);
  node.won = node.won || across(turn, fact.bounds).lo >= node.question.threshold;
  node.answered.push_back({move, std::move(fact)});
  if (!node.won) return;
  for (const Edge& edge : std::exchange(node.edges, {})) unlink(node, *edge.child, true);
}

void ProofDag::unlink(const ProofNode& node, ProofNode& child, bool settled) {
  std::erase(child.parents, &node);
  if (child.parents.empty() && child.holds == 0) remove(child, settled);
}

void ProofDag::remove(ProofNode& node, bool settled) {
  if (node.checkpointed && settled) news_.checkpoints.push_back({node.question});
  if (node.checkpointed && !settled && node.split) checkpoint(node);
  if (node.job) news_.needless.push_back(*node.job);
  for (const Edge& edge : node.edges) unlink(node, *edge.child, settled);
  const auto [first, end] = nodes_.equal_range(node.question.position);
  nodes_.erase(
      std::find_if(first, end, [&](const auto& entry) { return entry.second.get() == &node; }));
}

void ProofDag::count(ProofNode& node, workers::TaskId job, Work work) {
  if (std::exchange(node.counted, job) == job) return;
  node.work += work;
  // As in the engines, a bet is looked at again each time that the work on it has doubled.
  if (node.edges.size() > 1 && !node.job && node.work > 2 * node.stake)
    call_review(node, Due::routine);
  for (ProofNode* parent : node.parents) count(*parent, job, work);
}

void ProofDag::apply(ProofNode& node, const Split& split) {
  // The review was stopped, or the engine does not split.
  if (split.branches.empty() && !node.edges.empty()) return;
  const std::vector<Edge> before = std::exchange(node.edges, {});
  // The old children must last until it is known which of them are listed again.
  for (const Edge& edge : before) {
    ++edge.child->holds;
    std::erase(edge.child->parents, &node);
  }
  node.best_first = split.best_first;
  node.strikes = split.strikes;
  if (!split.branches.empty() && split.branches.front().chance) {
    node.source = Source::guide;
    node.prior = std::ranges::max(split.branches, {}, &Branch::chance).chance.value_or(0);
  }
  const std::size_t known = node.answered.size();
  for (std::size_t rank = 0; rank < split.branches.size() && !node.won; ++rank)
    add_branch(node, split, rank);
  for (const Edge& edge : before) {
    if (--edge.child->holds == 0 && edge.child->parents.empty()) remove(*edge.child, true);
  }
  // The work of an earlier run lies below its bet.
  const auto bet = std::ranges::find(node.edges, node.earlier_bet, [](const Edge& edge) {
    return std::optional(edge.child->question.position);
  });
  if (bet != node.edges.end()) std::rotate(node.edges.begin(), bet, bet + 1);
  node.earlier_bet.reset();

  if (node.answered.size() > known && (node.edges.empty() || node.strikes))
    call_review(node, Due::urgent);
  // If the engine lists no open move and still has no answer, only a search can go on.
  node.split = !node.edges.empty() || node.due != Due::no;
  node.whole = split.branches.empty();
  node.leads.clear();
  checkpoint(node);
  refresh(node);
}

void ProofDag::add_branch(ProofNode& node, const Split& split, std::size_t rank) {
  const Branch& branch = split.branches[rank];
  if (std::ranges::count(node.answered, branch.move, &ProofNode::Answered::move) > 0) return;
  const Position position = game_.play(node.reached, branch.move);
  if (game_.finished(position)) return;
  const Turn turn = turn_between(game_, node.reached, position);
  const Question question{game_.fold(position).position,
                          child_threshold(turn, node.question.threshold)};
  if (find(question) == nullptr) {
    Fact known = database::look_up(game_, source_, position);
    if (known.bounds.settles(question.threshold)) {
      note_answer(node, branch.move, std::move(known));
      return;
    }
  }
  ProofNode& child = find_or_add(question, position);
  // Symmetric moves lead to one child.
  if (std::ranges::count(child.parents, &node) > 0) return;
  if (child.parents.empty()) {
    if (!child.home) child.home = node.home;
    child.goal = node.goal;
    guess(node, split, rank, turn, child);
    refresh(child);
  }
  child.parents.push_back(&node);
  node.edges.push_back({branch.move, turn, &child, branch.handicap});
}

ProofDag::Pick ProofDag::most_needed(ProofNode& root, Opening kind, WorkerId worker, Trail& trail) {
  constexpr double kNearly = 0.75;
  const double enough = kNearly * root.worth(kind);
  Pick pick{&root, 1};
  for (std::size_t depth = 0;; ++depth) {
    if (depth == trail.size()) trail.push_back(0);
    const auto* edge = pick.node->next_edge(kind, enough / pick.need, worker, trail[depth]);
    if (edge == nullptr) return pick;
    pick = {edge->child, pick.need * edge->need};
    trail[depth] = edge->child->serial;
  }
}

void ProofDag::call_review(ProofNode& node, Due due) {
  if (node.due == Due::no) due_.push_back(node.question);
  node.due = std::max(node.due, due);
}

ProofNode* ProofDag::next_due(const std::function<bool(const ProofNode&)>& suits) {
  ProofNode* best = nullptr;
  std::erase_if(due_, [&](const Question& question) {
    ProofNode* node = find(question);
    if (node == nullptr || node->due == Due::no) return true;
    if (!node->job && (node->due == Due::urgent || (best == nullptr && suits(*node)))) best = node;
    return false;
  });
  return best;
}

void ProofDag::checkpoint(ProofNode& node) {
  node.checkpointed = true;
  news_.checkpoints.push_back(
      {node.question, node.work, node.lean,
       node.split ? node.edges.size() + node.answered.size() : 0,
       node.edges.empty() || node.best_first ? Position{} : node.bet().child->question.position,
       node.stake, node.leaves_proven, node.failed_bets});
}

bool ProofDag::consistent() const {
  return std::ranges::all_of(nodes_, [&](const auto& entry) {
    const ProofNode& node = *entry.second;
    const auto leads_here = [&](const ProofNode* parent) {
      return std::ranges::count(parent->edges, &node, &Edge::child) == 1;
    };
    const auto asks_child = [&](const Edge& edge) {
      return std::ranges::count(edge.child->parents, &node) == 1 &&
             edge.child->question.threshold == child_threshold(edge.turn, node.question.threshold);
    };
    const bool wanted = node.holds > 0 || (node.holds == 0 && !node.parents.empty());
    const bool gets_on =
        node.split ? !node.edges.empty() || node.due != Due::no || node.job : node.edges.empty();
    const bool listed = node.due == Due::no || std::ranges::count(due_, node.question) > 0;
    return find(node.question) == &node && wanted && gets_on && listed &&
           (!node.split || !node.job || node.in_review) &&
           std::ranges::all_of(node.parents, leads_here) &&
           std::ranges::all_of(node.edges, asks_child);
  });
}

ProofDag::News ProofDag::take_news() {
  assert(consistent());
  return std::exchange(news_, {});
}

}  // namespace firstmove::jobs
