#include "jobs/guide/schedule.h"

#include <algorithm>

namespace firstmove::jobs {

Schedule::Schedule(const TrainingOptions& options, Work second, Work trained)
    : tuning_(options.tuning),
      second_(static_cast<double>(second)),
      trained_(trained),
      forgiven_(options.at_once ? trained : 0),
      at_once_(options.at_once) {}

std::optional<RoundPlan> Schedule::due(Work question, int threads) {
  if (question == 0 || threads == 0) return std::nullopt;
  const RoundPlan plan = next(threads);
  if (!started_) {
    if (question < start()) return std::nullopt;
    started_ = true;
    // Earlier questions and earlier runs earn no training.
    searched_ = start();
    if (at_once_) return plan;
  }
  // The share is met halfway through a round, so on average neither side is ahead.
  const Work halfway = trained_ - forgiven_ + (plan.work() / 2);
  if (static_cast<double>(halfway) > tuning_.share * static_cast<double>(searched_))
    return std::nullopt;
  return plan;
}

RoundPlan Schedule::next(int threads) const {
  const int tasks = std::clamp(threads, 1, tuning_.most_tasks);
  const double each = tuning_.growth * static_cast<double>(trained_) / tasks;
  const double budget =
      std::min(std::max(each, tuning_.shortest_task * second_), tuning_.longest_task * second_);
  return {tasks, std::max<Work>(1, static_cast<Work>(budget))};
}

}  // namespace firstmove::jobs
