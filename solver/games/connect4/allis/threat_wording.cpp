#include "solver/games/connect4/allis/threat_wording.h"

#include "solver/games/connect4/allis/names.h"
#include "solver/games/connect4/allis/threats.h"

namespace firstmove::connect4::allis {
namespace {

std::string parity_of(const Groups& groups, const Threat& threat) {
  if (contains(groups.odd(), threat.cells)) return "odd";
  return contains(groups.even(), threat.cells) ? "even" : "mixed";
}

std::string verdict_text(const ThreatCount& found, Winner proven) {
  const std::string winner = found.verdict == Winner::first ? "X" : "O";
  std::string text = "Allen's rule of thumb, which proves nothing, ";
  switch (found.ground) {
    case Ground::nothing: text += "sees a draw"; break;
    case Ground::stacked_majors: text += "favours " + winner + " for one major on another"; break;
    case Ground::odd_threats: text += "favours " + winner + " on the odd threats"; break;
    case Ground::even_threat: text += "favours O for a group that lacks only even cells"; break;
  }
  if (proven == Winner::unknown) return text + ".";
  return text + (proven == found.verdict ? ". Here it is right." : ". Here it is wrong.");
}

/// One side's majors or minors as an item of a list, if it has any.
void list(const Groups& groups, const ThreatCount& found, Side side, bool majors, Words& out) {
  Words items;
  for (const Threat& threat : found.threats) {
    if (threat.side != side || threat.is_major() != majors) continue;
    const std::string undercut =
        threat.undercuts != 0 ? ", undercuts " + cells_text(groups, threat.undercuts) : "";
    items.push_back(cells_text(groups, threat.cells, "+") + " (" + parity_of(groups, threat) +
                    undercut + ")");
  }
  if (items.empty()) return;
  out.push_back("  " + letter_of(side) + (majors ? "'s major" : "'s minor") +
                " threats: " + joined(items, ", "));
}

}  // namespace

void describe_threats(const Groups& groups, const Board& board, Winner proven, Explanation& out) {
  const ThreatCount found = count_threats(groups, board);
  out.sentences.push_back(verdict_text(found, proven));
  if (found.threats.empty()) out.sentences.back() += " Neither side has a major or minor threat.";
  for (const Side side : {Side::first, Side::second}) {
    for (const bool majors : {true, false}) list(groups, found, side, majors, out.sentences);
  }
  std::vector<Explanation::Record> threats;
  threats.reserve(found.threats.size() + found.jays.size());
  for (const Threat& threat : found.threats) {
    threats.push_back({{"side", std::string(name_of(threat.side))},
                       {"kind", threat.is_major() ? "major" : "minor"},
                       {"parity", parity_of(groups, threat)},
                       {"cells", cell_names(groups, threat.cells)},
                       {"undercuts", cell_names(groups, threat.undercuts)}});
  }
  for (const Jay& jay : found.jays) {
    out.sentences.push_back("  X's J: " + cells_text(groups, jay.stones) + ", which aims at " +
                            cells_text(groups, jay.objective) +
                            (jay.capped ? " but is capped" : ""));
    threats.push_back({{"side", "first"},
                       {"kind", jay.capped ? "capped_j" : "j"},
                       {"parity", "odd"},
                       {"cells", cell_names(groups, jay.objective)},
                       {"undercuts", Words{}}});
  }
  out.fields.push_back({"rule_of_thumb", std::string(name_of(found.verdict))});
  out.fields.push_back({"threats", std::move(threats)});
}

}  // namespace firstmove::connect4::allis
