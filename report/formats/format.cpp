#include "report/formats/format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <vector>

#include "report/formats/svg.h"

namespace firstmove::report {
namespace {

struct Name {
  std::string_view word;
  Format format;
};

/// A format's own name comes before its others.
constexpr std::array kNames{
    Name{"text", Format::text},  Name{"txt", Format::text},    Name{"json", Format::json},
    Name{"jsonl", Format::json}, Name{"ndjson", Format::json}, Name{"csv", Format::csv},
    Name{"md", Format::md},      Name{"markdown", Format::md}, Name{"svg", Format::svg},
    Name{"html", Format::html},  Name{"htm", Format::html},    Name{"sgf", Format::sgf},
    Name{"dot", Format::dot},    Name{"gv", Format::dot}};

void put_csv_cell(std::string& out, std::string_view text) {
  const bool quoted = std::ranges::any_of(
      text, [](char c) { return c == ',' || c == ';' || c == '"' || c == '\n' || c == '\r'; });
  if (!quoted) {
    out += text;
    return;
  }
  out += '"';
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

void put_markdown_cell(std::string& out, std::string_view text) {
  for (const char c : text) {
    if (c == '|') out += '\\';
    out += c;
  }
}

void put_html_row(std::string& out, std::string_view tag, std::span<const std::string> cells) {
  out += "<tr>";
  for (const std::string& cell : cells)
    out += fmt::format("<{0}>{1}</{0}>", tag, svg::escaped(cell));
  out += "</tr>\n";
}

}  // namespace

std::optional<Format> format_named(std::string_view name) {
  for (const auto& [word, format] : kNames) {
    if (word == name) return format;
  }
  return std::nullopt;
}

std::string_view format_name(Format format) {
  return std::ranges::find(kNames, format, &Name::format)->word;
}

void put_json_string(std::string& out, std::string_view text) {
  static constexpr auto kSpecial = [] {
    std::array<std::uint8_t, 256> table{};
    for (int c = 0; c < 256; ++c) table[c] = c < ' ' || c > '~' || c == '"' || c == '\\' ? 1 : 0;
    return table;
  }();
  unsigned special = 0;
  for (const char c : text) special |= kSpecial[static_cast<unsigned char>(c)];
  if (special != 0) {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return;
  }
  out += '"';
  out += text;
  out += '"';
}

void put_number(std::string& out, std::int64_t number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void put_seconds(std::string& out, double seconds) {
  constexpr std::int64_t kMillion = 1'000'000;
  const auto micros = static_cast<std::int64_t>(seconds * kMillion);
  put_number(out, micros / kMillion);
  // The leading 1 keeps the fraction's zeros, and gives its place to the point.
  const std::size_t point = out.size();
  put_number(out, kMillion + (micros % kMillion));
  out[point] = '.';
}

void put_row(std::string& out, Format format, std::span<const std::string> cells) {
  if (format == Format::html) {
    put_html_row(out, "td", cells);
    return;
  }
  for (const std::string& cell : cells) {
    const bool first = &cell == cells.data();
    if (format == Format::md) {
      out += first ? "| " : " | ";
      put_markdown_cell(out, cell);
    } else if (format == Format::csv) {
      if (!first) out += ',';
      put_csv_cell(out, cell);
    } else {
      if (!first) out += '\t';
      out += cell;
    }
  }
  out += format == Format::md ? " |\n" : "\n";
}

void put_header(std::string& out, Format format, std::span<const std::string> names) {
  if (format == Format::html) {
    put_html_row(out, "th", names);
    return;
  }
  put_row(out, format, names);
  if (format == Format::md) put_row(out, format, std::vector<std::string>(names.size(), "---"));
}

std::string inert(std::string_view text, Format format) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto c = static_cast<unsigned char>(text[at]);
    // The second range of control codes takes two bytes.
    const bool high =
        c == 0xC2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) < 0xA0;
    if (high) ++at;
    if (high || c <= ' ' || c == 0x7F) {
      if (!out.empty() && out.back() != ' ') out += ' ';
    } else if (format == Format::md &&
               std::string_view("\\`*_[]<>&|~$").find(text[at]) != std::string_view::npos) {
      out += fmt::format("&#{};", c);
    } else {
      out += text[at];
    }
  }
  if (out.ends_with(' ')) out.pop_back();
  return format == Format::csv && out.find_first_of("=+-@") == 0 ? "'" + out : out;
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string size_text(double bytes) {
  constexpr std::array kUnits{"kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  bytes /= 1000;
  while (bytes >= 1000 && unit + 1 < kUnits.size()) {
    bytes /= 1000;
    ++unit;
  }
  return fmt::format("{:.{}f} {}", std::max(bytes, 0.1), bytes < 10 ? 1 : 0, kUnits.at(unit));
}

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  if (whole >= 3600) return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
  if (whole >= 60) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{:.{}f} s", seconds, whole >= 1 ? 1 : 3);
}

namespace {

/// The last space that fits, or the one before if a single cell lies between it and a comma.
std::size_t break_in(std::string_view text, std::size_t width) {
  const std::size_t last = text.rfind(' ', width);
  if (last == std::string_view::npos || last == 0) return last;
  const std::size_t before = text.rfind(' ', last - 1);
  const bool in_turn = before != std::string_view::npos && before > 0 && text[before - 1] == ',' &&
                       text[last - 1] >= '0' && text[last - 1] <= '9';
  return in_turn ? before : last;
}

}  // namespace

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  const std::string indent(std::min(text.find_first_not_of(' '), text.size()), ' ');
  text.remove_prefix(indent.size());
  width -= indent.size();
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = text.size() <= width ? text.size() : break_in(text, width);
    const std::string_view line = text.substr(0, end);
    lines.push_back(indent + std::string(line));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return lines;
}

std::string paragraph(std::string_view text) {
  constexpr std::size_t kTerminal = 80;
  return fmt::format("{}\n", fmt::join(wrapped(text, kTerminal), "\n"));
}

}  // namespace firstmove::report
