#include "jobs/outline/sampling.h"

#include <algorithm>
#include <random>
#include <utility>

#include "solver/core/uniform.h"

namespace firstmove::jobs {
namespace {

constexpr Work kSamples = 24;

const Outline::Node& root_above(const Outline& outline, std::size_t node) {
  while (outline.nodes[node].parent != node) node = outline.nodes[node].parent;
  return outline.nodes[node];
}

}  // namespace

// The leaves are drawn at even steps of their shares, so that every large part has its samples.
Sampling::Sampling(WorkerPool& pool, const Outline& outline, Work budget, std::uint64_t seed)
    : pool_(pool) {
  for (std::size_t at = 0; at < outline.nodes.size(); ++at) {
    const Outline::Node& node = outline.nodes[at];
    if (node.parent == at && node.share > 0) ++strata_[node.question.threshold].roots;
  }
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
      const Outline::Node& root = root_above(outline, leaf);
      running_.emplace(id, Running{worker, root.question.threshold, root.share / node.share});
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
  workers::SampleResult& sample = strata_[task->second.threshold].samples.emplace_back(*result);
  for (auto& step : sample.steps) step.breadth *= task->second.breadth;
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

std::vector<Stratum> Sampling::strata() const {
  std::vector<Stratum> all;
  for (const auto& [threshold, stratum] : strata_) {
    if (!cancelled_) all.push_back(stratum);
  }
  return all;
}

}  // namespace firstmove::jobs
