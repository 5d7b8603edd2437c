// Writes one part of a certificate.
#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "solver/game.h"
#include "workers/messages.h"

namespace firstmove::workers {

/// A block of a certificate's file: its length, and the contents compressed.
std::string block_of(std::string_view contents);

/// The game must have a certifier.
PartResult run_commission(const Game& game, Searcher& searcher, const Commission& commission,
                          const std::atomic<bool>& stop);

}  // namespace firstmove::workers
