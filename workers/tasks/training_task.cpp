#include "workers/tasks/training_task.h"

#include <utility>

#include "proto/guide_file.h"

namespace firstmove::workers {

TrainingResult run_training(Searcher& searcher, const TrainingTask& task, const NewGuide& held,
                            StopToken stop) {
  if (held.version != task.version || stop.requested()) return {.id = task.id};
  GuidePtr guide = searcher.train({.questions = task.questions,
                                   .start = held.guide,
                                   .budget = task.budget,
                                   .seed = task.seed,
                                   .stream = task.stream,
                                   .stop = stop});
  // One weight that has overflowed would spread to the joined guide, and to all later ones.
  if (guide && !proto::is_finite(*guide)) guide = nullptr;
  return {task.id, std::move(guide)};
}

}  // namespace firstmove::workers
