// Self-contained HTML pages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "report/boards/picture.h"

namespace firstmove::report {

/// A browser is slow to show more.
inline constexpr std::size_t kMostBoards = 1000;

/// `body` is HTML, and `style` adds to the style sheet. A page that rests on `imported` facts
/// begins with a warning.
std::string page(std::string_view title, bool imported, std::string_view body,
                 std::string_view style = "");

/// The caption begins with `lead`, in bold.
std::string html_figure(const svg::Drawing& board, std::string_view caption,
                        std::string_view id = "", std::string_view lead = "");

/// The notes, and then the panels.
std::string html_of(const Figure& figure);

}  // namespace firstmove::report
