// The positions of a batch file or pipe, as the commands take them. input/tabular/ reads them.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options/groups.h"
#include "input/tabular/position_counter.h"
#include "input/tabular/position_reader.h"

namespace firstmove::cli {

class BatchInput {
 public:
  /// Opens the file of --batch. Throws InputError.
  BatchInput(const Game& game, const PositionOptions& options, io::CommandFiles* files);

  /// Only the rows of the shard. Nothing at the end, or if no position comes in time. At the end,
  /// it says on standard error if the batch was empty. Throws InputError.
  std::optional<input::PositionRow> next(std::chrono::milliseconds patience);
  /// Whether `next` has reached the end.
  [[nodiscard]] bool ended() const { return ended_; }

  /// Those of the first row, in whichever shard.
  [[nodiscard]] const input::OtherCells& first_cells() const { return first_cells_; }

  /// Whether the batch is a plain file, which has an end and never makes its reader wait.
  [[nodiscard]] bool is_file() const { return rereadable_; }
  /// It lives as long as this object.
  [[nodiscard]] const Game& game_of(const input::PositionRow& row) const {
    return row.game ? *row.game : game_;
  }

  /// How many items the shard of a plain file has, bad ones included. Nothing for a pipe. The first
  /// call starts a second pass over the file in the background, and there is nothing until that
  /// ends.
  std::optional<std::size_t> total();

 private:
  const Game& game_;
  std::string path_;
  Notation notation_;
  input::Scores scores_;
  Shard shard_;
  input::LineReader lines_;
  input::PositionReader reader_;
  bool rereadable_;
  /// Those of other shards count too.
  std::size_t items_ = 0;
  input::OtherCells first_cells_;
  bool ended_ = false;
  std::optional<input::PositionCounter> counter_;
};

/// All of a batch at once. Throws InputError if it has no positions.
std::vector<input::PositionRow> read_lines(const Game& game, const std::string& path,
                                           Notation notation, io::CommandFiles* files = nullptr,
                                           input::Sizes sizes = input::Sizes::same);

/// Visits each row as it is read. Throws InputError at a bad row too.
void for_each_good_row(const Game& game, const std::string& path, Notation notation,
                       io::CommandFiles* files,
                       const std::function<void(input::PositionRow)>& visit,
                       std::string_view input = "");
/// The same for the rows' lines alone.
void for_each_line(const Game& game, const std::string& path, Notation notation,
                   io::CommandFiles* files, const std::function<void(Line)>& visit,
                   std::string_view input = "");

}  // namespace firstmove::cli
