// Turns Ctrl-C, SIGTERM and SIGUSR1 into a request to stop cleanly.
#pragma once

#include <atomic>

namespace firstmove::cli {

/// From now on, those signals set the flag that this returns. A second Ctrl-C ends the process.
const std::atomic<bool>& catch_stop_signals();

}  // namespace firstmove::cli
