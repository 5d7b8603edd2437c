// JSON output. docs/formats.md lists the fields.
//
// Results are built as `Json` values, with two exceptions. Verdicts are appended straight to the
// text, because a batch writes a million a second and the library is far too slow for that. Tables
// and joseki trees are written a row or a node at a time, so that they stay within --memory.
#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "analysis/table.h"
#include "report/formats/sheet.h"

namespace firstmove::report {

/// Keeps its fields in the order in which they were added.
using Json = nlohmann::ordered_json;

/// On one line, and safe for a terminal. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);
/// The same with a newline.
std::string json_line(const Json& value);

/// Appends the fields of an object, without its braces.
void put_json_fields(std::string& out, const Json& object);
/// The same for a verdict, with or without the `results` of its moves.
void put_json_fields(std::string& out, const Game& game, const analysis::Verdict& verdict,
                     bool results);
/// Appends the object of a table's row.
void put_json_row(std::string& out, const Game& game, const analysis::TableRow& row);

/// A verdict without the results of its moves, for reports that add fields of their own.
Json json_of(const Game& game, const analysis::Verdict& verdict);
Json json_of(const Game& game, std::span<const Move> moves);
Json json_of(const Game& game, const Forecast& forecast);
/// An array with an object for each row.
Json json_of(const Sheet& sheet);

/// Adds "nodes", "seconds", and "imported" if it is true.
void add_cost(Json& object, Work nodes, double seconds, bool imported);

double rounded(double value, int decimals);

/// With no newline. The fields of `more` come last.
std::string table_json(const Game& game, const analysis::ResultTable& table,
                       const Json& more = Json::object());

}  // namespace firstmove::report
