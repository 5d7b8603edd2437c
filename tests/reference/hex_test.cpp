// Checks against published Hex results.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/reference/rows.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;

class HexReference : public ReferenceTest {
 protected:
  HexReference() : ReferenceTest("hex") {}

  void check(int size, const std::vector<Row>& rows, const std::string& column,
             const Words& options) {
    std::string text;
    for (const Row& row : rows) text += row.at(column) + "\n";
    const Words command{"solve", "hex:" + std::to_string(size), "--batch", "batch", "--no-db",
                        "--json"};
    write_file(folder / "batch", text);
    const std::vector<json> answers = run(folder, command + options).json_lines();
    ASSERT_EQ(answers.size(), rows.size());
    ASSERT_FALSE(rows.empty());
    for (std::size_t index = 0; index < rows.size(); ++index) {
      EXPECT_EQ(answers[index]["winner"], rows[index].at("winner") == "black" ? "first" : "second")
          << answers[index];
    }
  }
};

TEST_F(HexReference, EveryOpeningUpTo7x7Agrees) {
  for (int size = 3; size <= 7; ++size) {
    std::vector<Row> rows = read_rows(data / "openings.tsv");
    std::erase_if(rows, [&](const Row& row) {
      return row.at("size") != std::to_string(size) || row.at("opening") == "total";
    });
    EXPECT_EQ(rows.size(), ((size * size) + 1) / 2);
    check(size, rows, "opening", {});
    if (size < 7) check(size, rows, "opening", {"--engine", "ab"});
  }
}

TEST_F(HexReference, Every6x6OpeningIsCertified) {
  ASSERT_EQ(run(folder, {"prove", "hex:6", "--all-moves", "--out", "c"}).code, 0);
  const json proven = run(folder, {"verify", "c", "--json"}).json()["statements"];
  ASSERT_EQ(proven.size(), 36);
  for (const Row& row : read_rows(data / "openings.tsv")) {
    if (row.at("size") != "6" || row.at("opening") == "total") continue;
    const json published{{"moves", row.at("opening")},
                         {"winner", row.at("winner") == "black" ? "first" : "second"}};
    EXPECT_EQ(std::count(proven.begin(), proven.end(), published), 1) << published;
  }
}

TEST_F(HexReference, EveryPositionAgrees) {
  for (int size = 5; size <= 9; ++size) {
    const std::string name = std::to_string(size) + "x" + std::to_string(size);
    const std::vector<Row> rows = read_rows(data / ("positions-" + name + ".tsv"));
    check(size, rows, "moves", {});
    if (size < 8) check(size, rows, "moves", {"--engine", "ab"});
  }
}

}  // namespace
}  // namespace firstmove::testing
