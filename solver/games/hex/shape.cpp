#include "solver/games/hex/shape.h"

#include <algorithm>

#include "solver/core/error.h"
#include "solver/games/parameters.h"

namespace firstmove::hex {

Shape parse_shape(std::string_view parameters) {
  std::string_view rest = parameters;
  const std::optional<int> width = take_number(rest, ":");
  if (width) {
    const Shape shape{*width, take_number(rest, "x").value_or(*width)};
    const auto [shorter, longer] = std::minmax(shape.width, shape.height);
    if (rest.empty() && shorter >= kLeastSide && longer <= kMostSide) return shape;
  }
  const std::string name = "'hex" + std::string(parameters) + "'";
  if (width && rest.empty()) {
    throw InputError("there is no board " + name + ": width and height go from " +
                     std::to_string(kLeastSide) + " to " + std::to_string(kMostSide));
  }
  throw InputError("cannot read the game " + name + ": write hex:7, or hex:6x5 (width x height)");
}

std::string name_of(Shape shape) {
  const std::string name = "hex:" + std::to_string(shape.width);
  return shape.square() ? name : name + "x" + std::to_string(shape.height);
}

}  // namespace firstmove::hex
