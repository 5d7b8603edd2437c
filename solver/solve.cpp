#include "solver/solve.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>

namespace firstmove {
namespace {

/// All searchers ask the same question, and the first to return stops the others.
SearchResult search_together(std::span<const std::unique_ptr<Searcher>> searchers,
                             const Question& question, const SearchLimits& limits) {
  if (searchers.size() == 1) return searchers.front()->search(question, limits);
  std::atomic<bool> stop = false;
  SearchLimits share = limits;
  share.stop = stop;
  share.budget = limits.budget / searchers.size();
  std::vector<std::future<SearchResult>> threads;
  threads.reserve(searchers.size());
  for (const auto& searcher : searchers) {
    threads.push_back(std::async(std::launch::async, [&] {
      SearchResult found = searcher->search(question, share);
      stop = true;
      return found;
    }));
  }
  SearchResult result;
  for (auto& thread : threads) {
    while (thread.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
      if (limits.stop.requested()) stop = true;
    }
    SearchResult found = thread.get();
    found.work += result.work;
    if (result.bounds.settles(question.threshold)) {
      result.work = found.work;
    } else {
      result = std::move(found);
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
           SearchLimits limits) {
  while (!fact.bounds.settles(precision)) {
    const Question question{fact.position, next_threshold(fact.bounds)};
    const SearchResult found = search_together(searchers, question, limits);
    fact.work += found.work;
    limits.budget -= std::min(limits.budget, found.work);
    if (!found.bounds.settles(question.threshold)) return;
    merge_into(fact, {.bounds = found.bounds, .move = found.move, .witness = found.witness});
  }
}

Fact solve(const GameRules& game, Solver& solver, const Position& position, Precision precision,
           int threads) {
  std::vector<std::unique_ptr<Searcher>> searchers(threads);
  std::ranges::generate(searchers, [&] { return solver.make_searcher(); });
  Fact fact{.position = position, .bounds = game.limits(position)};
  solve(searchers, fact, precision);
  return fact;
}

}  // namespace firstmove
