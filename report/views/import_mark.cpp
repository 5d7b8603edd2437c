#include "report/views/import_mark.h"

#include <fmt/core.h>

#include <utility>

namespace firstmove::report {
namespace {

constexpr std::string_view kWarning =
    "This may rest on imported facts, which were not proven here.";

std::string before_last(std::string text, std::string_view anchor, const std::string& mark) {
  return text.insert(text.rfind(anchor), mark);
}

std::string line_by_line(std::string_view text, Format format, bool first) {
  std::string out;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() + 1);
    out += format == Format::json
               ? fmt::format("{},\"imported\":true}}\n", line.substr(0, line.size() - 1))
               : fmt::format("{},{}\n", line, std::exchange(first, false) ? "imported" : "true");
  }
  return out;
}

}  // namespace

std::string marked_as_imported(std::string_view text, Format format, bool first) {
  const std::string out(text);
  switch (format) {
    case Format::json:
    case Format::csv: return line_by_line(text, format, first);
    case Format::svg:
      return before_last(
          out, "</svg>",
          fmt::format("<text x='18' y='100%' dy='-3' font-size='11'>{}</text>\n", kWarning));
    case Format::html: return before_last(out, "<h1>", fmt::format("<p><b>{}</b></p>\n", kWarning));
    case Format::sgf:
      return std::string(out).insert(out.find("GN["), fmt::format("GC[{}]", kWarning));
    case Format::dot: return before_last(out, "}", fmt::format("  label=\"{}\";\n", kWarning));
    case Format::md: return first ? fmt::format("**{}**\n\n{}", kWarning, text) : std::string(text);
    case Format::text: break;
  }
  // As a comment, so that the answers to a batch still read as one.
  return first ? fmt::format("# {}\n{}", kWarning, text) : std::string(text);
}

}  // namespace firstmove::report
