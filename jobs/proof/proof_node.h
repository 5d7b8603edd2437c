// One open question at the top of a proof: its proof numbers, and the chance that it is needed.
//
// A node's most promising move is needed whenever the node is. Another is needed only if those
// before it fail. So a leaf's *need* is the product of such chances along the way down to it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::jobs {

using WorkerId = int;

/// The two ways to find work for one more worker.
enum class Opening : std::uint8_t {
  /// A leaf without a job, or a split node that can yield more children.
  free,
  /// A leaf whose job can be preempted, so as to split it.
  split,
};

/// A leaf is searched by jobs. A node that has been split is answered by its children.
struct ProofNode {
  struct Edge {
    Move move;
    Turn turn;
    ProofNode* child;
    /// Derived by `refresh`: the chance that it is needed, if this node is.
    double need = 1;
  };

  Question question;
  /// A number that is unique to this node.
  std::uint64_t serial = 0;
  Side to_move = Side::first;
  /// As GameRules::wide.
  bool wide = false;
  /// The number of goals that wait for this node. With none, and no parent, the node is dropped.
  int holds = 0;
  std::vector<ProofNode*> parents{};
  /// The chance of a yes, by its place in the tree alone.
  double prior = 0.5;

  // These are used while the node is a leaf.
  std::optional<workers::TaskId> job{};
  bool preempted = false;
  /// The worker that last searched this node, or the parent that it was split from.
  std::optional<WorkerId> home{};
  Work work = 0;
  Work budget = 0;
  /// The square root of the cost of a yes over the cost of a no.
  double lean = 1;
  /// Where the node's last job left off, and the amount of work after which its home worker gets
  /// the store's known facts again.
  std::vector<Lead> leads{};
  Work known_facts_due = 0;
  /// Whether it has been searched, and so the store has a checkpoint of it.
  bool checkpointed = false;

  // These are used once the node is split.
  bool split = false;
  /// The unanswered children, best first.
  std::vector<Edge> edges{};
  std::size_t yielded = 0;
  bool more = false;
  /// The most that any answered or omitted move scores.
  Score ceiling = kLowestScore;
  std::string witness{};

  // Derived by `refresh`.
  ProofNumbers numbers{};
  /// The chance of a yes.
  double chance = 0.5;
  /// The need of the moves that have yet to be yielded.
  double need_of_more = 0;
  /// For each kind of Opening, what the best one below is worth if this node is needed. It is zero
  /// if there is none.
  std::array<double, 2> worths{};

  [[nodiscard]] double worth(Opening kind) const { return worths[static_cast<std::size_t>(kind)]; }

  /// For a leaf: its chance of the answer yes, and what splitting it is worth if it is needed.
  [[nodiscard]] double own_chance() const;
  [[nodiscard]] double worth_of_split(Work least) const;
  /// The chance that the move of that rank gives a yes, if those before it do not.
  [[nodiscard]] double chance_of_move(std::size_t rank) const;

  /// The edge to the child with the best opening, or null if the best opening is to yield more
  /// children. Among children worth `enough`, it prefers the one with the `familiar` serial, and
  /// then those whose home is the worker.
  [[nodiscard]] const Edge* next_edge(Opening kind, double enough, WorkerId worker,
                                      std::uint64_t familiar) const;

  /// Recomputes the derived fields of this node and its ancestors. No leaf counts as less work than
  /// `least`.
  void refresh(Work least);
};

}  // namespace firstmove::jobs
