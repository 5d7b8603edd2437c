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
  /// What has come of the changes so far.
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

  /// Null if the question is answered, or was never asked.
  [[nodiscard]] ProofNode* find(const Question& question) const;
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// Answers the questions that a fact settles, and those above them that follow.
  void learn(const Fact& fact);

  struct Pick {
    ProofNode* node;
    double need;
  };

  /// Descends from a root that has such an opening to the best one. Where another is nearly as
  /// good, it keeps to the worker's last trail. It makes that the new one.
  [[nodiscard]] static Pick most_needed(ProofNode& root, Opening kind, WorkerId worker,
                                        Trail& trail);

  /// Splits a free leaf, or gives a split node more children. That may answer it and others, so
  /// pointers to nodes do not outlast the call.
  void expand(ProofNode& node);

  /// Splits one more question that was split when its checkpoint was made. Returns false if there
  /// is none.
  bool restore_some();
  void checkpoint(ProofNode& node);
  /// The work that has gone into the open questions, that of earlier runs included.
  [[nodiscard]] Work spent() const;

  void refresh(ProofNode& node) const { node.refresh(budgets_.costly); }

  News take_news();

 private:
  ProofNode& find_or_add(const Question& question);
  /// Returns the fact that answers the node, if the move does.
  std::optional<Fact> add_child(ProofNode& node, Move move, std::size_t rank);
  /// Takes an answered node out of its parents, and adds their facts to `proven`.
  void pass_up(ProofNode& node, const Fact& fact, std::vector<Fact>& proven);
  /// The checkpoints of what is `settled` go too. The others may be wanted again.
  void remove(ProofNode& node, bool settled);

  const Game& game_;
  const storage::FactSource& source_;
  Budgets budgets_;
  std::unordered_multimap<Position, std::unique_ptr<ProofNode>> nodes_;
  std::uint64_t serial_ = 0;
  std::vector<storage::Checkpoint> unrestored_;
  News news_;
};

}  // namespace firstmove::jobs
