// Writes verdicts in any format: one in full, or a batch of them at a line each.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/strategy.h"
#include "analysis/verdict.h"
#include "report/formats/format.h"

namespace firstmove::report {

/// What to show beside the position's own result.
struct Detail {
  /// The result of each move.
  bool results = false;
  /// Whether text and Markdown show scores with the results. The other formats always show the
  /// exact scores.
  bool scores = false;
};

std::string write_verdict(const Game& game, const analysis::Verdict& verdict, Style style,
                          Detail detail);

/// Each call appends whole lines.
class BatchWriter {
 public:
  /// With `imports`, a column says which verdicts rest on imported facts. A run that is `trusting`
  /// marks its whole output instead. With `forecasts`, the last columns are for those.
  BatchWriter(const Game& game, Format format, bool results, bool imports, bool trusting = false,
              bool forecasts = false);

  void put_header(std::string& out) const;
  void put_verdict(std::string& out, std::size_t line, const analysis::Verdict& verdict);
  void put_error(std::string& out, std::size_t line, std::string_view moves,
                 std::string_view error);

 private:
  void put_cells(std::string& out, std::size_t line);
  [[nodiscard]] std::span<const std::string> shown(const std::vector<std::string>& cells) const;

  const Game& game_;
  Format format_;
  bool results_;
  bool imports_;
  bool trusting_;
  std::vector<std::string> names_;
  /// The column of `line`, which `error` follows.
  std::size_t line_column_;
  /// The columns before those of the forecasts.
  std::size_t proven_columns_ = 0;
  /// Reused for every line, to save allocations.
  std::vector<std::string> cells_;
};

/// The verdict on a strategy's root, and how many positions each of its plies has.
std::string write_strategy(const Game& game, const analysis::Strategy& strategy, Format format);

}  // namespace firstmove::report
