// Turns Ctrl-C, SIGTERM and SIGUSR1 into a request to stop cleanly.
#pragma once

#include <string_view>

#include "solver/core/stop_token.h"

namespace firstmove::cli {

/// From now on, those signals stop the token that this returns. A second Ctrl-C ends the process.
StopToken catch_stop_signals();

/// Of a stop that has come: "by a signal" or "at the time limit".
inline std::string_view cause_of(StopToken stop) {
  return stop.requested() && !stop.interrupted() ? "at the time limit" : "by a signal";
}

}  // namespace firstmove::cli
