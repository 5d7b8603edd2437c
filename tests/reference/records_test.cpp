#include "tests/reference/rows.h"

namespace firstmove::testing {
namespace {

class Connect6Records : public ReferenceTest {
 protected:
  Connect6Records() : ReferenceTest("connect6/records") {}
};

TEST_F(Connect6Records, EachHasItsMovesAndItsSix) {
  const std::vector<Row> rows = read_rows(data / "expected.tsv");
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const nlohmann::json answer = run(folder, {"query", data / row.at("file"), "--json"}).json();
    EXPECT_EQ(answer["moves"], row.at("moves")) << row.at("file");
    const std::string six = answer["winner"] == "first" ? "black" : "white";
    EXPECT_EQ(answer["results"].empty() ? six : "none", row.at("six_on_board")) << row.at("file");
  }
}

class LoaRecord : public ReferenceTest {
 protected:
  LoaRecord() : ReferenceTest("other-games.md") {}
};

TEST_F(LoaRecord, AllItsMovesAreLegalAndItsEndIsAnnotated) {
  const std::string text = read_file(data);
  const std::size_t start = text.find("d1-b3");
  const std::string moves = text.substr(start, text.find('\n', start) - start);
  const nlohmann::json notes =
      run(folder, {"annotate", "loa", moves, "--json", "--time-limit", "5"}).json();
  ASSERT_EQ(notes["moves"].size(), 67);
  EXPECT_EQ(notes["winner"], "first");
  EXPECT_EQ(notes["moves"][0]["winner_after"], "unknown");
  EXPECT_FALSE(run(folder, {"query", "loa", moves, "--json"}).json()["results"].empty());
}

}  // namespace
}  // namespace firstmove::testing
