// Writes one part of a certificate.
#pragma once

#include <string>
#include <string_view>

#include "solver/game.h"
#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// A block of a certificate's file: its length, and the contents compressed. `tight` saves a tenth,
/// and takes longer.
std::string block_of(std::string_view contents, bool tight = false);

/// The game must have a certifier.
PartResult run_certificate_task(const Game& game, Searcher& searcher,
                                const CertificateTask& certificate_task, StopToken stop);

}  // namespace firstmove::workers
