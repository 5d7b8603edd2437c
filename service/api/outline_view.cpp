#include "service/api/outline_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "report/formats/json.h"
#include "report/formats/phrases.h"

namespace firstmove::service {
namespace {

using report::Json;
using Part = storage::Outline::Part;
using State = storage::Outline::State;

constexpr std::size_t kMostListed = 20;

std::uint64_t whole(double nodes) { return static_cast<std::uint64_t>(std::min(nodes, 1e19)); }

bool is_open_leaf(const Part& part) { return part.state == State::open; }

bool is_open_bet(const Part& part) {
  return part.bet && (part.state == State::open || part.state == State::split);
}

report::Sheet largest(const OutlineView& view, bool (*wanted)(const Part&), std::size_t most) {
  std::vector<Part> parts;
  std::ranges::copy_if(view.outline.parts, back_inserter(parts), wanted);
  std::ranges::stable_sort(parts, std::greater{}, &Part::share);
  parts.resize(std::min(parts.size(), most));
  report::Sheet sheet{{"moves", "share", "spent"}};
  if (view.nodes_left) sheet.names.emplace_back("nodes");
  for (const Part& part : parts) {
    sheet.rows.push_back({part.moves, double{part.share}, part.spent});
    if (view.nodes_left)
      sheet.rows.back().emplace_back(whole(part.share * view.nodes_left->likely()));
  }
  return sheet;
}

}  // namespace

Json OutlineView::json(bool parts) const {
  Json out{{"bet", outline.bet.empty() ? Json() : Json(outline.bet)},
           {"leaves", outline.leaves},
           {"leaves_proven", outline.leaves_proven},
           {"failed_bets", outline.failed_bets},
           {"nodes_left", nullptr}};
  if (nodes_left) {
    out["nodes_left"] = {{"low", whole(nodes_left->least)},
                         {"likely", whole(nodes_left->likely())},
                         {"high", whole(nodes_left->most)}};
  }
  out["open"] = json_of(open_leaves(kMostListed));
  out["open_bets"] = json_of(largest(*this, is_open_bet, kMostListed));
  if (!parts) return out;
  constexpr std::array kStates{"open", "split", "proven", "failed"};
  out["parts"] = Json::array();
  for (const Part& part : outline.parts) {
    out["parts"].push_back(
        {{"parent", part.parent == out["parts"].size() ? Json() : Json(part.parent)},
         {"moves", part.moves},
         {"state", kStates.at(static_cast<std::size_t>(part.state))},
         {"bet", part.bet},
         {"searching", part.searching},
         {"share", report::rounded(part.share, 6)},
         {"spent", part.spent}});
  }
  return out;
}

report::Sheet OutlineView::open_leaves(std::size_t most) const {
  return largest(*this, is_open_leaf, most);
}

std::string OutlineView::progress() const {
  return fmt::format("{} of {} {} proven, and {} failed", report::grouped(outline.leaves_proven),
                     report::grouped(outline.leaves), outline.leaves == 1 ? "leaf" : "leaves",
                     report::counted(outline.failed_bets, "bet"));
}

void OutlineView::add_tables(report::Document& document, std::size_t most) const {
  const auto add = [&](const char* heading, const report::Sheet& sheet) {
    if (!sheet.rows.empty()) document.blank_line().line(heading).paragraph_break().table(sheet);
  };
  add("Open bets, by the share of the work left that rests on their last move:",
      largest(*this, is_open_bet, most));
  add("The costliest open leaves:", open_leaves(most));
}

}  // namespace firstmove::service
