// What a retrograde analysis has found in a game whose pieces move, by the pieces that are left.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/verdict.h"
#include "report/formats/format.h"
#include "solver/retrograde/stones.h"

namespace firstmove::report {

struct LayersReport {
  struct Layer {
    /// The pieces of the side to move, and of the other.
    int own = 0;
    int other = 0;
    /// `first` is the side to move, whatever its colour.
    retrograde::Counts counts{};
  };

  analysis::Verdict root;
  std::vector<Layer> layers;
  /// Of its table on disk.
  std::uint64_t bytes = 0;
};

std::string write_layers(const Game& game, const LayersReport& report, Style style);

}  // namespace firstmove::report
