#include "solver/games/connect4/allis/threats.h"

#include <algorithm>
#include <tuple>

namespace firstmove::connect4::allis {
namespace {

/// The cells of one side's threats, by kind.
struct Tally {
  Cells majors = 0;
  Cells odd_pairs = 0;
  Cells even_pairs = 0;
  Cells mixed_pairs = 0;
  Cells all = 0;
};

std::vector<Threat> threats_of(const Groups& groups, const Board& board, Side side) {
  std::vector<Cells> lacks;
  Cells majors = 0;
  // An upright group with a stone in it has a playable cell.
  for (const Cells group : groups.all()) {
    const Cells empty = group & ~board.filled;
    if (meet(group, stones_of(board, other(side))) || meet(empty, groups.playable(board))) continue;
    if (empty == 0 || count(empty) > 2) continue;
    if (count(empty) == 1) majors |= empty;
    if (std::ranges::find(lacks, empty) == lacks.end()) lacks.push_back(empty);
  }
  std::ranges::sort(lacks, {},
                    [](Cells cells) { return std::tuple(count(cells), first_of(cells), cells); });
  std::vector<Threat> threats;
  for (const Cells cells : lacks) {
    // A pair adds nothing if one of its cells wins alone.
    if (count(cells) == 1 || !meet(cells, majors)) threats.push_back({side, cells});
  }
  return threats;
}

Tally tally(const Groups& groups, const std::vector<Threat>& threats, Side side) {
  Tally sum;
  for (const Threat& threat : threats) {
    if (threat.side != side) continue;
    sum.all |= threat.cells;
    if (threat.is_major()) {
      sum.majors |= threat.cells;
    } else if (contains(groups.odd(), threat.cells)) {
      sum.odd_pairs |= threat.cells;
    } else if (meet(groups.odd(), threat.cells)) {
      sum.mixed_pairs |= threat.cells;
    } else {
      sum.even_pairs |= threat.cells;
    }
  }
  return sum;
}

std::vector<Jay> jays_in(const Groups& groups, const Board& board) {
  const Rules& rules = groups.rules();
  std::vector<Jay> jays;
  if (rules.shape().width != Shape{}.width) return jays;
  for (const int wing : {-1, 1}) {
    const auto at = [&](int out, int row) {
      return rules.cell((rules.shape().width / 2) + (wing * out), row - 1);
    };
    const Cells stones = at(0, 1) | at(0, 3) | at(1, 2) | at(1, 3);
    if (!contains(board.first(), stones) || meet(board.filled, at(2, 3) | at(3, 3) | at(3, 4)))
      continue;
    const Cells cap = at(-1, 4) | at(0, 4) | at(1, 4);
    jays.push_back({stones, at(2, 3), contains(stones_of(board, Side::second), cap)});
  }
  return jays;
}

/// Weighs the odd threats first, and the second player's even ones only if those give a draw.
class Judge {
 public:
  Judge(const Groups& groups, const Board& board, const ThreatCount& found)
      : groups_(groups),
        board_(board),
        first_(tally(groups, found.threats, Side::first)),
        second_(tally(groups, found.threats, Side::second)) {
    for (const Jay& jay : found.jays) first_.majors |= jay.objective;
    // Of an odd and an even major in one column, the lower prevails.
    lost_to_first_ = groups.above(second_.majors & groups.even());
    lost_to_second_ = groups.above(first_.majors & groups.even());
  }

  [[nodiscard]] std::pair<Winner, Ground> verdict() const {
    const bool first_stacks = stacks(first_, second_);
    if (first_stacks != stacks(second_, first_)) {
      return {first_stacks ? Winner::first : Winner::second, Ground::stacked_majors};
    }
    const Cells firsts = groups_.columns_of(first_odd());
    const Cells seconds = groups_.columns_of(second_odd());
    const int shared = columns_in(firsts & seconds);
    const int lead = columns_in(firsts) - columns_in(seconds);
    const Cells two_and_five = second_.majors & groups_.even() & second_.majors >> 3U;
    if (lead > (two_and_five != 0 ? 1 : 0) || (lead == 0 && shared % 2 == 1)) {
      return {Winner::first, Ground::odd_threats};
    }
    if (lead <= -2 || (lead <= 0 && shared > 0)) return {Winner::second, Ground::odd_threats};
    if (has_even_threat(lead >= 0 && firsts != 0 ? groups_.columns_of(two_and_five) : 0)) {
      return {Winner::second, Ground::even_threat};
    }
    return {Winner::draw, Ground::nothing};
  }

 private:
  [[nodiscard]] int columns_in(Cells cells) const {
    return count(groups_.columns_of(cells)) / groups_.rules().shape().height;
  }

  /// Whether a side has one major straight above another, and no enemy major at or below the lower.
  [[nodiscard]] bool stacks(const Tally& own, const Tally& enemy) const {
    return meet(own.majors & ~(enemy.majors | groups_.above(enemy.majors)),
                predecessors(own.majors));
  }

  /// Its odd majors, and one odd minor if its minors are worth a major.
  [[nodiscard]] Cells first_odd() const {
    const Cells majors = first_.majors & groups_.odd() & ~lost_to_first_;
    const Cells undercut = lost_to_first_ | groups_.above(second_.even_pairs);
    const Cells minors = first_.odd_pairs & ~undercut & ~groups_.columns_of(majors);
    const Cells evens = (first_.majors | first_.mixed_pairs) & groups_.even();
    // An even threat helps an odd one that is above it or straight below it.
    const Cells helped = minors & (predecessors(evens) | groups_.above(evens));
    const int needed = helped != 0 ? 2 : 3;
    return majors | (columns_in(minors) >= needed ? first_of(helped != 0 ? helped : minors) : 0);
  }

  /// Its odd majors, and a mixed pair whose even cell is below an odd threat.
  [[nodiscard]] Cells second_odd() const {
    const Cells majors = second_.majors & groups_.odd() & ~lost_to_second_;
    const Cells odd_threats = (first_.majors | second_.majors) & groups_.odd();
    for (const Cells cell : Each{second_.mixed_pairs & groups_.even()}) {
      if (meet(groups_.above(cell), odd_threats)) return majors | cell;
    }
    return majors;
  }

  /// A major, or a group with a stone in it that lacks only even cells, outside `spent`.
  [[nodiscard]] bool has_even_threat(Cells spent) const {
    const Cells usable = groups_.even() & ~groups_.playable(board_) & ~spent &
                         ~groups_.above(first_.majors & groups_.odd());
    return std::ranges::any_of(groups_.all(), [&](Cells group) {
      const Cells lacking = group & ~stones_of(board_, Side::second);
      return lacking != group && contains(usable & ~board_.filled, lacking);
    });
  }

  const Groups& groups_;
  const Board& board_;
  Tally first_;
  Tally second_;
  /// The cells that an even major of the other side's undercuts.
  Cells lost_to_first_ = 0;
  Cells lost_to_second_ = 0;
};

}  // namespace

ThreatCount count_threats(const Groups& groups, const Board& board) {
  ThreatCount found{.jays = jays_in(groups, board)};
  for (const Side side : {Side::first, Side::second}) {
    const std::vector<Threat> threats = threats_of(groups, board, side);
    found.threats.insert(found.threats.end(), threats.begin(), threats.end());
  }
  for (Threat& threat : found.threats) {
    if (!threat.is_major()) continue;
    threat.undercuts =
        groups.above(threat.cells) & tally(groups, found.threats, other(threat.side)).all;
  }
  std::tie(found.verdict, found.ground) = Judge(groups, board, found).verdict();
  return found;
}

}  // namespace firstmove::connect4::allis
