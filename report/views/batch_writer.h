// Writes the answers of a batch, at a line each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "analysis/verdict.h"
#include "input/tabular/position_reader.h"
#include "report/formats/format.h"

namespace firstmove::report {

enum class RowStatus : std::uint8_t { solved, partial, timed_out, not_tried, bad };

/// `solved` is whether all that was asked is known.
RowStatus status_of(const Game& game, const analysis::Verdict& verdict, bool solved, bool searched);

/// The columns that not every batch has.
struct BatchColumns {
  /// The command's game. Text and Markdown have no such column, and name any other with the moves.
  std::string game{};
  bool results = false;
  /// Whether a column says which verdicts rest on imported facts. A run that is `trusting` marks
  /// its whole output instead.
  bool imports = false;
  bool trusting = false;
  bool forecasts = false;
};

/// Each call appends whole lines.
class BatchWriter {
 public:
  BatchWriter(Format format, BatchColumns columns);

  /// The last columns are those of `others`.
  void put_header(std::string& out, const input::OtherCells& others);
  /// The moves are the verdict's, and not the row's.
  void put_verdict(std::string& out, const Game& game, const input::PositionRow& row,
                   const analysis::Verdict& verdict, RowStatus status);
  void put_error(std::string& out, const Game& game, const input::PositionRow& row);

  /// A column that a row had and the header has not. Empty if there was none.
  [[nodiscard]] const std::string& column_left_out() const { return left_out_; }

 private:
  void put_cells(std::string& out, const input::PositionRow& row, RowStatus status);
  void fill_input(const input::OtherCells& others);

  Format format_;
  BatchColumns columns_;
  std::vector<std::string> names_;
  /// The columns of `line`, which `error` follows, and of `status`, which `work` follows.
  std::size_t line_column_ = 0;
  std::size_t status_column_ = 0;
  /// The first column of the input's, and their names there.
  std::size_t input_column_ = 0;
  std::shared_ptr<const input::Cells> input_names_;
  std::string left_out_;
  /// Reused for every line, to save allocations.
  std::vector<std::string> cells_;
};

}  // namespace firstmove::report
