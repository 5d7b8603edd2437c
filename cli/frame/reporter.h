// Shows a run's progress, and keeps its status in its store for `firstmove status`.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <string_view>
#include <utility>

#include "cli/frame/progress_display.h"
#include "cli/frame/search_command.h"
#include "jobs/proof/session.h"

namespace firstmove::cli {

class Reporter {
 public:
  Reporter(const Game& game, const SearchCommand& command, const jobs::WorkerPool& pool,
           storage::FactStore& store);

  /// It writes about once a second.
  void update(const jobs::Progress& progress, std::string_view stage);
  /// Calls `trace` if the status needs a fresh outline.
  void update_outline(const std::function<jobs::Outline()>& trace);
  void finish(const jobs::Progress& progress, bool stopped);
  ProgressDisplay& display() { return display_; }

 private:
  void write(const jobs::Progress& progress, std::string_view stage);

  const Game& game_;
  const SearchCommand& command_;
  const jobs::WorkerPool& pool_;
  storage::FactStore& store_;
  jobs::Clock::time_point start_ = jobs::Clock::now();
  ProgressDisplay display_{!command_.search.quiet};
  storage::Status status_;
  /// In seconds since the start.
  double next_outline_ = 1;
  /// The seconds and nodes at the last few writes.
  std::deque<std::pair<double, Work>> recent_{{0, 0}};
};

/// Gives the moves of `line` for its own position, and some moves for any other.
jobs::RootMoves root_moves(const Game& game, Line line);

/// Says so, if opening the store to write will mean waiting for a writer on another host.
void mention_foreign_writer(const std::filesystem::path& store);

}  // namespace firstmove::cli
