// The exit codes that users' scripts rely on.
#pragma once

#include <cstdint>

namespace firstmove::cli {

enum class ExitCode : std::uint8_t {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  unknown = 3,
  fault = 4,
};

}  // namespace firstmove::cli
