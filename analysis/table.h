// A table of results: every move of every position up to some plies on, with a census.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/verdict.h"

namespace firstmove::analysis {

/// A table is held in memory. With its output, it takes up to this much for each position.
inline constexpr std::size_t kTableBytesPerPosition = 600;

/// The distinct positions 0 to N plies on, each by the first line that reaches it.
using Layers = std::vector<std::vector<Line>>;

struct TableRow {
  Verdict verdict;
  /// Plies on from the table's position.
  int ply = 0;
  /// Whether an earlier row is a symmetric image of it.
  bool image = false;
};

/// The unfinished positions of one ply by result, symmetric images counted once.
struct Census {
  int ply = 0;
  std::size_t first = 0;
  std::size_t draw = 0;
  std::size_t second = 0;
  std::size_t unknown = 0;

  [[nodiscard]] std::size_t positions() const { return first + draw + second + unknown; }
};

struct ResultTable {
  Precision precision = Precision::value;
  std::vector<TableRow> rows{};
  std::vector<Census> census{};
  Work nodes = 0;
  double seconds = 0;
  /// Whether any of it may rest on imported facts.
  bool imported = false;

  [[nodiscard]] bool complete() const;
};

/// Throws InputError if there are more than `most`.
Layers list_positions(const Game& game, const Line& root, int plies, std::size_t most);

/// Asks about the last layer first, so that the others follow from it with no search.
ResultTable make_table(const Game& game, Oracle& oracle, const Layers& layers, Precision precision);

}  // namespace firstmove::analysis
