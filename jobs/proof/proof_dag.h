// The open questions at the top of the proofs, with transpositions shared. An answered question
// leaves it at once, as a fact.
#pragma once

#include <cstddef>
#include <cstdint>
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
  void hold(const Question& question);
  void release(const Question& question);

  /// When the position is split, this legal move will rank first. Neither need be folded.
  void hint(const Position& position, Move move);

  /// Null if the question is answered, or was never asked.
  [[nodiscard]] ProofNode* find(const Question& question) const;
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// Answers the questions that a fact settles, and the ancestors whose answers follow from them.
  void learn(const Fact& fact);

  struct Pick {
    ProofNode* node;
    double need;
  };

  /// Descends from a root to its best opening of this kind. The root must have one. Where the
  /// worker's last trail is nearly as good, it follows that trail. `trail` is set to the way taken.
  [[nodiscard]] static Pick most_needed(ProofNode& root, Opening kind, WorkerId worker,
                                        Trail& trail);

  /// Splits a leaf that has no job, or gives a split node more children. That may answer and remove
  /// any node, so pointers to nodes are invalid afterwards.
  void expand(ProofNode& node);

  /// Splits one more question that was split when its checkpoint was made. Returns false if there
  /// is none.
  bool restore_some();
  void checkpoint(ProofNode& node);
  /// The work that has gone into the open questions, that of earlier runs included.
  [[nodiscard]] Work spent() const;

  void refresh(ProofNode& node) const { node.refresh(budgets_.costly); }

  /// The coordinator calls this at the end of each event that changes the graph. So a debug build
  /// checks the graph here.
  News take_news();

 private:
  /// Whether every node is open and wanted, and each edge is known at both its ends.
  [[nodiscard]] bool consistent() const;
  ProofNode& find_or_add(const Question& question);
  /// Returns the fact that answers the node, if the move does.
  std::optional<Fact> add_child(ProofNode& node, Move move, std::size_t rank);
  /// Moves the edges of the hinted moves to the front. Returns as `add_child` does.
  std::optional<Fact> put_hints_first(ProofNode& node);
  /// Takes an answered node out of its parents, and adds their facts to `proven`.
  void pass_up(ProofNode& node, const Fact& fact, std::vector<Fact>& proven);
  /// Removes a node, and the descendants that nothing else needs. If it is `settled`, their
  /// checkpoints are removed too. Otherwise a later run may want them.
  void remove(ProofNode& node, bool settled);

  const Game& game_;
  const storage::FactSource& source_;
  Budgets budgets_;
  std::unordered_multimap<Position, std::unique_ptr<ProofNode>> nodes_;
  /// Folded, in the order in which they were given.
  std::unordered_map<Position, std::vector<Move>> hints_;
  std::uint64_t serial_ = 0;
  std::vector<storage::Checkpoint> unrestored_;
  News news_;
};

}  // namespace firstmove::jobs
