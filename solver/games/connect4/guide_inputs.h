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

namespace firstmove::connect4 {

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
      for (int place = 0; place < line_ && starts_[way] != 0; ++place) {
        const int bit = place * steps_[way];
        masks_[way] |= Bits{1} << bit;
        if ((line_ - 1) * steps_[way] <= kTop)
          gatherers_[way] |= std::uint64_t{1} << (kTop + place - bit);
      }
      for (const int start : Each(starts_[way])) {
        first_input_[way][start] = lines_ * 2 * kPatterns;
        ++lines_;
        for (int place = 0; place < line_; ++place)
          through_[start + (place * steps_[way])].push_back({way, start});
      }
    }
    cells_at_ = lines_ * 2 * kPatterns;
    counts_at_ = cells_at_ + (kPlanes * bits_);
    thresholds_at_ = counts_at_ + (2 * kCounts * kMostCount);
  }

  [[nodiscard]] guide::Layout layout() const {
    return {.inputs = static_cast<std::size_t>(thresholds_at_ + kThresholds),
            .most_common = static_cast<std::size_t>(lines_ + (2 * bits_) + 1),
            .most_changed = static_cast<std::size_t>(kCounts + (2 * kWays * line_) + bits_ + 4),
            .tuning = {.expansion = 400, .unit = 400, .sharpness = 1.7F}};
  }

  /// Sides are the first player, 0, and the second, so that both players' nodes teach the same
  /// rows.
  void describe(const State<C>& state, int threshold, const Node<C>& node,
                const Features<C>& features, std::span<const guide::OpenMove> moves,
                guide::Inputs& inputs) const {
    const int mover = state.ply % 2;
    const int waiter = 1 - mover;
    const Bits theirs = state.mover ^ state.filled;
    inputs.begin((2 * mover) + (threshold > 0 ? 1 : 0));
    const int first_threshold = mover == 0 ? threshold : 1 - threshold;
    inputs.add_if(
        threshold != 0 && threshold != 1,
        thresholds_at_ + std::clamp(first_threshold + (kThresholds / 2), 0, kThresholds - 1));

    // By way: the starts of the lines that each side has no stone in.
    std::array<Bits, kWays> without_own;
    std::array<Bits, kWays> without_theirs;
    for (int way = 0; way < kWays; ++way) {
      without_own[way] = all_along(~state.mover, steps_[way]) & starts_[way];
      without_theirs[way] = all_along(~theirs, steps_[way]) & starts_[way];
      for (const int start : Each(without_own[way] ^ without_theirs[way])) {
        inputs.add(
            line_input(way, start, has(without_own[way], start) ? waiter : mover, state.filled));
      }
    }
    add_cells(mover, state.mover_threats, inputs);
    add_cells(waiter, state.waiter_threats, inputs);
    add_cells(kPlayable, (state.filled + bottom_) & board_, inputs);
    inputs.end_common();

    for (const guide::OpenMove& move : moves) {
      const Bits cell = Bits{1} << move.cell;
      const Bits threats = bits_of(node.own_threats, move.child);
      std::array<guide::Input, kMostCrossings + 1> lost;
      int losses = 0;
      for (const auto [way, start] : through_[move.cell]) {
        const bool own = has(without_theirs[way], start);
        inputs.add_if(own, line_input(way, start, mover, state.filled | cell));
        lost[losses] = line_input(way, start, own ? mover : waiter, state.filled);
        losses += own != has(without_own[way], start) ? 1 : 0;
      }
      add_cells(mover, threats & ~state.mover_threats, inputs);
      add_cells(kPlayable, (cell << 1U) & board_, inputs);
      add_cells(kPlayed, cell, inputs);
      for (int feature = 0; feature < kCounts; ++feature) {
        inputs.add(counts_at_ + (((mover * kCounts) + feature) * kMostCount) +
                   std::min<std::uint64_t>(kMostCount - 1, features[feature][move.child]));
      }
      inputs.end_added();
      for (int at = 0; at < losses; ++at) inputs.add(lost[at]);
      add_cells(mover, state.mover_threats & ~threats, inputs);
      add_cells(waiter, state.waiter_threats & cell, inputs);
      add_cells(kPlayable, cell, inputs);
      inputs.end_child();
    }
  }

 private:
  static constexpr int kWays = 4;
  /// A line of four is described by which cells have stones, and any other by how many do.
  static constexpr int kPatterns = 16;
  /// The lowest of a word's top four bits.
  static constexpr int kTop = 60;
  /// Lines through one cell. A line is no longer than a side of the board.
  static constexpr int kMostCrossings = kWays * kMaxBits / kLeastSide;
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
  };

  [[nodiscard]] int line() const { return C::kLine != 0 ? C::kLine : line_; }

  /// The starts of the lines that lie wholly in `cells`.
  [[nodiscard]] Bits all_along(Bits cells, int step) const {
    Bits starts = cells;
    for (int place = 1; place < line(); ++place) {
      cells >>= step;
      starts &= cells;
    }
    return starts;
  }

  /// The input of a line whose only stones, of those that are `filled`, are the side's.
  [[nodiscard]] guide::Input line_input(int way, int start, int side, Bits filled) const {
    const Bits stones = (filled >> start) & masks_[way];
    const std::uint64_t pattern =
        C::kLine != 0 && gatherers_[way] != 0
            ? (static_cast<std::uint64_t>(stones) * gatherers_[way]) >> kTop
            : std::min(firstmove::count(stones), kPatterns - 1);
    return static_cast<guide::Input>(first_input_[way][start] + (side * kPatterns) + pattern);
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
  /// A line's cells, from bit 0 on.
  std::array<Bits, kWays> masks_{};
  /// Multiplying by it gathers those cells in the top four bits. Zero if they lie too far apart.
  std::array<std::uint64_t, kWays> gatherers_{};
  std::array<std::array<int, kMaxBits>, kWays> first_input_{};
  std::array<std::vector<Crossing>, kMaxBits> through_;
  int lines_ = 0;
  int cells_at_ = 0;
  int counts_at_ = 0;
  int thresholds_at_ = 0;
};

}  // namespace firstmove::connect4
