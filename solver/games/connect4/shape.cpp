#include "solver/games/connect4/shape.h"

#include <algorithm>

#include "solver/core/error.h"
#include "solver/games/parameters.h"

namespace firstmove::connect4 {
namespace {

void check(Shape shape) {
  const std::string size = std::to_string(shape.width) + "x" + std::to_string(shape.height);
  if (shape.width < kLeastSide || shape.height < kLeastSide) {
    throw InputError("the board " + size + " is too small: width and height start at 4");
  }
  if (shape.bits() > kMaxBits) {
    throw InputError("the board " + size +
                     " is too large: width times (height + 1) may be at most 128");
  }
  const int longest = std::max(shape.width, shape.height);
  if (shape.line < 2 || shape.line > longest) {
    throw InputError("k=" + std::to_string(shape.line) + " is no line length for the board " +
                     size + ": it must be from 2 to " + std::to_string(longest));
  }
}

}  // namespace

Shape parse_shape(std::string_view parameters) {
  Shape shape;
  std::string_view rest = parameters;
  bool whole = true;
  if (const auto width = take_number(rest, ":")) {
    const auto height = take_number(rest, "x");
    whole = height.has_value();
    shape.width = *width;
    shape.height = height.value_or(0);
  }
  shape.line = take_number(rest, ":k=").value_or(kUsualLine);
  if (!whole || !rest.empty()) {
    throw InputError("cannot read the game 'connect4" + std::string(parameters) +
                     "': write connect4, connect4:8x7 (width x height) or connect4:7x6:k=5");
  }
  check(shape);
  return shape;
}

std::string name_of(Shape shape) {
  std::string name = "connect4:" + std::to_string(shape.width) + "x" + std::to_string(shape.height);
  if (shape.line != kUsualLine) name += ":k=" + std::to_string(shape.line);
  return name;
}

}  // namespace firstmove::connect4
