#include "report/views/batch_writer.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "report/formats/document.h"
#include "report/formats/json.h"
#include "report/views/verdict_cells.h"

namespace firstmove::report {
namespace {

std::string_view name_of(RowStatus status) {
  constexpr std::array<std::string_view, 5> kNames{"solved", "partial", "timed_out", "not_tried",
                                                   "bad"};
  return kNames.at(static_cast<std::size_t>(status));
}

/// Text starts with the moves, so that it reads back as a batch.
std::span<const std::string> shown(Format format, const std::vector<std::string>& cells) {
  return std::span(cells).subspan(format == Format::csv ? 0 : 1);
}

/// Ends a row's object.
void put_json_input(std::string& out, const input::OtherCells& others) {
  for (std::size_t at = 0; at < others.values.size(); ++at) {
    put_json_string(out += at == 0 ? R"(,"input":{)" : ",", (*others.names)[at]);
    put_json_string(out += ':', others.values[at]);
  }
  if (!others.values.empty()) out += '}';
  out += "}\n";
}

}  // namespace

RowStatus status_of(const Game& game, const analysis::Verdict& verdict, bool solved,
                    bool searched) {
  if (solved) return RowStatus::solved;
  const auto known = [](const analysis::MoveResult& result) {
    return result.winner != Winner::unknown;
  };
  // A bound counts if it rules out a winner. Nearly every search excludes the quickest wins.
  const Interval limits = game.limits(verdict.line.position);
  const bool narrowed = (verdict.bounds.lo >= kDraw && limits.lo < kDraw) ||
                        (verdict.bounds.hi <= kDraw && limits.hi > kDraw);
  if (verdict.winner != Winner::unknown || narrowed || std::ranges::any_of(verdict.results, known))
    return RowStatus::partial;
  return searched ? RowStatus::timed_out : RowStatus::not_tried;
}

BatchWriter::BatchWriter(Format format, BatchColumns columns)
    : format_(format), columns_(std::move(columns)) {
  columns_.imports = columns_.imports && !columns_.trusting;
  names_ = column_names(columns_.results, columns_.imports);
  line_column_ = names_.size();
  names_.insert(names_.end(), {"line", "error"});
  if (format == Format::csv) {
    if (columns_.trusting) names_.emplace_back("imported");
    names_.insert(names_.end(), kBoundsColumns.begin(), kBoundsColumns.end());
  }
  status_column_ = names_.size();
  names_.insert(names_.end(), {"status", "work"});
  if (columns_.forecasts) add_forecast_columns(names_, columns_.results);
  input_column_ = names_.size();
  cells_.resize(names_.size());
}

void BatchWriter::put_header(std::string& out, const input::OtherCells& others) {
  if (format_ == Format::json) return;
  input_names_ = others.names;
  for (std::size_t at = 0; at < others.values.size(); ++at)
    names_.push_back(std::string(input::kInputPrefix) + (*others.names)[at]);
  cells_.resize(names_.size());
  if (format_ != Format::csv) out += Document({format_}, columns_.trusting).take();
  report::put_header(out, format_, shown(format_, names_));
}

void BatchWriter::put_verdict(std::string& out, const Game& game, const input::PositionRow& row,
                              const analysis::Verdict& verdict, RowStatus status) {
  if (format_ != Format::json) {
    const std::span cells(cells_);
    fill_cells(cells, game, verdict, columns_.results);
    if (columns_.imports && verdict.imported) cells[line_column_ - 1] = "true";
    if (format_ == Format::csv) fill_bounds(cells.first(status_column_), game, verdict);
    put_number(cells[status_column_ + 1], static_cast<std::int64_t>(verdict.work));
    if (columns_.forecasts)
      fill_forecasts(cells.first(input_column_).subspan(status_column_ + 2), game, verdict);
    put_cells(out, row, status);
    return;
  }
  out += '{';
  put_json_fields(out, game, verdict, columns_.results);
  if (columns_.trusting && !verdict.imported) out += R"(,"imported":true)";
  put_number(out += R"(,"line":)", static_cast<std::int64_t>(row.number));
  out.append(R"(,"status":")").append(name_of(status));
  put_number(out += R"(","work":)", static_cast<std::int64_t>(verdict.work));
  put_json_input(out, row.others);
}

void BatchWriter::put_error(std::string& out, const Game& game, const input::PositionRow& row) {
  const std::string error = row.error.value_or("");
  if (format_ != Format::json) {
    cells_[0] = game.name();
    cells_[1] = row.line.moves;
    cells_[line_column_ + 1] = error;
    put_cells(out, row, RowStatus::bad);
    return;
  }
  Json object{
      {"game", game.name()}, {"moves", row.line.moves}, {"error", error}, {"line", row.number}};
  if (columns_.trusting) object["imported"] = true;
  object["status"] = name_of(RowStatus::bad);
  put_json_fields(out += '{', object);
  put_json_input(out, row.others);
}

void BatchWriter::put_cells(std::string& out, const input::PositionRow& row, RowStatus status) {
  put_number(cells_[line_column_], static_cast<std::int64_t>(row.number));
  if (columns_.trusting && format_ == Format::csv) cells_[line_column_ + 2] = "true";
  if (format_ != Format::csv && cells_[1].empty()) cells_[1] = "-";
  if (format_ != Format::csv && cells_[0] != columns_.game) cells_[1].insert(0, cells_[0] + ' ');
  cells_[status_column_] = name_of(status);
  fill_input(row.others);
  put_row(out, format_, shown(format_, cells_));
  for (std::string& cell : cells_) cell.clear();
}

void BatchWriter::fill_input(const input::OtherCells& others) {
  const std::span cells = std::span(cells_).subspan(input_column_);
  if (others.names == input_names_) {
    std::ranges::copy(others.values, cells.begin());
    return;
  }
  // Joined files and JSON objects may have other columns, or the same in another order.
  const std::span<const std::string> names =
      input_names_ ? std::span(*input_names_) : std::span<const std::string>{};
  for (std::size_t at = 0; at < others.values.size(); ++at) {
    const std::string& name = (*others.names)[at];
    const auto found = std::ranges::find(names, input::in_lower_case(name), input::in_lower_case);
    if (found != names.end()) {
      cells[found - names.begin()] = others.values[at];
    } else if (left_out_.empty() && !others.values[at].empty()) {
      left_out_ = name;
    }
  }
}

}  // namespace firstmove::report
