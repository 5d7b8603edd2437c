#include "workers/tasks/sample_task.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <ranges>
#include <vector>

#include "solver/core/uniform.h"

namespace firstmove::workers {
namespace {

/// Most moves are blunders, and a line that took one would say nothing. So each move is first
/// searched for this part of the budget, and the line takes only those that outlast that.
constexpr Work kTriesInABudget = 48;
/// A bet on the line is chosen as if this part of the budget rested on it.
constexpr Work kBudgetPerStake = 16;
constexpr std::size_t kMostMemory = 64 * kMebibyte;

struct Stop {
  Question question;
  bool expected;
  double breadth;
  /// The work of its tries.
  Work work = 0;
};

/// Draws a branch by the cost of refuting it. Returns it with one over its chance.
std::pair<Move, double> draw(const std::vector<Branch>& branches, std::mt19937_64& random) {
  double all = 0;
  for (const Branch& branch : branches) all += branch.numbers.disproof;
  auto branch = branches.begin();
  double drawn = all * uniform(random);
  for (; drawn >= branch->numbers.disproof && branch + 1 != branches.end(); ++branch)
    drawn -= branch->numbers.disproof;
  return {branch->move, all / branch->numbers.disproof};
}

std::vector<Stop> line_of(const Game& game, Searcher& searcher, const SampleTask& task,
                          SearchLimits limits) {
  constexpr std::size_t kMostTries = 64;
  std::mt19937_64 random(task.seed);
  std::vector<Stop> line{{task.question, task.expected, 1}};
  limits.budget = 2 + (task.budget / kTriesInABudget);
  Review review{.stake = task.budget / kBudgetPerStake};
  while (review.answered.size() < kMostTries) {
    Stop& last = line.back();
    const SearchResult listed = searcher.split(last.question, review, limits);
    const std::vector<Branch>& branches = listed.split.branches;
    if (listed.bounds.settles(last.question.threshold) || branches.empty()) break;
    const auto [move, breadth] =
        last.expected ? std::pair(branches.front().move, 1.0) : draw(branches, random);
    Position position = game.play(last.question.position, move);
    if (game.finished(position)) break;
    const Turn turn = turn_between(game, last.question.position, position);
    Question child{std::move(position), child_threshold(turn, last.question.threshold)};
    SearchResult tried = searcher.search(child, limits);
    if (tried.bounds.settles(child.threshold)) {
      last.work += tried.work;
      review.answered.push_back(
          {child.position, tried.bounds, tried.move, tried.work, 0, 0, std::move(tried.witness)});
      continue;
    }
    const bool expected = last.expected == (turn == Turn::stays);
    line.push_back({std::move(child), expected, last.breadth * breadth, tried.work});
    review.answered.clear();
  }
  return line;
}

}  // namespace

SampleResult run_sample(const Game& game, SolverOptions options, const SampleTask& task,
                        StopToken stop, const GuidePtr& guide) {
  options.memory = std::clamp(options.memory / 8, kLeastMemory, kMostMemory);
  options.shared = false;
  const std::unique_ptr<Solver> solver = game.make_solver(options);
  const std::unique_ptr<Searcher> searcher = solver->make_searcher();
  SearchLimits limits{.stop = stop, .guide = guide};
  const std::vector<Stop> line = line_of(game, *searcher, task, limits);

  SampleResult result{.id = task.id};
  // The table keeps the proof of each question, which is a part of the next one's.
  Work cost = 0;
  for (const auto& [question, expected, breadth, work] : std::views::reverse(line)) {
    cost += work;
    limits.budget = std::max<Work>(2, task.budget - std::min(cost, task.budget));
    const SearchResult found = searcher->search(question, limits);
    if (!found.bounds.settles(question.threshold)) return result;
    cost += found.work;
    result.steps.push_back({breadth, cost, expected == (found.bounds.lo >= question.threshold)});
  }
  return result;
}

}  // namespace firstmove::workers
