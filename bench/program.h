// The frame of a benchmark program.
#pragma once

#include <string>
#include <vector>

namespace firstmove {

/// Each program defines this, and bench/program.cpp calls it with the command line. The exit code
/// is 0 if it returns true, 1 if a check has failed, and 2 if it throws, as for a wrong command
/// line.
bool run_benchmark(const std::vector<std::string>& words);

}  // namespace firstmove
