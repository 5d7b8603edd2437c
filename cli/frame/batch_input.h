// The positions of a batch file or pipe, as the commands take them. input/tabular/ reads them.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/annotation.h"
#include "cli/frame/options.h"
#include "input/records/record.h"
#include "input/tabular/position_counter.h"
#include "input/tabular/position_reader.h"

namespace firstmove::cli {

struct BatchItem {
  /// The line on which it begins, from 1.
  std::size_t number = 0;
  /// With an error, only the moves, as they were given.
  Line line;
  std::optional<std::string> error{};
  analysis::Caption caption{};
};

/// A record of another game gets an error.
std::vector<BatchItem> items_of(const Game& game, const std::vector<input::Record>& records);

class BatchInput {
 public:
  /// `kind` is the value of --input: "pons", "moves" or empty. Throws InputError.
  BatchInput(const Game& game, std::string path, Notation notation, std::string_view kind,
             io::CommandFiles* files);

  /// Nothing at the end, or if no position comes in time. At the end, it says on standard error if
  /// the batch was empty. Throws InputError.
  std::optional<BatchItem> next(std::chrono::milliseconds patience);
  /// Whether `next` has reached the end.
  [[nodiscard]] bool ended() const { return ended_; }

  /// How many items a plain file has in all, bad ones included. Nothing for a pipe. The first call
  /// starts a second pass over the file in the background, and there is nothing until that ends.
  std::optional<std::size_t> total();

 private:
  const Game& game_;
  std::string path_;
  Notation notation_;
  input::Scores scores_;
  input::LineReader lines_;
  input::PositionReader reader_;
  bool rereadable_;
  std::size_t items_ = 0;
  bool ended_ = false;
  std::optional<input::PositionCounter> counter_;
};

/// All of a batch at once. Throws InputError if it has no positions.
std::vector<BatchItem> read_lines(const Game& game, const std::string& path, Notation notation,
                                  io::CommandFiles* files = nullptr);

}  // namespace firstmove::cli
