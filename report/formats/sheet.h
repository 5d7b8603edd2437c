// A small table of named columns, for reports that are neither verdicts nor results.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "report/formats/format.h"

namespace firstmove::report {

struct Sheet {
  /// Text, a count, or seconds.
  using Cell = std::variant<std::string, std::uint64_t, double>;

  std::vector<std::string> names;
  std::vector<std::vector<Cell>> rows{};
};

/// Text is aligned, and JSON is an array of objects with no newline after it.
std::string write_sheet(const Sheet& sheet, Format format);

/// A sheet of one row, which in JSON is one object on a line.
std::string write_record(const Sheet& sheet, Format format);

}  // namespace firstmove::report
