// Writes a report for people, in text, Markdown or HTML. Callers hand it plain text, and it does
// all the escaping, so no text of a user's can act on a terminal or become markup.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "report/formats/format.h"
#include "report/formats/sheet.h"

namespace firstmove::report {

class Document {
 public:
  /// If the result has trusted `imported` facts, the document begins with a warning.
  explicit Document(Style style, bool imported = false);

  [[nodiscard]] Format format() const { return style_.format; }

  /// A page in HTML has its title from `page`.
  Document& title(std::string_view text) { return heading(text, 1); }
  Document& section(std::string_view text) { return heading(text, 2); }
  /// The one text that is not escaped: markup that the program has made.
  Document& html(std::string_view markup);
  /// A line that is never wrapped. On a terminal, a lone X or O has its side's colour.
  Document& line(std::string_view text);
  /// Wrapped to the width of a terminal. Empty text adds nothing.
  Document& paragraph(std::string_view text);
  /// A line that Markdown shows as an item of a list.
  Document& item(std::string_view text);
  /// An item of a list that is also indented in text, and wrapped. `text` begins with two spaces.
  Document& indented_item(std::string_view text);
  /// The meanings of some symbols, on one line.
  Document& legend(std::span<const std::string> keys);
  Document& blank_line();
  /// A blank line in Markdown, which would otherwise join two paragraphs.
  Document& paragraph_break();
  /// Whole lines whose layout matters.
  Document& preformatted(std::string_view lines);
  /// The same, with each X and O in its side's colour on a terminal.
  Document& board(std::string_view lines);
  Document& table(const Sheet& sheet);

  [[nodiscard]] std::string take() { return std::move(out_); }

 private:
  Document& heading(std::string_view text, std::size_t level);

  Style style_;
  std::string out_;
};

/// `printable` for text of several lines, which keeps its line breaks.
std::string printable_lines(std::string_view lines);

/// A self-contained HTML page. `body` is HTML, and `style` adds to the style sheet. A page that
/// rests on `imported` facts begins with a warning.
std::string page(std::string_view title, bool imported, std::string_view body,
                 std::string_view style = "");

}  // namespace firstmove::report
