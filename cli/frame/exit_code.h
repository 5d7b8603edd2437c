// The exit codes that users' scripts rely on.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace firstmove::cli {

enum class ExitCode : std::uint8_t {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  unknown = 3,
  fault = 4,
  /// Only between a command and its job: all the good rows are answered. Users see `bad_input`.
  done_but_for_bad_rows = 5,
};

constexpr ExitCode for_users(ExitCode code) {
  return code == ExitCode::done_but_for_bad_rows ? ExitCode::bad_input : code;
}

/// Whether running the command again would change nothing.
constexpr bool is_finished(ExitCode code) {
  return code == ExitCode::done || code == ExitCode::done_but_for_bad_rows;
}

/// The one that counts, of two.
constexpr ExitCode gravest(ExitCode one, ExitCode other) {
  using enum ExitCode;
  for (const ExitCode code : {check_failed, fault, bad_input, unknown}) {
    if (one == code || other == code) return code;
  }
  return done;
}

}  // namespace firstmove::cli
