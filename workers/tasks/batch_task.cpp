#include "workers/tasks/batch_task.h"

#include <chrono>
#include <utility>

#include "solver/back_up.h"
#include "solver/solve.h"

namespace firstmove::workers {
namespace {

void solve_cold(const Game& game, SolverOptions options, Fact& fact, Precision precision,
                const SearchLimits& limits) {
  options.memory = kLeastMemory;
  options.shared = false;
  const std::unique_ptr<Solver> solver = game.make_solver(options);
  const std::unique_ptr<Searcher> searcher = solver->make_searcher();
  solve({&searcher, 1}, fact, precision, limits);
}

}  // namespace

BatchResult run_batch(const Game& game, const std::unique_ptr<Searcher>& searcher,
                      const SolverOptions& options, BatchTask batch, StopToken stop,
                      GuidePtr guide) {
  BatchResult result{.id = batch.id};
  result.solved.reserve(batch.positions.size());
  const SearchLimits limits{
      .budget = batch.budget_each, .stop = stop, .guide = batch.cold ? nullptr : std::move(guide)};
  Work work = 0;
  auto before = std::chrono::steady_clock::now();
  for (Position& position : batch.positions) {
    if (work >= batch.budget || stop.requested()) break;
    BatchAnswer& answer =
        result.solved.emplace_back(BatchAnswer{bare_fact(game, std::move(position))});
    if (batch.cold) {
      solve_cold(game, options, answer.fact, batch.precision, limits);
    } else {
      solve({&searcher, 1}, answer.fact, batch.precision, limits);
    }
    work += answer.fact.work;
    const auto after = std::chrono::steady_clock::now();
    answer.seconds = std::chrono::duration<double>(after - std::exchange(before, after)).count();
  }
  return result;
}

}  // namespace firstmove::workers
