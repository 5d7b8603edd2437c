// Has the checker read a certificate, and turns its statements into facts.
#pragma once

#include <string>

#include "checker/verify.h"
#include "solver/game.h"

namespace firstmove::cli {

/// With zero threads it takes the usual number. Throws InputError if the file cannot be read.
checker::Verdict check_certificate(const std::string& file, int threads);

Winner winner_in(const checker::Statement& statement);

/// The game must be the certificate's.
Fact fact_in(const Game& game, const checker::Statement& statement);

}  // namespace firstmove::cli
