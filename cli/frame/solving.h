// What every solving command needs: workers, a store, a session over them, and a progress line.
#pragma once

#include <memory>

#include "cli/frame/options.h"
#include "cli/frame/progress_display.h"
#include "cli/frame/reporter.h"
#include "database/with_tables.h"
#include "jobs/proof/session.h"
#include "storage/facts/deferred_store.h"

namespace firstmove::cli {

/// Results beyond this size come out of the search's memory, of which they may take half.
inline constexpr std::size_t kFreeRoom = 80 * kMebibyte;
std::size_t room_for_results(const Options& options);

/// Make it only when the input is known to be good, since it may create the store.
class Solving {
 public:
  Solving(const Game& game, const Options& options, jobs::WorkerPool& pool);

  [[nodiscard]] jobs::Session& session() { return session_; }
  [[nodiscard]] ProgressDisplay& display() { return display_; }
  [[nodiscard]] const storage::FactSource& facts() const { return with_tables_; }
  [[nodiscard]] double seconds() const;

  /// Shows the progress of work that is done outside the session.
  void show(std::string_view stage, const jobs::Progress& progress);

  /// Says so if the position is plainly out of reach, or its search may never end, and it is not
  /// known already. `with_moves` is whether the results of its moves are wanted too.
  void warn_if_out_of_reach(const Position& position, bool with_moves = false) const;
  /// Ends the search, before its results are written.
  void finish();
  /// Tells the user what became of a run that leaves something unknown.
  void explain_stop() const;

 private:
  std::unique_ptr<storage::FactStore> open_store();
  jobs::SessionOptions session_options();
  void try_writing();

  const Game& game_;
  const Options& options_;
  jobs::Clock::time_point start_ = jobs::Clock::now();
  storage::Run run_;
  jobs::WorkerPool& pool_;
  /// While `store_` is one that has yet to be written.
  storage::DeferredStore* deferred_ = nullptr;
  /// When to try that, in seconds since the start, and whether it has failed before.
  /// A quick question leaves no files, and one that takes this many seconds is never lost.
  double next_attempt_ = 10;
  bool refused_ = false;
  bool writing_ = false;
  std::unique_ptr<storage::FactStore> store_;
  database::StoreWithTables with_tables_{game_, *store_};
  ProgressDisplay display_;
  Reporter reporter_{game_, options_, pool_, *store_};
  jobs::Session session_;
};

}  // namespace firstmove::cli
