#include "solver/games/connect/play/threat_player.h"

#include <algorithm>
#include <optional>

#include "solver/games/connect/play/fitted.h"
#include "solver/games/connect/play/pvs.h"
#include "solver/games/connect/play/road_evaluator.h"
#include "solver/games/connect/proof/follow.h"
#include "solver/games/connect/proof/prover.h"

namespace firstmove::connect {
namespace {

using Search = Pvs<RoadEvaluator>;

/// Shares of the time that is left.
constexpr double kWinShare = 0.2;
constexpr double kNarrowShare = 0.15;
constexpr double kSearchShare = 0.5;
constexpr double kCheckShare = 0.55;
constexpr double kLeastSeconds = 0.0005;
/// Inside the search, a threat search gets so many nodes, and four times more for each ply left.
constexpr Work kScoutNodes = 8;
constexpr int kMostScoutDoublings = 8;
constexpr int kRootPoints = 20;
constexpr std::size_t kRootTurns = 32;
constexpr std::size_t kMemory = 64 * kMebibyte;

class ThreatPlayer final : public Player {
 public:
  explicit ThreatPlayer(const Rules& rules) : rules_(rules) {}

  Move choose(const Position& position, double seconds) override {
    const Horizon end = Horizon::in(seconds);
    const State state = rules_.decode(position);
    Board board(rules_.geometry(), state.stones);
    if (const Stones last = winning_stones(board, state.mover, state.left); !last.empty()) {
      return last.move();
    }
    if (const auto turn = strategy_turn(state)) return *turn;
    if (StrategyPtr strategy = find_win(board, state.mover, state.left, kWinShare * seconds)) {
      win_ = {state, {state.mover, std::move(strategy)}, {}};
      if (const auto turn = strategy_turn(state)) return *turn;
    }
    return safest_turn(board, state, end).move();
  }

 private:
  /// A proven win, and the stones that have followed.
  struct Win {
    State from;
    Witness witness;
    std::vector<Cell> stones;
  };

  std::optional<Move> strategy_turn(const State& state) {
    if (!win_) return std::nullopt;
    State last = win_->from;
    for (const Cell cell : win_->stones) last = rules_.place(last, cell);
    for (const Cell cell : Each(rules_.empty(last) & ~rules_.empty(state))) {
      win_->stones.push_back(cell);
    }
    const Fact fact = follow(rules_, win_->from, win_->witness, win_->stones).value_or(Fact{});
    if (!fact.move || fact.position != rules_.encode(state)) {
      win_.reset();
      return std::nullopt;
    }
    for (const Cell cell : Stones(*fact.move)) win_->stones.push_back(cell);
    return fact.move;
  }

  void allow(double seconds) {
    meter_ = {.limit = static_cast<Work>(std::max(kLeastSeconds, seconds) * kProverNodesPerSecond)};
  }

  /// For the side to move.
  StrategyPtr find_win(Board& board, Side side, int left, double seconds) {
    const Horizon end = Horizon::in(seconds);
    allow(seconds);
    if (StrategyPtr strategy = prover_.force(board, side, left)) return strategy;
    for (int level = 0; level <= kHighestLevel && end.seconds_left() > 0; ++level) {
      allow(end.seconds_left());
      if (StrategyPtr strategy = prover_.prove(board, side, side, left, level)) return strategy;
      if (meter_.spent()) break;
    }
    return nullptr;
  }

  /// If the opponent threatens a forced win, only the turns that touch its zones are candidates.
  std::vector<Search::Option> candidates(Search& search, Board& board, const State& state,
                                         double seconds) {
    const Gain totals = search.totals(state.mover);
    std::vector<Search::Option> turns =
        search.options(state.mover, state.left, totals, kRootPoints, kRootTurns);
    const Threats::Blocks blocks = Threats(board, other(state.mover)).blocks(state.left);
    if (blocks.empty() || stones_to_place(board, state.left + 1) <= state.left) return turns;
    OpenReplies open(board, blocks, state.left);
    allow(seconds);
    if (prover_.narrow(board, other(state.mover), state.left, open).cases.empty()) return turns;
    std::vector<Search::Option> defences;
    open.each(
        [&](const Stones& turn) { defences.push_back(search.option(state.mover, turn, totals)); });
    Search::keep_best(defences, kRootTurns);
    return defences.empty() ? turns : defences;
  }

  /// The search's choice, unless the prover refutes it. Then the search chooses among the rest.
  Stones safest_turn(Board& board, const State& state, Horizon end) {
    Search search(kRoadWeights, board, [&](Side side, int left, int depth) {
      Meter meter;
      const Work nodes = kScoutNodes << std::min(2 * (depth - 1), kMostScoutDoublings);
      return scout_.search(board, side, left, nodes, meter).strategy != nullptr;
    });
    auto turns = candidates(search, board, state, kNarrowShare * end.seconds_left());
    for (; turns.size() > 1; turns.erase(turns.begin())) {
      search.rank(state.mover, turns, Horizon::in(kSearchShare * end.seconds_left()));
      const Trial trial(board, state.mover, turns.front().stones);
      const int left = stones_to_place(board, rules_.shape().p);
      if (left == 0 || !find_win(board, other(state.mover), left, kCheckShare * end.seconds_left()))
        break;
    }
    return turns.front().stones;
  }

  const Rules& rules_;
  Memory memory_{kMemory};
  Meter meter_;
  Prover prover_{memory_, meter_};
  ThreatSearch scout_;
  std::optional<Win> win_;
};

}  // namespace

std::unique_ptr<Player> make_threat_player(const Rules& rules) {
  return std::make_unique<ThreatPlayer>(rules);
}

}  // namespace firstmove::connect
