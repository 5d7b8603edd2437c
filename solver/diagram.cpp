#include "solver/diagram.h"

namespace firstmove {
namespace {

constexpr std::size_t kPitch = 4;

std::string symbol_of(const Diagram::Place& place) {
  if (place.stone) {
    const std::string stone = *place.stone == Side::first ? "X" : "O";
    if (!place.label.empty()) return stone + place.label;
    return place.marked ? "[" + stone + "]" : "(" + stone + ")";
  }
  if (!place.label.empty()) return place.label;
  if (!place.result) return place.marked ? "*" : ".";
  if (*place.result == Winner::unknown) return "?";
  return *place.result == Winner::first ? "X" : "O";
}

/// Writes `text` so that its middle is at `column`.
void put_at(std::string& line, std::size_t column, const std::string& text) {
  line.resize(std::max(line.size(), column - ((text.size() - 1) / 2)), ' ');
  line += text;
}

}  // namespace

std::string text_of(const Diagram& diagram) {
  constexpr std::size_t kMargin = 5;
  const auto width = static_cast<std::size_t>(diagram.width);
  std::string text;
  for (std::size_t column = 0; column < width; ++column) {
    put_at(text, kMargin - (kPitch / 2) + (column * kPitch), {static_cast<char>('a' + column)});
  }
  for (std::size_t row = 0; std::cmp_less(row, diagram.height); ++row) {
    const std::size_t indent = row * kPitch / 2;
    const std::string number = std::to_string(row + 1);
    std::string line = std::string(indent + 2 - number.size(), ' ') + number;
    for (std::size_t column = 0; column < width; ++column) {
      put_at(line, indent + kMargin + (column * kPitch),
             symbol_of(diagram.places[(row * width) + column]));
    }
    text += '\n' + line;
  }
  return text + '\n';
}

}  // namespace firstmove
