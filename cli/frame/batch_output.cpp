#include "cli/frame/batch_output.h"

#include <fmt/core.h>

namespace firstmove::cli {

BatchOutput::BatchOutput(const Game& game, Output& output, bool results, bool imports)
    : output_(output), writer_(game, output.style().format, results, imports) {
  writer_.put_header(buffer_);
}

void BatchOutput::put_error(const BatchItem& item) {
  const std::string error = item.error.value_or("");
  if (errors_++ == 0) first_error_ = fmt::format("line {}: {}", item.number, error);
  writer_.put_error(buffer_, item.number, item.line.moves, error);
  flush_if_large();
}

void BatchOutput::put_verdict(std::size_t number, const analysis::Verdict& verdict, bool known) {
  unknown_ += known ? 0 : 1;
  writer_.put_verdict(buffer_, number, verdict);
  flush_if_large();
}

void BatchOutput::flush_if_large() {
  constexpr std::size_t kLarge = std::size_t{1} << 17U;
  if (buffer_.size() >= kLarge) flush();
}

void BatchOutput::flush() {
  output_.write(buffer_);
  buffer_.clear();
}

ExitCode BatchOutput::finish() {
  flush();
  if (unknown_ > 0) {
    remark(fmt::format("{} still unknown", unknown_ == 1
                                               ? "1 position is"
                                               : report::grouped(unknown_) + " positions are"));
  }
  if (errors_ == 0) return unknown_ > 0 ? ExitCode::unknown : ExitCode::done;
  remark(errors_ == 1
             ? first_error_
             : fmt::format("{} lines are bad, first {}", report::grouped(errors_), first_error_));
  return ExitCode::bad_input;
}

}  // namespace firstmove::cli
