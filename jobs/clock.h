// Real time, for those who drive the coordinator. The coordinator itself knows none.
#pragma once

#include <chrono>

namespace firstmove::jobs {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

inline Clock::duration duration_of(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace firstmove::jobs
