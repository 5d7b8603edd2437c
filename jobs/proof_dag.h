// The open questions at the top of the proofs, with transpositions shared. An answered question
// leaves it at once, as a fact.
#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>
#include <vector>

#include "jobs/budgets.h"
#include "jobs/proof_node.h"
#include "storage/fact_store.h"

namespace firstmove::jobs {

class ProofDag {
 public:
  /// What has come of the changes so far.
  struct News {
    std::vector<Fact> facts;
    /// Jobs that no question needs any more.
    std::vector<workers::JobId> needless;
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

  /// Descends from a root with spare work to the node to work on: a free leaf, or a split node that
  /// must yield more children. Where the proof leaves a choice, it is one that `worker` has had.
  [[nodiscard]] static ProofNode& most_proving(ProofNode& root, WorkerId worker);

  /// Splits a free leaf, or gives a split node more children. That may answer it and others, so
  /// pointers to nodes do not outlast the call.
  void expand(ProofNode& node);

  void refresh(ProofNode& node) const { node.refresh(budgets_.costly); }

  News take_news();

 private:
  ProofNode& find_or_add(const Question& question);
  /// Returns the fact that answers the node, if the move does.
  std::optional<Fact> add_child(ProofNode& node, Move move);
  /// Takes an answered node out of its parents, and adds their facts to `proven`.
  void pass_up(ProofNode& node, const Fact& fact, std::vector<Fact>& proven) const;
  void remove(ProofNode& node);

  const Game& game_;
  const storage::FactSource& source_;
  Budgets budgets_;
  std::unordered_multimap<Position, std::unique_ptr<ProofNode>> nodes_;
  News news_;
};

}  // namespace firstmove::jobs
