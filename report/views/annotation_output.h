// Annotated games in each format. docs/formats.md lists the fields.
#pragma once

#include <string>

#include "analysis/annotation.h"
#include "input/tabular/other_cells.h"
#include "report/formats/json.h"

namespace firstmove::report {

/// Where a game stood in a file.
struct GameSource {
  /// Its line, or 0 if there was no file.
  std::size_t number = 0;
  input::OtherCells others{};
  /// The other columns that CSV has. They are the same for all games of a file.
  input::Cells columns{};
};

/// CSV has a header only for the `first` game.
std::string write_annotation(const Game& game, const analysis::Annotation& annotation, Style style,
                             const GameSource& source, bool first);

Json annotation_json(const Game& game, const analysis::Annotation& annotation);

}  // namespace firstmove::report
