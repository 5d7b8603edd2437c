// Counts the rows of a batch file in the background, so that progress can show the true total.
#pragma once

#include <cstddef>
#include <future>
#include <optional>
#include <string>
#include <thread>

#include "input/tabular/position_reader.h"

namespace firstmove::input {

class PositionCounter {
 public:
  /// Starts a thread that reads the file as a PositionReader with the same arguments does. The
  /// destructor stops the thread.
  PositionCounter(const Game& game, std::string path, Notation notation, Scores scores);

  /// Bad rows count too. Nothing until the count is done, or if the file cannot be read through.
  [[nodiscard]] std::optional<std::size_t> total() const;

 private:
  std::shared_future<std::optional<std::size_t>> total_;
  std::jthread thread_;
};

}  // namespace firstmove::input
