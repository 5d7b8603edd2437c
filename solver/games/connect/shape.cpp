#include "solver/games/connect/shape.h"

#include <algorithm>

#include "solver/core/error.h"
#include "solver/games/parameters.h"

namespace firstmove::connect {
namespace {

void check_range(const std::string& name, std::string_view what, int value, int least, int most) {
  if (value >= least && value <= most) return;
  throw InputError("'" + name + "': " + std::string(what) + " must be from " +
                   std::to_string(least) + " to " + std::to_string(most));
}

}  // namespace

Shape parse_shape(std::string_view family, std::string_view parameters) {
  const std::string name = std::string(family) + std::string(parameters);
  Shape shape;
  if (const auto width = take_number(parameters, ":")) {
    shape.width = *width;
    shape.height = take_number(parameters, "x").value_or(*width);
  }
  const auto take = [&](std::string_view prefix, int& field) {
    const auto number = take_number(parameters, prefix);
    field = number.value_or(field);
    return number.has_value();
  };
  while (family == "connect" &&
         (take(":k=", shape.k) || take(":p=", shape.p) || take(":q=", shape.q))) {
  }
  if (!parameters.empty()) {
    throw InputError("cannot read the game '" + name +
                     "': write connect6, connect6:7x6 or connect:4x4:k=3:p=1:q=1");
  }
  check_range(name, "the width", shape.width, 1, kMaxSide);
  check_range(name, "the height", shape.height, 1, kMaxSide);
  check_range(name, "k, the length of a winning row,", shape.k, 2, kMaxSide);
  check_range(name, "p, the stones of a turn,", shape.p, 1, kMaxTurn);
  check_range(name, "q, the stones of the first turn,", shape.q, 1, kMaxTurn);
  return shape;
}

std::string name_of(Shape shape) {
  const Shape usual;
  const std::string size = std::to_string(shape.width) + "x" + std::to_string(shape.height);
  if (shape.k == usual.k && shape.p == usual.p && shape.q == usual.q) return "connect6:" + size;
  return "connect:" + size + ":k=" + std::to_string(shape.k) + ":p=" + std::to_string(shape.p) +
         ":q=" + std::to_string(shape.q);
}

}  // namespace firstmove::connect
