// Finds the stored facts that bear on a job, or on a part of a certificate.
#pragma once

#include <cstddef>

#include "solver/game.h"
#include "storage/facts/fact_store.h"
#include "workers/protocol/messages.h"

namespace firstmove::jobs {

/// Walks down from the job's question, costliest first, through the questions that earlier searches
/// left open, and adds the facts and leads that it meets. It expands at most `steps` questions.
void add_known_facts(const Game& game, const storage::FactSource& source, std::size_t steps,
                     workers::Job& job);

/// Walks the stored strategy down from the request's claims, and adds the facts that it meets.
void add_known_facts(const Game& game, const storage::FactSource& source, PartRequest& request);

}  // namespace firstmove::jobs
