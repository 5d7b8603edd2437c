// Writes a batch's answers in order, and keeps count of what went wrong.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/frame/exit_code.h"
#include "cli/frame/output.h"
#include "cli/inputs/batch_input.h"
#include "report/views/verdict_output.h"

namespace firstmove::cli {

class BatchOutput {
 public:
  /// The flags are as in report::BatchWriter.
  BatchOutput(const Game& game, const Output& output, bool results, bool imports, bool trusting,
              bool forecasts);

  void put_error(const input::PositionRow& item);
  void put_verdict(std::size_t number, const analysis::Verdict& verdict, bool known);
  void flush();

  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// The rows that are bad, or answered as well as was asked.
  [[nodiscard]] std::size_t answered() const { return rows_ - unknown_; }
  [[nodiscard]] bool any_unknown() const { return unknown_ > 0; }
  [[nodiscard]] bool to_terminal() const { return to_terminal_; }

  /// Flushes, and remarks on the lines that were bad or are unknown.
  ExitCode finish();

 private:
  struct Sink {
    io::OutputFile* file;
    report::BatchWriter writer;
    std::string buffer{};
  };

  void end_row();

  std::vector<Sink> sinks_;
  bool to_terminal_;
  std::size_t rows_ = 0;
  std::size_t errors_ = 0;
  std::size_t unknown_ = 0;
  std::string first_error_;
};

}  // namespace firstmove::cli
