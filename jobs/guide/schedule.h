// When a guide is trained, and for how long. The schedule counts nodes and never reads a clock, so
// a run on one thread repeats.
#pragma once

#include <cstdint>
#include <optional>

#include "solver/core/fact.h"

namespace firstmove::jobs {

/// Amounts of work are in a game's seconds, each of which is `work_per_second` nodes.
struct ScheduleTuning {
  /// Training starts once a single open question has taken this many times GuideModel::pays_after.
  double start_after = 1;
  /// From then on, the training for each node of search.
  double share = 0.8;
  /// A round is this part of the training so far,
  double growth = 0.125;
  /// but each of its tasks keeps within these bounds.
  double shortest_task = 0.125;
  double longest_task = 4;
  /// Each task of a round sends its weights to rank 0.
  int most_tasks = 64;
};

struct TrainingOptions {
  std::uint64_t seed = 1;
  /// Then the guide is trained for all three results, even where it would not speed up the search.
  bool for_forecast = false;
  /// Then training starts as soon as a job leaves its question open.
  bool at_once = false;
  ScheduleTuning tuning{};
};

struct RoundPlan {
  int tasks = 0;
  /// For each task.
  Work budget = 0;

  [[nodiscard]] Work work() const { return static_cast<Work>(tasks) * budget; }
};

class Schedule {
 public:
  /// `trained` is the work of the guide that the run begins with. It counts against the share,
  /// unless training is to start at once: the guide may have been trained for other positions.
  Schedule(const TrainingOptions& options, Work second, Work trained);

  void add_search(Work nodes) { searched_ += nodes; }
  void add_training(Work work) { trained_ += work; }

  /// The work on one question after which training starts.
  [[nodiscard]] Work start() const {
    return at_once_ ? 0 : static_cast<Work>(tuning_.start_after * second_);
  }
  /// The round to begin now, if one is due. `question` is the work so far on a question that a job
  /// has just left open.
  std::optional<RoundPlan> due(Work question, int threads);
  /// The size of the next round, due or not.
  [[nodiscard]] RoundPlan next(int threads) const;

 private:
  ScheduleTuning tuning_;
  double second_;
  Work trained_;
  /// The part of `trained_` that does not count against the share.
  Work forgiven_;
  bool at_once_;
  bool started_ = false;
  Work searched_ = 0;
};

}  // namespace firstmove::jobs
