// The solver library with no coordinator, store or output format: the yardstick for the pipeline.
//
//     firstmove_bare GAME value|exact THREADS MEGABYTES < POSITIONS
//
// It reads all positions first. Then it parses and solves each in turn, with all threads on one
// position and one table throughout, and prints the seconds and the nodes that this took.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <string>
#include <vector>

#include "bench/program.h"
#include "solver/back_up.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/solve.h"

namespace firstmove {

bool run_benchmark(const std::vector<std::string>& words) {
  if (words.size() != 5)
    throw InputError("usage: firstmove_bare GAME value|exact THREADS MEGABYTES");
  const auto game = make_game(words[1]);
  const Precision precision = words[2] == "exact" ? Precision::exact : Precision::value;
  const int threads = std::stoi(words[3]);
  const auto solver =
      game->make_solver({.memory = std::stoul(words[4]) * kMebibyte, .shared = threads > 1});
  std::vector<std::unique_ptr<Searcher>> searchers(threads);
  std::ranges::generate(searchers, [&] { return solver->make_searcher(); });
  std::vector<std::string> lines;
  for (std::string line; std::getline(std::cin, line);) lines.push_back(line);

  const auto start = std::chrono::steady_clock::now();
  Work nodes = 0;
  for (const std::string& line : lines) {
    Fact fact = bare_fact(*game, game->parse(line, {}).position);
    solve(searchers, fact, precision);
    nodes += fact.work;
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", seconds.count(), nodes);
  return true;
}

}  // namespace firstmove
