// A joseki tree as one page: the chart beside a board that follows it, and a diagram of each line.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "analysis/steps.h"
#include "report/boards/picture.h"
#include "report/formats/document.h"
#include "report/formats/phrases.h"
#include "report/views/chart.h"
#include "report/views/joseki_output.h"

namespace firstmove::report {
namespace {

constexpr std::string_view kStyle = R"(
.tree { display: flex; flex-wrap: wrap; gap: 1.5em; align-items: flex-start; }
#board { position: sticky; top: 0; background: #fff; }
#board svg { max-width: 90vw; }
.chart { flex: 1 1 20em; }
.chart a, .chart i { display: inline-block; text-indent: 0; font-style: normal; }
.chart div > :first-child { min-width: 3em; }
.chart button { font: inherit; border: 0; background: none; padding: 0 0.15em; cursor: pointer; }
.chart button:hover, .chart .shown { background: #bfe0fb; }
.chart small { color: #555; }
figure:target { outline: 3px solid #2f7fd0; }
)";

/// Each of `nodes` is [parent, side that moved, its places, the places of the winning moves]. Where
/// pieces move, `pieces` has each side's at the root, and a move's places are its two ends.
constexpr std::string_view kScript = R"(
const layer = document.getElementById('played');
let shown = 0;
function mark(place, style, text, colour) {
  const [x, y] = centres[place];
  return `<circle cx='${x}' cy='${y}' r='${radius}' ${style}/><text x='${x}' y='${y}' dy='0.35em'
    text-anchor='middle' font-size='${Math.max(11, radius - 2)}' fill='${colour}'>${text}</text>`;
}
function moved(path) {
  const sides = new Map(pieces.flatMap((places, side) => places.map(place => [place, side])));
  for (const [, side, [from, to]] of path.map(at => nodes[at])) {
    if (sides.delete(from)) sides.set(to, side);
  }
  return [...sides].map(([place, side]) =>
    mark(place, `fill='${colours[side]}' stroke='#111'`, '', ''));
}
function show(node) {
  const path = [];
  for (let at = node; at; at = nodes[at][0]) path.unshift(at);
  const stones = pieces ? moved(path) : path.flatMap((at, ply) => nodes[at][2].map(place => mark(
    place, `fill='${colours[nodes[at][1]]}' stroke='#111'`, ((turn + ply) >> 1) + 1,
    nodes[at][1] ? '#111' : '#fff')));
  const rings = nodes[node][3].map(place =>
    mark(place, "fill='none' stroke='#17a34a' stroke-width='4'", '', ''));
  layer.innerHTML = stones.concat(rings).join('');
  document.querySelector('.shown')?.classList.remove('shown');
  document.getElementById('m' + node)?.classList.add('shown');
  shown = node;
}
document.querySelector('.chart').onclick = event => {
  if (event.target.matches('button')) show(Number(event.target.id.slice(1)));
};
document.onkeydown = event => {
  const parent = nodes[shown][0];
  const sibling = step => shown + step > 0 && nodes[shown + step]?.[0] === parent ? shown + step : -1;
  const next = {ArrowLeft: parent, ArrowUp: sibling(-1), ArrowDown: shown ? sibling(1) : -1,
    ArrowRight: nodes.findIndex((node, at) => at && node[0] === shown)}[event.key];
  if (!(next >= 0)) return;
  event.preventDefault();
  show(next);
  document.getElementById('m' + next)?.focus();
};
show(0);
)";

class Writer {
 public:
  Writer(const Game& game, const analysis::Joseki& tree)
      : game_(game), tree_(tree), chart_(game, tree) {}

  [[nodiscard]] std::string body() const {
    std::string out;
    for (const std::string& sentence : chart_.introduction())
      out += paragraph(sentence, Format::html);
    for (const std::string& sentence : chart_.findings()) out += paragraph(sentence, Format::html);
    Diagram start = analysis::board_of(game_, tree_.root().line.position);
    // The script draws the pieces that move.
    if (game_.traits().moves_pieces) std::ranges::fill(start.places, Diagram::Place{});
    svg::Drawing board = draw_board(start, true);
    board.body += "<g id='played'></g>\n";
    out += fmt::format("<div class='tree'>\n{}<div class='chart'>\n{}</div>\n</div>\n",
                       html_figure(board,
                                   game_.traits().moves_pieces
                                       ? "Click a move, or use the arrow keys. Rings mark the two "
                                         "ends of a move that keeps the result."
                                       : "Click a move, or use the arrow keys. Stones have their "
                                         "move numbers, and rings mark moves that keep the result.",
                                   "board"),
                       rows());
    return out + diagrams() + script(board, start.grid);
  }

 private:
  [[nodiscard]] Places places_of(const analysis::JosekiNode& from, Move move) const {
    return game_.places(from.line.position, move).front();
  }

  [[nodiscard]] std::string rows() const {
    std::string out;
    for (const Chart::Row& row : chart_.rows()) {
      const analysis::JosekiNode& last = tree_.nodes[row.nodes.back()];
      const bool ends = last.children.empty();
      out +=
          fmt::format("<div style='padding-left:{0}em;text-indent:-{0}em'>", 4 + (1.5 * row.depth));
      const std::string label = last.label().empty() ? "" : "[" + xml_text(last.label()) + "]";
      out += ends ? fmt::format("<a href='#line{}'>{}</a>", last.first_line, label)
                  : "<i>" + label + "</i>";
      out += fmt::format("<i style='width:{}em'></i>", 1.5 * row.depth);
      for (const std::size_t& node : row.nodes) {
        out += fmt::format("<button id='m{}'>{}</button> ", node,
                           xml_text(chart_.move(node, &node == row.nodes.data())));
      }
      if (ends) out += fmt::format("<small>{}</small>", xml_text(chart_.ending(last)));
      out += "</div>\n";
    }
    return out;
  }

  [[nodiscard]] std::string diagram(std::size_t end) const {
    const analysis::JosekiNode& last = tree_.nodes[end];
    const std::vector<std::size_t> path = chart_.path(end);
    Diagram board = analysis::board_of(game_, last.line.position);
    for (const std::size_t at : path) {
      if (game_.traits().moves_pieces) break;
      const analysis::JosekiNode& parent = tree_.nodes[tree_.nodes[at].parent];
      for (const int place : places_of(parent, tree_.nodes[at].move)) {
        board.places.at(place).label = std::to_string(((tree_.turn + parent.ply) / 2) + 1);
      }
    }
    const std::string ending = chart_.ending(last);
    return html_figure(draw_board(board, true),
                       chart_.moves(path) + (ending.empty() ? "" : " (" + ending + ")"),
                       fmt::format("line{}", last.first_line), fmt::format("[{}]", last.label()));
  }

  [[nodiscard]] std::string diagrams() const {
    std::string out;
    for (const Chart::Row& row : chart_.rows()) {
      const analysis::JosekiNode& last = tree_.nodes[row.nodes.back()];
      if (last.children.empty() && std::cmp_less_equal(last.first_line, kMostBoards)) {
        out += diagram(row.nodes.back());
      }
    }
    if (out.empty()) return out;
    const bool all = std::cmp_less_equal(tree_.root().last_line, kMostBoards);
    return fmt::format("<h2>The {}</h2>\n<div class='boards'>\n{}</div>\n",
                       all ? "lines" : "first " + counted(kMostBoards, "line"), out);
  }

  [[nodiscard]] std::string pieces() const {
    if (!game_.traits().moves_pieces) return "null";
    std::array<Places, 2> sides;
    const Diagram board = analysis::board_of(game_, tree_.root().line.position);
    for (int number = 0; const Diagram::Place& place : board.places) {
      if (place.stone) sides.at(static_cast<std::size_t>(*place.stone)).push_back(number);
      ++number;
    }
    return fmt::format("[[{}],[{}]]", fmt::join(sides[0], ","), fmt::join(sides[1], ","));
  }

  [[nodiscard]] std::string script(const svg::Drawing& board, Diagram::Grid grid) const {
    const auto& colours = grid == Diagram::Grid::columns ? svg::kDiscs : svg::kStones;
    std::string out =
        fmt::format("<script>\nconst turn = {}, radius = {}, colours = ['{}'];\nconst centres = [",
                    tree_.turn, board.stone, fmt::join(colours, "','"));
    for (const svg::Point& centre : board.centres)
      out += fmt::format("[{:.1f},{:.1f}],", centre.x, centre.y);
    out += fmt::format("];\nconst pieces = {};\nconst nodes = [\n", pieces());
    for (const analysis::JosekiNode& node : tree_.nodes) {
      const analysis::JosekiNode& parent = tree_.nodes[node.parent];
      Places rings;
      for (const Move move : node.winning) {
        // The stones of several long turns could not be told apart.
        const Places places = places_of(node, move);
        if (places.size() > 1 && !rings.empty()) break;
        rings.insert(rings.end(), places.begin(), places.end());
      }
      out += fmt::format("[{},{},[{}],[{}]],\n", node.parent,
                         static_cast<int>(game_.to_move(parent.line.position)),
                         fmt::join(node.ply == 0 ? Places{} : places_of(parent, node.move), ","),
                         fmt::join(rings, ","));
    }
    return fmt::format("{}];{}</script>\n", out, kScript);
  }

  const Game& game_;
  const analysis::Joseki& tree_;
  Chart chart_;
};

}  // namespace

std::string joseki_page(const Game& game, const analysis::Joseki& tree) {
  return page("Joseki: " + picture_heading(game, tree.root().line), tree.imported,
              Writer(game, tree).body(), kStyle);
}

}  // namespace firstmove::report
