#include "report/formats/sheet.h"

#include <fmt/core.h>

#include <algorithm>

namespace firstmove::report {
namespace {

using Lines = std::vector<std::vector<std::string>>;

std::string text_of(const Sheet::Cell& cell, Format format) {
  const bool for_people = format != Format::json && format != Format::csv;
  if (const auto* count = std::get_if<std::uint64_t>(&cell)) {
    return for_people ? grouped(*count) : std::to_string(*count);
  }
  if (const auto* seconds = std::get_if<double>(&cell)) return fmt::format("{:.3f}", *seconds);
  if (format == Format::text) return printable(std::get<std::string>(cell));
  if (format != Format::json) return std::get<std::string>(cell);
  std::string quoted;
  put_json_string(quoted, std::get<std::string>(cell));
  return quoted;
}

std::vector<std::string> texts_of(const std::vector<Sheet::Cell>& row, Format format) {
  std::vector<std::string> cells;
  cells.reserve(row.size());
  for (const Sheet::Cell& cell : row) cells.push_back(text_of(cell, format));
  return cells;
}

std::string json(const Sheet& sheet, const Lines& lines) {
  std::string out = "[";
  for (const auto& cells : lines) {
    out += &cells == lines.data() ? "{" : ",{";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      out +=
          fmt::format(R"({}"{}":{})", column == 0 ? "" : ",", sheet.names[column], cells[column]);
    }
    out += '}';
  }
  return out + "]";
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
  Lines lines;
  for (const auto& row : sheet.rows) lines.push_back(texts_of(row, format));
  if (format == Format::json) return json(sheet, lines);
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
  const std::string text = write_sheet(sheet, format);
  return format == Format::json ? text.substr(1, text.size() - 2) + '\n' : text;
}

}  // namespace firstmove::report
