// Connect Four: the prover only answers the opponent's moves.
//
// Each column's empty cells are paired off from its ceiling down. The upper cell of a pair is
// claimed: the prover takes it as soon as the opponent takes the lower. A playable cell that is
// left over is a single, and the step says how each of those is answered.
#include <algorithm>
#include <utility>

#include "checker/part.h"

namespace firstmove::checker {
namespace {

class FollowUp {
 public:
  explicit FollowUp(Part& part) : part_(part), rules_(part.rules), width_(part.rules.width) {}

  void check(const Position& position) {
    State state{.stones = position.stones.at(part_.target.prover)};
    const Cells empty = rules_.empty(position);
    for (int count = part_.in.number(0, width_, "the number of stops"); count > 0; --count) {
      const int stop = part_.read_cell();
      require(empty[stop] && stop >= width_ && empty[stop - width_], "a stop is not in the air");
      require(completes(state.stones, stop), "a stop is no threat");
      stops_.set(stop);
    }
    for (int column = 0; column < width_; ++column) {
      const int lowest = rules_.cell_for(position, column);
      if (lowest < 0) continue;
      int cell = lowest;
      while (!stops_[cell] && cell + width_ < rules_.cells) cell += width_;
      for (; cell > lowest; cell -= 2 * width_) state.claimed.set(cell);
      if (cell == lowest) state.singles.set(cell);
    }
    require(state.singles.count() % 2 == 0, "a single is left without a partner");
    if (part_.target.must_win && part_.target.spare > 0) keep_time(state);
    check(state);
  }

 private:
  struct State {
    Cells stones{};
    Cells claimed{};
    Cells singles{};
  };

  /// The win must leave the spare cells empty. Either the prover's claimed threats see to that, if
  /// it gives none of them up, or its line must lie low enough.
  void keep_time(const State& state) {
    Cells threats;
    for (const int cell : rules_.each(state.claimed)) threats[cell] = completes(state.stones, cell);
    const Cells beyond = above(threats) & rules_.board;
    const int spare = part_.target.spare;
    if (std::cmp_greater_equal(beyond.count() + (2 * (threats & ~beyond).count()), spare + 2)) {
      stops_ |= threats;
    } else {
      in_time_ >>= static_cast<std::size_t>(spare) * width_;
    }
  }

  void check(const State& state) {
    const Cells sure = state.stones | state.claimed;
    if (part_.in.number(0, 1, "a follow-up step") == 0) {
      require_harmless(state, rules_.board & ~sure);
      require(!part_.target.must_win || rules_.wins(0, sure & in_time_),
              part_.target.spare == 0 ? "follow-up play makes no line"
                                      : "follow-up play makes no line in time");
      return;
    }
    require(state.singles.any(), "there is no single to answer");
    // The opponent may have played the columns without singles to any height.
    const Cells theirs = rules_.board & ~(sure | state.singles | above(state.singles));
    std::vector<int> singles = rules_.each(state.singles);
    std::ranges::sort(singles, {}, [&](int cell) { return cell % width_; });
    for (const int taken : singles) {
      part_.line.push_back(taken);
      require_harmless(state, theirs | only(taken));
      answer(state, taken);
      part_.line.pop_back();
    }
  }

  void answer(State state, int taken) {
    state.singles.reset(taken);
    const int column = part_.in.number(0, width_ - 1, "a column");
    int cell = taken + width_;
    if (column != taken % width_) {
      cell = column;
      while (cell < rules_.cells && !state.singles[cell]) cell += width_;
    }
    require(cell < rules_.cells, "an answer is neither a single nor on top of one");
    if (in_time_[cell] && completes(state.stones, cell)) return;
    part_.line.push_back(cell);
    state.stones.set(cell);
    state.singles.reset(cell);
    if (cell == taken + width_) {
      // A single is never right below the ceiling, so this is a claimed cell.
      const int given_up = cell + width_;
      require(!stops_[given_up], "a stop is given up");
      state.claimed.reset(given_up);
      state.singles.set(given_up);
    }
    check(state);
    part_.line.pop_back();
  }

  /// Each line in `theirs` must have a cell above every claimed cell of some line of the prover's,
  /// which is then complete first.
  void require_harmless(const State& state, const Cells& theirs) const {
    part_.count_passes();
    const Cells sure = state.stones | state.claimed;
    for (const Cells& road : rules_.roads) {
      if (!within(road, theirs)) continue;
      part_.count_passes();
      const Cells earlier = state.stones | (sure & below(road));
      if (rules_.wins(0, earlier)) continue;
      const std::vector<int> cells = rules_.each(road);
      throw Fault("follow-up play does not stop the line from " + rules_.cell_name(cells.front()) +
                  " to " + rules_.cell_name(cells.back()));
    }
  }

  [[nodiscard]] bool completes(const Cells& stones, int cell) const {
    return rules_.wins(0, stones | only(cell), cell);
  }

  [[nodiscard]] Cells above(Cells cells) const {
    Cells all;
    for (int row = 1; row < rules_.height; ++row) all |= cells <<= width_;
    return all;
  }

  [[nodiscard]] Cells below(Cells cells) const {
    Cells all;
    for (int row = 1; row < rules_.height; ++row) all |= cells >>= width_;
    return all;
  }

  Part& part_;
  const Rules& rules_;
  int width_;
  /// The claims that are never given up.
  Cells stops_;
  /// Where the prover's line may lie.
  Cells in_time_ = rules_.board;
};

}  // namespace

void check_follow_up(Part& part, const Position& position) { FollowUp(part).check(position); }

}  // namespace firstmove::checker
