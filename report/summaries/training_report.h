// What `train` says of the guide that it has written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "report/formats/format.h"
#include "solver/forecast.h"

namespace firstmove::report {

struct WrittenGuide {
  /// The position that it was trained for, unless that was a batch.
  std::optional<Line> line{};
  std::uint64_t positions = 0;
  std::string file{};
  std::string model{};
  std::uint64_t bytes = 0;
  std::uint64_t rounds = 0;
  /// The work of this run, and with that of the guide that it went on from.
  Work training = 0;
  Work training_in_all = 0;
  double seconds = 0;
  std::optional<Forecast> forecast{};
};

std::string write_training_report(const Game& game, const WrittenGuide& written, Format format);

}  // namespace firstmove::report
