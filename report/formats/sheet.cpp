#include "report/formats/sheet.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/formats/json.h"

namespace firstmove::report {
namespace {

using Lines = std::vector<std::vector<std::string>>;

std::string text_of(const Sheet::Cell& cell, Format format) {
  if (const auto* count = std::get_if<std::uint64_t>(&cell))
    return format == Format::csv ? std::to_string(*count) : grouped(*count);
  if (const auto* seconds = std::get_if<double>(&cell)) return fmt::format("{:.3f}", *seconds);
  const auto& text = std::get<std::string>(cell);
  // Columns are aligned by what will be shown.
  return format == Format::text ? printable(text) : text;
}

std::vector<std::string> texts_of(const std::vector<Sheet::Cell>& row, Format format) {
  std::vector<std::string> cells;
  cells.reserve(row.size());
  for (const Sheet::Cell& cell : row) cells.push_back(text_of(cell, format));
  return cells;
}

std::string aligned(const Sheet& sheet, Lines lines) {
  lines.insert(lines.begin(), sheet.names);
  for (std::size_t column = 0; column < sheet.names.size(); ++column) {
    const bool left =
        sheet.rows.empty() || std::holds_alternative<std::string>(sheet.rows[0][column]);
    std::size_t width = 0;
    for (const auto& cells : lines) width = std::max(width, cells[column].size());
    for (auto& cells : lines) {
      std::string& cell = cells[column];
      cell.insert(left ? cell.size() : 0, width - cell.size(), ' ');
    }
  }
  std::string out;
  for (const auto& cells : lines) {
    for (const std::string& cell : cells) out += cell + "  ";
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

}  // namespace

std::string write_sheet(const Sheet& sheet, Format format) {
  if (format == Format::json) return json_text(json_of(sheet));
  Lines lines;
  for (const auto& row : sheet.rows) lines.push_back(texts_of(row, format));
  if (format == Format::text) return aligned(sheet, std::move(lines));
  std::string out;
  put_header(out, format, sheet.names);
  for (const auto& cells : lines) put_row(out, format, cells);
  return format == Format::html ? "<table>\n" + out + "</table>\n" : out;
}

std::string write_csv(const Sheet& sheet, bool imported) {
  CsvWriter csv(sheet.names, imported);
  for (const auto& row : sheet.rows) csv.add(texts_of(row, Format::csv));
  return csv.take();
}

CsvWriter::CsvWriter(std::vector<std::string> names, bool imported, bool header)
    : imported_(imported) {
  if (imported) names.emplace_back("imported");
  if (header) put_header(out_, Format::csv, names);
}

void CsvWriter::add(std::vector<std::string> cells) {
  if (imported_) cells.emplace_back("true");
  put_row(out_, Format::csv, cells);
}

std::string write_record(const Sheet& sheet, Format format) {
  return format == Format::json ? json_line(json_of(sheet).front()) : write_sheet(sheet, format);
}

}  // namespace firstmove::report
