#include "jobs/proof/proof_dag.h"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <utility>

#include "database/lookup.h"

namespace firstmove::jobs {
namespace {

/// A node with thousands of replies gets them this many at a time.
constexpr std::size_t kChildrenAtOnce = 64;

Fact yes(const ProofNode& node, Score score, std::optional<Move> move) {
  return {
      .position = node.question.position, .bounds = {.lo = score}, .move = move, .work = node.work};
}

/// Weighs what is known of a move's score, which must settle the node's question.
std::optional<Fact> weigh(ProofNode& node, Move move, Interval score) {
  node.ceiling = std::max(node.ceiling, score.hi);
  if (score.lo >= node.question.threshold) return yes(node, score.lo, move);
  return std::nullopt;
}

/// The answer is no only when the game has yielded every move that matters, and all fall short.
std::optional<Fact> no_if_exhausted(const ProofNode& node) {
  if (!node.edges.empty() || node.more || node.ceiling >= node.question.threshold) {
    return std::nullopt;
  }
  return Fact{.position = node.question.position,
              .bounds = {.hi = node.ceiling},
              .work = node.work,
              .witness = node.witness};
}

}  // namespace

void ProofDag::hold(const Question& question) { ++find_or_add(question).holds; }

void ProofDag::release(const Question& question) {
  ProofNode* node = find(question);
  if (node != nullptr && --node->holds == 0 && node->parents.empty()) remove(*node, false);
}

void ProofDag::hint(const Position& position, Move move) {
  const Folded image = game_.fold(position);
  hints_[image.position].push_back(game_.fold(move, image.symmetry));
}

ProofNode* ProofDag::find(const Question& question) const {
  for (auto [entry, end] = nodes_.equal_range(question.position); entry != end; ++entry) {
    if (entry->second->question.threshold == question.threshold) return entry->second.get();
  }
  return nullptr;
}

ProofNode& ProofDag::find_or_add(const Question& question) {
  if (ProofNode* known = find(question)) return *known;
  const std::optional<storage::Checkpoint> saved = source_.checkpoint(question);
  if (saved && saved->yielded > 0) unrestored_.push_back(*saved);
  const Work work = saved ? saved->work : source_.lead(question.position);
  auto node = std::make_unique<ProofNode>(
      ProofNode{.question = question,
                .serial = ++serial_,
                .to_move = game_.to_move(question.position),
                .wide = game_.wide(question.position),
                .work = work,
                .budget = std::clamp(work, budgets_.costly, budgets_.longest),
                .lean = saved ? saved->lean : 1,
                .checkpointed = saved.has_value()});
  refresh(*node);
  return *nodes_.emplace(question.position, std::move(node))->second;
}

void ProofDag::learn(const Fact& fact) {
  std::vector<Fact> proven{fact};
  while (!proven.empty()) {
    Fact next = std::move(proven.back());
    proven.pop_back();
    while (true) {
      const auto [first, end] = nodes_.equal_range(next.position);
      const auto settled = std::find_if(first, end, [&](const auto& entry) {
        return next.bounds.settles(entry.second->question.threshold);
      });
      if (settled == end) break;
      pass_up(*settled->second, next, proven);
      remove(*settled->second, true);
    }
    news_.facts.push_back(std::move(next));
  }
}

void ProofDag::pass_up(ProofNode& node, const Fact& fact, std::vector<Fact>& proven) {
  for (ProofNode* parent : std::exchange(node.parents, {})) {
    const auto edge = std::ranges::find(parent->edges, &node, &ProofNode::Edge::child);
    parent->work += fact.work;
    std::optional<Fact> answer = weigh(*parent, edge->move, across(edge->turn, fact.bounds));
    parent->edges.erase(edge);
    if (!answer) answer = no_if_exhausted(*parent);
    if (answer) {
      proven.push_back(*std::move(answer));
    } else {
      checkpoint(*parent);
    }
    refresh(*parent);
  }
}

void ProofDag::remove(ProofNode& node, bool settled) {
  if (settled && node.checkpointed) news_.checkpoints.push_back({node.question});
  if (node.job) news_.needless.push_back(*node.job);
  for (const ProofNode::Edge& edge : node.edges) {
    std::erase(edge.child->parents, &node);
    if (edge.child->parents.empty() && edge.child->holds == 0) remove(*edge.child, settled);
  }
  const auto [first, end] = nodes_.equal_range(node.question.position);
  nodes_.erase(
      std::find_if(first, end, [&](const auto& entry) { return entry.second.get() == &node; }));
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

bool ProofDag::restore_some() {
  if (unrestored_.empty()) return false;
  // A checkpoint only says how far to go. The moves and their bounds come from the game again.
  ProofNode* node = find(unrestored_.back().question);
  if (node != nullptr && !node->job &&
      (!node->split || (node->more && node->yielded < unrestored_.back().yielded))) {
    expand(*node);
  } else {
    unrestored_.pop_back();
  }
  return true;
}

void ProofDag::checkpoint(ProofNode& node) {
  node.checkpointed = true;
  news_.checkpoints.push_back({node.question, node.work, node.lean, node.yielded});
}

Work ProofDag::spent() const {
  Work work = 0;
  for (const auto& [position, node] : nodes_) work += node->split ? 0 : node->work;
  for (const auto& [position, node] : nodes_) work = std::max(work, node->work);
  return work;
}

void ProofDag::expand(ProofNode& node) {
  Expansion expansion = game_.expand(node.question, node.yielded, kChildrenAtOnce);
  if (expansion.bound >= node.question.threshold) {
    Fact fact = yes(node, expansion.bound, expansion.move);
    fact.witness = std::move(expansion.witness);
    learn(fact);
    return;
  }
  node.split = true;
  std::size_t rank = std::exchange(node.yielded, node.yielded + expansion.moves.size());
  node.more = expansion.more;
  node.ceiling = std::max(node.ceiling, expansion.bound);
  node.witness = std::move(expansion.witness);
  node.leads.clear();
  checkpoint(node);
  for (const Move move : expansion.moves) {
    if (const auto answer = add_child(node, move, rank++)) {
      learn(*answer);
      return;
    }
  }
  if (const auto answer = put_hints_first(node)) {
    learn(*answer);
    return;
  }
  refresh(node);
  if (const auto answer = no_if_exhausted(node)) learn(*answer);
}

// The game's list of moves is paged by index, so a hint must not change that list or `yielded`.
std::optional<Fact> ProofDag::put_hints_first(ProofNode& node) {
  const auto hints = hints_.find(node.question.position);
  if (hints == hints_.end()) return std::nullopt;
  for (const Move move : std::views::reverse(hints->second)) {
    // The move may be on a later page. Yielding it again there does no harm.
    if (auto answer = node.more ? add_child(node, move, 0) : std::nullopt) return answer;
    const Position after = game_.fold(game_.play(node.question.position, move)).position;
    const auto edge = std::ranges::find(node.edges, after, [](const ProofNode::Edge& each) {
      return each.child->question.position;
    });
    if (edge != node.edges.end()) std::rotate(node.edges.begin(), edge, edge + 1);
  }
  return std::nullopt;
}

std::optional<Fact> ProofDag::add_child(ProofNode& node, Move move, std::size_t rank) {
  const Position position = game_.fold(game_.play(node.question.position, move)).position;
  const Turn turn = turn_between(game_, node.question.position, position);
  const Question question{position, child_threshold(turn, node.question.threshold)};
  const Interval known = database::look_up(game_, source_, position).bounds;
  if (known.settles(question.threshold)) return weigh(node, move, across(turn, known));

  const bool is_new = find(question) == nullptr;
  ProofNode& child = find_or_add(question);
  if (is_new) {
    child.home = node.home;
    const double chance = node.chance_of_move(rank);
    child.prior = turn == Turn::stays ? chance : 1 - chance;
    // Until it has been searched, the best guess is that it leans as its parent did.
    if (!child.checkpointed) child.lean = turn == Turn::stays ? node.lean : 1 / node.lean;
    refresh(child);
  }
  // Symmetric moves lead to one child.
  if (std::ranges::find(child.parents, &node) == child.parents.end()) {
    child.parents.push_back(&node);
    node.edges.push_back({move, turn, &child});
  }
  return std::nullopt;
}

bool ProofDag::consistent() const {
  return std::ranges::all_of(nodes_, [&](const auto& entry) {
    const ProofNode& node = *entry.second;
    const auto leads_here = [&](const ProofNode* parent) {
      return std::ranges::count(parent->edges, &node, &ProofNode::Edge::child) == 1;
    };
    const auto asks_child = [&](const ProofNode::Edge& edge) {
      return std::ranges::count(edge.child->parents, &node) == 1 &&
             edge.child->question.threshold == child_threshold(edge.turn, node.question.threshold);
    };
    const bool wanted = node.holds > 0 || (node.holds == 0 && !node.parents.empty());
    const bool open = node.ceiling < node.question.threshold &&
                      (node.split ? node.more || !node.edges.empty() : node.edges.empty());
    return find(node.question) == &node && wanted && open && !(node.split && node.job) &&
           std::ranges::all_of(node.parents, leads_here) &&
           std::ranges::all_of(node.edges, asks_child);
  });
}

ProofDag::News ProofDag::take_news() {
  assert(consistent());
  return std::exchange(news_, {});
}

}  // namespace firstmove::jobs
