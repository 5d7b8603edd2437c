// The output formats, and the spelling of strings and numbers in them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace firstmove::report {

enum class Format : std::uint8_t { text, json, csv, md, svg, html, sgf, dot };

struct Style {
  Format format = Format::text;
  /// Terminal colours, in text.
  bool colour = false;
};

/// Also reads the usual file extensions.
std::optional<Format> format_named(std::string_view name);
std::string_view format_name(Format format);

/// These append, as a batch writes millions of lines. Bytes that are not UTF-8 are replaced.
void put_json_string(std::string& out, std::string_view text);
void put_number(std::string& out, std::int64_t number);
/// To the microsecond.
void put_seconds(std::string& out, double seconds);

/// One line of a table in CSV, Markdown or HTML, or as text with tabs.
void put_row(std::string& out, Format format, std::span<const std::string> cells);
/// The same with what must follow a header.
void put_header(std::string& out, Format format, std::span<const std::string> names);

/// Someone else's text, on one line and with nothing that a terminal, a spreadsheet or Markdown
/// would act on. The other formats have quotes of their own.
std::string inert(std::string_view text, Format format);

/// For people: "1,234,567", and "0.41 s" or "2 h 05 min".
std::string grouped(std::uint64_t number);
std::string duration_text(double seconds);
/// "1.2 GB", in powers of 1000.
std::string size_text(double bytes);

/// Breaks at spaces, but not between the two stones of a turn in a list, into lines of at most
/// `width` where it can. They keep the first one's indent.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);
/// The same for a terminal, with a newline after each line.
std::string paragraph(std::string_view text);

}  // namespace firstmove::report
