// Looks ahead before a costly choice: Monte Carlo tree search over the guide's chances. A move's
// value mixes the mean of what was seen below it with their minimax, since one refutation is
// enough.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/core/stop_token.h"
#include "solver/guide.h"
#include "solver/guide/rater.h"

namespace firstmove::guide {

/// What a look may use.
struct Allowance {
  const Guide* guide;
  /// The nodes that it may expand.
  Work budget;
  StopToken stop;
};

/// One thread's graph of positions. It lasts from look to look, so a look goes on from those at the
/// positions above. It is emptied when it is full.
class LookAhead {
 public:
  /// A move. Its chances are for the side that makes it.
  struct Edge {
    /// The upper half of OpenMove::hash.
    std::uint32_t hash;
    std::uint16_t cell;
    Turn turn;
    /// Whether `minimax` is 0 or 1 because the answer is known.
    bool settled;
    float prior;
    float sum;
    float minimax;
    std::uint32_t visits;
    /// The position that it leads to, or 0 if that was not yet needed.
    std::uint32_t spot;

    [[nodiscard]] float value() const;
  };

  LookAhead(Rater& rater, std::size_t bytes);

  /// Looks until the game's last node, whose state is given, has had `visits` in all, or as many as
  /// fit. Returns false if the allowance ends first.
  bool look(const Chunk* state, Score threshold, Work visits, const Allowance& allowance);

  /// The moves of a position, if a look has expanded it. They last until the next look.
  [[nodiscard]] std::span<const Edge> edges(std::uint64_t hash, Score threshold) const;

  /// The answer, if a look has followed a position to the end. Positions are known by their hashes
  /// here, so this is no proof.
  [[nodiscard]] std::optional<bool> answer(std::uint64_t hash, Score threshold) const;

  /// The nodes expanded so far.
  [[nodiscard]] Work nodes() const { return nodes_; }

 private:
  /// A question. Its `count` moves are in `edges_`, from `first` on.
  struct Spot {
    std::uint64_t name = 0;
    std::uint32_t first = 0;
    std::uint32_t visits = 0;
    /// The last look in which the transposition table was asked about it.
    std::uint32_t checked = 0;
    std::uint16_t count = 0;
    std::int16_t threshold = 0;
    bool settled = false;
    /// The chance of a yes, by minimax.
    float minimax = 0;
  };

  /// Spot 0, which is blank, if there is none.
  [[nodiscard]] const Spot& find(std::uint64_t hash, Score threshold) const;
  [[nodiscard]] std::size_t slot_of(std::uint64_t name) const;
  /// Finds the spot of `next_`, or adds it.
  std::uint32_t spot_of_next(Score threshold);
  void expand(std::uint32_t at);
  /// What some visits have found: the sum of their chances of a yes.
  struct Found {
    float sum;
    std::uint32_t visits;
  };
  Found visit(std::uint32_t at, std::uint32_t visits);
  [[nodiscard]] bool full() const {
    return spots_.size() >= most_spots_ || edges_.size() >= most_edges_;
  }
  void clear();
  [[nodiscard]] const Chunk* state_of(std::uint32_t at) const {
    return &states_[at * game_.chunks];
  }

  Rater& rater_;
  GameView& game_;
  std::span<const float> weights_;
  std::size_t most_spots_;
  std::size_t most_edges_;
  std::vector<Spot> spots_;
  std::vector<Chunk> states_;
  std::vector<Edge> edges_;
  /// An open hash table of spots.
  std::vector<std::uint32_t> index_;
  std::vector<Chunk> next_;
  std::uint32_t looks_ = 0;
  Work nodes_ = 0;
};

/// Names a question.
inline std::uint64_t name_of(std::uint64_t hash, Score threshold) {
  return (hash + static_cast<std::uint64_t>(threshold.value())) * 0x9e3779b97f4a7c15ULL;
}

}  // namespace firstmove::guide
