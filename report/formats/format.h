// The output formats, and how text and numbers are written in them. Every function here takes plain
// text, which may be anyone's, and escapes it for its format.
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

inline constexpr std::size_t kTerminalWidth = 80;

/// The format with this name or file extension.
std::optional<Format> format_named(std::string_view name);
std::string_view format_name(Format format);

/// The text on one line, safe for a terminal. Tabs and line breaks become a space. Other control
/// characters, and bytes that are not UTF-8, become U+FFFD.
std::string printable(std::string_view text);

/// The same for the content of an HTML or SVG element.
std::string xml_text(std::string_view text);

/// One line of prose in text, Markdown or HTML, with its newline.
std::string prose_line(std::string_view text, Format format);
/// The same, wrapped to the width of a terminal.
std::string paragraph(std::string_view text, Format format = Format::text);

/// What every format for people says of a result that has trusted imports.
inline constexpr std::string_view kImportWarning =
    "This may rest on imported facts, which were not proven here.";

/// These append to `out`, because a batch writes millions of lines. Bytes that are not UTF-8 are
/// replaced.
void put_json_string(std::string& out, std::string_view text);
void put_number(std::string& out, std::int64_t number);
/// To the microsecond.
void put_seconds(std::string& out, double seconds);

/// One line of a table in CSV, Markdown or HTML, or as text with tabs. In CSV, a cell that a
/// spreadsheet would take for a formula gets a leading apostrophe. A number is no formula.
void put_row(std::string& out, Format format, std::span<const std::string> cells);
/// The same for a table's header.
void put_header(std::string& out, Format format, std::span<const std::string> names);

/// For people: "1,234,567", and "0.41 s" or "2 h 05 min".
std::string grouped(std::uint64_t number);
std::string duration_text(double seconds);
/// "1.2 GB", in powers of 1000.
std::string size_text(double bytes);

/// Breaks the text at spaces into lines of at most `width`, where that is possible. The two stones
/// of a turn in a list stay together, and every line has the indent of the first.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

}  // namespace firstmove::report
