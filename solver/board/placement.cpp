#include "solver/board/placement.h"

#include <utility>

namespace firstmove {

std::vector<Places> rows_on(int width, int height, int length) {
  std::vector<Places> rows;
  for (const auto& [right, up] : {std::pair(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
    for (int cell = 0; cell < width * height; ++cell) {
      const int last_column = (cell % width) + (right * (length - 1));
      const int last_row = (cell / width) + (up * (length - 1));
      if (last_column < 0 || last_column >= width || last_row >= height) continue;
      Places& row = rows.emplace_back();
      for (int step = 0; step < length; ++step)
        row.push_back(cell + (step * ((up * width) + right)));
    }
  }
  return rows;
}

}  // namespace firstmove
