// Writes a batch's answers in the order of its rows, and keeps count of what went wrong.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/batch/ordered_output.h"
#include "cli/frame/exit_code.h"
#include "cli/frame/output.h"
#include "report/views/batch_writer.h"

namespace firstmove::cli {

class BatchOutput {
 public:
  /// Where a row stands whose answer comes after those of later rows.
  using Place = std::size_t;

  BatchOutput(const Output& output, const report::BatchColumns& columns);

  void put_error(const Game& game, const input::PositionRow& row);
  Place reserve(const input::PositionRow& row);
  /// The answer goes to its `place`, or else to the end.
  void put_verdict(const Game& game, const input::PositionRow& row,
                   const analysis::Verdict& verdict, report::RowStatus status,
                   std::optional<Place> place = {});

  /// Lets the answers so far be written, by the next `write_sealed`.
  void seal();
  void write_sealed();
  /// Both at once.
  void flush();
  void flush_if_large();
  /// Whether there are answers that no `write_sealed` has come to.
  [[nodiscard]] bool has_news() const { return rows_ > written_rows_; }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// The rows that are bad, or answered as well as was asked.
  [[nodiscard]] std::size_t answered() const { return rows_ - unknown_; }
  [[nodiscard]] bool any_unknown() const { return unknown_ > 0; }
  [[nodiscard]] bool to_terminal() const { return to_terminal_; }

  /// Flushes, and remarks on the lines that were bad or are unknown.
  /// A batch with no row has the `columns` of the other shards.
  ExitCode finish(const input::OtherCells& columns);

 private:
  struct Sink {
    OrderedOutput text;
    report::BatchWriter writer;
  };

  /// The first row decides which of the input's columns a table has.
  void begin(const input::OtherCells& others);

  std::vector<Sink> sinks_;
  bool to_terminal_;
  bool begun_ = false;
  Place places_ = 0;
  std::size_t rows_ = 0;
  std::size_t sealed_rows_ = 0;
  std::size_t written_rows_ = 0;
  std::size_t errors_ = 0;
  std::size_t unknown_ = 0;
  std::string first_error_;
};

}  // namespace firstmove::cli
