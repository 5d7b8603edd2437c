// Reads the outline off the coordinator's graph.
#pragma once

#include <unordered_set>

#include "jobs/outline/outline.h"
#include "jobs/proof/proof_node.h"

namespace firstmove::jobs {

class OutlineTracer {
 public:
  explicit OutlineTracer(const Game& game) : game_(game) {}

  /// Adds the expected proof of a question, which is not folded. `node` is its node, if it has one.
  void add_root(const Question& question, bool expected, const ProofNode* node);
  /// Each root that has open leaves gets the same share.
  Outline take();

 private:
  /// Adds what lies below the outline's last node.
  void trace(const ProofNode& node);
  /// Adds the node that a move of `from` leads to from the outline's node `at`.
  Outline::Node& add_child(std::size_t at, const ProofNode& from, Move move);

  const Game& game_;
  Outline outline_;
  std::unordered_set<const ProofNode*> seen_;
  double roots_ = 0;
};

}  // namespace firstmove::jobs
