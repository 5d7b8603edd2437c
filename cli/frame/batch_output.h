// Writes a batch's answers in order, and keeps count of what went wrong.
#pragma once

#include <cstddef>
#include <string>

#include "cli/frame/batch_input.h"
#include "cli/frame/exit_code.h"
#include "cli/frame/output.h"
#include "report/views/verdict_output.h"

namespace firstmove::cli {

class BatchOutput {
 public:
  BatchOutput(const Game& game, Output& output, bool results, bool imports = false);

  void put_error(const BatchItem& item);
  void put_verdict(std::size_t number, const analysis::Verdict& verdict, bool known);
  void flush();

  /// Flushes, and remarks on the lines that were bad or are unknown.
  ExitCode finish();

 private:
  void flush_if_large();

  Output& output_;
  report::BatchWriter writer_;
  std::string buffer_;
  std::size_t errors_ = 0;
  std::size_t unknown_ = 0;
  std::string first_error_;
};

}  // namespace firstmove::cli
