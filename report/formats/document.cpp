#include "report/formats/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "input/text/text.h"

namespace firstmove::report {
namespace {

constexpr std::string_view kStyle = R"(
body { font: 15px/1.5 sans-serif; margin: 1.5em; color: #111; background: #fff; }
h1 { font-size: 1.3em; }
h2 { font-size: 1.1em; }
p { max-width: 50em; }
svg { display: block; font-size: 14px; max-width: 100%; height: auto; }
figure { margin: 0; width: min-content; max-width: 100%; }
.boards { display: flex; flex-wrap: wrap; gap: 2.5em 1.5em; margin: 1em 0; }
.boards svg { max-width: 90vw; }
table { border-collapse: collapse; margin: 1em 0; }
th, td { border-bottom: 1px solid #ccc; padding: 0.15em 0.7em; text-align: left; }
)";

std::string coloured(std::string_view text, bool within_words) {
  const auto in_word = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if ((c == 'X' || c == 'O') && (within_words || !(in_word(at - 1) || in_word(at + 1)))) {
      out += fmt::format("\x1b[1;{}m{}\x1b[0m", c == 'X' ? 31 : 33, c);
    } else {
      out += c;
    }
  }
  return out;
}

}  // namespace

std::string printable_lines(std::string_view lines) {
  std::string out;
  for (const std::string_view line : input::split(lines, '\n')) out += printable(line) + '\n';
  out.pop_back();
  return out;
}

Document::Document(Style style, bool imported) : style_(style) {
  if (!imported) return;
  if (format() == Format::html) {
    out_ = fmt::format("<p><b>{}</b></p>\n", kImportWarning);
  } else if (format() == Format::md) {
    out_ = fmt::format("**{}**\n\n", kImportWarning);
  } else {
    // As a comment, so that the answers to a batch still read as a batch.
    out_ = fmt::format("# {}\n", kImportWarning);
  }
}

Document& Document::heading(std::string_view text, std::size_t level) {
  if (format() == Format::html)
    return html(fmt::format("<h{0}>{1}</h{0}>\n", level, xml_text(text)));
  if (format() == Format::md) out_ += std::string(level, '#') + ' ';
  line(text);
  if (format() == Format::text) line(std::string(text.size(), level == 1 ? '=' : '-'));
  return blank_line();
}

Document& Document::html(std::string_view markup) {
  out_ += markup;
  return *this;
}

Document& Document::line(std::string_view text) {
  const std::string safe = prose_line(text, format());
  out_ += style_.colour ? coloured(safe, false) : safe;
  return *this;
}

Document& Document::paragraph(std::string_view text) {
  if (!text.empty()) out_ += report::paragraph(text, format());
  return *this;
}

Document& Document::item(std::string_view text) {
  if (format() == Format::md) out_ += "- ";
  return line(text);
}

Document& Document::indented_item(std::string_view text) {
  if (format() != Format::md) return paragraph(text);
  out_ += '-';
  for (const std::string& line : wrapped(text, kTerminalWidth))
    out_ += "  " + prose_line(line, format());
  return *this;
}

Document& Document::legend(std::span<const std::string> keys) {
  return line(format() == Format::text ? fmt::format("{}", fmt::join(keys, "   "))
                                       : fmt::format("{}.", fmt::join(keys, "; ")));
}

Document& Document::blank_line() {
  if (format() != Format::html) out_ += '\n';
  return *this;
}

Document& Document::paragraph_break() { return format() == Format::md ? blank_line() : *this; }

Document& Document::preformatted(std::string_view lines) {
  const std::string safe = printable_lines(lines);
  if (format() == Format::html) {
    out_ += "<pre>";
    for (std::size_t at = 0, end = 0; (end = safe.find('\n', at)) != std::string::npos;
         at = end + 1)
      out_ += xml_text(safe.substr(at, end - at)) + '\n';
    out_ += "</pre>\n";
  } else if (format() == Format::md) {
    std::string fence = "```";
    while (safe.find(fence) != std::string::npos) fence += fence;
    out_ += fmt::format("{0}\n{1}{0}\n", fence, safe);
  } else {
    out_ += safe;
  }
  return *this;
}

Document& Document::board(std::string_view lines) {
  if (!style_.colour) return preformatted(lines);
  out_ += coloured(printable_lines(lines), true);
  return *this;
}

Document& Document::table(const Sheet& sheet) {
  out_ += write_sheet(sheet, format());
  return *this;
}

std::string page(std::string_view title, bool imported, std::string_view body,
                 std::string_view style) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<title>{0}</title>\n<style>{1}{2}</style>\n</head>\n<body>\n{3}<h1>{0}</h1>\n{4}</body>\n"
      "</html>\n",
      xml_text(title), kStyle, style, Document({Format::html}, imported).take(), body);
}

}  // namespace firstmove::report
