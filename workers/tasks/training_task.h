// Trains a guide on the calling thread.
#pragma once

#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// `held` is the worker's guide. Nothing is trained unless that is the task's start, since only
/// guides with one start can be joined.
TrainingResult run_training(Searcher& searcher, const TrainingTask& task, const NewGuide& held,
                            StopToken stop);

}  // namespace firstmove::workers
