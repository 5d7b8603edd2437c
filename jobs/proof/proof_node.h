// One open question at the top of a proof, and the guesses by which it gets workers.
//
// A node's most promising move is needed whenever the node is. Another is needed only if those
// before it fail. So a leaf's *need* is the product of such chances along the way down to it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::jobs {

using WorkerId = int;

/// The two ways to find work for one more thread.
enum class Opening : std::uint8_t {
  /// A leaf without a job.
  free,
  /// A leaf whose job can be preempted, so as to split it.
  split,
};

/// Where a leaf's chance of a yes comes from.
enum class Source : std::uint8_t {
  /// Its move's place in the engine's order, and how its searches lean.
  rank,
  guide,
  /// Its proof numbers.
  numbers,
};

/// How soon a node needs a review.
enum class Due : std::uint8_t {
  no,
  /// When its home worker is next free.
  routine,
  /// Before any search, since the review may answer it or rule out some of its moves.
  urgent,
};

/// A leaf is searched by jobs. A node that has been split gets only reviews, in which a worker
/// lists its open moves afresh, or answers it from the facts of its children.
struct ProofNode {
  struct Edge {
    Move move;
    Turn turn;
    ProofNode* child;
    /// See Branch.
    double handicap = 1;
    /// Derived by `refresh`: the chance that it is needed, if this node is.
    double need = 1;
  };

  /// A move whose question is answered.
  struct Answered {
    Move move;
    /// Of the position after the move, which is not folded.
    Fact fact;
  };

  /// Folded.
  Question question;
  /// The image of the position in which it was first reached. Jobs search this image, as the tables
  /// may know no other, and the node's moves are made in it.
  Position reached;
  /// A number that is unique to this node.
  std::uint64_t serial = 0;
  /// The number of goals that wait for this node. With none, and no parent, the node is dropped.
  int holds = 0;
  std::vector<ProofNode*> parents{};
  /// The goal that its work is counted for.
  std::uint64_t goal = 0;
  /// That of all the jobs at it and below it.
  Work work = 0;
  /// The last job whose work was added.
  workers::TaskId counted = 0;
  /// Whether the store has a checkpoint of it.
  bool checkpointed = false;

  /// A search or a review.
  std::optional<workers::TaskId> job{};
  bool in_review = false;
  Due due = Due::no;
  /// The work that its last review was made for.
  Work stake = 0;
  /// The least that its next review is to be made for.
  Work least_stake = 0;
  /// The worker that last searched this node, or the parent that it was split from.
  std::optional<WorkerId> home{};

  // The guesses that its parent's review made, or its own.
  Source source = Source::rank;
  double prior = 0.5;
  ProofNumbers costs{};

  // These are used while the node is a leaf.
  Work budget = 0;
  /// The square root of the cost of a yes over the cost of a no, as its searches saw them.
  double lean = 1;
  /// Where the node's last job left off, and the amount of work after which its home worker gets
  /// the store's known facts again.
  std::vector<Lead> leads{};
  Work known_facts_due = 0;
  /// Whether its last review listed no moves. Several workers may then search it at once.
  bool whole = false;
  /// The child that came first in an earlier run.
  std::optional<Position> earlier_bet{};

  // These are used once the node is split.
  bool split = false;
  /// See Split.
  bool best_first = false;
  bool strikes = false;
  /// The unanswered children, in the engine's order.
  std::vector<Edge> edges{};
  std::vector<Answered> answered{};
  /// Whether one of the answered moves gives a yes.
  bool won = false;
  /// Below its answered moves.
  std::uint64_t leaves_proven = 0;
  std::uint64_t failed_bets = 0;

  // Derived by `refresh`, except that a leaf has the numbers of its last search.
  ProofNumbers numbers{};
  /// The chance of a yes.
  double chance = 0.5;
  /// For each kind of Opening, what the best one below is worth if this node is needed. It is zero
  /// if there is none.
  std::array<double, 2> worths{};
  /// What its parents have last seen of the numbers, the chance and the worths.
  std::array<double, 5> passed_up{};

  [[nodiscard]] double worth(Opening kind) const { return worths[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] bool expects_yes() const { return chance >= 0.5; }
  /// The nodes that it is guessed to take. This ranks well, but is far too low.
  [[nodiscard]] double guessed_cost() const { return expects_yes() ? costs.proof : costs.disproof; }

  /// For a leaf: what splitting it is worth if it is needed. It is zero below `least` work.
  [[nodiscard]] double worth_of_split(Work least) const;
  /// For a node with no guide: the chance that the move of that rank among `count` gives a yes, if
  /// those before it do not.
  [[nodiscard]] double chance_of_move(std::size_t rank, std::size_t count) const;
  /// The edge that the engine would follow. There must be one.
  [[nodiscard]] const Edge& bet() const;

  /// The edge to the child with the best opening, or null at a leaf. Among children worth `enough`,
  /// it prefers the one with the `familiar` serial, and then those whose home is the worker.
  [[nodiscard]] const Edge* next_edge(Opening kind, double enough, WorkerId worker,
                                      std::uint64_t familiar) const;

  /// Recomputes the derived fields of this node and its ancestors.
  void refresh(Work least);
};

}  // namespace firstmove::jobs
