// A joseki tree: every move that keeps one side's result, against chosen defences.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/defences.h"
#include "analysis/verdict.h"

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
  /// Empty, or the author's name for each of `lines`. A name may be empty.
  std::vector<std::string> names{};
  /// Adds forecasts to verdicts. If it is set, the tree of a position that stays unknown follows
  /// them.
  std::function<void(std::span<Verdict* const>)> forecast{};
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
  /// The lines through it, by their places in the chart, from 1. Each node without children ends
  /// one.
  int first_line = 0;
  int last_line = 0;
  /// If it ends a line: that line's number, which is its place unless the tree has names.
  int number = 0;
  /// The names of the listed lines that end here. The tree may go on from such a node.
  std::string name{};
  /// In a tree of guesses, if the winner is unknown.
  std::optional<Forecast> forecast{};

  /// What a chart calls the line that ends here. Empty if none does.
  [[nodiscard]] std::string label() const {
    return name.empty() && children.empty() ? std::to_string(number) : name;
  }
};

/// The line on which the tree's side has the most only-moves, and of those the fewest choices.
struct ForcedLine {
  /// The line continues through transpositions, so its steps are not always nodes of the tree.
  std::vector<Line> steps{};
  /// For each step but the last: whether an only-move follows.
  std::vector<bool> forced{};
  /// The place of the line in which it ends.
  int line = 0;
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
  /// The last node of each line, in the order of the chart.
  std::vector<std::size_t> line_ends{};
  /// Whether the listed lines have names.
  bool named = false;
  /// Whether the root is not proven, and the tree follows forecasts. Each of its moves is then a
  /// guess.
  bool guessed = false;

  [[nodiscard]] const JosekiNode& end_of_line(int place) const {
    return nodes[line_ends.at(place - 1)];
  }
  [[nodiscard]] const JosekiNode& root() const { return nodes.front(); }
  [[nodiscard]] bool complete() const;
  [[nodiscard]] bool partial() const;
};

/// Throws InputError if a tree with so many nodes and listed moves outgrows its room.
void check_room(const JosekiOptions& options, std::size_t size, int ply);

/// Asks a ply at a time. Throws InputError if the tree outgrows its room.
Joseki make_joseki(const Game& game, Oracle& oracle, const Line& root,
                   const JosekiOptions& options);

}  // namespace firstmove::analysis
