#include "report/formats/format.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <vector>

#include "input/text/text.h"
#include "report/formats/json.h"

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

using input::is_digit;

constexpr bool is_alphanumeric(char c) { return is_digit(c) || input::is_letter(c); }

/// 1 for each byte that text, CSV or JSON may have to escape. Few cells of a batch have any.
constexpr auto kSpecial = [] {
  std::array<std::uint8_t, 256> table{};
  for (int c = 0; c < 256; ++c) table[c] = c < ' ' || c > '~' ? 1 : 0;
  for (const char c : {'"', '\\', ',', ';'}) table[c] = 1;
  return table;
}();

bool is_plain(std::string_view text) {
  unsigned special = 0;
  for (const char c : text) special |= kSpecial[static_cast<unsigned char>(c)];
  return special == 0;
}

/// Control codes, the overrides of the direction of writing, and what XML forbids. Bytes that are
/// not UTF-8 have a negative code.
bool is_unprintable(UChar32 code) {
  return code < ' ' || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

bool is_formula(std::string_view cell) {
  if (cell.empty() || is_alphanumeric(cell.front())) return false;
  if (cell.front() == '-') {
    if (cell.size() == 1) return false;
    return !is_digit(cell.back()) || cell[1] == '-' || !input::parse_number<double>(cell.substr(1));
  }
  return cell.find_first_of("=+-@\t\r\n") <= cell.find_first_not_of(' ') &&
         cell.find_first_not_of(' ') != std::string_view::npos;
}

/// The fast way to write a row of text or CSV: copies and checks it in one pass. If a cell may need
/// escaping, this appends nothing and returns false.
bool put_plain_row(std::string& out, char separator, std::span<const std::string> cells) {
  const std::size_t start = out.size();
  std::size_t end = start;
  for (const std::string& cell : cells) end += cell.size() + 1;
  out.resize(end);
  auto next = out.begin() + static_cast<std::ptrdiff_t>(start);
  unsigned special = cells.empty() ? 1 : 0;
  for (const std::string& cell : cells) {
    // Every character that can begin a formula comes before the letters.
    if (!cell.empty() && cell.front() < 'A' && !is_digit(cell.front()) && is_formula(cell))
      special = 1;
    for (const char c : cell) {
      special |= kSpecial[static_cast<unsigned char>(c)];
      *next++ = c;
    }
    *next++ = separator;
  }
  if (special != 0) {
    out.resize(start);
    return false;
  }
  out.back() = '\n';
  return true;
}

void put_csv_cell(std::string& out, std::string_view text) {
  const bool quoted = text.find_first_of(",;\"") != std::string_view::npos;
  if (quoted) out += '"';
  if (is_formula(text)) out += '\'';
  for (const char c : printable(text)) out.append(c == '"' ? 2 : 1, c);
  if (quoted) out += '"';
}

/// Whether Markdown could act on the character at `at`, wherever in a line the text stands.
bool is_markup(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  const std::string_view after = text.substr(at + 1);
  switch (text[at]) {
    // Within a word, as in the name of a column, it is no emphasis.
    case '_':
      return before.empty() || after.empty() || !is_alphanumeric(before.back()) ||
             !is_alphanumeric(after.front());
    // Brackets make a link only with an address or a label after them.
    case ']': return after.find_first_of("([:") == 0;
    // GitHub makes a link of a bare address.
    case ':': return after.starts_with("//");
    case '.': return before.ends_with("www");
    default: return std::string_view("\\`*<>&|~$").find(text[at]) != std::string_view::npos;
  }
}

std::string markdown_text(std::string_view plain) {
  const std::string text = printable(plain);
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    out += is_markup(text, at) ? fmt::format("&#{};", int{text[at]}) : text.substr(at, 1);
  }
  return out;
}

/// The start of a line can also make a heading, a list, a rule or a block of code.
std::string markdown_line(std::string_view plain) {
  std::string line = markdown_text(plain);
  line.erase(0, line.find_first_not_of(' '));
  const std::size_t sign = line.find_first_not_of("0123456789");
  if (sign == std::string::npos) return line;
  const bool block = sign == 0 ? line.find_first_of("#-+=") == 0
                               : line.find_first_of(".)") == sign && !is_digit(line[sign + 1]);
  return block ? line.insert(sign, "\\") : line;
}

void put_html_row(std::string& out, std::string_view tag, std::span<const std::string> cells) {
  out += "<tr>";
  for (const std::string& cell : cells) out += fmt::format("<{0}>{1}</{0}>", tag, xml_text(cell));
  out += "</tr>\n";
}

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

std::optional<Format> format_named(std::string_view name) {
  for (const auto& [word, format] : kNames) {
    if (word == name) return format;
  }
  return std::nullopt;
}

std::string_view format_name(Format format) {
  return std::ranges::find(kNames, format, &Name::format)->word;
}

std::string printable(std::string_view text) {
  const auto is_space = [](UChar32 code) { return code >= '\t' && code <= '\r'; };
  std::string out;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 code = 0;
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
    U8_NEXT(text, at, text.size(), code);
    if (!is_unprintable(code)) {
      out += text.substr(start, at - start);
    } else if (!is_space(code)) {
      out += "\uFFFD";
    } else if (!out.ends_with(' ')) {
      out += ' ';
    }
  }
  return out;
}

std::string xml_text(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    out += c == '&' || c == '<' || c == '>' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return out;
}

std::string prose_line(std::string_view text, Format format) {
  if (format == Format::html) return "<p>" + xml_text(text) + "</p>\n";
  return (format == Format::md ? markdown_line(text) : printable(text)) + '\n';
}

std::string paragraph(std::string_view text, Format format) {
  if (format == Format::html) return prose_line(text, format);
  std::string out;
  for (const std::string& line : wrapped(text, kTerminalWidth)) out += prose_line(line, format);
  return out;
}

void put_json_string(std::string& out, std::string_view text) {
  if (is_plain(text)) {
    out += '"';
    out += text;
    out += '"';
    return;
  }
  out += json_text(text);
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
  if (format != Format::md && put_plain_row(out, format == Format::csv ? ',' : '\t', cells)) return;
  for (const std::string& cell : cells) {
    const bool first = &cell == cells.data();
    if (format == Format::md) {
      out += first ? "| " : " | ";
      out += markdown_text(cell);
    } else if (format == Format::csv) {
      if (!first) out += ',';
      put_csv_cell(out, cell);
    } else {
      if (!first) out += '\t';
      out += printable(cell);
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

std::string grouped(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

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

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  const std::string indent(std::min({text.find_first_not_of(' '), text.size(), width / 2}), ' ');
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

}  // namespace firstmove::report
