// Wall-clock and processor time. The coordinator's state machine itself reads no clock.
#pragma once

#include <chrono>
#include <ctime>

namespace firstmove::jobs {

using Clock = std::chrono::steady_clock;

inline double seconds_in(Clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

inline double seconds_since(Clock::time_point start) { return seconds_in(Clock::now() - start); }

/// Of CLOCK_PROCESS_CPUTIME_ID or CLOCK_THREAD_CPUTIME_ID.
inline double processor_seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

inline Clock::duration duration_of(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace firstmove::jobs
