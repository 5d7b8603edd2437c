#include "cli/frame/stop_signal.h"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <initializer_list>

namespace firstmove::cli {
namespace {

// A signal handler can reach nothing but globals.
constinit std::atomic<bool> stop_requested = false;
constinit std::atomic<std::int64_t> requested_at_ms = 0;

void request_stop(int signal) {
  // One interrupt can arrive twice, as `timeout` sends it to the process and then to its group.
  constexpr std::int64_t kEchoMs = 500;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = (std::int64_t{now.tv_sec} * 1000) + (now.tv_nsec / 1'000'000);
  if (!stop_requested) {
    requested_at_ms = now_ms;
    stop_requested = true;
  } else if (signal == SIGINT && now_ms - requested_at_ms > kEchoMs) {
    std::_Exit(128 + SIGINT);
  }
}

}  // namespace

StopToken catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) {
    struct sigaction action{};
    action.sa_handler = request_stop;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
  return stop_requested;
}

}  // namespace firstmove::cli
