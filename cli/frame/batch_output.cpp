#include "cli/frame/batch_output.h"

#include <fmt/core.h>

namespace firstmove::cli {

BatchOutput::BatchOutput(const Game& game, const Output& output, bool results, bool imports,
                         bool trusting, bool forecasts)
    : to_terminal_(output.destinations().front().terminal) {
  for (const Destination& each : output.destinations()) {
    sinks_.push_back({each.file, {game, each.style.format, results, imports, trusting, forecasts}});
    sinks_.back().writer.put_header(sinks_.back().buffer);
  }
}

void BatchOutput::put_error(const input::PositionRow& item) {
  const std::string error = item.error.value_or("");
  if (errors_++ == 0) first_error_ = fmt::format("line {}: {}", item.number, error);
  for (Sink& sink : sinks_) sink.writer.put_error(sink.buffer, item.number, item.line.moves, error);
  end_row();
}

void BatchOutput::put_verdict(std::size_t number, const analysis::Verdict& verdict, bool known) {
  unknown_ += known ? 0 : 1;
  for (Sink& sink : sinks_) sink.writer.put_verdict(sink.buffer, number, verdict);
  end_row();
}

void BatchOutput::end_row() {
  constexpr std::size_t kLarge = std::size_t{1} << 17U;
  ++rows_;
  if (sinks_.front().buffer.size() >= kLarge) flush();
}

void BatchOutput::flush() {
  for (Sink& sink : sinks_) {
    sink.file->write(sink.buffer);
    sink.buffer.clear();
  }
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
  return unknown_ > 0 ? ExitCode::bad_input : ExitCode::done_but_for_bad_rows;
}

}  // namespace firstmove::cli
