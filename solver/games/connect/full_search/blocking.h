// Tests that a side can never complete a road if the other side only blocks. Each test takes the
// empty cells of the side's open roads.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/games/connect/shape.h"

namespace firstmove::connect {

/// The potential of Erdos and Selfridge, as Beck widened it to p stones a turn. With
/// r = (p + 1)^(1/p), a road that lacks n stones weighs r^-n, and a cell weighs what its roads do.
///
/// The blocker always takes the heaviest cell. If the heaviest left then weighs w, its turn took
/// away at least p w, and the next p stones of the other add at most (r^p - 1) w, which is no more.
/// So a sum below 1 at the start of the blocker's turn stays so, and a full road weighs 1.
class Potential {
 public:
  explicit Potential(int p) : ratio_(std::pow(p + 1, 1.0 / p)) {
    for (int lack = 0; lack <= kMaxSide; ++lack) weights_[lack] = std::pow(ratio_, -lack);
  }

  [[nodiscard]] double weight(int lack) const { return weights_[lack]; }

  /// Whether the blocker holds, with the other to place `left` stones first.
  [[nodiscard]] bool holds(double sum, double heaviest_cell, int left) const {
    constexpr double kRounding = 1e-9;
    return sum + (((1 / weights_[left]) - 1) * heaviest_cell) < 1 - kRounding;
  }

 private:
  double ratio_;
  std::array<double, kMaxSide + 1> weights_{};
};

/// Looks for a pairing: disjoint groups of p + 1 cells, with a whole group in every road. A turn
/// cannot fill a group, and touches at most p of them, so the blocker puts a stone in each of
/// those. The search is greedy, and false says nothing.
template <class Set>
class Pairing {
 public:
  static constexpr std::size_t kMostRoads = 64;

  static bool exists(std::span<const Set> roads, int p, std::vector<Set>* groups = nullptr) {
    return roads.size() <= kMostRoads && Pairing(roads, p + 1).complete(groups);
  }

 private:
  Pairing(std::span<const Set> roads, int size) : roads_(roads), size_(size) {
    for (std::size_t road = 0; road < roads.size(); ++road) {
      put(open_, road);
      room_[road] = 0;
      for (const int cell : Each(roads[road])) {
        if (!has(free_, cell)) through_[cell] = 0;
        put(free_, cell);
        put(through_[cell], road);
        ++room_[road];
      }
    }
  }

  bool complete(std::vector<Set>* groups) {
    while (open_ != 0) {
      int tightest = lowest(open_);
      for (const int road : Each(open_)) tightest = room_[road] < room_[tightest] ? road : tightest;
      if (room_[tightest] < size_) return false;
      best_cost_ = kNoGroup;
      choose(roads_[tightest] & free_, size_, {}, open_, 0);
      if (groups != nullptr) groups->push_back(best_);
      free_ &= ~best_;
      open_ &= ~best_covers_;
      for (const int cell : Each(best_)) {
        for (const int road : Each(through_[cell] & open_)) --room_[road];
      }
    }
    return true;
  }

  /// The best group lies in many roads, and takes little room from the others.
  void choose(Set from, int needed, const Set& group, OneWord covers, OneWord touches) {
    if (needed == 0) {
      int cost = -kCovered * count(covers);
      for (const int road : Each(touches & ~covers & open_)) {
        cost += room_[road] <= size_ ? kFatal : kCovered / (room_[road] - size_);
      }
      if (cost >= best_cost_) return;
      best_cost_ = cost;
      best_ = group;
      best_covers_ = covers;
      return;
    }
    for (const int cell : Each(from)) {
      drop(from, cell);
      choose(from, needed - 1, group | only<Set>(cell), covers & through_[cell],
             touches | through_[cell]);
    }
  }

  static constexpr int kCovered = 12;
  static constexpr int kFatal = 1000;
  static constexpr int kNoGroup = 1 << 30;

  std::span<const Set> roads_;
  int size_;
  OneWord open_ = 0;
  Set free_{};
  std::array<OneWord, kBitsIn<Set>> through_;
  std::array<int, kMostRoads> room_;
  int best_cost_ = kNoGroup;
  Set best_{};
  OneWord best_covers_ = 0;
};

/// With one stone a turn, a road with two empty cells that are in no other road is as good as
/// blocked: the blocker answers one with the other, and loses no time elsewhere. Removes such roads
/// until there are none, and returns how many are left. Here the roads include their stones.
template <class Set>
std::size_t drop_private_pairs(std::span<Set> roads, const Set& empty) {
  for (std::size_t before = 0; before != roads.size();) {
    before = roads.size();
    Set once{};
    Set twice{};
    for (const Set& road : roads) {
      twice |= once & road;
      once |= road;
    }
    const Set lone = empty & ~twice;
    const auto dropped = std::ranges::remove_if(
        roads, [&](const Set& road) { return any(but_lowest(road & lone)); });
    roads = roads.first(roads.size() - dropped.size());
  }
  return roads.size();
}

}  // namespace firstmove::connect
