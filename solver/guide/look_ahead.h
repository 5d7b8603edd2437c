// Looks ahead before a costly choice: Monte Carlo tree search over the guide's chances. A move's
// value mixes the mean of what was seen below it with their minimax, since one refutation is
// enough.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/stop_token.h"
#include "solver/guide.h"
#include "solver/guide/look_graph.h"
#include "solver/guide/rater.h"

namespace firstmove::guide {

/// What a look may use.
struct Allowance {
  const Guide* guide;
  /// The nodes that it may expand.
  Work budget;
  StopToken stop;
};

/// The chance that a move answers its question, by all that has been seen below it.
float value_of(const LookGraph::Edge& edge);

/// One thread's looks.
class LookAhead {
 public:
  LookAhead(Rater& rater, LookGraph& graph)
      : rater_(rater), game_(rater.game), graph_(graph), next_(game_.chunks) {}

  /// Looks until the game's last node, whose state is given, has had `visits` in all, or as many as
  /// fit. Returns false if the allowance ends first.
  bool look(const Chunk* state, Score threshold, Work visits, const Allowance& allowance);

  /// The moves of a position, if a look has expanded it.
  [[nodiscard]] std::span<const LookGraph::Edge> edges(std::uint64_t hash, Score threshold) const {
    return graph_.edges_of(graph_.find(name_of(hash, threshold)));
  }

  /// The answer, if a look has followed a position to the end. Positions are known by their hashes
  /// here, so this is no proof.
  [[nodiscard]] std::optional<bool> answer(std::uint64_t hash, Score threshold) const;

  /// The nodes that this thread has expanded so far.
  [[nodiscard]] Work nodes() const { return nodes_; }

 private:
  /// What some visits have found: the sum of their chances of a yes.
  struct Found {
    float sum;
    std::uint32_t visits;
  };

  std::uint32_t spot_for(const Chunk* state, Score threshold, Minimax guess);
  void expand(std::uint32_t at);
  Found visit(std::uint32_t at, std::uint32_t visits);
  Found follow(std::uint32_t at, LookGraph::Edge& edge, std::uint32_t visits);

  Rater& rater_;
  GameView& game_;
  LookGraph& graph_;
  std::span<const float> weights_;
  std::vector<Chunk> next_;
  /// The number of the present look.
  std::uint32_t look_ = 0;
  Work nodes_ = 0;
};

}  // namespace firstmove::guide
