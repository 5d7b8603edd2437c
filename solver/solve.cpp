#include "solver/solve.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

namespace firstmove {
namespace {

/// All searchers ask the same question, and the first to return stops the others.
Finding search_together(std::span<const std::unique_ptr<Searcher>> searchers,
                        const Question& question, const Effort& effort) {
  if (searchers.size() == 1) return searchers.front()->search(question, effort);
  std::atomic<bool> stop = false;
  Effort share = effort;
  share.stop = &stop;
  share.budget = effort.budget / searchers.size();
  std::vector<std::future<Finding>> threads;
  threads.reserve(searchers.size());
  for (const auto& searcher : searchers) {
    threads.push_back(std::async(std::launch::async, [&] {
      Finding finding = searcher->search(question, share);
      stop = true;
      return finding;
    }));
  }
  Finding result;
  for (auto& thread : threads) {
    while (thread.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
      if (effort.stop != nullptr && *effort.stop) stop = true;
    }
    Finding finding = thread.get();
    finding.work += result.work;
    if (result.bounds.settles(question.threshold)) {
      result.work = finding.work;
    } else {
      result = std::move(finding);
    }
  }
  return result;
}

}  // namespace

Score next_threshold(Interval bounds) {
  // The value comes first.
  if (bounds.lo <= kDraw && bounds.hi >= kSlowestWin) return kSlowestWin;
  if (bounds.hi == kDraw) return kDraw;
  // Then the distance. A question about a quick end has a shallow tree, so halving the interval
  // costs little beside the two questions that pin the score down.
  return Score{bounds.lo.value() + ((bounds.hi.value() - bounds.lo.value() + 1) / 2)};
}

void solve(std::span<const std::unique_ptr<Searcher>> searchers, Fact& fact, Precision precision,
           Effort effort) {
  while (!fact.bounds.settles(precision)) {
    const Question question{fact.position, next_threshold(fact.bounds)};
    const Finding finding = search_together(searchers, question, effort);
    fact.work += finding.work;
    effort.budget -= std::min(effort.budget, finding.work);
    if (!finding.bounds.settles(question.threshold)) return;
    merge_into(fact, {.bounds = finding.bounds, .move = finding.move, .witness = finding.witness});
  }
}

Fact solve(const Game& game, Solver& solver, const Position& position, Precision precision,
           int threads) {
  std::vector<std::unique_ptr<Searcher>> searchers(threads);
  std::ranges::generate(searchers, [&] { return solver.make_searcher(); });
  Fact fact{.position = position, .bounds = game.limits(position)};
  solve(searchers, fact, precision);
  return fact;
}

}  // namespace firstmove
