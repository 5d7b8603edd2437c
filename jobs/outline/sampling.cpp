#include "jobs/outline/sampling.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "solver/core/uniform.h"

namespace firstmove::jobs {
namespace {

constexpr Work kSamples = 24;

// These were fitted to fourteen questions of known cost.

/// The samples are averaged in this power, since the plain mean would hang on the largest.
constexpr double kDamping = 0.75;
/// The range reaches so many times the guess, and as far below. Where a sample stands for more than
/// kFittedBreadth questions, it widens by this power of the excess.
constexpr double kWidth = 3.5;
constexpr double kFittedBreadth = 3000;
constexpr double kWidening = 0.15;
/// Beyond this, small errors in kSharing would swamp the estimate.
constexpr double kMostBreadth = 1e6;

}  // namespace

// The leaves are drawn at even steps of their shares, so that every large part has its samples.
Sampling::Sampling(WorkerPool& pool, const Outline& outline, Work budget, std::uint64_t seed)
    : pool_(pool) {
  std::mt19937_64 random(seed);
  double next = uniform(random) / kSamples;
  int worker = 0;
  for (const std::size_t leaf : outline.leaves()) {
    const Outline::Node& node = outline.nodes[leaf];
    next -= node.share;
    while (next < 0 && pool.threads() > 0) {
      next += 1.0 / kSamples;
      do {
        worker = (worker + 1) % pool.size();
      } while (pool.members()[worker].threads == 0);
      const workers::TaskId id = pool.new_task_id();
      running_.emplace(id, Running{worker, 1 / node.share});
      pool.send(worker, workers::SampleTask{id, node.question, node.expected,
                                            1 + (budget / kSamples), random()});
    }
  }
}

void Sampling::handle(const Event& event) {
  if (std::holds_alternative<Lost>(event.what))
    std::erase_if(running_, [&](const auto& task) { return task.second.worker == event.worker; });
  const auto* result = std::get_if<workers::SampleResult>(&event.what);
  const auto task = result == nullptr ? running_.end() : running_.find(result->id);
  if (task == running_.end()) return;
  for (auto& step : results_.emplace_back(*result).steps) step.breadth *= task->second.breadth;
  running_.erase(task);
}

int Sampling::tasks_of(int worker) const {
  return static_cast<int>(std::ranges::count_if(
      running_, [&](const auto& task) { return task.second.worker == worker; }));
}

void Sampling::cancel() {
  if (std::exchange(cancelled_, true)) return;
  for (const auto& [id, task] : running_) pool_.send(task.worker, workers::Cancel{id});
}

std::optional<storage::Range> Sampling::range() const {
  if (cancelled_) return std::nullopt;
  double count = 0;
  double costs = 0;
  double breadths = 0;
  for (const workers::SampleResult& sample : results_) {
    if (sample.steps.empty()) continue;
    const auto [breadth, cost] = sample.steps.back();
    ++count;
    costs += std::pow(std::pow(breadth, kSharing) * static_cast<double>(cost), kDamping);
    breadths += std::log(breadth);
  }
  if (3 * count <= 2 * static_cast<double>(results_.size())) return std::nullopt;
  const double breadth = std::exp(breadths / count);
  if (!std::isfinite(breadth) || breadth > kMostBreadth) return std::nullopt;
  const double guess = std::pow(costs / count, 1 / kDamping);
  const double width = kWidth * std::pow(std::max(1.0, breadth / kFittedBreadth), kWidening);
  return storage::Range{guess / width, guess * width};
}

}  // namespace firstmove::jobs
