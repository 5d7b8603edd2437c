// Adds a guide's guesses to the verdicts that stay unknown. It looks ahead on the calling thread,
// with a small table of its own, and nothing that it finds is kept.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "analysis/verdict.h"
#include "workers/protocol/messages.h"

namespace firstmove::cli {

class Forecaster {
 public:
  /// Gives what is proven of a position.
  using Known = std::function<Fact(const Position&)>;

  /// `no_guide` is the sentence for the user if there is no guide to ask. After a signal to `stop`
  /// it goes on only for a few seconds.
  Forecaster(const Game& game, workers::Setup setup, std::string no_guide, StopToken stop = {});

  /// Forecasts each position, and each move among its results, whose winner is unknown. A batch
  /// calls it for each row, and its nth unknown row gets an nth of the work of its first.
  void add_to(std::span<analysis::Verdict* const> verdicts, const GuidePtr& guide,
              const Known& known);

 private:
  /// Says why not, the first time.
  bool can_guess(const GuidePtr& guide);
  void say_once(const std::string& sentence);
  void add_to(analysis::Verdict& verdict, const SearchLimits& limits, const Known& known);

  const Game& game_;
  workers::Setup setup_;
  std::string no_guide_;
  StopToken stop_;
  StopToken deadline_;
  std::size_t calls_ = 0;
  bool said_ = false;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace firstmove::cli
