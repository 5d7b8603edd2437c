// A joseki tree in each format. docs/formats.md lists the fields.
#pragma once

#include <string>

#include "analysis/joseki.h"
#include "report/formats/format.h"

namespace firstmove::report {

std::string write_joseki(const Game& game, const analysis::Joseki& tree, Style style);

/// These two have files of their own.
std::string joseki_sgf(const Game& game, const analysis::Joseki& tree);
std::string joseki_page(const Game& game, const analysis::Joseki& tree);

}  // namespace firstmove::report
