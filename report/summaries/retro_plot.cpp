// Two bar charts over the plies: the number of positions, and their shares by result.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/formats/phrases.h"
#include "report/formats/svg.h"
#include "report/summaries/retro_report.h"

namespace firstmove::report {
namespace {

using svg::text_at;

constexpr double kLeft = 110;
constexpr double kWidth = 620;
constexpr double kHeight = 160;
/// The baselines of the two charts.
constexpr double kUpper = 230;
constexpr double kLower = 470;
constexpr std::array kColours{"#b5342c", "#c9d0d6", "#f0b429"};

std::string bar(double x, double width, double bottom, double height, std::string_view colour) {
  return fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}'/>\n", x,
                     bottom - height, width, height, colour);
}

std::string level(double y, std::string_view label) {
  return fmt::format("<path d='M{},{:.1f}h{}' stroke='#ddd'/>\n", kLeft, y, kWidth) +
         text_at({kLeft - 8, y + 4}, "text-anchor='end' font-size='12'", label);
}

}  // namespace

std::string retro_plot(const Game& game, const analysis::RetroSummary& report, bool imported) {
  const auto most = static_cast<double>(
      std::ranges::max(report.counts, {}, &retrograde::Counts::positions).positions());
  const int decades = static_cast<int>(std::log10(most)) + 1;
  std::string out = text_at({18, 28}, "font-weight='bold'", heading(game, report.root.line));
  out += text_at({kLeft, kUpper - kHeight - 12}, "", "Positions, on a logarithmic scale");
  for (int decade = 0; decade <= decades; decade += decades > 6 ? 2 : 1) {
    out += level(kUpper - (kHeight * decade / decades),
                 grouped(static_cast<std::uint64_t>(std::llround(std::pow(10, decade)))));
  }
  for (const int percent : {0, 50, 100})
    out += level(kLower - (kHeight * percent / 100), fmt::format("{}%", percent));
  const std::array names{capitalised(std::string(side_name(game, Side::first))) + " wins",
                         std::string("Drawn"),
                         capitalised(std::string(side_name(game, Side::second))) + " wins"};
  for (std::size_t result = 0; result < names.size(); ++result) {
    const double x = kLeft + (kWidth * static_cast<double>(result) / 3);
    out += bar(x, 12, kLower - kHeight - 12, 12, kColours.at(result)) +
           text_at({x + 18, kLower - kHeight - 13}, "", names.at(result));
  }

  const double pitch = kWidth / static_cast<double>(report.counts.size());
  for (int ply = 0; const retrograde::Counts& counts : report.counts) {
    const double x = kLeft + (pitch * (ply + 0.1));
    const auto all = static_cast<double>(counts.positions());
    out +=
        bar(x, 0.8 * pitch, kUpper, std::max(1.0, kHeight * std::log10(all) / decades), "#2a5caa");
    double bottom = kLower;
    for (std::size_t result = 0;
         const std::uint64_t count : {counts.first, counts.draw, counts.second}) {
      const double height = kHeight * static_cast<double>(count) / all;
      out += bar(x, 0.8 * pitch, bottom, height, kColours.at(result++));
      bottom -= height;
    }
    for (const double y : {kUpper, kLower}) {
      if (pitch > 18 || ply % 2 == 0)
        out += text_at({x + (0.4 * pitch), y + 16}, "text-anchor='middle' font-size='12'",
                       std::to_string(ply));
    }
    ++ply;
  }
  out += text_at({kLeft + (kWidth / 2), kLower + 38}, "text-anchor='middle'", "Plies on");
  return svg::document(heading(game, report.root.line), {kLeft + kWidth + 24, kLower + 56}, out,
                       imported);
}

}  // namespace firstmove::report
