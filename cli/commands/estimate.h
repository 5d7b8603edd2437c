// What a command would cost, for --estimate.
#pragma once

#include <span>

#include "cli/frame/exit_code.h"
#include "cli/frame/options.h"
#include "jobs/cluster/worker_pool.h"

namespace firstmove::cli {

/// A row for each command. Nothing is written to the store.
ExitCode estimate(std::span<const Options> commands, const Options& options,
                  jobs::WorkerPool& pool);

}  // namespace firstmove::cli
