// The words and the layout that all the formats of a joseki tree share.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/joseki.h"

namespace firstmove::report {

class Chart {
 public:
  /// A run of moves without a choice. It ends a line, or what comes next follows one level deeper.
  struct Row {
    int depth = 0;
    std::vector<std::size_t> nodes{};
  };

  Chart(const Game& game, const analysis::Joseki& tree) : game_(game), tree_(tree) {}

  [[nodiscard]] std::vector<Row> rows() const;

  /// The move that leads to a node, with its number and mark: "3. D5!".
  [[nodiscard]] std::string move(std::size_t node, bool leads) const;
  /// The moves to these nodes, which are a row or a whole line.
  [[nodiscard]] std::string moves(const std::vector<std::size_t>& nodes) const;
  /// The nodes from the root to this node, without the root.
  [[nodiscard]] std::vector<std::size_t> path(std::size_t node) const;

  /// How the line that ends at this node goes on: "then B1 or E2", "mirrors line 3". May be empty.
  [[nodiscard]] std::string ending(const analysis::JosekiNode& node) const;

  /// What the tree shows, and how large it is.
  [[nodiscard]] std::vector<std::string> introduction() const;
  /// The most forced line, and the listed lines that go wrong.
  [[nodiscard]] std::vector<std::string> findings() const;

 private:
  void add_rows(std::size_t first, int depth, std::vector<Row>& rows) const;
  [[nodiscard]] std::string lines_through(const analysis::JosekiNode& node) const;
  [[nodiscard]] std::string next_moves(const analysis::JosekiNode& node) const;
  [[nodiscard]] std::string forced_line() const;

  const Game& game_;
  const analysis::Joseki& tree_;
};

}  // namespace firstmove::report
