#include "analysis/joseki_lines.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/steps.h"

namespace firstmove::analysis {
namespace {

void number_from(Joseki& tree, std::size_t at, int& lines) {
  JosekiNode& node = tree.nodes[at];
  node.first_line = lines + 1;
  if (node.children.empty()) ++lines;
  for (const std::size_t child : node.children) number_from(tree, child, lines);
  node.last_line = lines;
}

}  // namespace

void number_lines(Joseki& tree) {
  int lines = 0;
  number_from(tree, 0, lines);
}

ForcedLine most_forced_line(const Game& game, const Joseki& tree) {
  // From each node on: the only-moves, and the other winning moves counted against it.
  std::vector<std::pair<int, int>> force(tree.nodes.size());
  const auto followed = [&](std::size_t at) { return tree.nodes[at].same_as.value_or(at); };
  const auto through = [&](std::size_t child) {
    const JosekiNode& parent = tree.nodes[tree.nodes[child].parent];
    const auto [only, choices] = force[followed(child)];
    const auto winning = static_cast<int>(parent.winning.size());
    return std::pair(only + (parent.forced ? 1 : 0), choices - std::max(winning - 1, 0));
  };
  for (std::size_t at = tree.nodes.size(); at-- > 0;) {
    const auto& children = tree.nodes[at].children;
    if (!children.empty()) force[at] = through(std::ranges::max(children, {}, through));
  }

  ForcedLine line{.steps = {tree.root().line}};
  const JosekiNode* node = &tree.root();
  // Where positions repeat, a transposition may lead back to an earlier node of the line.
  std::set<const JosekiNode*> seen;
  while (!node->children.empty() && seen.insert(node).second) {
    const std::size_t child = std::ranges::max(node->children, {}, through);
    const Line& here = line.steps.back();
    const Move move = game.fold(tree.nodes[child].move, game.fold(node->line.position).symmetry);
    line.steps.push_back(after(game, here, game.unfold(move, game.fold(here.position).symmetry)));
    line.forced.push_back(node->forced);
    node = &tree.nodes[followed(child)];
  }
  line.number = node->first_line;
  return line;
}

}  // namespace firstmove::analysis
