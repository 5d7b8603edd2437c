// Follow-up play in which the follower chooses how to answer a single, by a small search.
//
// Read follow_up.h first. A column with a single is open, and the others are closed. The follower
// answers a move in a closed column on top of it, as before. To a single it has two answers:
//
//     F   F           F   F           F   F       F claimed by the follower, e left to the enemy
//     e   e           e   e           e   e       s a single
//     F   e           F   e           s   e
//     e   s           e   O           O   s       X takes the left single, and O answers
//     s   X           X   X           X   X
//                    another single   on top
//
// Another single closes both columns. A stone on top keeps the column open, and gives up the claim
// to the cell above. This covers Allis's Baseinverse, Vertical, Before, Lowinverse and Highinverse.
//
// The search tries only the enemy's singles. That is sound because it never assumes how far the
// closed columns have been played. It counts all the enemy's cells in them as stones already, and
// the follower's only where gravity says that they come first. Moves there change neither the
// singles nor the colouring, so they commute with the moves that are searched.
#pragma once

#include "solver/games/connect4/kernel/follow_up.h"
#include "solver/games/connect4/kernel/singles_memory.h"

namespace firstmove::connect4::FIRSTMOVE_ISA {

/// Each lane of a vector holds one direction of the same board here.
template <class C, bool kTraced = false>
class SinglesGame {
 public:
  using Bits = typename C::Bits;

  /// The enemy is to move in `state`, and the follower wants to score at least `threshold`. A
  /// traced game uses no cache, because cached results would leave gaps in the trace.
  SinglesGame(const Geometry<C>& g, const State<C>& state, int threshold, int budget,
              SinglesNotes<C>* notes = nullptr, SinglesTrace* trace = nullptr)
      : grid_(g),
        one_(g),
        state_(state),
        threshold_(threshold),
        budget_(budget),
        notes_(notes),
        trace_(trace) {}

  /// Tries each set of the follower's odd threats that leaves an even number of singles.
  bool holds() {
    const Geometry<C>& g = one_.geometry();
    Bits odd = state_.waiter_threats & ~(g.top_cells | one_.playable(state_.filled));
    odd &= ~one_.above(odd);
    Bits turned = 0;
    do {
      if ((count_cells(turned) + g.cells - state_.ply) % 2 == 0 && holds_with(turned)) return true;
      turned = (turned - odd) & odd;
    } while (turned != 0 && --budget_ > 0);
    return false;
  }

 private:
  using V = Boards<C>;

  /// The columns of the threats in `turned` are paired from those threats down.
  bool holds_with(Bits turned) {
    const Geometry<C>& g = one_.geometry();
    const Bits playable = one_.playable(state_.filled);
    const Bits upper = (g.top_cells ^ one_.columns_of(turned)) & ~state_.filled;
    const Bits claimed = upper & ~playable;
    const Bits threats = state_.waiter_threats & claimed;
    if constexpr (kTraced) {
      trace_->stops = turned;
      trace_->size = 0;
    }
    kept_ = turned;
    goal_ = g.board;
    goal_number_ = threshold_ > 0 ? 1 : 0;
    if (threshold_ > 1) {
      // The two bounds of `wins_in_time`.
      const int spare = spare_cells(threshold_);
      if (unplayed_cells(one_, threats) >= spare) {
        kept_ |= threats;
      } else if (spare < g.shape.height) {
        goal_ = low_rows(one_, spare);
        goal_number_ = spare;
      } else {
        return false;
      }
    }
    const Bits stones = state_.mover ^ state_.filled;
    return search(stones, claimed, upper & playable, state_.waiter_threats);
  }

  /// Whether the follower reaches the threshold with the enemy to move. `threats` are made by
  /// `stones` alone, and may include cells that are filled.
  bool search(Bits stones, Bits claimed, Bits singles, Bits threats) {
    const Bits cells = stones | claimed;
    const Bits later = one_.above(singles);
    // Had play passed a claimed threat, the follower would have won by now.
    const Bits enemy = one_.board() & ~(cells | one_.above(threats & claimed));
    V unrefuted{};
    V imminent{};
    V lines{};
    V hopes{};
    for (int first = 0; first < kDirections; first += kLanes) {
      const Words steps = grid_.steps(first);
      const auto starts = [&](Bits within) { return grid_.starts(spread(within), steps); };
      const V left = starts(enemy) & ~grid_.above(starts(cells));
      unrefuted = unrefuted | grid_.cover(left, steps);
      imminent =
          imminent | (left & starts(enemy & ~later) & ~grid_.with_two(spread(singles), steps));
      if (threshold_ > 0) {
        lines = lines | starts(cells & goal_);
        hopes = hopes | starts((cells | later | singles) & goal_);
      }
    }
    // The enemy's next single might complete a line. Otherwise the follower gets to answer it.
    if (occupied_lanes(imminent) != 0) return false;
    if (threshold_ > 0 && occupied_lanes(hopes) == 0) return false;
    // Plain follow-up play may do from here.
    const Bits hot = join_lanes(unrefuted);
    if (hot == 0 && (threshold_ <= 0 || occupied_lanes(lines) != 0)) return true;
    if (singles == 0) return false;

    const Bits settled = enemy & ~(later | singles);
    if (notes_ == nullptr) return every_single(stones, claimed, singles, threats, settled, hot);
    SinglesLookup<C> cached(*notes_, cells, singles | kept_, goal_number_);
    const Bits open_threats = threats & (claimed | later | singles);
    if (cached.held(stones)) return true;
    if (cached.failed(open_threats)) return false;
    const bool held = every_single(stones, claimed, singles, threats, settled, hot);
    if (held) {
      cached.note_held(stones);
    } else if (budget_ >= 0) {
      cached.note_failed(open_threats);
    }
    return held;
  }

  /// Whether each single has an answer. `settled` are the enemy's cells that no answer can take,
  /// and `hot` those of its unrefuted lines.
  bool every_single(Bits stones, Bits claimed, Bits singles, Bits threats, Bits settled, Bits hot) {
    if (--budget_ < 0) return false;
    for (Bits left = singles; left != 0;) {
      const Bits taken = lowest(prefer(prefer(left, refuting_column_), hot));
      left ^= taken;
      const Bits on_top = (taken << 1U) & one_.board();
      Bits answers = (singles ^ taken) | on_top;
      if (const Bits wins = answers & threats & goal_; wins != 0) {
        if (!noted(taken, lowest(wins), true, [] { return true; })) return false;
        continue;
      }
      // An answer that leaves the enemy a line to complete is not worth a try.
      const Bits blocks = answers & hot & threats_of(settled | taken);
      if (blocks != lowest(blocks)) return false;
      answers = prefer(answers, blocks) & ~(kept_ >> 1U);
      if (!any_answer(stones, claimed, singles ^ taken, taken, answers, hot)) {
        refuting_column_ = one_.columns_of(taken);
        return false;
      }
    }
    return true;
  }

  /// Whether one of `answers` holds. `hot` only orders them.
  bool any_answer(Bits stones, Bits claimed, Bits singles, Bits taken, Bits answers, Bits hot) {
    while (answers != 0 && budget_ >= 0) {
      const Bits answer = lowest(prefer(prefer(answers, hot), singles));
      answers ^= answer;
      const Bits given_up = (answer & ~singles) << 1U;
      const auto rest = [&] {
        return search(stones | answer, claimed ^ given_up, (singles & ~answer) | given_up,
                      threats_of(stones | answer));
      };
      if (noted(taken, answer, false, rest)) return true;
    }
    return false;
  }

  /// Returns whether `rest` holds after an answer. If it does, the answer stays in the trace.
  template <class Rest>
  bool noted(Bits taken, Bits answer, bool wins, Rest rest) {
    if constexpr (!kTraced) return rest();
    const int at = trace_->size;
    if (at == SinglesTrace::kRoom) return false;
    ++trace_->size;
    const bool held = rest();
    if (!held) trace_->size = at;
    trace_->answers[at] = {static_cast<std::uint8_t>(count_cells(taken - 1)),
                           static_cast<std::uint8_t>(count_cells(answer - 1)), wins,
                           static_cast<std::uint16_t>(trace_->size)};
    return held;
  }

  [[nodiscard]] Bits threats_of(Bits stones) const {
    V gaps{};
    for (int first = 0; first < kDirections; first += kLanes) {
      gaps = gaps | grid_.gaps(spread(stones), grid_.steps(first));
    }
    return join_lanes(gaps);
  }

  static Bits prefer(Bits cells, Bits wanted) {
    return (cells & wanted) != 0 ? cells & wanted : cells;
  }

  Grid<C> grid_;
  Grid<C, Bits> one_;
  const State<C>& state_;
  int threshold_;
  int budget_;
  SinglesNotes<C>* notes_;
  SinglesTrace* trace_;
  /// The claims that the follower may not give up.
  Bits kept_ = 0;
  /// Where the follower's line must lie, if it needs one.
  Bits goal_ = 0;
  /// 0 for no line, 1 for any, and else the rows that must be left above it.
  int goal_number_ = 0;
  /// Where the last single without an answer was. It only orders the singles.
  Bits refuting_column_ = 0;
};

/// With a nearer horizon, the ordinary search is about as cheap. The game succeeds less often on
/// a question of distance, which it treats as if there were no horizon.
inline constexpr int kSinglesHorizon = 11;
inline constexpr int kSinglesHorizonForDistance = 13;
/// The most positions that one singles game may search.
inline constexpr int kSinglesBudget = 300;

template <class C>
[[gnu::flatten]] bool attains(const Geometry<C>& g, const State<C>& child, int threshold,
                              SinglesNotes<C>* notes) {
  const int least = threshold == 0 || threshold == 1 ? kSinglesHorizon : kSinglesHorizonForDistance;
  return horizon(g.cells, child.ply, 1 - threshold) >= least &&
         SinglesGame<C>(g, child, threshold, kSinglesBudget, notes).holds();
}

template <class C>
[[gnu::flatten]] bool follows(const Geometry<C>& g, const State<C>& state, int threshold,
                              int budget, SinglesTrace& trace) {
  return SinglesGame<C, true>(g, state, threshold, budget, nullptr, &trace).holds();
}

}  // namespace firstmove::connect4::FIRSTMOVE_ISA
