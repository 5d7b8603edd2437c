// Orders the moves of a search's large subtrees: by the network, and by a look ahead that grows
// with the subtree. So a bet that outlasts its guess is tested again, and may be given up.
#pragma once

#include <span>
#include <vector>

#include "solver/guide/bets.h"
#include "solver/guide/look_ahead.h"

namespace firstmove::guide {

/// What the advisor says of an open move.
struct Advice {
  /// The higher, the sooner it should be tried. kPriorityScale is worth a factor of e in nodes.
  std::int16_t priority;
  /// Whether its subtree looks large enough for advice to pay.
  bool large;
  /// Whether the game's expensive test may well prove it.
  bool promising;
};

inline constexpr float kPriorityScale = 128;

struct Ranking {
  std::span<const Advice> advice;
  /// Whether the best move may well answer the question. If not, all will have to be refuted.
  bool bet = false;
};

/// One thread's advisor.
class Advisor {
 public:
  Advisor(Rater& rater, Bets& bets, std::size_t bytes)
      : rater_(rater), game_(rater.game), bets_(bets), look_ahead_(rater, bytes) {}

  struct Subtree {
    const Chunk* state;
    std::uint64_t hash;
    Score threshold;
    /// The nodes that it has had.
    Work work = 0;
    /// The open move that is being searched.
    std::optional<std::size_t> current{};
    /// The hashes of the open moves that a person has hinted at.
    std::span<const std::uint64_t> hinted{};
  };

  /// Advises on each open move of the game's last node, which is the subtree's root. A look ahead
  /// takes at most `allowance.budget` nodes. The next call overwrites the result.
  Ranking advise(const Subtree& subtree, const Allowance& allowance);

  /// Looks ahead for the whole budget. Returns the chance of a yes, and the likeliest open move.
  std::pair<float, std::size_t> guess(const Subtree& subtree, const Allowance& allowance);

  /// The nodes that looks have expanded so far.
  [[nodiscard]] Work nodes() const { return look_ahead_.nodes(); }

 private:
  void rate(const Allowance& allowance);
  /// Sets the advice from the ratings and from any look so far. Returns the chance of a yes.
  float weigh(const Subtree& subtree);
  float place_bet(const Subtree& subtree, const Allowance& allowance, float chance);
  [[nodiscard]] std::size_t best() const;

  Rater& rater_;
  GameView& game_;
  Bets& bets_;
  LookAhead look_ahead_;
  std::vector<OpenMove> moves_;
  std::vector<Rating> ratings_;
  std::vector<float> merits_;
  std::vector<Advice> advice_;
};

}  // namespace firstmove::guide
