#include "input/tabular/other_cells.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>

namespace firstmove::input {
namespace {

bool is_our_output(const Header& header) {
  return header.find("line") && header.find("status") &&
         ((header.find("nodes") && header.find("work")) ||
          (header.find("game") && header.find("error")));
}

/// Whether our output has this column for an answer, which a new answer replaces.
bool is_of_an_answer(std::string_view name) {
  constexpr std::array<std::string_view, 17> kNames{
      "game", "to_move", "winner", "score", "best",    "nodes",  "seconds", "results", "imported",
      "line", "error",   "lo",     "hi",    "holding", "status", "work",    "known_by"};
  return std::ranges::count(kNames, name) > 0 || name.starts_with("forecast.");
}

std::size_t column_of(const Cells& names, std::string_view name) {
  return std::ranges::find(names, in_lower_case(name), in_lower_case) - names.begin();
}

}  // namespace

std::string_view OtherCells::cell(std::string_view column) const {
  const std::size_t at = names ? column_of(*names, column) : 0;
  return at < values.size() ? std::string_view(values[at]) : "";
}

std::string OtherCells::name() const {
  std::string_view text = cell("name");
  if (text.starts_with('[') && text.find(']') + 1 == text.size())
    text = text.substr(1, text.size() - 2);
  if (text.ends_with(".0") && is_digits(text.substr(0, text.size() - 2))) text.remove_suffix(2);
  return std::string(text);
}

void OtherCells::add_name(std::string_view name) {
  Cells all = names ? *names : Cells{};
  const std::size_t column = column_of(all, "name");
  if (column == all.size()) {
    all.emplace_back("name");
    values.emplace_back();
    names = std::make_shared<const Cells>(std::move(all));
  }
  if (values[column].empty()) values[column] = name;
}

void OtherColumns::choose(const Header& header, bool json) {
  spelling_ = header.spelling;
  moves_ = header.moves;
  columns_.clear();
  Cells names;
  std::set<std::string> taken;
  const bool ours = is_our_output(header);
  // A JSON object may lack its moves.
  const bool has_moves = !json || header.find("moves");
  // A spreadsheet pads its rows with empty cells.
  std::size_t count = spelling_.size();
  while (count > 0 && spelling_[count - 1].empty()) --count;
  for (std::size_t column = 0; column < count; ++column) {
    if ((column == moves_ && has_moves) || (ours && is_of_an_answer(header.names[column])))
      continue;
    std::string name = spelling_[column];
    if (header.names[column].starts_with(kInputPrefix)) name.erase(0, kInputPrefix.size());
    // pandas gives its index no name, and a database does not tell letter cases apart.
    const std::string number = std::to_string(column + 1);
    if (name.empty()) name = "column" + number;
    while (!taken.insert(in_lower_case(name)).second) name += "_" + number;
    names.push_back(std::move(name));
    columns_.push_back(column);
  }
  names_ = names.empty() ? nullptr : std::make_shared<const Cells>(std::move(names));
}

OtherCells OtherColumns::cells_of(const Row& row) {
  if (row.header == nullptr) return {};
  if (row.header->spelling != spelling_ || row.header->moves != moves_)
    choose(*row.header, row.json);
  OtherCells others{names_, Cells(columns_.size())};
  for (std::size_t at = 0; at < columns_.size() && columns_[at] < row.cells.size(); ++at) {
    const std::string& cell = row.cells[columns_[at]];
    // Our CSV has guarded what a spreadsheet would take for a formula.
    const bool guarded = !row.json && cell.size() > 1 && cell[0] == '\'' &&
                         is_among("=+-@", cell[1]) &&
                         row.header->names[columns_[at]].starts_with(kInputPrefix);
    others.values[at] = guarded ? cell.substr(1) : cell;
  }
  return others;
}

}  // namespace firstmove::input
