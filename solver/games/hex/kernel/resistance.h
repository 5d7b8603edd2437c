// One side's links as an electrical circuit. A cell that carries much current from edge to edge
// lies on many good ways across.
#pragma once

#include <array>
#include <cstring>

#include "solver/games/hex/kernel/h_search.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// What a unit current from edge to edge does, by empty cell.
template <class Set>
struct Flow {
  std::array<float, kCellsIn<Set>> current;
  std::array<float, kCellsIn<Set>> voltage;
  float resistance;
};

/// The points are the empty cells, then the groups, with the edges last: one is fed a unit current,
/// and the other is the ground.
template <class Set>
class Circuit {
 public:
  Circuit(const Field<Set>& field, const HSearch<Set>& links)
      : cells_(field.size),
        points_(field.size + links.group_count()),
        stride_((points_ + kBlock - 1) / kBlock * kBlock) {
    std::memset(wires_.data(), 0, sizeof(float) * points_ * stride_);
    for (int cell = 0; cell < cells_; ++cell) {
      for (const int other : Each(field.adjacent[cell])) row(wires_, cell)[other] = 1;
      for (const int other : Each(links.bridged(cell))) {
        row(wires_, cell)[other] = row(wires_, other)[cell] = kBridge;
      }
    }
    for (int group = 0; group < links.group_count(); ++group) {
      const int point = points_ - 1 - group;
      for (const int cell : Each(links.linked(group))) {
        const float conductance =
            kLink / static_cast<float>(1 + count(links.fulls(group, cell).common()));
        row(wires_, point)[cell] = row(wires_, cell)[point] = conductance;
      }
    }
  }

  void solve(Flow<Set>& flow) {
    std::array<float, kMostPoints> voltage;
    find_voltages(voltage);
    for (int cell = 0; cell < cells_; ++cell) {
      Block sum{};
      for (int at = 0; at < stride_; at += kBlock) {
        const Block in = (load(&voltage[at]) - voltage[cell]) * load(row(wires_, cell) + at);
        sum += in > 0 ? in : Block{};
      }
      flow.current[cell] = total(sum);
      flow.voltage[cell] = voltage[cell];
    }
    flow.resistance = voltage[points_ - 2];
  }

 private:
  /// Conductances, where two cells that touch have 1. A full link has less for each cell that all
  /// its carriers share.
  static constexpr float kBridge = 0.2F;
  static constexpr float kLink = 4;

  // The sums run in blocks of one size on every processor, so that all of them order moves alike.
  static constexpr int kBlock = 8;
  using Block [[gnu::vector_size(sizeof(float) * kBlock)]] = float;
  static constexpr int kMostPoints = (kCellsIn<Set> + kMostGroups + kBlock - 1) / kBlock * kBlock;
  using Matrix = std::array<float, std::size_t{kMostPoints} * kMostPoints>;

  [[gnu::always_inline]] static Block load(const float* from) {
    Block block;
    std::memcpy(&block, from, sizeof(block));
    return block;
  }
  [[gnu::always_inline]] static float total(const Block& b) {
    return ((b[0] + b[4]) + (b[1] + b[5])) + ((b[2] + b[6]) + (b[3] + b[7]));
  }
  float* row(Matrix& matrix, int point) const { return matrix.data() + (point * stride_); }

  /// Eliminates the points one by one, each time wiring together all that the point touched.
  /// Nothing is subtracted, so floats are precise enough. A small leak keeps isolated points from
  /// causing a division by zero.
  void find_voltages(std::array<float, kMostPoints>& voltage) {
    constexpr float kLeak = 1e-6F;
    std::array<float, kMostPoints> inverse;
    std::memcpy(left_.data(), wires_.data(), sizeof(float) * points_ * stride_);
    for (int point = 0; point < points_ - 1; ++point) {
      float* const own = row(left_, point);
      const int start = point / kBlock * kBlock;
      constexpr Block kLane{0, 1, 2, 3, 4, 5, 6, 7};
      Block sum = kLane > static_cast<float>(point - start) ? load(own + start) : Block{};
      std::memcpy(own + start, &sum, sizeof(sum));
      for (int at = start + kBlock; at < stride_; at += kBlock) sum += load(own + at);
      inverse[point] = 1 / (total(sum) + kLeak);
      for (int other = point + 1; other < points_ - 1; ++other) {
        if (own[other] == 0) continue;
        const float share = own[other] * inverse[point];
        float* const theirs = row(left_, other);
        for (int at = other / kBlock * kBlock; at < stride_; at += kBlock) {
          const Block wired = load(theirs + at) + (share * load(own + at));
          std::memcpy(theirs + at, &wired, sizeof(wired));
        }
      }
    }
    std::memset(voltage.data(), 0, sizeof(float) * stride_);
    voltage[points_ - 2] = inverse[points_ - 2];
    for (int point = points_ - 3; point >= 0; --point) {
      Block sum{};
      for (int at = point / kBlock * kBlock; at < stride_; at += kBlock) {
        sum += load(row(left_, point) + at) * load(&voltage[at]);
      }
      voltage[point] = total(sum) * inverse[point];
    }
  }

  int cells_;
  int points_;
  int stride_;
  /// Conductances, and what is left of them as points are taken out.
  alignas(Block) Matrix wires_;
  alignas(Block) Matrix left_;
};

}  // namespace firstmove::hex::FIRSTMOVE_ISA
