// What the guide's network sees of a Connect Four position: the stones of each open line, the
// threats, the playable cells, and the counts that the kernel makes for its own order.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "solver/games/bits.h"
#include "solver/games/connect4/kernel/kernel.h"
#include "solver/guide/game_view.h"
#include "solver/guide/tune.h"

namespace firstmove::connect4 {

inline T(kUse, 255);

template <class C>
class GuideInputs {
 public:
  using Bits = typename C::Bits;

  explicit GuideInputs(const Geometry<C>& g)
      : board_(g.board),
        bottom_(g.bottom),
        line_(g.shape.line),
        bits_(g.shape.width * g.stride),
        steps_{1, g.stride - 1, g.stride, g.stride + 1} {
    for (int way = 0; way < kWays; ++way) {
      starts_[way] = all_along(g.board, steps_[way]);
      for (const int start : Each(starts_[way])) {
        first_input_[way][start] = lines_ * 2 * kPatterns;
        ++lines_;
        for (int place = 0; place < line_; ++place)
          through_[start + (place * steps_[way])].push_back({way, start, place});
      }
    }
    cells_at_ = lines_ * 2 * kPatterns;
    counts_at_ = cells_at_ + (kPlanes * bits_);
    thresholds_at_ = counts_at_ + (2 * kCounts * kMostCount);
  }

  [[nodiscard]] guide::Layout layout() const {
    return {.inputs = static_cast<std::size_t>(thresholds_at_ + kThresholds),
            .most_common = static_cast<std::size_t>(lines_ + (2 * bits_) + 1),
            .most_changed = static_cast<std::size_t>(kCounts + (4 * kWays * line_) + 6),
            .nanoseconds = 400};
  }

  void describe(const State<C>& state, int threshold, const Node<C>& node,
                const Features<C>& features, std::span<const guide::OpenMove> moves,
                guide::Inputs& inputs) const {
    const int mover = state.ply % 2;
    const int waiter = 1 - mover;
    const Bits theirs = state.mover ^ state.filled;
    inputs.begin((2 * mover) + (threshold > 0 ? 1 : 0));
    const int first_threshold = mover == 0 ? threshold : 1 - threshold;
    inputs.add_if(threshold != 0 && threshold != 1,
        thresholds_at_ + std::clamp(first_threshold + (kThresholds / 2), 0, kThresholds - 1));

    // By way and start: the stones of the lines that only one side is in.
    std::array<std::array<std::uint8_t, kMaxBits>, kWays> patterns;
    std::array<Bits, kWays> own_lines;
    std::array<Bits, kWays> their_lines;
    std::array<Bits, kWays> empty_lines;
    for (int way = 0; way < kWays; ++way) {
      const Bits without_theirs = all_along(~theirs, steps_[way]) & starts_[way];
      const Bits without_own = all_along(~state.mover, steps_[way]) & starts_[way];
      own_lines[way] = without_theirs & ~without_own;
      their_lines[way] = without_own & ~without_theirs;
      empty_lines[way] = without_own & without_theirs;
      for (const int start : Each(own_lines[way] | their_lines[way])) {
        patterns[way][start] = pattern_of(state.filled >> start, steps_[way]);
        inputs.add(line_input(way, start, has(own_lines[way], start) ? mover : waiter) +
                   patterns[way][start]);
      }
    }
    add_cells(mover, state.mover_threats, inputs);
    add_cells(waiter, state.waiter_threats, inputs);
    add_cells(kPlayable, (state.filled + bottom_) & board_, inputs);
    inputs.end_common();

    for (const guide::OpenMove& move : moves) {
      const Bits cell = Bits{1} << move.cell;
      const Bits threats = bits_of(node.own_threats, move.child);
      for (const auto [way, start, place] : through_[move.cell]) {
        const int before = has(own_lines[way], start) ? patterns[way][start] : 0;
        inputs.add_if(has(own_lines[way] | empty_lines[way], start),
                      line_input(way, start, mover) + with_stone(before, place));
      }
      add_cells(mover, threats & ~state.mover_threats, inputs);
      add_cells(kPlayable, (cell << 1U) & board_, inputs);
      if (int(kUse) & 1) add_cells(kPlayed, cell, inputs);
      if (int(kUse) & 2)
      for (int feature = 0; feature < kCounts; ++feature) {
        inputs.add(counts_at_ + (((mover * kCounts) + feature) * kMostCount) +
                   std::min<std::uint64_t>(kMostCount - 1, features[feature][move.child]));
      }
      inputs.end_added();
      for (const auto [way, start, place] : through_[move.cell]) {
        const bool own = has(own_lines[way], start);
        const bool open = own || has(their_lines[way], start);
        inputs.add_if(open, line_input(way, start, own ? mover : waiter) + (open ? patterns[way][start] : 0));
      }
      add_cells(mover, state.mover_threats & ~threats, inputs);
      add_cells(waiter, state.waiter_threats & cell, inputs);
      add_cells(kPlayable, cell, inputs);
      inputs.end_child();
    }
  }

 private:
  static constexpr int kWays = 4;
  /// A line of up to four cells is described by which cells have stones, and a longer one by how
  /// many do.
  static constexpr int kPatterns = 16;
  /// The planes of cells: each side's threats, and then these.
  static constexpr int kPlayable = 2;
  static constexpr int kPlayed = 3;
  static constexpr int kPlanes = 4;
  static constexpr int kCounts = kOnTopCell;
  static constexpr int kMostCount = 32;
  static constexpr int kThresholds = 64;

  struct Crossing {
    int way;
    int start;
    int place;
  };

  [[nodiscard]] int line() const { return C::kLine != 0 ? C::kLine : line_; }

  /// The starts of the lines that lie wholly in `cells`.
  [[nodiscard]] Bits all_along(Bits cells, int step) const {
    Bits starts = cells;
    for (int place = 1; place < line(); ++place) starts &= cells >>= step;
    return starts;
  }

  [[nodiscard]] int with_stone(int pattern, int place) const {
    return line() <= kUsualLine ? pattern | (1 << place) : std::min(pattern + 1, kPatterns - 1);
  }

  [[nodiscard]] std::uint8_t pattern_of(Bits stones, int step) const {
    int pattern = 0;
    for (int place = 0; place < line(); ++place, stones >>= step)
      pattern = (stones & 1U) != 0 ? with_stone(pattern, place) : pattern;
    return static_cast<std::uint8_t>(pattern);
  }

  [[nodiscard]] int line_input(int way, int start, int side) const {
    return first_input_[way][start] + (side * kPatterns);
  }

  void add_cells(int plane, Bits cells, guide::Inputs& inputs) const {
    for (const int cell : Each(cells)) inputs.add(cells_at_ + (plane * bits_) + cell);
  }

  Bits board_;
  Bits bottom_;
  int line_;
  int bits_;
  std::array<int, kWays> steps_;
  std::array<Bits, kWays> starts_{};
  std::array<std::array<int, kMaxBits>, kWays> first_input_{};
  std::array<std::vector<Crossing>, kMaxBits> through_;
  int lines_ = 0;
  int cells_at_ = 0;
  int counts_at_ = 0;
  int thresholds_at_ = 0;
};

}  // namespace firstmove::connect4
