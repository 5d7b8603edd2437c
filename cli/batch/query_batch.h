// `query --batch`: looks up the rows of a batch in the store, on several threads.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "analysis/known.h"
#include "cli/frame/command.h"
#include "database/database.h"

namespace firstmove::cli {

/// The database can keep nothing, so its look-ups take no lock.
std::unique_ptr<database::Database> open_to_query(const Game& game,
                                                  const std::filesystem::path& store,
                                                  const storage::Books& books);

/// A store that does not exist knows nothing, but the rules still know a finished game.
void mention_missing_store(const database::Database& database, const Command& command);

/// What `query` says of one line. Threads may share the database, unless it has imports.
analysis::Verdict look_up_line(const Game& game, database::Database& database, const Line& line,
                               analysis::LookUp look_up);

/// Adds the forecasts that are asked for to a verdict from a database.
using Guesser = std::function<void(analysis::Verdict&, database::Database&)>;

struct BatchQuery {
  analysis::LookUp look_up;
  /// Zero for all the cores.
  int threads = 0;
  bool forecasts = false;
  std::function<Guesser(const Game&)> guesser_for;
  /// Whether a verdict has all that was asked.
  std::function<bool(const analysis::Verdict&)> is_known;
};

ExitCode query_batch(const Game& game, const Command& command, const PositionOptions& position,
                     const BatchQuery& query);

}  // namespace firstmove::cli
