// Annotated games in each format. docs/formats.md lists the fields.
#pragma once

#include <string>

#include "analysis/annotation.h"
#include "report/formats/json.h"

namespace firstmove::report {

/// `number` is the game's line in a file, or 0. CSV has a header only for the `first` game.
std::string write_annotation(const Game& game, const analysis::Annotation& annotation, Style style,
                             std::size_t number, bool first);

Json annotation_json(const Game& game, const analysis::Annotation& annotation);

}  // namespace firstmove::report
