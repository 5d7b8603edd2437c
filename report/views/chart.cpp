#include "report/views/chart.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "analysis/steps.h"
#include "report/formats/forecasts.h"
#include "report/formats/phrases.h"

namespace firstmove::report {
namespace {

std::string_view defences_text(const Game& game, const analysis::Joseki& tree) {
  if (tree.defences == analysis::Defences::all) return "every defence";
  if (tree.defences == analysis::Defences::listed) return "the listed defences";
  const bool wide = std::ranges::any_of(tree.nodes, [&](const analysis::JosekiNode& node) {
    return node.winning.empty() && !node.children.empty() && game.wide(node.line.position);
  });
  if (wide) return "a stubborn defence";
  if (tree.defences == analysis::Defences::best || tree.root().winner == Winner::draw) {
    return "the defence that leaves the fewest answers";
  }
  return game.traits().scores ? "the longest defence" : "a stubborn defence";
}

}  // namespace

std::vector<Chart::Row> Chart::rows() const {
  std::vector<Row> rows;
  for (const std::size_t child : tree_.root().children) add_rows(child, 0, rows);
  return rows;
}

void Chart::add_rows(std::size_t first, int depth, std::vector<Row>& rows) const {
  Row row{depth, {first}};
  while (tree_.nodes[row.nodes.back()].children.size() == 1 &&
         tree_.nodes[row.nodes.back()].name.empty()) {
    row.nodes.push_back(tree_.nodes[row.nodes.back()].children.front());
  }
  const analysis::JosekiNode& last = tree_.nodes[row.nodes.back()];
  rows.push_back(std::move(row));
  for (const std::size_t child : last.children) add_rows(child, depth + 1, rows);
}

std::string Chart::move(std::size_t node, bool leads) const {
  const analysis::JosekiNode& child = tree_.nodes[node];
  const analysis::JosekiNode& parent = tree_.nodes[child.parent];
  std::string text = analysis::literary_move(game_, parent.line, child.line);
  if (parent.forced) text += '!';
  if (tree_.guessed) {
    text += '~';
  } else if (child.winner != parent.winner && child.winner != Winner::unknown) {
    text += '?';
  }
  return analysis::numbered(tree_.turn + parent.ply, text, leads);
}

std::string Chart::moves(const std::vector<std::size_t>& nodes) const {
  std::string text;
  for (const std::size_t node : nodes) text += (text.empty() ? "" : " ") + move(node, text.empty());
  return text;
}

std::vector<std::size_t> Chart::path(std::size_t node) const {
  std::vector<std::size_t> nodes;
  for (; node != 0; node = tree_.nodes[node].parent) nodes.push_back(node);
  std::ranges::reverse(nodes);
  return nodes;
}

std::string Chart::ending(const analysis::JosekiNode& node) const {
  if (game_.finished(node.line.position)) {
    if (node.winner == Winner::draw) return "drawn";
    const Side mover = game_.to_move(tree_.nodes[node.parent].line.position);
    return node.ply == 0 || node.winner == winner_for(mover) ? "wins" : "loses";
  }
  if (node.same_as) {
    return fmt::format("{} {}", node.image ? "mirrors" : "transposes to",
                       lines_through(tree_.nodes[*node.same_as]));
  }
  if (node.forecast) return "a guess: " + short_forecast(game_, node.forecast);
  if (tree_.guessed && node.winner == Winner::draw) return "proven: a draw";
  if (tree_.guessed && node.winner != Winner::unknown) {
    return fmt::format("proven: {} wins",
                       side_name(game_, node.winner == Winner::first ? Side::first : Side::second));
  }
  if (node.unfinished) return "unknown from here";
  return node.winning.empty() ? "" : "then " + next_moves(node);
}

std::string Chart::lines_through(const analysis::JosekiNode& node) const {
  constexpr int kMostNamed = 3;
  const int count = node.last_line - node.first_line + 1;
  if (count == 1) return "line " + tree_.end_of_line(node.first_line).label();
  if (!tree_.named) return fmt::format("lines {}-{}", node.first_line, node.last_line);
  std::vector<std::string> labels;
  labels.reserve(kMostNamed);
  for (int line = 0; line < std::min(count, kMostNamed); ++line)
    labels.push_back(tree_.end_of_line(node.first_line + line).label());
  return fmt::format("lines {}{}", fmt::join(labels, ", "),
                     count > kMostNamed ? fmt::format(" and {} more", count - kMostNamed) : "");
}

std::string Chart::next_moves(const analysis::JosekiNode& node) const {
  constexpr std::size_t kMostNamed = 8;
  if (node.winning.size() > kMostNamed) return "any of " + counted(node.winning.size(), "move");
  std::string text;
  for (const Move& move : node.winning) {
    if (!text.empty()) text += &move == &node.winning.back() ? " or " : ", ";
    text += analysis::literary_move(game_, node.line, analysis::after(game_, node.line, move));
  }
  return node.forced ? text + "!" : text;
}

std::vector<std::string> Chart::introduction() const {
  const analysis::JosekiNode& root = tree_.root();
  const analysis::Verdict verdict{.line = root.line, .winner = root.winner};
  std::vector<std::string> sentences{result_in_words(game_, verdict)};
  if (tree_.guessed) {
    sentences.back() += fmt::format(
        " So this tree is made of guesses: it has the moves of {} that a forecast favours. No move "
        "with ~ is proven to be good.",
        the_side(game_, tree_.side));
    sentences.push_back(forecast_in_words(game_, root.forecast));
  }
  if (root.children.empty() || tree_.guessed) return sentences;
  const bool all = tree_.complete() && !tree_.partial();
  sentences.back() += fmt::format(
      " The tree has {} of {} that {} the {}, against {}: {} of up to {}, with {}.",
      all ? "every move" : "moves", the_side(game_, tree_.side), all ? "keeps" : "keep",
      root.winner == Winner::draw ? "draw" : "win", defences_text(game_, tree_),
      counted(root.last_line, "line"),
      tree_.nodes.back().ply == 1 ? "1 ply" : fmt::format("{} plies", tree_.nodes.back().ply),
      counted(tree_.nodes.size(), "position"));
  if (tree_.partial()) {
    sentences.emplace_back(
        "On so open a board no move can be refuted, and only a few are tried. So others may win "
        "too.");
  }
  if (!tree_.complete()) {
    sentences.emplace_back("The run was stopped, so some moves may be missing.");
  }
  return sentences;
}

std::string Chart::forced_line() const {
  const analysis::ForcedLine& line = tree_.forced;
  const auto only = std::ranges::count(line.forced, true);
  if (only == 0) return "No move in the tree is known to be the only one.";
  std::string text = fmt::format("The most forced line has {} (!), and ends as line {}:",
                                 counted(only, "only-move"), tree_.end_of_line(line.line).label());
  for (int ply = 0; std::cmp_less(ply, line.forced.size()); ++ply) {
    const std::string move = analysis::literary_move(game_, line.steps[ply], line.steps[ply + 1]) +
                             (line.forced[ply] ? "!" : "");
    text += " " + analysis::numbered(tree_.turn + ply, move, ply == 0);
  }
  return text;
}

std::vector<std::string> Chart::findings() const {
  if (tree_.root().children.empty() || tree_.guessed) return {};
  std::vector<std::string> sentences{forced_line()};
  for (const Line& line : tree_.refuted) {
    sentences.push_back(fmt::format(
        "A listed line is not followed, as its last move gives away the {}: {}.",
        tree_.root().winner == Winner::draw ? "result" : "win", game_.literary(line.moves)));
  }
  return sentences;
}

}  // namespace firstmove::report
