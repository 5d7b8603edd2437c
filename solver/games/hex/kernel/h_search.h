// H-search: one side's virtual connections, built up from adjacency by the AND and OR rules.
#pragma once

#include <array>
#include <cstdint>

#include "solver/games/hex/kernel/field.h"
#include "solver/games/hex/kernel/inferior.h"
#include "solver/games/hex/kernel/links.h"

namespace firstmove::hex::FIRSTMOVE_ISA {

/// Every link that is kept has a group or an edge at one end. Two empty cells are linked only by
/// touching or by a bridge, so the work grows with groups times cells, not with cells squared.
///
/// The AND rule: links x-z and z-y whose carriers are disjoint, and hold neither x nor y, give a
/// link x-y on their union. Through a group z it is full if both are, and semi if one is. Through
/// an empty z, two fulls give a semi, whose carrier has z too. Edges are never midpoints.
///
/// Semi links to an empty cell are not kept. When the links near it have changed, they are gathered
/// afresh from those, and handed to the OR rule.
template <class Set>
class HSearch {
 public:
  /// A bit for each group.
  using Groups = std::uint32_t;

  explicit HSearch(const Field<Set>& field) : field_(field) {
    std::copy_n(field.adjacent.begin(), field.size, near_.begin());
  }

  /// The first two groups are the edges.
  void add_group(const Set& liberties) {
    const int group = group_count_++;
    Root& root = roots_[group];
    root.linked = root.sealed = root.fresh = liberties;
    root.relayed = root.stale = Set{};
    root.joined = root.reached = root.pending = 0;
    for (const int cell : Each(liberties)) {
      root.fulls[cell].clear();
      root.fulls[cell].add(Set{});
      if (group >= 2) near_[cell] |= liberties & ~only<Set>(cell);
    }
    for (int earlier = 0; earlier < group; ++earlier) {
      Pair& both = pair(earlier, group);
      both.fulls.clear();
      both.semis.clear();
      both.midpoints = Set{};
    }
  }

  /// Call this after the last `add_group`.
  void find_bridges() {
    for (int cell = 0; cell < field_.size; ++cell) {
      Set once{};
      Set twice{};
      for (const int neighbour : Each(field_.adjacent[cell])) {
        twice |= once & near_[neighbour];
        once |= near_[neighbour];
      }
      // Where the way through a group is the only one, the group's own links serve.
      for (const int neighbour : Each(near_[cell] & ~field_.adjacent[cell]))
        twice |= once & near_[neighbour];
      bridged_[cell] = twice & ~near_[cell] & ~only<Set>(cell);
    }
  }

  /// Takes a full link that is known beforehand.
  void seed_cell(int group, int cell, const Set& carrier) {
    if (fulls_for(group, cell).add(carrier)) note_link(group, cell);
  }

  void seed_group(int group, int other, const Set& carrier) {
    if (group != other && pair(group, other).fulls.add(carrier)) note_join(group, other);
  }

  /// Runs to a fixed point, or until the edges have a full link. For the side to move a semi link
  /// is enough.
  void run(bool to_move) {
    for (bool busy = true; busy;) {
      busy = false;
      for (int group = group_count_ - 1; group >= 0; --group) {
        Root& root = roots_[group];
        busy |= any(root.fresh);
        if (any(root.fresh)) spread(group);
        for (const int other : Each(std::exchange(root.pending, 0))) {
          busy = true;
          link_groups(group, other);
          if (!crossing().fulls.empty() || (to_move && key_ >= 0)) return;
        }
        for (const int cell : Each(std::exchange(root.relayed, Set{}) & ~root.sealed)) {
          relay(group, cell);
        }
        for (const int cell : Each(std::exchange(root.stale, Set{}) & ~root.sealed)) {
          link_cell(group, cell);
        }
        busy |= any(root.fresh);
      }
    }
  }

  /// The links between two groups.
  struct Pair {
    Fulls<Set> fulls;
    Semis<Set> semis;
    /// The cells whose links to either have changed.
    Set midpoints;
  };

  /// The links from edge to edge.
  [[nodiscard]] const Pair& crossing() const { return pair(0, 1); }
  /// The first move and the carrier of a semi link from edge to edge. The move is negative if there
  /// is none.
  [[nodiscard]] int key() const { return key_; }
  [[nodiscard]] const Set& keyed_carrier() const { return keyed_carrier_; }

  /// The cells that touch a cell, or a group that it touches and that is no edge.
  [[nodiscard]] const Set& near(int cell) const { return near_[cell]; }
  /// The cells that are not near, but near two that are.
  [[nodiscard]] const Set& bridged(int cell) const { return bridged_[cell]; }

  [[nodiscard]] int group_count() const { return group_count_; }
  /// The empty cells that have a full link to a group.
  [[nodiscard]] const Set& linked(int group) const { return roots_[group].linked; }
  [[nodiscard]] const Fulls<Set>& fulls(int group, int cell) const {
    return roots_[group].fulls[cell];
  }
  [[nodiscard]] const Pair& pair(int a, int b) const { return pairs_[pair_index(a, b)]; }

 private:
  static constexpr Groups kEdges = 3;

  /// A group, as the fixed end of its links.
  struct Root {
    /// The cells with a full link, the cells whose links cannot improve, and the cells with a new
    /// link.
    Set linked;
    Set sealed;
    Set fresh;
    /// The cells to try again by the AND rule through a group, and by the OR rule.
    Set relayed;
    Set stale;
    /// The groups with a full link, with a semi link, and to try again.
    Groups joined;
    Groups reached;
    Groups pending;
    /// Set only for the cells in `linked`.
    std::array<Fulls<Set>, kCellsIn<Set>> fulls;
  };

  static int pair_index(int a, int b) {
    return a < b ? (b * (b - 1) / 2) + a : (a * (a - 1) / 2) + b;
  }
  Pair& pair(int a, int b) { return pairs_[pair_index(a, b)]; }

  Fulls<Set>& fulls_for(int group, int cell) {
    Root& root = roots_[group];
    if (!has(root.linked, cell)) root.fulls[cell].clear();
    return root.fulls[cell];
  }

  void note_link(int group, int cell) {
    Root& root = roots_[group];
    root.linked |= only<Set>(cell);
    root.fresh |= only<Set>(cell);
    if (none(root.fulls[cell].common())) root.sealed |= only<Set>(cell);
  }

  void note_join(int a, int b) {
    for (const auto& [end, middle] : {std::pair{a, b}, std::pair{b, a}}) {
      roots_[end].joined |= 1U << middle;
      if (middle < 2) continue;
      roots_[end].relayed |= roots_[middle].linked;
      for (const int far : Each(roots_[middle].joined & ~(1U << end))) queue(end, far);
    }
  }

  void queue(int a, int b) { roots_[std::min(a, b)].pending |= 1U << std::max(a, b); }

  /// Marks all that a group's new links to cells may lead to.
  void spread(int group) {
    Root& root = roots_[group];
    const Set fresh = std::exchange(root.fresh, Set{});
    for (const int cell : Each(fresh)) root.stale |= field_.adjacent[cell] | bridged_[cell];
    for (int other = 0; other < group_count_; ++other) {
      const Set shared = fresh & roots_[other].linked;
      if (other == group || none(shared)) continue;
      pair(group, other).midpoints |= shared;
      queue(group, other);
    }
    if (group < 2) return;
    for (const int other : Each(root.joined)) roots_[other].relayed |= fresh;
    for (const int other : Each(root.reached)) roots_[other].stale |= fresh;
  }

  /// Calls `take` with the union of each two carriers that avoid each other. The first must also
  /// avoid `end`.
  template <class Take>
  static void chain(const Fulls<Set>& first, const Fulls<Set>& second, const Set& end, Take take) {
    for (const int one : Each(second.all())) {
      const Set carrier = second[one];
      for (const int two : Each(first.avoiding(carrier | end))) take(first[two] | carrier);
    }
  }

  void relay(int group, int cell) {
    Fulls<Set>& known = fulls_for(group, cell);
    bool grown = false;
    for (const int middle : Each(roots_[group].joined & ~kEdges)) {
      if (!has(roots_[middle].linked, cell)) continue;
      chain(pair(group, middle).fulls, fulls(middle, cell), only<Set>(cell),
            [&](const Set& carrier) { grown |= known.add(carrier); });
    }
    if (grown) note_link(group, cell);
  }

  void link_cell(int group, int cell) {
    const Root& root = roots_[group];
    const Set end = only<Set>(cell);
    Alternatives<Set> semis;
    for (const int key : Each(field_.adjacent[cell] & root.linked)) {
      semis.add(root.fulls[key], root.fulls[key].avoiding(end), only<Set>(key));
    }
    for (const int key : Each(bridged_[cell] & root.linked)) {
      const Set between = near_[cell] & near_[key];
      const Set bridge = between & ~but_lowest(but_lowest(between));
      const Picks picks = root.fulls[key].avoiding(end | bridge);
      if (semis.has_room_for(count(picks)))
        semis.add(root.fulls[key], picks, bridge | only<Set>(key));
    }
    for (const int middle : Each(root.reached & ~kEdges)) {
      if (!has(roots_[middle].linked, cell)) continue;
      const Semis<Set>& first = pair(group, middle).semis;
      const Fulls<Set>& second = fulls(middle, cell);
      for (const int one : Each(second.all())) {
        const Picks picks = first.avoiding(second[one] | end);
        if (semis.has_room_for(count(picks))) semis.add(first, picks, second[one]);
      }
    }
    if (semis.combine_into(fulls_for(group, cell))) note_link(group, cell);
  }

  void link_groups(int a, int b) {
    Pair& both = pair(a, b);
    bool joined = false;
    for (const int middle : Each(roots_[a].joined & roots_[b].joined & ~kEdges)) {
      chain(pair(a, middle).fulls, pair(middle, b).fulls, Set{},
            [&](const Set& carrier) { joined |= both.fulls.add(carrier); });
    }
    bool reached = false;
    for (const int key : Each(std::exchange(both.midpoints, Set{}))) {
      chain(fulls(a, key), fulls(b, key), Set{}, [&](const Set& rest) {
        const Set carrier = rest | only<Set>(key);
        if (both.fulls.covers(carrier) || !both.semis.add(carrier)) return;
        reached = true;
        if (b == 1 && (key_ < 0 || count(carrier) < count(keyed_carrier_))) {
          key_ = key;
          keyed_carrier_ = carrier;
        }
      });
    }
    if (reached) {
      for (const auto& [end, middle] : {std::pair{a, b}, std::pair{b, a}}) {
        roots_[end].reached |= 1U << middle;
        if (middle >= 2) roots_[end].stale |= roots_[middle].linked;
      }
      Alternatives<Set> semis;
      semis.add(both.semis, both.semis.all(), Set{});
      joined |= semis.combine_into(both.fulls);
    }
    if (joined) note_join(a, b);
  }

  const Field<Set>& field_;
  std::array<Set, kCellsIn<Set>> near_;
  std::array<Set, kCellsIn<Set>> bridged_;
  int group_count_ = 0;
  int key_ = -1;
  Set keyed_carrier_{};
  std::array<Root, kMostGroups> roots_;
  std::array<Pair, kMostGroups*(kMostGroups - 1) / 2> pairs_;
};

}  // namespace firstmove::hex::FIRSTMOVE_ISA
