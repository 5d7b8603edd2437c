#include "input/tabular/row_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <utility>

#include "solver/core/error.h"

namespace firstmove::input {
namespace {

std::string tidied(std::string text) {
  text.erase(0, text.find_first_not_of(" \t"));
  text.erase(text.find_last_not_of(" \t") + 1);
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::vector<std::string> split(std::string_view line, char delimiter) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == delimiter && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  for (std::string& cell : cells) cell = tidied(std::move(cell));
  return cells;
}

Fields fields_in(std::string_view line) {
  // Nested values are not needed, and are dropped as they are read.
  const auto shallow = [](int depth, auto /*event*/, auto& /*value*/) { return depth <= 1; };
  const auto object = nlohmann::json::parse(line, shallow, false);
  if (!object.is_object()) throw InputError("the line is not a JSON object");
  Fields fields;
  for (const auto& [name, value] : object.items()) {
    if (!value.is_null())
      fields[tidied(name)] = tidied(value.is_string() ? value.get<std::string>() : value.dump());
  }
  return fields;
}

}  // namespace

std::optional<Fields> RowReader::read(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t,;\"");
  if (first == std::string_view::npos || line[first] == '#') return std::nullopt;
  const bool json = started_ ? names_.empty() : line[first] == '{';
  if (!json && !started_) {
    read_header(line);
    return std::nullopt;
  }
  Fields fields = json ? fields_in(line) : Fields{};
  if (!json) {
    std::vector<std::string> cells = split(line, delimiter_);
    if (cells.size() != names_.size()) {
      throw InputError(
          fmt::format("the header has {} fields, and this line {}", names_.size(), cells.size()));
    }
    for (std::size_t at = 0; at < cells.size(); ++at) fields[names_[at]] = std::move(cells[at]);
  }
  started_ = true;
  std::erase_if(fields,
                [](const auto& each) { return each.second.empty() && each.first != "moves"; });
  return fields;
}

void RowReader::read_header(std::string_view line) {
  constexpr int kMostTitles = 10;
  for (const char delimiter : {'\t', ';', ','}) {
    std::vector<std::string> names = split(line, delimiter);
    const auto has = [&](const char* name) { return std::ranges::count(names, name) > 0; };
    if (has("moves") && (has("winner") || has("score") || has("lo") || has("hi"))) {
      delimiter_ = delimiter;
      names_ = std::move(names);
      started_ = true;
      return;
    }
  }
  if (++titles_ > kMostTitles) finish();
}

void RowReader::finish() const {
  if (started_ || titles_ == 0) return;
  throw InputError("the header must name `moves`, and `winner`, `score`, `lo` or `hi`");
}

}  // namespace firstmove::input
