// Verdicts and tables as JSON. docs/formats.md lists the fields.
#pragma once

#include <string>

#include "analysis/table.h"

namespace firstmove::report {

/// The fields of a verdict's object, without its braces.
void put_json_fields(std::string& out, const Game& game, const analysis::Verdict& verdict,
                     bool results);

/// "nodes" and "seconds", each after a comma.
void put_cost(std::string& out, Work nodes, double seconds);

/// "imported", after a comma, if it is true.
void put_imported(std::string& out, bool imported);

/// A field with a list of moves, after a comma.
void put_moves(std::string& out, const Game& game, std::string_view name,
               std::span<const Move> moves);

std::string table_json(const Game& game, const analysis::ResultTable& table);

}  // namespace firstmove::report
