// Progress on standard error: a live bar on a terminal, and a line now and then in a log.
#pragma once

#include <string>
#include <string_view>

#include "jobs/proof/session.h"

namespace firstmove::cli {

class ProgressDisplay {
 public:
  explicit ProgressDisplay(bool shown);
  ~ProgressDisplay() { clear(); }
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  /// Shows nothing in the first moments, and then not more often than is useful.
  void update(const jobs::Progress& progress, std::string_view stage = "");
  /// Wipes the live line, to make way for other output.
  void clear();

 private:
  bool shown_;
  bool live_;
  bool drawn_ = false;
  jobs::Clock::time_point start_ = jobs::Clock::now();
  /// In seconds since the start.
  double next_;
};

}  // namespace firstmove::cli
