// The carriers of the links between two ends, and the OR rule.
//
// A full link joins its ends even if the opponent moves first, using only the empty cells of its
// carrier. A semi link does so if its owner moves first. Dropping a link is always sound.
#pragma once

#include <algorithm>
#include <array>

#include "solver/games/hex/kernel/kernel.h"
#include "solver/games/hex/kernel/lanes.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// Only minimal carriers are kept. After the first `kFree`, a new carrier must also replace a
/// larger one or shrink the intersection, because links that share a weak cell add little.
template <class Set, int kRoom, int kFree>
class Carriers {
 public:
  void clear() {
    list_.fill(~Set{});
    used_ = 0;
    common_ = ~Set{};
  }

  [[nodiscard]] bool empty() const { return used_ == 0; }
  [[nodiscard]] Picks all() const { return used_; }
  [[nodiscard]] const Set& operator[](int index) const { return list_[index]; }
  /// The cells that every carrier has.
  [[nodiscard]] const Set& common() const { return common_; }

  [[nodiscard]] Picks avoiding(const Set& cells) const {
    return used_ & pick<kRoom>(list_.data(), [&](const auto& each) { return each & cells; });
  }

  /// Whether `carrier` holds one of the list.
  [[nodiscard]] bool covers(const Set& carrier) const { return avoiding(~carrier) != 0; }

  bool add(const Set& carrier) {
    if (covers(carrier)) return false;
    const Picks larger =
        used_ & pick<kRoom>(list_.data(), [&](const auto& each) { return ~each & carrier; });
    if (larger == 0 && (used_ == kAll || (count(used_) >= kFree && within(common_, carrier)))) {
      return false;
    }
    used_ &= ~larger;
    const int slot = lowest(~used_);
    list_[slot] = carrier;
    used_ |= 1U << slot;
    common_ &= carrier;
    return true;
  }

 private:
  static constexpr Picks kAll = ~0U >> (32 - kRoom);

  std::array<Set, kRoom> list_;
  Set common_;
  Picks used_;
};

template <class Set>
using Fulls = Carriers<Set, 8, 1>;
template <class Set>
using Semis = Carriers<Set, kMostThreats, 8>;

/// The semi links between two ends, gathered for the OR rule.
template <class Set>
class Alternatives {
 public:
  [[nodiscard]] bool has_room_for(int more) const { return size_ + more <= kRoom; }

  /// Adds the `picks` of a list, each with `rest`.
  template <class List>
  void add(const List& list, Picks picks, const Set& rest) {
    for (const int index : Each(picks)) {
      const Set semi = list[index] | rest;
      semis_[size_++] = semi;
      common_ &= semi;
    }
  }

  /// The OR rule: semi links with no cell in common to all make a full link on their union, as the
  /// opponent's move leaves one of them whole. Trying all subsets would be slow. Instead, each cell
  /// that all known fulls share is avoided in turn: either the semis that avoid it have no common
  /// cell, and give a full that shrinks the intersection, or there is no such full.
  bool combine_into(Fulls<Set>& fulls) {
    if (any(common_)) return false;
    bool grown = false;
    if (fulls.empty()) grown = fulls.add(least_union(Set{}));
    std::fill_n(semis_.begin() + size_, kPadding, ~Set{});
    for (Set untried = fulls.common(); any(untried); untried &= fulls.common()) {
      const Set cell = only<Set>(lowest(untried));
      // If those that avoid this cell all share another, those that avoid the other share this.
      const Set shared = common_without(semis_.data(), size_, cell);
      untried &= ~(cell | shared);
      if (none(shared)) grown |= fulls.add(least_union(cell));
    }
    return grown;
  }

 private:
  static constexpr int kRoom = 120;

  /// Greedily, a small union of semis that avoid `avoided` and have no common cell.
  [[nodiscard]] Set least_union(const Set& avoided) const {
    Set common = ~Set{};
    Set all{};
    for (bool first = true; any(common); first = false) {
      int least = 1 << 30;
      for (int index = 0; index < size_; ++index) {
        const Set& semi = semis_[index];
        const int cost = count(all | semi) + (first ? 0 : 2 * count(common & semi));
        const bool useless = any(semi & avoided) || (!first && within(common, semi));
        least = std::min(least, ((cost + (useless ? 4096 : 0)) * 128) + index);
      }
      common &= semis_[least % 128];
      all |= semis_[least % 128];
    }
    return all;
  }

  std::array<Set, kRoom + kPadding> semis_;
  int size_ = 0;
  Set common_ = ~Set{};
};

}  // namespace firstmove::hex::FIRSTMOVE_ISA
