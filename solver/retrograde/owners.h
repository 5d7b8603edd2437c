// Says which rank owns each sector. Every rank works this out alike, so nobody has to be asked.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "solver/retrograde/win_condition.h"

namespace firstmove::retrograde {

/// A few hundred sectors may hold most of the work, and a plain hash would share them unevenly. So
/// the sectors that fill the same cells are dealt out together, by a guess at their work. Threads
/// share it.
class Owners {
 public:
  Owners(const Layout& layout, int ranks);

  int of(Stones sector);

 private:
  /// The owners of the ways to colour some cells, as binary numbers with a 1 for the first player.
  [[nodiscard]] std::vector<int> deal(Cells filled) const;

  const Layout& layout_;
  int ranks_;
  std::array<WinCondition, 2> goals_;
  std::mutex mutex_;
  std::unordered_map<Cells, std::vector<int>> dealt_;
};

}  // namespace firstmove::retrograde
