#include "solver/board/diagram.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "solver/board/board_geometry.h"

namespace firstmove {
namespace {

std::string symbol_of(const Diagram::Place& place) {
  if (place.stone) {
    const std::string stone = *place.stone == Side::first ? "X" : "O";
    if (!place.label.empty()) return stone + place.label;
    return place.marked ? "[" + stone + "]" : "(" + stone + ")";
  }
  if (!place.label.empty()) return place.label;
  if (!place.result) return place.marked ? "*" : ".";
  if (*place.result == Winner::unknown) return "?";
  if (*place.result == Winner::draw) return "=";
  return *place.result == Winner::first ? "X" : "O";
}

/// Writes `text` so that its middle is at `column`.
void put_at(std::string& line, std::size_t column, const std::string& text) {
  line.resize(std::max(line.size(), column - std::min(column, (text.size() - 1) / 2)), ' ');
  line += text;
}

/// Where a board has no captions, each row is followed by the names of its places.
std::string text_of(const Diagram& diagram, const BoardGeometry& geometry) {
  constexpr double kPitch = 4;
  constexpr double kSteps = 100;
  struct Word {
    std::string text;
    std::string name;
  };
  std::map<double, std::multimap<double, Word>> rows;
  double left = geometry.spots.front().x;
  double right = left;
  const auto add = [&](const BoardGeometry::Spot& at, std::string text, std::string name) {
    rows[std::round(at.y * kSteps)].emplace(at.x, Word{std::move(text), std::move(name)});
    left = std::min(left, at.x);
    right = std::max(right, at.x);
  };
  for (std::size_t place = 0; const BoardGeometry::Spot& at : geometry.spots)
    add(at, symbol_of(diagram.places.at(place++)), geometry.captions.empty() ? " " + at.name : "");
  for (const BoardGeometry::Spot& at : geometry.captions) add(at, at.name, "");
  for (const Side side : {Side::first, Side::second}) {
    for (const BoardGeometry::Spot& at : geometry.fixtures.at(static_cast<std::size_t>(side)))
      add(at, symbol_of({side}), "");
  }
  const auto column = [&](double x) {
    return static_cast<std::size_t>(std::lround((x - left) * kPitch)) + 2;
  };
  std::string text;
  for (const auto& [y, row] : rows) {
    std::string line;
    std::string names;
    for (const auto& [x, word] : row) {
      put_at(line, column(x), word.text);
      names += word.name;
    }
    if (!names.empty()) line.resize(std::max(line.size(), column(right + 1)), ' ');
    text.append(line).append(names) += '\n';
  }
  return text;
}

}  // namespace

std::string text_of(const Diagram& diagram) {
  if (diagram.geometry) return text_of(diagram, *diagram.geometry);
  constexpr std::size_t kMargin = 5;
  const bool slanted = diagram.grid == Diagram::Grid::hexagons;
  const bool roomy = slanted || std::ranges::any_of(diagram.places, [](const auto& place) {
                       return place.label.size() > 2;
                     });
  const std::size_t pitch = roomy ? 4 : 3;
  const std::size_t slant = slanted ? pitch / 2 : 0;
  const auto width = static_cast<std::size_t>(diagram.width);
  const auto height = static_cast<std::size_t>(diagram.height);
  std::string text;
  for (std::size_t column = 0; column < width; ++column) {
    put_at(text, kMargin - slant + (column * pitch), {static_cast<char>('a' + column)});
  }
  for (std::size_t down = 0; down < height; ++down) {
    const std::size_t row = slanted ? down : height - 1 - down;
    const std::size_t indent = row * slant;
    const std::string number = std::to_string(row + 1);
    std::string line = std::string(indent + 2 - number.size(), ' ') + number;
    for (std::size_t column = 0; column < width; ++column) {
      put_at(line, indent + kMargin + (column * pitch),
             symbol_of(diagram.places[(row * width) + column]));
    }
    text += '\n' + line;
  }
  return text + '\n';
}

}  // namespace firstmove
