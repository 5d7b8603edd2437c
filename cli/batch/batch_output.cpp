#include "cli/batch/batch_output.h"

#include <fmt/core.h>

#include <utility>

namespace firstmove::cli {

BatchOutput::BatchOutput(const Output& output, const report::BatchColumns& columns)
    : to_terminal_(output.destinations().front().terminal) {
  for (const Destination& each : output.destinations())
    sinks_.push_back({OrderedOutput(*each.file), {each.style.format, columns}});
}

void BatchOutput::begin(const input::OtherCells& others) {
  if (std::exchange(begun_, true)) return;
  for (Sink& sink : sinks_) sink.writer.put_header(sink.text.tail(), others);
}

void BatchOutput::put_error(const Game& game, const input::PositionRow& row) {
  begin(row.others);
  ++rows_;
  if (errors_++ == 0) first_error_ = fmt::format("line {}: {}", row.number, row.error.value_or(""));
  for (Sink& sink : sinks_) sink.writer.put_error(sink.text.tail(), game, row);
}

BatchOutput::Place BatchOutput::reserve(const input::PositionRow& row) {
  begin(row.others);
  for (Sink& sink : sinks_) sink.text.reserve(places_);
  return places_++;
}

void BatchOutput::put_verdict(const Game& game, const input::PositionRow& row,
                              const analysis::Verdict& verdict, report::RowStatus status,
                              std::optional<Place> place) {
  begin(row.others);
  ++rows_;
  unknown_ += status == report::RowStatus::solved ? 0 : 1;
  for (Sink& sink : sinks_) {
    std::string late;
    sink.writer.put_verdict(place ? late : sink.text.tail(), game, row, verdict, status);
    if (place) sink.text.fill(*place, late);
  }
}

void BatchOutput::seal() {
  for (Sink& sink : sinks_) sink.text.seal();
  sealed_rows_ = rows_;
}

void BatchOutput::write_sealed() {
  for (Sink& sink : sinks_) sink.text.write_sealed();
  written_rows_ = sealed_rows_;
}

void BatchOutput::flush() {
  seal();
  write_sealed();
}

void BatchOutput::flush_if_large() {
  constexpr std::size_t kLarge = std::size_t{1} << 17U;
  if (sinks_.front().text.unsealed() >= kLarge) flush();
}

ExitCode BatchOutput::finish(const input::OtherCells& columns) {
  begin(columns);
  flush();
  for (const Sink& sink : sinks_) {
    // An empty batch in JSON must still replace its old file.
    if (rows_ == 0) sink.text.file().write("");
    if (const std::string& name = sink.writer.column_left_out(); !name.empty())
      remark(fmt::format("the first row has no column '{}', so only --json shows that", name));
  }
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
