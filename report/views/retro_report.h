// The positions that a retrograde analysis has found, by ply and result.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/verdict.h"
#include "report/formats/format.h"
#include "solver/retrograde/stones.h"

namespace firstmove::report {

struct RetroReport {
  analysis::Verdict root;
  /// From the root's on, without symmetric images folded.
  std::vector<retrograde::Counts> plies;
  /// Of its table on disk.
  std::uint64_t bytes = 0;

  [[nodiscard]] retrograde::Counts total() const;
};

/// From the counts for each number of stones added to the folded root. A ply is a whole turn, so of
/// a layer within a turn only the finished games count.
std::vector<retrograde::Counts> counts_by_ply(const Game& game, const Position& root,
                                              std::span<const retrograde::Counts> layers);

std::string write_retro(const Game& game, const RetroReport& report, Style style);

/// The positions of each ply, and their shares by result.
std::string retro_plot(const Game& game, const RetroReport& report, bool imported);

}  // namespace firstmove::report
