// Proves wins on boards of any size, with one or two stones a turn. It never proves a draw or a
// loss: a search that fails says nothing.
//
// The attacker tries a known strategy, then the threat search, and then its best other turns, which
// may make one threat or none. Against such a turn the defender first passes (a null move), or only
// blocks (a semi-null move). The zone of that win strikes out most replies. The strongest reply
// left is beaten next, and its strategy is tried with fewer of the reply's stones, to strike out
// more.
//
// A search has a level. A turn costs some levels, and more the worse it is rated, so each level is
// both wider and deeper than the last, and takes about twice as long.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "solver/games/connect/proof/memory.h"
#include "solver/games/connect/proof/news.h"
#include "solver/games/connect/proof/open_replies.h"
#include "solver/games/connect/proof/threat_search.h"

namespace firstmove::connect {

/// No search reaches this level on a large board. On a small board, higher levels would find
/// nothing new.
inline constexpr int kHighestLevel = 63;

/// One thread's search. The game must not be over on its board.
class Prover {
 public:
  /// Called for a won position below the root, with the attacker to make a whole turn, and with the
  /// nodes that its proof took.
  using Listener = std::function<void(const Board&, const Witness&, Work)>;

  Prover(Memory& memory, Meter& meter, bool shared = false)
      : memory_(memory), meter_(meter), shared_(shared) {}

  /// Sets the listener for positions that take at least `costly` nodes.
  void listen(Work costly, Listener listener) {
    costly_ = costly;
    listener_ = std::move(listener);
  }

  /// From now on, what takes at least `notable` nodes goes into the news.
  void report(Work notable) { notable_ = notable; }
  News& news() { return news_; }

  /// Runs only the threat search, for half of the meter's remaining nodes. Where there are many
  /// forcing turns, the levels would take far longer to give it that many nodes.
  StrategyPtr force(Board& board, Side attacker, int left);

  /// Searches at one level, with `mover` to place `left` stones. Returns a strategy by which
  /// `attacker` wins, or null. It goes on from what lower levels have left in the memory.
  StrategyPtr prove(Board& board, Side attacker, Side mover, int left, int level);

  /// Remembers a strategy that was found elsewhere, if it wins here.
  void learn(Board& board, Side attacker, Side mover, int left, const StrategyPtr& strategy);

  /// With the defender to place `left` stones, removes the replies that lose to forcing turns,
  /// until the meter is spent. Returns the cases that beat those replies.
  WinningStrategy narrow(Board& board, Side attacker, int left, OpenReplies& replies);

 private:
  /// A position with the defender to move, while its replies are being beaten.
  struct DefenderNode;

  bool attack(int left, int level, Proof& proof);
  bool recall(int left, Proof& proof);
  bool force_up_to(int left, int level, Setback& setback, Proof& proof);
  bool win_by_force(int left, Work budget, Proof& proof);
  bool widen(int left, Setback setback, int to, Proof& proof);
  bool try_turn(const Stones& turn, int level, Proof& proof);
  [[nodiscard]] std::vector<RatedTurn> candidates(int left, int level);

  bool defend(int left, int level, WinningStrategy& strategy, Zone& zone);
  bool beat_all(DefenderNode& node);
  bool beat(DefenderNode& node, const Stones& reply);
  void generalise(DefenderNode& node, const Stones& reply, const StrategyPtr& strategy);
  [[nodiscard]] bool is_busy(const Stones& stones, Side side) const;

  /// For a position whose search has ended without a win, and began at `before` nodes.
  void leave(std::uint64_t position, Setback setback, Work before);
  [[nodiscard]] bool reporting() const { return notable_ != kUnlimitedWork; }

  [[nodiscard]] std::uint64_t key(Side mover, int left) const;

  Memory& memory_;
  Meter& meter_;
  bool shared_;
  Work costly_ = kUnlimitedWork;
  Listener listener_;
  Work notable_ = kUnlimitedWork;
  News news_;
  ThreatSearch threat_search_;
  Board* board_ = nullptr;
  Side attacker_ = Side::first;
  /// The attacker's turns above the current position.
  int depth_ = 0;
  /// The null and semi-null moves above the current position. If there are any, no real game
  /// reaches it.
  int null_moves_ = 0;
  /// For each depth, the last reply that was not beaten.
  std::array<Stones, 64> killers_{};
};

}  // namespace firstmove::connect
