// A joseki tree: every move that keeps one side's result, against chosen defences.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/defences.h"

namespace firstmove::analysis {

struct JosekiOptions {
  int plies = 0;
  Defences defences = Defences::best;
  /// For Defences::listed.
  std::vector<Line> lines{};
  /// Whose tree it is, if the position is drawn. By default, that of the side to move.
  std::optional<Side> side{};
  /// The most nodes and listed moves that there is room for.
  std::size_t room = 0;
};

struct JosekiNode {
  Line line;
  /// The root has neither.
  std::size_t parent = 0;
  Move move{};
  int ply = 0;
  Winner winner = Winner::unknown;

  /// If the tree's side is to move: the moves that keep the result.
  std::vector<Move> winning{};
  /// Whether there may be more of them, since the position is open-ended.
  bool partial = false;
  /// Whether the run stopped before this node's moves were settled.
  bool unfinished = false;
  /// Whether just one of several moves keeps the result: an only-move.
  bool forced = false;

  std::vector<std::size_t> children{};
  /// The node that has its children, and whether that one's position is only an image of this.
  std::optional<std::size_t> same_as{};
  bool image = false;
  /// The lines through it, from 1. Each node without children ends one.
  int first_line = 0;
  int last_line = 0;
};

/// The line on which the tree's side has the most only-moves, and of those the fewest choices.
struct ForcedLine {
  /// The line continues through transpositions, so its steps are not always nodes of the tree.
  std::vector<Line> steps{};
  /// For each step but the last: whether an only-move follows.
  std::vector<bool> forced{};
  /// The line in which it ends.
  int number = 0;
};

struct Joseki {
  Side side = Side::first;
  Defences defences = Defences::best;
  /// The moves that were made before the root.
  int turn = 0;
  /// Ply by ply, from the root.
  std::vector<JosekiNode> nodes{};
  ForcedLine forced{};
  /// Listed lines, up to a move of the tree's side that gives its result away.
  std::vector<Line> refuted{};
  Work work = 0;
  double seconds = 0;
  /// Whether any of it may rest on imported facts.
  bool imported = false;

  [[nodiscard]] const JosekiNode& root() const { return nodes.front(); }
  [[nodiscard]] bool complete() const;
  [[nodiscard]] bool partial() const;
};

/// Asks a ply at a time. Throws InputError if the tree outgrows its room.
Joseki make_joseki(const Game& game, Oracle& oracle, const Line& root,
                   const JosekiOptions& options);

}  // namespace firstmove::analysis
