#include "solver/games/connect4/allis/set_wording.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "solver/games/connect4/allis/names.h"
#include "solver/games/connect4/notation.h"

namespace firstmove::connect4::allis {
namespace {

int place_of(const Groups& groups, Cells cell) {
  return (groups.row_of(cell) * groups.rules().shape().width) + groups.column_of(cell);
}

std::string field_name(std::string_view title) {
  std::string name(title);
  name.front() = static_cast<char>(std::tolower(name.front()));
  std::ranges::replace(name, ' ', '_');
  return name;
}

class Writer {
 public:
  Writer(const Groups& groups, const RuleSet& set)
      : groups_(groups),
        set_(set),
        owner_(letter_of(set.controller())),
        enemy_(letter_of(other(set.controller()))),
        unanswered_(groups.problems(set.board)),
        out_{diagram_of(groups.rules(), set.board)} {}

  Description write() && {
    out_.sentences.push_back(claim());
    if (set_.asset) add_asset(*set_.asset);
    for (int number = 0; const Instance& each : set_.instances) add_instance(each, ++number);
    if (!out_.rules.empty()) out_.sentences.push_back(how_to_play());

    Words key;
    if (set_.opening != 0) {
      place(set_.opening).label = "!";
      key.push_back(owner_ + "! the move");
    }
    if (set_.asset) key.emplace_back("T, t the threat");
    if (!set_.instances.empty()) key.emplace_back("1, 2, ... the rules");
    const auto relied_on = [](const auto& at) { return at.stone && at.marked && at.label.empty(); };
    if (std::ranges::any_of(out_.diagram.places, relied_on)) {
      key.push_back("[" + owner_ + "] in their groups");
    }
    out_.text_key = joined(key, "   ");
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::string text(Cells cells) const { return cells_text(groups_, cells); }
  Diagram::Place& place(Cells cell) { return out_.diagram.places[place_of(groups_, cell)]; }

  [[nodiscard]] std::string claim() const {
    const std::string opening =
        set_.opening != 0 ? owner_ + " plays " + text(set_.opening) + ". Then " : "";
    const std::string result =
        owner_ + (set_.shows() == Objective::win ? " wins" : " gets at least a draw");
    if (set_.instances.empty() && !set_.asset) {
      return opening + enemy_ + " has no group left to complete, so " + result + ".";
    }
    return opening + "Allis's rules show that " + result + ". They refute every group that " +
           enemy_ + " could still complete:";
  }

  [[nodiscard]] std::string how_to_play() const {
    const bool has_inverse =
        std::ranges::any_of(set_.instances, [](const auto& each) { return each.inverse != 0; });
    return "To claim a cell is to take it as soon as " + enemy_ +
           " plays below it. To pair two is to answer either with the other. " + owner_ +
           " takes any win. When no answer is due, it plays anywhere but straight below a claimed "
           "cell" +
           (has_inverse ? " or into an untouched inverse." : ".");
  }

  /// What the controller does with these plain parts.
  [[nodiscard]] std::string duties(Cells claims, Cells verticals, Cells base) const {
    Words parts;
    if (claims != 0) parts.push_back("claims " + text(successors(claims)));
    if (base != 0) parts.push_back("pairs " + cells_text(groups_, base, " with "));
    Words answers;
    for (const Cells lower : Each{verticals}) {
      answers.push_back(text(lower) + " with " + text(successors(lower)));
    }
    if (!answers.empty()) parts.push_back("answers " + joined(answers, ", "));
    return owner_ + " " + joined(parts, " and ");
  }

  [[nodiscard]] std::string duties(const Instance& each) const {
    const Cells lower = each.claimevens;
    switch (each.rule) {
      case Rule::aftereven: return duties(lower, 0, 0) + ", and so completes it";
      case Rule::lowinverse:
        return duties(0, each.inverse, 0) + ", and so gets " +
               cells_text(groups_, successors(each.inverse), " or ");
      case Rule::highinverse:
        return owner_ + " answers the first of " + cells_text(groups_, each.inverse, " and ") +
               " with the cell above. Of " +
               cells_text(groups_, successors(successors(each.inverse)), " and ") +
               ", it then claims the one in the other column, and pairs the one in this column "
               "with the other's lowest cell if that is playable";
      case Rule::baseclaim: {
        const std::string partner = text(each.base ^ lower);
        const std::string upper = text(successors(lower));
        return duties(0, 0, each.base) + ", and answers " + text(each.third) + " with " + partner +
               " too. If " + text(lower) + " is filled first, it pairs " + text(each.third) +
               " with " + upper + ", and if " + partner + " is its own first, it claims " + upper;
      }
      default: return duties(lower, each.verticals, each.base);
    }
  }

  /// One item of the list. It is credited with the groups that no earlier one refutes.
  void add_item(const std::string& label, std::string_view title, const std::vector<Cells>& own,
                const std::string& duties, Cells cells, const GroupSet& solves) {
    const Words refuted = group_names(groups_, groups_.members(solves & unanswered_));
    const Words rests_on = group_names(groups_, own);
    unanswered_ &= ~solves;
    out_.sentences.push_back("  [" + label + "] " + std::string(title) +
                             (own.empty() ? "" : " on " + joined(rests_on, " and ")) + ": " +
                             duties + "." +
                             (refuted.empty() ? "" : " Refutes " + joined(refuted) + "."));
    out_.rules.push_back({{"rule", field_name(title)},
                          {"cells", cell_names(groups_, cells)},
                          {"rests_on", rests_on},
                          {"refutes", refuted}});
    for (const Cells group : own) {
      for (const Cells stone : Each{group & set_.board.filled}) place(stone).marked = true;
    }
  }

  /// A shared cell keeps its first label.
  void draw(const std::string& label, Cells cells, Cells claims, Cells stacked) {
    for (const Cells cell : Each{cells}) {
      if (place(cell).label.empty()) place(cell).label = label;
    }
    for (const Cells cell : Each{successors(claims)}) place(cell).marked = true;
    for (const Cells lower : Each{stacked}) {
      out_.diagram.ties.emplace_back(place_of(groups_, lower),
                                     place_of(groups_, successors(lower)));
    }
  }

  void add_asset(const Asset& asset) {
    const Cells threats = asset.crossing | asset.odd | asset.even;
    std::string sentence = duties(asset.claims, asset.verticals, asset.base);
    if (asset.is_combination()) {
      sentence += ". So it gets " + text(asset.crossing) + " and one of " +
                  cells_text(groups_, asset.odd | asset.even, " and ") + ", which wins";
    } else {
      sentence += count(asset.claims) == 1 ? ", which wins" : ", and wins with the last";
    }
    if (asset.late_claim) {
      sentence += ". Once " + enemy_ + " has " + text(successors(asset.crossing)) +
                  ", it also claims " + text(asset.odd);
    }
    add_item("T", asset.is_combination() ? "Threat combination" : "Odd threat", asset.groups,
             sentence, threats, asset.solves);
    const Cells stacked = asset.claims | asset.verticals;
    draw("T", threats, 0, 0);
    draw("t", stacked | successors(stacked) | asset.base, asset.claims, stacked);
  }

  void add_instance(const Instance& each, int number) {
    const std::string label = std::to_string(number);
    add_item(label, title_of(each.rule),
             each.group != 0 ? std::vector{each.group} : std::vector<Cells>{}, duties(each),
             each.cells(), each.solves);
    draw(label, each.cells(), each.rule == Rule::baseclaim ? 0 : each.claimevens,
         each.cells() & predecessors(each.cells()));
  }

  const Groups& groups_;
  const RuleSet& set_;
  std::string owner_;
  std::string enemy_;
  GroupSet unanswered_;
  Description out_;
};

}  // namespace

Description describe(const Groups& groups, const RuleSet& set) {
  return Writer(groups, set).write();
}

Description describe_win(const Groups& groups, const Board& board, Cells cell) {
  const std::string winner = letter_of(to_move(board));
  const Cells group = *std::ranges::find_if(
      groups.all(), [&](Cells each) { return contains(board.mover | cell, each); });
  Description out{diagram_of(groups.rules(), groups.play(board, cell)),
                  winner + "! the move   [" + winner + "] the rest of its group",
                  {winner + " plays " + cells_text(groups, cell) + ", which completes " +
                   group_name(groups, group) + ". That needs no rules."}};
  for (const Cells stone : Each{group}) out.diagram.places[place_of(groups, stone)].marked = true;
  out.diagram.places[place_of(groups, cell)].label = "!";
  return out;
}

}  // namespace firstmove::connect4::allis
