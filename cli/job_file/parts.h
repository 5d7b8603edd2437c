// Writes the job files into which `split` cuts an outline, with all that they need.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/outline/outline.h"
#include "report/formats/sheet.h"

namespace firstmove::cli {

struct Parts {
  const Game& game;
  const Line& root;
  const jobs::Outline& outline;
  /// The leaves of each part.
  std::vector<std::vector<std::size_t>> leaves;
  /// Null for none.
  GuidePtr guide;
  /// Whether the parts train a guide, from `guide` on.
  bool train = false;
  /// In plain notation.
  std::vector<std::string> hints{};
  std::uint64_t seed = 1;
  std::string engine{};
};

/// Throws InputError unless the folder is empty or can be made.
void check_room_for_parts(const std::filesystem::path& folder);

/// Returns a row for each part.
report::Sheet write_parts(const Parts& parts, const std::filesystem::path& folder);

}  // namespace firstmove::cli
