// A joseki tree as SGF: the moves to its root, and then a variation for each choice.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "analysis/steps.h"
#include "report/formats/format.h"
#include "report/formats/sgf.h"
#include "report/views/chart.h"
#include "report/views/joseki_output.h"

namespace firstmove::report {
namespace {

void put_children(std::string& out, const Game& game, const analysis::Joseki& tree,
                  const analysis::JosekiNode& parent) {
  const Chart chart(game, tree);
  const bool variations = parent.children.size() > 1;
  for (const std::size_t child : parent.children) {
    const analysis::JosekiNode& node = tree.nodes[child];
    if (variations) out += "\n(";
    out += sgf_move(game, parent.line.position, node.line.position);
    std::string words = chart.move(child, true);
    if (parent.forced) words += " The only move.";
    if (tree.guessed) words += " A guess, not a proof.";
    if (!node.label().empty()) {
      const std::string ending = node.children.empty() ? chart.ending(node) : "";
      words += fmt::format("\nLine {}{}{}.", node.label(), ending.empty() ? "" : ": ", ending);
    }
    out += (parent.forced ? "TE[1]" : "") + sgf_property("C", words);
    if (!node.name.empty()) out += sgf_property("N", printable(node.name));
    put_children(out, game, tree, node);
    if (variations) out += ')';
  }
}

}  // namespace

std::string joseki_sgf(const Game& game, const analysis::Joseki& tree) {
  const Chart chart(game, tree);
  const std::vector<Line> steps = analysis::steps_of(game, tree.root().line);
  std::string out = sgf_root(game, steps.front().position, tree.imported);
  for (std::size_t step = 1; step < steps.size(); ++step)
    out += sgf_move(game, steps[step - 1].position, steps[step].position);
  out += sgf_property("C", fmt::format("{}\n{}", fmt::join(chart.introduction(), "\n"),
                                       fmt::join(chart.findings(), "\n")));
  put_children(out, game, tree, tree.root());
  return out + ")\n";
}

}  // namespace firstmove::report
