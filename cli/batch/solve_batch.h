// `solve --batch`: feeds the rows of a batch to the workers, and writes each answer once it is
// stored.
#pragma once

#include "cli/frame/search_command.h"

namespace firstmove::cli {

/// Records of other sizes change the command's game as it goes.
ExitCode solve_batch(SearchCommand& command, jobs::WorkerPool& pool);

}  // namespace firstmove::cli
