// A run's outline, for `outline`, `status` and the explorer.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "report/formats/document.h"
#include "storage/runs/status.h"

namespace firstmove::service {

struct OutlineView {
  const storage::Outline& outline;
  std::optional<storage::Range> nodes_left;

  /// All but the game and its moves. `parts` lists the whole tree.
  [[nodiscard]] nlohmann::ordered_json json(bool parts) const;
  /// The `most` costliest open leaves.
  [[nodiscard]] report::Sheet open_leaves(std::size_t most) const;
  /// "1,830 of 5,210 leaves are proven, and 14 bets have failed".
  [[nodiscard]] std::string progress() const;
  /// Adds the open bets and the open leaves that most of the work rests on.
  void add_tables(report::Document& document, std::size_t most) const;
};

}  // namespace firstmove::service
