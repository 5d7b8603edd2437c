// Principal variation search for Connect6, over either evaluator. The search itself sees only what
// the rules force: a road that can be completed, and threats that must be blocked. The evaluator
// picks the best points, rates their pairs, and judges the leaves.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <span>
#include <vector>

#include "solver/games/connect/play/weights.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/solver.h"

namespace firstmove::connect {

/// When to stop thinking. A limit in nodes repeats from run to run.
struct Horizon {
  using Clock = std::chrono::steady_clock;

  Clock::time_point deadline = Clock::time_point::max();
  Work nodes = kUnlimitedWork;

  static Horizon in(double seconds) {
    return {Clock::now() +
            std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds))};
  }
  [[nodiscard]] double seconds_left() const {
    return std::chrono::duration<double>(deadline - Clock::now()).count();
  }
};

template <class Evaluator>
class Pvs {
 public:
  /// A turn, with the totals after it, for the side that makes it and for the other.
  struct Option {
    Stones stones;
    Gain totals;
    int value = 0;
  };

  /// How many points are paired into turns, and how many turns are searched.
  static constexpr int kPoints = 14;
  static constexpr std::size_t kBranches = 12;

  /// Says whether the mover has a forced win, given its stones and the depth that is left.
  using Scout = std::function<bool(Side, int, int)>;

  Pvs(const Weights& weights, Board& board, Scout scout = {})
      : evaluator_(weights), board_(board), scout_(std::move(scout)) {}

  /// The best turn of `left` stones. There must be no win at once.
  Stones choose(Side mover, int left, Horizon horizon) {
    std::vector<Option> turns = options(mover, left, totals(mover), kPoints, 2 * kBranches);
    rank(mover, turns, horizon);
    return turns.front().stones;
  }

  /// The totals of the position as it stands.
  [[nodiscard]] Gain totals(Side mover) const {
    Board built(board_.geometry());
    std::array<int, 2> sums{};
    for (const Side side : {Side::first, Side::second}) {
      for (const Cell cell : Each(board_.stones(side))) {
        const Gain gain = evaluator_.gain(built, side, cell);
        sums[index(side)] += gain.own;
        sums[index(other(side))] += gain.other;
        built.place(side, cell);
      }
    }
    return {sums[index(mover)], sums[index(other(mover))]};
  }

  /// Rates a turn of the mover.
  Option option(Side mover, const Stones& turn, Gain totals) {
    const Option first = extended({{}, totals}, mover, turn[0]);
    if (turn.size() == 1) return first;
    const Trial trial(board_, mover, first.stones);
    return extended(first, mover, turn[1]);
  }

  /// The `most` best turns, made of the best points. They block the opponent's threats, if any can.
  std::vector<Option> options(Side mover, int left, Gain totals, int points, std::size_t most) {
    const Threats::Blocks blocks = Threats(board_, other(mover)).blocks(left);
    std::vector<Option> turns;
    for (const Stones& block : blocks) {
      if (block.size() == left) turns.push_back(option(mover, block, totals));
    }
    if (blocks.empty() || blocks[0].size() < left) {
      const std::vector<Cell> best = best_points(mover, points);
      const bool quiet = blocks.empty() || blocks[0].empty();
      for (std::size_t at = 0; quiet && at < best.size(); ++at) {
        add_turns(mover, left, {{}, totals}, best[at], std::span(best).subspan(at + 1), turns);
      }
      for (const Stones& block : blocks) {
        if (block.size() == 1) add_turns(mover, left, {{}, totals}, block[0], best, turns);
      }
    }
    keep_best(turns, most);
    return turns;
  }

  static void keep_best(std::vector<Option>& turns, std::size_t most) {
    const auto end = turns.begin() + static_cast<std::ptrdiff_t>(std::min(most, turns.size()));
    std::ranges::partial_sort(turns, end, std::greater{}, &Option::value);
    turns.erase(end, turns.end());
  }

  /// Deepens until the horizon, and moves each new best turn to the front.
  void rank(Side mover, std::vector<Option>& turns, Horizon horizon) {
    horizon_ = horizon;
    nodes_ = 0;
    stopped_ = false;
    for (int depth = 1; turns.size() > 1 && !stopped_ && depth < kDeepest; ++depth) {
      int alpha = -kInfinity;
      for (auto turn = turns.begin(); turn != turns.end(); ++turn) {
        const int value = try_turn(mover, *turn, depth, alpha, kInfinity, turn == turns.begin());
        if (stopped_) return;
        if (value <= alpha) continue;
        alpha = value;
        std::rotate(turns.begin(), turn, turn + 1);
      }
      if (std::abs(alpha) > kWon / 2) return;
    }
  }

 private:
  static constexpr int kWon = 1 << 29;
  static constexpr int kInfinity = 1 << 30;
  static constexpr int kDeepest = 32;
  /// This many consecutive forced turns cost no depth.
  static constexpr int kFreePlies = 8;

  /// The option with one more stone. The board must have the others.
  [[nodiscard]] Option extended(const Option& from, Side mover, Cell cell) const {
    const Gain gain = evaluator_.gain(board_, mover, cell);
    const Gain totals{from.totals.own + gain.own, from.totals.other + gain.other};
    return {from.stones.with(cell), totals,
            (16 * totals.own) - (evaluator_.weights().tempo * totals.other)};
  }

  void add_turns(Side mover, int left, const Option& none, Cell first,
                 std::span<const Cell> seconds, std::vector<Option>& turns) {
    const Option half = extended(none, mover, first);
    if (left == 1) return turns.push_back(half);
    const Trial trial(board_, mover, half.stones);
    for (const Cell second : seconds) {
      if (second != first) turns.push_back(extended(half, mover, second));
    }
  }

  [[nodiscard]] std::vector<Cell> best_points(Side mover, int most) const {
    const Geometry& g = board_.geometry();
    Roads begun = board_.open(mover, g.shape.k - 1);
    board_.add_open(other(mover), g.shape.k - 1, begun);
    Cells near = g.cells_of(begun) & board_.empty();
    if (count(near) < 2) near = board_.empty();
    std::vector<std::pair<int, Cell>> rated;
    rated.reserve(kMaxCells);
    for (const Cell cell : Each(near)) {
      const int score =
          (16 * evaluator_.point(board_, mover, cell)) +
          (evaluator_.weights().defence * evaluator_.point(board_, other(mover), cell));
      // Of equal points, the most central comes first.
      const int off = std::abs((2 * g.shape.column(cell)) - g.shape.width + 1) +
                      std::abs((2 * g.shape.row(cell)) - g.shape.height + 1);
      rated.emplace_back(off - (128 * score), cell);
    }
    const auto end = rated.begin() + std::min<std::ptrdiff_t>(most, std::ssize(rated));
    std::ranges::partial_sort(rated, end);
    std::vector<Cell> best;
    std::transform(rated.begin(), end, std::back_inserter(best),
                   [](auto each) { return each.second; });
    return best;
  }

  /// All but the first turn get a null window first.
  int try_turn(Side mover, const Option& turn, int depth, int alpha, int beta, bool first) {
    const Trial trial(board_, mover, turn.stones);
    ++ply_;
    int value = first ? alpha + 1 : -search(other(mover), turn, depth - 1, -alpha - 1, -alpha);
    if (first || (value > alpha && value < beta)) {
      value = -search(other(mover), turn, depth - 1, -beta, -alpha);
    }
    --ply_;
    return value;
  }

  int search(Side mover, const Option& last, int depth, int alpha, int beta) {
    const int left = stones_to_place(board_, board_.shape().p);
    if (board_.any_open(mover, left)) return kWon - ply_;
    const int threats = Threats(board_, other(mover)).count();
    if (threats > left) return ply_ + 1 - kWon;
    if (left == 0) return 0;
    if (threats == left && ply_ < kFreePlies) ++depth;
    if (depth <= 0) return -last.value;
    stopped_ = stopped_ || ++nodes_ > horizon_.nodes || Horizon::Clock::now() >= horizon_.deadline;
    if (stopped_) return 0;
    if (scout_ && scout_(mover, left, depth)) return kWon - kDeepest - ply_;

    int best = -kInfinity;
    const Gain totals{last.totals.other, last.totals.own};
    for (const Option& turn : options(mover, left, totals, kPoints, kBranches)) {
      best = std::max(
          best, try_turn(mover, turn, depth, std::max(alpha, best), beta, best == -kInfinity));
      if (best >= beta || stopped_) break;
    }
    return best;
  }

  Evaluator evaluator_;
  Board& board_;
  Scout scout_;
  Horizon horizon_;
  Work nodes_ = 0;
  int ply_ = 0;
  bool stopped_ = false;
};

}  // namespace firstmove::connect
