// Draws any board as SVG, from its geometry.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numbers>

#include "report/boards/picture.h"
#include "report/formats/phrases.h"
#include "solver/board/board_geometry.h"

namespace firstmove::report {
namespace {

using svg::Point;
using Cell = BoardGeometry::Cell;
using Grid = Diagram::Grid;
using Spot = BoardGeometry::Spot;

/// Lengths are in pixels.
struct Look {
  /// From one cell to the next.
  double pitch;
  /// The radii of a stone and of a result's small disc.
  double stone;
  double dot;
  int font;
  std::string_view marked;
};

Look look_of(Grid grid) {
  if (grid == Grid::points) return {21, 9.5, 3, 11, "#2f7fd0"};
  if (grid == Grid::columns) return {40, 16.5, 0, 14, "#bfe0fb"};
  if (grid == Grid::squares) return {36, 14, 6.5, 12, "#6aa9e9"};
  return {38, grid == Grid::hexagons ? 15.0 : 14.0, 6.5, 14, "#9cc9ee"};
}

constexpr std::string_view kWood = "#e6c98a";

/// A regular grid has its letters beside row 1, and its numbers beside column a.
std::vector<Spot> captions_of(const Diagram& diagram, const std::vector<Spot>& spots) {
  const bool slanted = diagram.grid == Grid::hexagons;
  const double gap = diagram.grid == Grid::points ? 1 : 0.8;
  std::vector<Spot> captions;
  for (const auto& [x, y, name] : spots) {
    if (name.substr(1) == "1")
      captions.push_back({slanted ? x - 0.4 : x, slanted ? y - 1.05 : y + gap, name.substr(0, 1)});
    if (name.front() == 'a') captions.push_back({x - (slanted ? 1.15 : gap), y, name.substr(1)});
  }
  return captions;
}

double number_in(const Diagram::Place& place) {
  return std::max(0.0, std::strtod(place.label.c_str(), nullptr));
}

class Painter {
 public:
  Painter(const Diagram& diagram, bool stones) : diagram_(diagram), stones_(stones) {
    if (!diagram.geometry) geometry_.captions = captions_of(diagram, geometry_.spots);
    // Where cells are named one by one, the names need room between them.
    scale_ = geometry_.captions.empty() ? 1.6 * look_.pitch : look_.pitch;
    const double margin = diagram.geometry || diagram.grid == Grid::hexagons ? 32 : 24;
    const auto& [black, white] = geometry_.fixtures;
    Point least{geometry_.spots.front().x, geometry_.spots.front().y};
    Point most = least;
    for (const auto* spots : std::array<const std::vector<Spot>*, 4>{
             &geometry_.spots, &geometry_.captions, &black, &white}) {
      // A cell reaches farther from its centre than a caption does.
      const double reach = spots == &geometry_.captions ? 0 : 0.35;
      for (const Spot& spot : *spots) {
        least = {std::min(least.x, spot.x - reach), std::min(least.y, spot.y - reach)};
        most = {std::max(most.x, spot.x + reach), std::max(most.y, spot.y + reach)};
      }
    }
    origin_ = {margin - (least.x * scale_), margin - (least.y * scale_)};
    const Point far = at({most.x, most.y});
    size_ = {far.x + margin, far.y + margin};
    for (const Spot& spot : geometry_.spots) centres_.push_back(at(spot));
    for (const Diagram::Place& place : diagram.places)
      largest_ = std::max(largest_, number_in(place));
  }

  svg::Drawing draw() {
    out_ = fmt::format("<g text-anchor='middle' font-size='{}'>\n", look_.font);
    ground();
    // In a frame, ties run behind the holes. Elsewhere they lie on the cells.
    if (frame_) ties();
    for (std::size_t place = 0; place < centres_.size(); ++place) cell(place);
    if (!frame_) ties();
    for (std::size_t place = 0; place < centres_.size(); ++place)
      content(diagram_.places.at(place), centres_[place]);
    for (const Spot& spot : geometry_.captions) write(at(spot), spot.name, "fill='#444'");
    if (geometry_.captions.empty()) {
      for (const Spot& spot : geometry_.spots)
        write({at(spot).x, at(spot).y - 31}, spot.name, "font-size='11' fill='#444'");
    }
    return {out_ + "</g>\n", size_, centres_, look_.stone};
  }

 private:
  [[nodiscard]] Point at(const Spot& spot) const {
    return {origin_.x + (spot.x * scale_), origin_.y + (spot.y * scale_)};
  }

  void write(Point centre, std::string_view text, std::string_view style = "") {
    out_ += svg::text_at({centre.x, centre.y + (0.36 * look_.font)}, style, text);
  }

  void circle(Point centre, double radius, std::string_view style) {
    out_ += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}' {}/>\n", centre.x, centre.y, radius,
                        style);
  }

  void disc(Point centre, double radius, bool black) {
    circle(centre, radius, fmt::format("fill='{}' stroke='#111'", svg::kStones.at(black ? 0 : 1)));
  }

  /// Covers the square cells from one corner's centre to the opposite one's.
  void rectangle(Point a, Point b, std::string_view colour, std::string_view style = "") {
    out_ +=
        fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}' {}/>\n",
                    std::min(a.x, b.x) - (scale_ / 2), std::min(a.y, b.y) - (scale_ / 2),
                    std::abs(a.x - b.x) + scale_, std::abs(a.y - b.y) + scale_, colour, style);
  }

  static std::string segment(Point from, Point to) {
    return fmt::format("M{:.1f},{:.1f}L{:.1f},{:.1f}", from.x, from.y, to.x, to.y);
  }

  void stroke(std::string_view segments, std::string_view colour, int width) {
    if (segments.empty()) return;
    out_ += fmt::format("<path d='{}' stroke='{}' stroke-width='{}' stroke-linecap='round'/>\n",
                        segments, colour, width);
  }

  /// Clockwise. A disc has so many that it looks round.
  [[nodiscard]] std::vector<Point> corners(Point centre) const {
    const bool square = geometry_.cell == Cell::square;
    const bool round = geometry_.cell == Cell::disc;
    constexpr std::array kCorners{4, 6, 24};
    const int count = kCorners.at(static_cast<std::size_t>(geometry_.cell));
    const double step = 2 * std::numbers::pi / count;
    const double radius = (round ? look_.stone + 2 : look_.pitch / 2) / std::cos(step / 2);
    std::vector<Point> points;
    points.reserve(count);
    for (int corner = 0; corner < count; ++corner) {
      const double angle = (corner + (square ? 0.5 : 0)) * step;
      points.push_back(
          {centre.x + (radius * std::sin(angle)), centre.y - (radius * std::cos(angle))});
    }
    return points;
  }

  void outline(Point centre, std::string_view colour) {
    const std::string style = fmt::format("fill='{}' stroke='#6b5a35'", colour);
    if (geometry_.cell == Cell::disc) {
      circle(centre, look_.stone + 2, style);
      return;
    }
    std::string points;
    for (const Point corner : corners(centre))
      points += fmt::format("{:.1f},{:.1f} ", corner.x, corner.y);
    out_ += fmt::format("<polygon points='{}' {}/>\n", points, style);
  }

  /// A rim in its side's colour around each region, half hidden by the cells. It is green if both
  /// sides need the region. A cell in two regions gives each edge to the region that the edge
  /// faces.
  void rims() {
    Point middle{0, 0};
    for (const Point centre : centres_)
      middle = middle + ((1.0 / static_cast<double>(centres_.size())) * centre);
    struct Edge {
      std::string segment;
      std::optional<Side> side;
      double facing;
    };
    std::map<std::pair<int, std::size_t>, Edge> edges;
    for (const auto& [places, side] : geometry_.regions) {
      Point outwards{0, 0};
      for (const int place : places) outwards = outwards + (centres_.at(place) - middle);
      outwards = (1 / std::max(1.0, std::hypot(outwards.x, outwards.y))) * outwards;
      for (const int place : places) {
        const std::vector<Point> around = corners(centres_[place]);
        for (std::size_t corner = 0; corner < around.size(); ++corner) {
          const Point next = around[(corner + 1) % around.size()];
          const Point normal = (0.5 * (around[corner] + next)) - centres_[place];
          const Edge edge{segment(around[corner], next), side,
                          (normal.x * outwards.x) + (normal.y * outwards.y)};
          Edge& kept = edges.try_emplace({place, corner}, edge).first->second;
          if (edge.facing > kept.facing + 0.01) kept = edge;
        }
      }
    }
    std::map<std::optional<Side>, std::string> paths;
    for (const auto& [where, edge] : edges) paths[edge.side] += edge.segment;
    stroke(paths[std::nullopt], "#3f8f5f", 14);
    stroke(paths[Side::second], "#111", 14);
    stroke(paths[Side::second], "#fff", 12);
    stroke(paths[Side::first], "#111", 14);
  }

  /// All that lies under the cells, and does not change in a game.
  void ground() {
    const Point first = centres_.front();
    const Point last = centres_.back();
    if (frame_) rectangle(first, last, "#2a5caa", "rx='8'");
    if (diagram_.grid == Grid::points) {
      rectangle(first, last, kWood);
      std::string lines;
      for (const Point centre : centres_) {
        if (centre.x == first.x) lines += segment(centre, {last.x, centre.y});
        if (centre.y == first.y) lines += segment(centre, {centre.x, last.y});
      }
      stroke(lines, "#b39a60", 1);
    }
    for (const auto& [from, to] : geometry_.links)
      stroke(segment(centres_.at(from), centres_.at(to)), "#6b5a35", 2);
    const auto& [black, white] = geometry_.fixtures;
    // Through stones that stand from the start, a region reaches cells that are far from its edge.
    if (black.empty() && white.empty()) rims();
    for (const auto* stones : {&black, &white}) {
      for (const Spot& spot : *stones) {
        outline(at(spot), kWood);
        disc(at(spot), look_.stone, stones == &black);
      }
    }
  }

  void ties() {
    for (const auto& [a, b] : diagram_.ties) {
      const Point from = centres_.at(a);
      const Point step = centres_.at(b) - from;
      if (frame_) {
        stroke(segment(from, from + step), look_.marked, 8);
      } else if (std::hypot(step.x, step.y) < 1.1 * scale_) {
        // Only neighbours are tied by a line. A longer one would cross other cells.
        stroke(segment(from + (0.35 * step), from + (0.65 * step)), "#14508a", 4);
      }
    }
  }

  void cell(std::size_t number) {
    const Diagram::Place& place = diagram_.places.at(number);
    const Point centre = centres_[number];
    if (frame_) {
      hole(place, centre);
    } else if (diagram_.grid == Grid::points) {
      shade(place, centre);
    } else if (diagram_.grid == Grid::squares) {
      const bool dark = ((number / diagram_.width) + (number % diagram_.width)) % 2 == 0;
      const std::string_view wood = dark ? "#c9a468" : "#eedcb3";
      rectangle(centre, centre, place.marked ? look_.marked : wood);
    } else {
      outline(centre, place.marked ? look_.marked : kWood);
    }
  }

  /// Filled by its disc, or tinted by the result of a move there.
  void hole(const Diagram::Place& place, Point centre) {
    std::string_view colour = place.marked ? look_.marked : "#fff";
    if (place.stone) colour = svg::kDiscs.at(static_cast<std::size_t>(*place.stone));
    if (place.result == Winner::first) colour = "#f9cfca";
    if (place.result == Winner::second) colour = "#fdf0b4";
    if (place.result == Winner::draw) colour = "#dde3e8";
    const std::string_view ring =
        place.stone && place.marked ? " stroke='#fff' stroke-width='3'" : "";
    circle(centre, look_.stone, fmt::format("fill='{}'{}", colour, ring));
  }

  /// Hides a point's lines where it has writing. A number is darker the larger it is.
  void shade(const Diagram::Place& place, Point centre) {
    if (place.marked) {
      rectangle(centre, centre, look_.marked);
    } else if (place.result == Winner::unknown || place.result == Winner::draw) {
      rectangle(centre, centre, place.result == Winner::draw ? "#c9d6df" : "#f59a6b");
    } else if (!place.stone && !place.label.empty()) {
      rectangle(centre, centre, "#f3f0fc");
      rectangle(centre, centre, "#8d7be0",
                fmt::format("opacity='{:.2f}'", std::sqrt(number_in(place) / largest_)));
    }
  }

  void content(const Diagram::Place& place, Point centre) {
    if (place.stone && !frame_) disc(centre, look_.stone, place.stone == Side::first);
    const bool labelled = !place.label.empty();
    if (place.result && frame_) {
      write({centre.x, centre.y - (labelled ? 6 : 0)}, symbol_of(*place.result),
            "font-weight='bold'");
      if (labelled) write({centre.x, centre.y + 6}, place.label, "font-size='11'");
    } else if (labelled) {
      write(centre, place.label, place.stone == Side::first ? "fill='#fff'" : "");
    } else if (place.result == Winner::first || place.result == Winner::second) {
      const bool small = stones_ || diagram_.grid == Grid::points;
      disc(centre, small ? look_.dot : look_.stone, place.result == Winner::first);
    } else if (place.result) {
      write(centre, symbol_of(*place.result));
    }
  }

  const Diagram& diagram_;
  bool stones_;
  bool frame_ = diagram_.grid == Grid::columns;
  Look look_ = look_of(diagram_.grid);
  BoardGeometry geometry_ = geometry_of(diagram_);
  /// From the units of the geometry to pixels.
  double scale_ = 0;
  Point origin_{};
  Point size_{};
  std::vector<Point> centres_;
  /// Of the numbers in the labels.
  double largest_ = 1;
  std::string out_;
};

}  // namespace

bool has_stones(const Diagram& diagram) {
  if (diagram.geometry &&
      !(diagram.geometry->fixtures[0].empty() && diagram.geometry->fixtures[1].empty()))
    return true;
  return std::ranges::any_of(diagram.places,
                             [](const auto& place) { return place.stone.has_value(); });
}

svg::Drawing draw_board(const Diagram& diagram, bool stones) {
  return Painter(diagram, stones).draw();
}

}  // namespace firstmove::report
