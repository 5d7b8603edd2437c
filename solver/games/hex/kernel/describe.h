// What the analysis of a node has found out about each empty cell, as inputs for the network.
#pragma once

#include <algorithm>
#include <array>
#include <numbers>

#include "solver/games/hex/kernel/resistance.h"
#include "solver/games/hex/network.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// No input tells a side's two edges apart, or Black from White, so symmetric positions get the
/// same description. The mover's inputs come first, then the opponent's, then those of both.
template <class Set>
struct Description {
  static constexpr int kPerSide = 17;

  int size;
  /// The moves to try.
  Set open;
  /// For the mover and for the opponent, as HSearch::near.
  std::array<std::array<Set, kCellsIn<Set>>, 2> near;
  alignas(64) std::array<std::array<float, kInputs>, kCellsIn<Set>> inputs;
};

/// A rough logarithm to base 2 that is the same on every machine.
inline float rough_log(float x) {
  return static_cast<float>(__builtin_bit_cast(std::int32_t, x) - (127 << 23)) / (1 << 23);
}

/// A rough power of e that is the same on every machine. It is exact at 0.
inline float rough_exp(float x) {
  const float twos = std::clamp(x * std::numbers::log2e_v<float>, -30.0F, 30.0F);
  return __builtin_bit_cast(float, static_cast<std::int32_t>(twos * (1 << 23)) + (127 << 23));
}

/// 1 for no cells, and less for more.
inline float closeness(int cells) { return 4 / static_cast<float>(4 + cells); }

/// `input(cell, n)` is the side's input `n` of a cell.
template <class Set, class Input>
void describe_edge_links(const HSearch<Set>& links, Input input) {
  for (const int cell : Each(links.linked(0) | links.linked(1))) {
    std::array<float, 2> small{};
    std::array<float, 2> firm{};
    for (int edge = 0; edge < 2; ++edge) {
      if (!has(links.linked(edge), cell)) continue;
      const Fulls<Set>& fulls = links.fulls(edge, cell);
      int least = kMostCells;
      for (const int index : Each(fulls.all())) least = std::min(least, count(fulls[index]));
      small[edge] = closeness(least);
      firm[edge] = closeness(count(fulls.common()));
    }
    input(cell, 0) = 1;
    input(cell, 1) = std::max(small[0], small[1]);
    input(cell, 2) = std::min(small[0], small[1]);
    input(cell, 3) = std::max(firm[0], firm[1]);
  }
}

/// The cells that would join two groups, and those where the opponent would threaten to part them.
template <class Set, class Input>
void describe_group_links(const HSearch<Set>& links, Input input) {
  const auto raise = [&](const Set& cells, int number, float value) {
    for (const int cell : Each(cells)) input(cell, number) = std::max(input(cell, number), value);
  };
  for (int group = 2; group < links.group_count(); ++group) {
    for (const int cell : Each(links.linked(group))) input(cell, 4) += 0.25F;
    for (int other = 0; other < group; ++other) {
      const auto& pair = links.pair(other, group);
      const int kind = other < 2 ? 5 : 8;
      if (!pair.fulls.empty()) {
        raise(pair.fulls.common(), kind, closeness(count(pair.fulls.common())));
      } else if (!pair.semis.empty()) {
        raise(pair.semis.common(), kind + 1, closeness(count(pair.semis.common())));
        raise(links.linked(group) & links.linked(other), kind + 2, 1);
      }
    }
  }
}

/// `role` is 0 for the mover's side and 1 for the opponent's.
template <class Set, class B>
void describe_side(const Geometry<B>& g, const Field<Set>& field, const HSearch<Set>& links,
                   const Flow<Set>& flow, int side, int role, Description<Set>& description) {
  const auto input = [&](int cell, int number) -> float& {
    return description.inputs[cell][(role * Description<Set>::kPerSide) + number];
  };
  describe_edge_links(links, input);
  describe_group_links(links, input);
  const float resistance = rough_log(std::min(flow.resistance, 16.0F));
  for (int cell = 0; cell < field.size; ++cell) {
    description.near[role][cell] = links.near(cell);
    input(cell, 11) = 4 * flow.current[cell];
    input(cell, 12) = 1 + (rough_log(flow.current[cell] + 0.002F) / 8);
    input(cell, 13) = __builtin_fabsf((2 * flow.voltage[cell] / flow.resistance) - 1);
    input(cell, 14) = resistance / 2;
    input(cell, 15) = 1 / static_cast<float>(1 + g.rows_in[side][field.cell[cell]]);
  }
}

/// `links` and `flows` have the mover's first.
template <class Set, class B>
void describe(const Geometry<B>& g, const Node<B>& node, const Survey<B>& survey,
              const Field<Set>& field, const std::array<const HSearch<Set>*, 2>& links,
              const std::array<Flow<Set>, 2>& flows, Description<Set>& description) {
  constexpr int kPerSide = Description<Set>::kPerSide;
  const int mover = node.state.mover;
  description.size = field.size;
  description.open = narrow<Set>(open_moves(node), node.filling.empty);
  std::fill_n(description.inputs.begin(), field.size, std::array<float, kInputs>{});
  for (int role = 0; role < 2; ++role) {
    describe_side(g, field, *links[role], flows[role], mover ^ role, role, description);
  }
  const Semis<Set>& threats = links[1]->crossing().semis;
  const auto threat_count = static_cast<float>(count(threats.all()));
  for (int number = 0; number < field.size; ++number) {
    const int cell = field.cell[number];
    float* const inputs = description.inputs[number].data();
    inputs[kPerSide - 1] = any(survey.killers[mover][cell]) ? 1 : 0;
    inputs[(2 * kPerSide) - 1] = any(survey.killers[1 - mover][cell]) ? 1 : 0;
    float* const both = inputs + kPerSide + kPerSide;
    both[0] = has(description.open, number) ? 1 : 0;
    both[1] = 1 - (static_cast<float>(count(threats.avoiding(only<Set>(number)))) /
                   (threat_count + 0.01F));
    both[2] = 4 / (4 + threat_count);
    both[3] = closeness(count(description.open));
    both[4] = static_cast<float>(field.size) / 48;
    both[5] = static_cast<float>(count(field.adjacent[number])) / 6;
  }
}

}  // namespace firstmove::hex::FIRSTMOVE_ISA
