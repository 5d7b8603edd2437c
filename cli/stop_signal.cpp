#include "cli/stop_signal.h"

#include <csignal>

namespace firstmove::cli {
namespace {

/// A signal handler can reach nothing but a global.
constinit std::atomic<bool> stop_requested = false;

void request_stop(int /*signal*/) { stop_requested = true; }

}  // namespace

const std::atomic<bool>& catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) {
    struct sigaction action{};
    action.sa_handler = request_stop;
    action.sa_flags = static_cast<int>(signal == SIGINT ? SA_RESTART | SA_RESETHAND : SA_RESTART);
    sigaction(signal, &action, nullptr);
  }
  return stop_requested;
}

}  // namespace firstmove::cli
