// A small table of named columns, for reports that are neither verdicts nor results.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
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

/// The CSV of a result. If the result has trusted `imported` facts, a last column says so.
std::string write_csv(const Sheet& sheet, bool imported);

/// The same a row at a time, for results of any size.
class CsvWriter {
 public:
  CsvWriter(std::vector<std::string> names, bool imported, bool header = true);
  void add(std::vector<std::string> cells);
  [[nodiscard]] std::string take() { return std::move(out_); }

 private:
  bool imported_;
  std::string out_;
};

/// A sheet of one row, which in JSON is one object on a line.
std::string write_record(const Sheet& sheet, Format format);

}  // namespace firstmove::report
