#include "report/views/joseki_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "report/formats/document.h"
#include "report/formats/forecasts.h"
#include "report/formats/phrases.h"
#include "report/views/chart.h"

namespace firstmove::report {
namespace {

std::string text(const Game& game, const analysis::Joseki& tree, Style style) {
  const Chart chart(game, tree);
  Document document(style, tree.imported);
  document.line(title_line(game, tree.root().line, style.format, tree.work, tree.seconds));
  for (const std::string& sentence : chart.introduction())
    document.paragraph_break().paragraph(sentence);

  // A longer name stands after its moves.
  constexpr std::size_t kWidestLabel = 8;
  std::size_t width = 1;
  for (const analysis::JosekiNode& node : tree.nodes) {
    if (const std::size_t size = node.label().size(); size <= kWidestLabel)
      width = std::max(width, size);
  }
  std::string rows;
  for (const Chart::Row& row : chart.rows()) {
    const analysis::JosekiNode& last = tree.nodes[row.nodes.back()];
    const bool ends = last.children.empty();
    const std::string ending = ends ? chart.ending(last) : "";
    const std::string label = last.label().empty() ? "" : "[" + printable(last.label()) + "]";
    const bool fits = last.label().size() <= kWidestLabel;
    rows += fmt::format("{:>{}}  {:{}}{}{}{}\n", fits ? label : "", width + 2, "", 3 * row.depth,
                        chart.moves(row.nodes), fits ? "" : "  " + label,
                        ending.empty() ? "" : "  (" + ending + ")");
  }
  if (!rows.empty()) {
    document.blank_line().preformatted(rows);
    if (style.format == Format::text) document.blank_line();
  }
  for (const std::string& sentence : chart.findings())
    document.paragraph_break().paragraph(sentence);
  return document.take();
}

void put_node(std::string& out, const Game& game, const analysis::Joseki& tree,
              const analysis::JosekiNode& node) {
  Json fields{{"moves", node.line.moves}};
  if (node.ply > 0) fields["move"] = game.move_text(node.move);
  fields["to_move"] = name_of(game.to_move(node.line.position));
  fields["winner"] = name_of(node.winner);
  fields["winning"] = json_of(game, node.winning);
  if (node.forced) fields["only_move"] = true;
  if (node.partial) fields["partial"] = true;
  if (node.unfinished) fields["unfinished"] = true;
  if (node.children.empty()) fields["line"] = node.number;
  if (!node.label().empty()) fields["name"] = node.label();
  if (tree.guessed && node.ply > 0) fields["guess"] = true;
  if (node.forecast) fields["forecast"] = json_of(game, *node.forecast);
  if (node.same_as) {
    fields["same_as"] = tree.nodes[*node.same_as].line.moves;
    if (node.image) fields["image"] = true;
    out += json_text(fields);
    return;
  }
  put_json_fields(out += '{', fields);
  out += R"(,"children":[)";
  for (const std::size_t& child : node.children) {
    if (&child != node.children.data()) out += ',';
    put_node(out, game, tree, tree.nodes[child]);
  }
  out += "]}";
}

std::string csv(const Game& game, const analysis::Joseki& tree) {
  std::vector<std::string> names{"game", "moves",   "to_move", "winner",     "winning",
                                 "line", "same_as", "partial", "unfinished", "name"};
  if (tree.guessed) {
    names.emplace_back("guess");
    names.insert(names.end(), kForecastColumns.begin(), kForecastColumns.end());
  }
  CsvWriter out(names, tree.imported);
  for (const analysis::JosekiNode& node : tree.nodes) {
    std::vector<std::string> cells{game.name(),
                                   node.line.moves,
                                   std::string(name_of(game.to_move(node.line.position))),
                                   std::string(name_of(node.winner)),
                                   moves_cell(game, node.winning),
                                   node.children.empty() ? std::to_string(node.number) : "",
                                   node.same_as ? tree.nodes[*node.same_as].line.moves : "",
                                   node.partial ? "true" : "",
                                   node.unfinished ? "true" : "",
                                   node.label()};
    if (tree.guessed) {
      cells.emplace_back(node.ply > 0 ? "true" : "");
      cells.resize(names.size());
      fill_forecast(std::span(cells).last(kForecastColumns.size()), game, node.forecast);
    }
    out.add(std::move(cells));
  }
  return out.take();
}

/// A box for each row of the chart.
std::string dot(const Game& game, const analysis::Joseki& tree) {
  constexpr std::size_t kBoxWidth = 30;
  const Chart chart(game, tree);
  const std::vector<Chart::Row> rows = chart.rows();
  std::vector<std::size_t> box_of(tree.nodes.size());
  for (const Chart::Row& row : rows) {
    for (const std::size_t node : row.nodes) box_of[node] = row.nodes.front();
  }
  const auto label = [](const std::string& words) {
    std::string text;
    for (const std::string& line : wrapped(words, kBoxWidth)) {
      for (const char c : printable(line)) {
        if (c == '"' || c == '\\') text += '\\';
        // Graphviz reads the entities of HTML in a label.
        text += c == '&' ? "&amp;" : std::string{c};
      }
      text += "\\l";
    }
    return text;
  };
  std::string out = fmt::format(
      "digraph joseki {{\n  rankdir=LR;\n  node [shape=box, style=rounded, "
      "fontname=\"Helvetica\"];\n"
      "  n0 [label=\"{}{}\", style=\"rounded,bold\"];\n",
      label(heading(game, tree.root().line)), label(chart.introduction().front()));
  for (const Chart::Row& row : rows) {
    const std::size_t box = row.nodes.front();
    const analysis::JosekiNode& last = tree.nodes[row.nodes.back()];
    const bool ends = last.children.empty();
    out += fmt::format(
        "  n{} [label=\"{}{}\"{}];\n  n{} -> n{};\n", box, label(chart.moves(row.nodes)),
        last.label().empty()
            ? ""
            : label(fmt::format("[{}] {}", last.label(), ends ? chart.ending(last) : "")),
        ends ? R"(, style="rounded,filled", fillcolor="#eef3f8")" : "",
        box_of[tree.nodes[box].parent], box);
    if (last.same_as) {
      out += fmt::format("  n{} -> n{} [style=dashed, color=\"#888888\", constraint=false];\n", box,
                         box_of[*last.same_as]);
    }
  }
  if (tree.imported) out += fmt::format("  label=\"{}\";\n", kImportWarning);
  return out + "}\n";
}

}  // namespace

std::string joseki_json(const Game& game, const analysis::Joseki& tree, const Json& more) {
  std::string out = "{";
  put_json_fields(out, {{"game", game.name()},
                        {"nodes_in_tree", tree.nodes.size()},
                        {"side", name_of(tree.side)},
                        {"lines", tree.root().last_line}});
  put_node(out += R"(,"root":)", game, tree, tree.root());
  Json rest{{"most_forced",
             {{"moves", tree.forced.steps.back().moves},
              {"only_moves", std::ranges::count(tree.forced.forced, true)},
              {"line", tree.end_of_line(tree.forced.line).number}}},
            {"refuted", Json::array()}};
  if (tree.guessed) rest["guessed"] = true;
  for (const Line& line : tree.refuted) rest["refuted"].push_back(line.moves);
  add_cost(rest, tree.work, tree.seconds, tree.imported);
  rest.update(more);
  put_json_fields(out += ',', rest);
  out += '}';
  return out;
}

std::string write_joseki(const Game& game, const analysis::Joseki& tree, Style style) {
  switch (style.format) {
    case Format::json: return joseki_json(game, tree) + '\n';
    case Format::csv: return csv(game, tree);
    case Format::dot: return dot(game, tree);
    case Format::sgf: return joseki_sgf(game, tree);
    case Format::html: return joseki_page(game, tree);
    default: return text(game, tree, style);
  }
}

}  // namespace firstmove::report
