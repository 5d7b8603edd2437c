// A joseki tree in each format. docs/formats.md lists the fields.
#pragma once

#include <string>

#include "analysis/joseki.h"
#include "report/formats/json.h"

namespace firstmove::report {

std::string write_joseki(const Game& game, const analysis::Joseki& tree, Style style);

/// With no newline. The fields of `more` come last.
std::string joseki_json(const Game& game, const analysis::Joseki& tree,
                        const Json& more = Json::object());

std::string joseki_sgf(const Game& game, const analysis::Joseki& tree);
std::string joseki_page(const Game& game, const analysis::Joseki& tree);

}  // namespace firstmove::report
