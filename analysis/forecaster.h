// Adds a guide's guesses to the verdicts that stay unknown. It looks ahead on the calling thread,
// with a small table of its own, and nothing that it finds is kept.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "analysis/verdict.h"

namespace firstmove::analysis {

struct ForecastOptions {
  /// As `parse_engine` and `parse_isa` read them.
  std::string engine = "auto";
  std::string isa = "auto";
  /// Scales the time that the look-ahead takes.
  double effort = 1;
  /// After a signal to stop, it goes on only for a few seconds.
  StopToken stop{};
  /// Is told, once, why a forecast is missing.
  std::function<void(std::string_view)> remark{};
  /// The reason, if there is no guide to ask.
  std::string no_guide{};
};

class Forecaster {
 public:
  /// Gives what is proven of a position.
  using Known = std::function<Fact(const Position&)>;

  Forecaster(const Game& game, ForecastOptions options);

  /// Forecasts each position, and each move among its results, whose winner is unknown. A batch
  /// calls it for each row, and its nth unknown row gets an nth of the work of its first.
  void add_to(std::span<Verdict* const> verdicts, const GuidePtr& guide, const Known& known);

 private:
  /// Says why not, the first time.
  bool can_guess(const GuidePtr& guide);
  void say_once(const std::string& sentence);
  void add_to(Verdict& verdict, const SearchLimits& limits, const Known& known);

  const Game& game_;
  ForecastOptions options_;
  StopToken deadline_;
  std::size_t calls_ = 0;
  bool said_ = false;
  std::unique_ptr<Solver> solver_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace firstmove::analysis
