// What positions have cost to solve from empty tables, so that `book` never measures one twice.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "io/descriptor.h"
#include "solver/core/fact.h"

namespace firstmove::storage {

struct Cost {
  Work nodes = 0;
  /// If not, the search gave up after those nodes.
  bool solved = false;
};

/// A file in the store that only grows. It proves nothing, so to lose it costs only time.
class CostLog {
 public:
  /// With no store it lives in memory. The caller must be the store's writer. Throws SystemError.
  CostLog(const std::optional<std::filesystem::path>& store, std::string_view game,
          Precision precision);

  /// Of a folded position.
  [[nodiscard]] std::optional<Cost> find(const Position& position) const;
  /// Each replaces the position's earlier cost.
  void add(const std::vector<std::pair<Position, Cost>>& costs);

 private:
  /// Returns the size of the whole records. A kill may leave part of another after them.
  std::size_t read(std::string_view records);

  std::optional<io::Descriptor> file_;
  std::unordered_map<Position, Cost> costs_;
};

}  // namespace firstmove::storage
