// How long a search goes on after it is told to stop. For each engine, it prints the median and the
// worst of many stops, in milliseconds, while a large table grows under two threads.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "bench/program.h"
#include "solver/registry.h"

namespace firstmove {
namespace {

using Clock = std::chrono::steady_clock;

double time_one_stop(Solver& solver, const Question& question) {
  std::atomic<bool> stop = false;
  const auto search = [&] { solver.make_searcher()->search(question, {.stop = stop}); };
  Clock::time_point asked;
  {
    const std::jthread first(search);
    const std::jthread second(search);
    std::this_thread::sleep_for(std::chrono::milliseconds(80));
    asked = Clock::now();
    stop = true;
  }
  return std::chrono::duration<double, std::milli>(Clock::now() - asked).count();
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& /*words*/) {
  const auto game = make_game("connect4:8x8");
  for (const char* engine : {"ab", "pn"}) {
    const auto solver = game->make_solver(
        {.engine = parse_engine(engine), .memory = 1024 * kMebibyte, .shared = true});
    std::vector<double> delays(100);
    std::ranges::generate(delays, [&] { return time_one_stop(*solver, {game->start(), kDraw}); });
    std::ranges::sort(delays);
    fmt::print("{} {:.2f} {:.2f}\n", engine, delays[delays.size() / 2], delays.back());
  }
  return true;
}

}  // namespace firstmove
