// Self-contained HTML pages.
#pragma once

#include <string>
#include <string_view>

namespace firstmove::report {

/// `body` is HTML, and `style` adds to the style sheet. A page that rests on `imported` facts
/// begins with a warning.
std::string page(std::string_view title, bool imported, std::string_view body,
                 std::string_view style = "");

}  // namespace firstmove::report
