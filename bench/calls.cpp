// Calls the installed library once for each position, and prints the seconds that all that took.
//
//     firstmove_calls solve|query GAME STORE < POSITIONS
#include <fmt/core.h>

#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "bench/program.h"
#include "library/firstmove.h"
#include "solver/core/error.h"

namespace firstmove {

bool run_benchmark(const std::vector<std::string>& words) {
  if (words.size() != 4) throw InputError("usage: firstmove_calls solve|query GAME STORE");
  const auto start = std::chrono::steady_clock::now();
  Store store(words[2], words[3], 1);
  for (std::string line; std::getline(std::cin, line);)
    words[1] == "solve" ? store.solve(line) : store.query(line);
  fmt::print("{}\n",
             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return true;
}

}  // namespace firstmove
