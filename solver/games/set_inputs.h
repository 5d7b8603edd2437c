// What the guide's network sees of a game in which a side wants whole sets of cells: the stones,
// and how many cells each open set still lacks. It also sees counts of such sets, which mean the
// same anywhere on the board and so are learnt quickly.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "solver/games/bits.h"
#include "solver/guide/game_view.h"

namespace firstmove {

template <class Set>
class SetInputs {
 public:
  /// A position. Sides are 0 and 1.
  struct View {
    std::array<Set, 2> stones;
    /// A set is open for a side if it lies within these cells.
    std::array<Set, 2> reach;
    int mover;
    int role;
    /// Anything else that matters, as a number below kPhases.
    int phase = 0;
  };
  static constexpr int kPhases = 32;

  /// `sets` are by side.
  SetInputs(std::array<std::vector<Set>, 2> sets, int cells, guide::Tuning tuning)
      : sets_(std::move(sets)), cells_(cells), through_(cells), tuning_(tuning) {
    for (const int side : {0, 1}) {
      // Of a great many sets, an even sample says enough.
      std::vector<Set>& own = sets_[side];
      const std::size_t step = (own.size() + kMostSets - 1) / kMostSets;
      for (std::size_t at = 0; at * step < own.size(); ++at) own[at] = own[at * step];
      own.resize(step == 0 ? 0 : (own.size() + step - 1) / step);
      for (std::size_t number = 0; number < own.size(); ++number) {
        for (const int cell : Each(own[number]))
          through_[cell][side].push_back(static_cast<int>(number));
      }
    }
  }

  [[nodiscard]] guide::Layout layout() const {
    std::size_t crossings = 0;
    for (const auto& [first, second] : through_)
      crossings = std::max(crossings, first.size() + second.size());
    return {.inputs = set_input(1, sets_[1].size(), 0),
            .most_common = sets_[0].size() + sets_[1].size() + cells_ + 1,
            .most_changed = (2 * crossings) + std::size_t{(4 * kLacks) + 3},
            .tuning = tuning_};
  }

  /// `odds(move)` is guide::Change::odds.
  template <class Odds>
  void describe(const View& view, std::span<const guide::OpenMove> moves, guide::Inputs& inputs,
                const Odds& odds) const {
    Lacks lacks;
    inputs.begin(view.role);
    inputs.add(kPhasesAt + view.phase);
    const Counts open{add_side(view, 0, lacks, inputs), add_side(view, 1, lacks, inputs)};
    inputs.end_common();

    const float best = std::ranges::max(moves, {}, &guide::OpenMove::priority).priority;
    for (const guide::OpenMove& move : moves) {
      Counts met{};
      each_open_through(move.cell, lacks, [&](int side, int number, int lack) {
        ++met[side][lack];
        if (side == view.mover && lack > 0)
          inputs.add(set_input(side, number, lack_after(number, view)));
      });
      inputs.add(cell_input(view.mover, move.cell));
      inputs.add(cell_input(kPlayed, move.cell));
      inputs.add(kGapsAt + std::min(kBins - 1, static_cast<int>(3 * (best - move.priority))));
      add_counts(open, met, view.mover, inputs);
      inputs.end_added();
      each_open_through(move.cell, lacks, [&](int side, int number, int lack) {
        if (any(sets_[side][number] & view.stones[side])) inputs.add(set_input(side, number, lack));
      });
      inputs.end_child(odds(move));
    }
  }

 private:
  static constexpr std::size_t kMostSets = 1024;
  /// A set that lacks more cells counts as lacking this many.
  static constexpr int kLacks = 6;
  static constexpr int kShut = kLacks;
  /// The values that a count is told apart in.
  static constexpr int kBins = 16;
  /// The planes of cells are each side's stones, and this one.
  static constexpr int kPlayed = 2;

  static constexpr int kPhasesAt = 0;
  static constexpr int kGapsAt = kPhasesAt + kPhases;
  static constexpr int kCountsAt = kGapsAt + kBins;
  static constexpr int kCellsAt = kCountsAt + (2 * 4 * kLacks * kBins);

  /// By side and lack.
  using Counts = std::array<std::array<int, kLacks>, 2>;
  /// By side and set: the cells that it lacks less one, or kShut if it is not open.
  using Lacks = std::array<std::array<std::uint8_t, kMostSets>, 2>;

  /// Adds a side's stones, and its open sets that have some. Returns its open sets by lack.
  std::array<int, kLacks> add_side(const View& view, int side, Lacks& lacks,
                                   guide::Inputs& inputs) const {
    std::array<int, kLacks> open{};
    for (const int cell : Each(view.stones[side])) inputs.add(cell_input(side, cell));
    for (std::size_t number = 0; number < sets_[side].size(); ++number) {
      const Set& set = sets_[side][number];
      lacks[side][number] = kShut;
      if (!within(set, view.reach[side])) continue;
      const int lack = std::clamp(count(set & ~view.stones[side]) - 1, 0, kLacks - 1);
      lacks[side][number] = static_cast<std::uint8_t>(lack);
      ++open[lack];
      if (any(set & view.stones[side])) inputs.add(set_input(side, number, lack));
    }
    return open;
  }

  template <class Visit>
  void each_open_through(int cell, const Lacks& lacks, const Visit& visit) const {
    for (const int side : {0, 1}) {
      for (const int number : through_[cell][side]) {
        if (lacks[side][number] != kShut) visit(side, number, lacks[side][number]);
      }
    }
  }

  [[nodiscard]] std::size_t cell_input(int plane, int cell) const {
    return kCellsAt + (plane * cells_) + cell;
  }
  [[nodiscard]] std::size_t set_input(int side, std::size_t number, int lack) const {
    return cell_input(kPlayed + 1, 0) + (((side * sets_[0].size()) + number) * kLacks) + lack;
  }
  [[nodiscard]] int lack_after(int number, const View& view) const {
    return std::min(count(sets_[view.mover][number] & ~view.stones[view.mover]) - 2, kLacks - 1);
  }

  /// For each side and lack: the sets that the move meets, and those that are open after it.
  void add_counts(const Counts& open, const Counts& met, int mover, guide::Inputs& inputs) const {
    const auto bin = [](int sets) {
      constexpr int kExact = 8;
      return sets < kExact ? sets : std::min(kBins - 1, kExact + ((sets - kExact) / 3));
    };
    int first = kCountsAt + (mover * 4 * kLacks * kBins);
    for (const int side : {0, 1}) {
      for (int lack = 0; lack < kLacks; ++lack, first += 2 * kBins) {
        const int gained = side == mover && lack + 1 < kLacks ? met[side][lack + 1] : 0;
        const int after = open[side][lack] - met[side][lack] + gained;
        inputs.add_if(met[side][lack] > 0, first + bin(met[side][lack]));
        inputs.add_if(after > 0, first + kBins + bin(after));
      }
    }
  }

  std::array<std::vector<Set>, 2> sets_;
  std::size_t cells_;
  /// By cell and side: the numbers of the sets that it is in.
  std::vector<std::array<std::vector<int>, 2>> through_;
  guide::Tuning tuning_;
};

}  // namespace firstmove
