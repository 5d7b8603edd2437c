// What one rank has used for a tablebase.
#pragma once

#include <cstdint>

namespace firstmove::retrograde {

struct RankUse {
  bool sees_store = false;
  /// To and from other ranks in the sweeps.
  std::uint64_t bytes_sent = 0;
  std::uint64_t bytes_received = 0;
  /// The finished work that a rank without the store has sent there.
  std::uint64_t bytes_sent_to_store = 0;
  /// The most of the tablebase's data that it has had to hold, in memory or in its scratch folder.
  std::uint64_t peak_bytes_held = 0;
  /// Of its whole process, since that began.
  std::uint64_t peak_memory = 0;
  double cpu_seconds = 0;
};

}  // namespace firstmove::retrograde
