// The open questions at the top of the proofs, with transpositions shared. An answered question
// leaves it at once. The graph only says where to work: it proves nothing, and every fact comes
// from a worker.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

#include "jobs/proof/budgets.h"
#include "jobs/proof/proof_node.h"
#include "storage/facts/fact_store.h"

namespace firstmove::jobs {

/// The serials of the nodes from a root down to a leaf.
using Trail = std::vector<std::uint64_t>;

class ProofDag {
 public:
  /// What the changes since the last `take_news` have produced.
  struct News {
    std::vector<Fact> facts;
    std::vector<storage::Checkpoint> checkpoints;
    /// Jobs that no question needs any more.
    std::vector<workers::TaskId> needless;
  };

  ProofDag(const Game& game, const storage::FactSource& source, Budgets budgets)
      : game_(game), source_(source), budgets_(budgets) {}

  /// Keeps a question, which must be folded and open, until it is answered or released.
  ProofNode& hold(const Question& question);
  void release(const Question& question);

  /// Null if the question is answered, or was never asked.
  [[nodiscard]] ProofNode* find(const Question& question) const;
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// Removes the questions that a folded fact settles. Their parents may then be due for review.
  void learn(const Fact& fact);
  /// Adds the work of a job to its node and to every ancestor.
  void count(ProofNode& node, workers::TaskId job, Work work);
  /// Gives a node the children that a review has listed. That may remove other nodes.
  void apply(ProofNode& node, const Split& split);

  struct Pick {
    ProofNode* node;
    double need;
  };

  /// Descends from a root to its best opening of this kind. The root must have one. Where the
  /// worker's last trail is nearly as good, it follows that trail. `trail` is set to the way taken.
  [[nodiscard]] static Pick most_needed(ProofNode& root, Opening kind, WorkerId worker,
                                        Trail& trail);

  void call_review(ProofNode& node, Due due);
  /// A node without a job whose review is urgent, or else one whose review `suits` the caller.
  [[nodiscard]] ProofNode* next_due(const std::function<bool(const ProofNode&)>& suits);

  void checkpoint(ProofNode& node);
  void refresh(ProofNode& node) const { node.refresh(budgets_.costly); }

  /// The coordinator calls this at the end of each event that changes the graph. So a debug build
  /// checks the graph here.
  News take_news();
  /// Whether every node is wanted and can get on, and each edge is known at both its ends.
  [[nodiscard]] bool consistent() const;

 private:
  /// `reached` is an image of the question's position.
  ProofNode& find_or_add(const Question& question, const Position& reached);
  /// Adds the edge of a branch, or notes the fact that answers the branch.
  void add_branch(ProofNode& node, const Split& split, std::size_t rank);
  /// Takes an answered node out of its parents.
  void pass_up(ProofNode& node, const Fact& fact);
  /// `fact` is not folded, and must settle the move's question.
  void note_answer(ProofNode& node, Move move, Fact fact);
  /// Takes a node from a child's parents, and removes the child if nothing else needs it.
  void unlink(const ProofNode& node, ProofNode& child, bool settled);
  /// Removes a node, and the descendants that nothing else needs. If it is `settled`, their
  /// checkpoints are removed too. Otherwise a later run may want them.
  void remove(ProofNode& node, bool settled);

  const Game& game_;
  const storage::FactSource& source_;
  Budgets budgets_;
  std::unordered_multimap<Position, std::unique_ptr<ProofNode>> nodes_;
  std::uint64_t serial_ = 0;
  /// The questions that have been called for review. Some may be gone.
  std::vector<Question> due_;
  News news_;
};

}  // namespace firstmove::jobs
