#include "analysis/joseki_names.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/steps.h"

namespace firstmove::analysis {
namespace {

/// 3 for "3" and for "3a". Zero if the name begins with no number that a line could have.
int leading_number(const std::string& name) {
  constexpr int kLargest = 1'000'000'000;
  int number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number > 0 && number <= kLargest ? number : 0;
}

/// A line of an earlier edition may have several names, as "6, 7, 20".
int highest_number(const std::string& names) {
  int highest = leading_number(names);
  for (std::size_t at = 0; (at = names.find(", ", at)) != std::string::npos;)
    highest = std::max(highest, leading_number(names.substr(at += 2)));
  return highest;
}

struct LineEnd {
  std::string name;
  /// The node at which the line ends, or at which the tree cuts it short.
  std::size_t node = 0;
  /// The first node at which it transposes to another line, or zero.
  std::size_t transposition = 0;
};

/// Nothing, if the line leaves the tree or never enters it.
std::optional<LineEnd> end_of(const Game& game, const Joseki& tree, const Line& line,
                              const std::string& name) {
  const std::vector<Line> steps = steps_of(game, line);
  const auto folded = [&](const Line& each) { return game.fold(each.position).position; };
  auto step = std::ranges::find(steps, folded(tree.root().line), folded);
  if (step == steps.end()) return std::nullopt;
  std::size_t at = 0;
  std::size_t transposition = 0;
  while (++step != steps.end()) {
    const std::vector<std::size_t>& children =
        tree.nodes[tree.nodes[at].same_as.value_or(at)].children;
    if (children.empty()) break;
    auto child = std::ranges::find(
        children, step->position, [&](std::size_t each) { return tree.nodes[each].line.position; });
    if (child == children.end()) {
      child = std::ranges::find(children, folded(*step),
                                [&](std::size_t each) { return folded(tree.nodes[each].line); });
    }
    if (child == children.end()) return std::nullopt;
    if (transposition == 0 && tree.nodes[at].same_as) transposition = at;
    at = *child;
  }
  return at == 0 ? std::nullopt : std::optional(LineEnd{name, at, transposition});
}

}  // namespace

void name_lines(const Game& game, const JosekiOptions& options, Joseki& tree) {
  int highest = 0;
  std::vector<LineEnd> ends;
  for (std::size_t index = 0; index < options.names.size(); ++index) {
    const std::string& name = options.names[index];
    if (name.empty()) continue;
    tree.named = true;
    // The number of a line that is not in this tree is still taken.
    highest = std::max(highest, highest_number(name));
    if (auto end = end_of(game, tree, options.lines[index], name)) ends.push_back(*std::move(end));
  }
  // A line that transposes to the end of another keeps its name where it transposes.
  std::ranges::stable_partition(ends, [](const LineEnd& end) { return end.transposition == 0; });
  std::set<std::pair<std::size_t, std::string>> given;
  for (const auto& [name, node, transposition] : ends) {
    const std::size_t at =
        transposition != 0 && !tree.nodes[node].name.empty() ? transposition : node;
    if (!given.emplace(at, name).second) continue;
    std::string& names = tree.nodes[at].name;
    names += (names.empty() ? "" : ", ") + name;
  }

  tree.line_ends.resize(tree.root().last_line);
  for (std::size_t at = 0; at < tree.nodes.size(); ++at) {
    if (tree.nodes[at].children.empty()) tree.line_ends[tree.nodes[at].first_line - 1] = at;
  }
  std::set<int> kept;
  for (const std::size_t at : tree.line_ends) {
    JosekiNode& node = tree.nodes[at];
    const int number = leading_number(node.name);
    if (node.name.empty()) node.number = ++highest;
    if (number > 0 && node.name == std::to_string(number) && kept.insert(number).second)
      node.number = number;
  }
  // A chart shows these lines by name, so their numbers come last and leave no gaps.
  for (const std::size_t at : tree.line_ends) {
    if (tree.nodes[at].number == 0) tree.nodes[at].number = ++highest;
  }
}

}  // namespace firstmove::analysis
