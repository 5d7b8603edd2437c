// Reads published results, which are not part of the project. docs/development.md describes them.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <sstream>
#include <stdexcept>

#include "tests/support/program.h"

namespace firstmove::testing {

using Row = std::map<std::string, std::string>;

inline Words split(const std::string& text, char delimiter) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, delimiter);) parts.push_back(part);
  return parts;
}

/// Throws if the file has no rows, because a loop over no rows would pass.
inline std::vector<Row> read_rows(const std::filesystem::path& path) {
  const Words lines = split(read_file(path), '\n');
  if (lines.size() < 2) throw std::runtime_error("there are no rows in " + path.string());
  const Words names = split(lines.at(0), '\t');
  std::vector<Row> rows(lines.size() - 1);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Words fields = split(lines[index + 1], '\t');
    for (std::size_t field = 0; field < fields.size(); ++field)
      rows[index][names.at(field)] = fields[field];
  }
  return rows;
}

/// Skips if FIRSTMOVE_REFERENCE is not set. Fails if that folder lacks the data for the game.
class ReferenceTest : public ::testing::Test {
 protected:
  explicit ReferenceTest(const char* game) : data(game) {}

  void SetUp() override {
    const char* const name =
        std::getenv("FIRSTMOVE_REFERENCE");  // NOLINT(concurrency-mt-unsafe): never set here.
    if (name == nullptr) GTEST_SKIP() << "FIRSTMOVE_REFERENCE is not set";
    data = std::filesystem::absolute(name) / data;
    ASSERT_TRUE(std::filesystem::exists(data)) << "there is no " << data;
  }

  std::filesystem::path data;
  Scratch folder;
};

}  // namespace firstmove::testing
