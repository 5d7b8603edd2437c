#include "report/formats/page.h"

#include <fmt/core.h>

#include "report/formats/document.h"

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

}  // namespace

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
