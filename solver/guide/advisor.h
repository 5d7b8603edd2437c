// Orders the moves of a search's large subtrees: by the network, and by a look ahead that grows
// with the work in the subtree. So a bet that outlasts its guess is tested again, and may be given
// up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/guide/bets.h"
#include "solver/guide/look_ahead.h"
#include "solver/guide/stakes.h"

namespace firstmove::guide {

/// What the advisor says of an open move.
struct Advice {
  /// The higher, the sooner it should be tried. kPriorityScale is worth a factor of e in nodes.
  std::int16_t priority = 0;
  /// Whether its subtree looks large enough for advice to pay.
  bool large = false;
  /// Whether the game's expensive test may well prove it.
  bool promising = true;
  /// The network's, with the chance that any look has found.
  Rating rating{};
};

inline constexpr float kPriorityScale = 128;

struct Ranking {
  /// For each open move. It lasts until the advisor is asked again.
  std::span<const Advice> advice;
  /// Whether the best move may well answer the question. If not, all will have to be refuted.
  bool bet = false;
};

/// The open move that is being searched, and its nodes since the search last entered it.
struct Current {
  std::size_t move;
  Work work;
};

/// An open question. The game's `moves` and `inputs` describe its root.
struct Subtree {
  const Chunk* state;
  std::uint64_t hash;
  Score threshold;
  /// Its nodes since the search last entered it, and those of earlier searches.
  Work work = 0;
  Work earlier = 0;
  std::optional<Current> current{};
  /// The hashes of the open moves that a person has hinted at.
  std::span<const std::uint64_t> hinted{};
};

/// What the advisors of a solver's threads share.
struct Counsel {
  Counsel(std::size_t chunks, LookGraph::Room room, bool shared)
      : graph(chunks, room, shared), stakes(shared ? std::make_unique<Stakes>() : nullptr) {}

  LookGraph graph;
  Bets bets;
  /// Null for one thread, which knows its own work.
  std::unique_ptr<Stakes> stakes;
};

/// One thread's advisor.
class Advisor {
 public:
  Advisor(Rater& rater, Counsel& counsel)
      : rater_(rater),
        game_(rater.game),
        bets_(counsel.bets),
        stakes_(counsel.stakes.get()),
        look_ahead_(rater, counsel.graph) {}

  /// Without a guide, it only puts the hinted moves first.
  Ranking advise(const Subtree& subtree, const Allowance& allowance);

  /// Looks ahead for as long as a search of the budget would take. Returns the chance of a yes, and
  /// the likeliest open move.
  std::pair<float, std::size_t> guess(const Subtree& subtree, const Allowance& allowance);

  /// Notes the nodes that a search has spent on a position that it leaves open.
  void add_effort(std::uint64_t hash, Work work);
  /// The same for work that may include those nodes.
  void raise_effort(std::uint64_t hash, Work work) {
    if (work > effort(hash)) add_effort(hash, work - effort(hash));
  }

  /// The nodes that looks have expanded so far.
  [[nodiscard]] Work nodes() const { return look_ahead_.nodes(); }

 private:
  struct Effort {
    std::uint64_t hash = 0;
    Work work = 0;
  };
  static constexpr unsigned kEffortBits = 14;
  static constexpr unsigned kToldBits = 10;

  [[nodiscard]] Work effort(std::uint64_t hash) const;
  /// The work on a subtree by all threads, of which this one knows of `own`.
  [[nodiscard]] Work stake(std::uint64_t hash, Work own) const;
  /// Adds to the stakes. `work` is this thread's since it last entered the subtree.
  void tell(std::uint64_t hash, Work work);
  /// Copies the game's open moves, and makes room for their merits and advice.
  void take_moves();
  void rate(const Guide& guide);
  /// Sets the merits and the advice, from the ratings and from any look so far. Returns the chance
  /// of a yes.
  float weigh(const Subtree& subtree);
  /// Looks ahead if that is due, and gives the bet the highest merit. Returns the chance of a yes.
  float place_bet(const Subtree& subtree, const Allowance& allowance, float chance);
  [[nodiscard]] std::size_t best() const;

  Rater& rater_;
  GameView& game_;
  Bets& bets_;
  Stakes* stakes_;
  LookAhead look_ahead_;
  /// A hash table that loses the smaller efforts.
  std::vector<Effort> efforts_{std::size_t{1} << kEffortBits};
  /// What this thread has added to the stakes, of each subtree that it is in.
  std::vector<Effort> told_{std::size_t{1} << kToldBits};
  /// By open move. They are copies, since a look overwrites the game's and the rater's.
  std::vector<OpenMove> moves_;
  std::vector<Rating> ratings_;
  std::vector<float> merits_;
  std::vector<Advice> advice_;
};

}  // namespace firstmove::guide
