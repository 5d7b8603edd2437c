// The cells of a batch's row beside its position, such as an id. They come out with its answer.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/tabular/row_reader.h"

namespace firstmove::input {

struct OtherCells {
  /// No two are alike. Null if there are no cells. Rows under one header share their names.
  std::shared_ptr<const Cells> names{};
  /// One for each name.
  Cells values{};

  /// The cell of a column, in any letter case. Empty if there is no such column.
  [[nodiscard]] std::string_view cell(std::string_view column) const;
  /// That of the column `name`, with "6" for "[6]" and for "6.0".
  [[nodiscard]] std::string name() const;
  /// Adds that column, unless the row has a name already.
  void add_name(std::string_view name);
};

/// Picks those cells from each row.
class OtherColumns {
 public:
  /// A row with a fault gives the cells that could be read.
  OtherCells cells_of(const Row& row);

 private:
  void choose(const Header& header, bool json);

  /// The header for which the columns were chosen.
  Cells spelling_;
  std::size_t moves_ = 0;
  std::vector<std::size_t> columns_;
  std::shared_ptr<const Cells> names_;
};

}  // namespace firstmove::input
