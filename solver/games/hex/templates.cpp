#include "solver/games/hex/templates.h"

#include <algorithm>

#include "solver/games/hex/template_pictures.h"

namespace firstmove::hex {
namespace {

/// About the line through the end that stands upright on the edge.
Step mirrored(Step step) { return {-step.column - step.row, step.row}; }

/// One of a board's four edges, seen as Black's bottom one.
class Shore {
 public:
  Shore(Shape shape, Side side, int edge)
      : seen_(side == kBlack ? shape : Shape{shape.height, shape.width}),
        first_(edge == 0 ? shape.cells() - 1 : 0),
        along_((edge == 0 ? -1 : 1) * (side == kBlack ? 1 : shape.width)),
        down_((edge == 0 ? -1 : 1) * (side == kBlack ? shape.width : 1)) {}

  [[nodiscard]] int length() const { return seen_.width; }

  /// Lays a template with its end in `column`, and returns whether it fits.
  bool lay(const EdgeTemplate& pattern, int column, bool mirror, PlacedTemplate& placed) const {
    const int row = seen_.height - pattern.height;
    const auto put = [&](const std::vector<Step>& steps, std::vector<Cell>& cells) {
      cells.clear();
      for (const Step straight : steps) {
        const Step step = mirror ? mirrored(straight) : straight;
        if (!seen_.cell_at(column + step.column, row + step.row)) return false;
        cells.push_back(cell_at(column + step.column, row + step.row));
      }
      return true;
    };
    placed.end = static_cast<std::int16_t>(cell_at(column, row));
    return row >= 0 && put(pattern.stones, placed.stones) && put(pattern.carrier, placed.carrier);
  }

 private:
  [[nodiscard]] Cell cell_at(int column, int row) const {
    return first_ + (column * along_) + (row * down_);
  }

  Shape seen_;
  Cell first_;
  int along_;
  int down_;
};

EdgeTemplate read_template(std::string_view picture) {
  const auto width = static_cast<int>(std::min(picture.find('/'), picture.size())) + 1;
  const auto end = static_cast<int>(picture.find('E'));
  EdgeTemplate pattern{.height = (static_cast<int>(picture.size()) / width) + 1 - (end / width)};
  for (int at = 0; const char mark : picture) {
    const Step step{(at % width) - (end % width), (at / width) - (end / width)};
    if (mark == '*') pattern.carrier.push_back(step);
    if (mark == 'X') pattern.stones.push_back(step);
    ++at;
  }
  return pattern;
}

}  // namespace

std::vector<EdgeTemplate> edge_templates() {
  std::vector<EdgeTemplate> all;
  for (std::string_view left = kTemplatePictures; !left.empty();) {
    const std::string_view picture = left.substr(0, left.find_first_of(" \n"));
    if (!picture.empty()) all.push_back(read_template(picture));
    left.remove_prefix(std::min(left.size(), picture.size() + 1));
  }
  return all;
}

void place_templates(Shape shape, Side side,
                     const std::function<void(const PlacedTemplate&)>& take) {
  PlacedTemplate placed;
  for (const EdgeTemplate& pattern : edge_templates()) {
    for (placed.edge = 0; placed.edge < 2; ++placed.edge) {
      const Shore shore(shape, side, placed.edge);
      for (int column = 0; column < shore.length(); ++column) {
        for (const bool mirror : {false, true}) {
          if (shore.lay(pattern, column, mirror, placed)) take(placed);
        }
      }
    }
  }
}

}  // namespace firstmove::hex
