#include <gtest/gtest.h>

#include <set>

#include "solver/games/connect/proof/threat_search.h"
#include "solver/registry.h"
#include "tests/reference/rows.h"
#include "tests/support/plain_connect.h"

namespace firstmove::testing {
namespace {

class Connect6Reference : public ReferenceTest {
 protected:
  Connect6Reference() : ReferenceTest("connect6") {}

  connect::ThreatSearch::Outcome force(const Row& row) {
    const connect::State state = state_after(rules, row.at("moves"));
    connect::Board board(rules.geometry(), state.stones);
    connect::Meter meter;
    return search.search(board, state.mover, state.left, kUnlimitedWork, meter);
  }

  connect::Rules rules{connect::Shape{}};
  connect::ThreatSearch search{connect::FreeStone::anywhere};
};

TEST_F(Connect6Reference, TheForcedWinsAreProved) {
  const auto rows = read_rows(data / "forced-wins.tsv");
  const auto answers =
      run(folder, {"solve", "connect6", "--batch", data / "forced-wins.tsv", "--json"})
          .json_lines();
  ASSERT_EQ(answers.size(), rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    EXPECT_EQ(answers[index]["winner"], rows[index].at("side") == "black" ? "first" : "second");
    EXPECT_TRUE(force(rows[index]).strategy) << rows[index].at("moves");
  }
}

TEST_F(Connect6Reference, TheForcedWinsAreCertified) {
  for (const Row& row : read_rows(data / "forced-wins.tsv")) {
    ASSERT_EQ(run(folder, {"prove", "connect6", row.at("moves"), "--out", "c"}).code, 0);
    EXPECT_EQ(run(folder, {"verify", "c", "--json"}).json()["statements"][0]["winner"],
              row.at("side") == "black" ? "first" : "second");
  }
}

TEST_F(Connect6Reference, TheThreatSearchEndsWithNoWinWhereThereIsNone) {
  for (const char* name : {"no-double-threat-win.tsv", "counter-threat-refutes.tsv"}) {
    for (const Row& row : read_rows(data / name)) {
      const auto [strategy, exhausted] = force(row);
      EXPECT_TRUE(exhausted && !strategy) << row.at("moves");
    }
  }
}

TEST_F(Connect6Reference, TheSmallBoardsHaveTheirPublishedValues) {
  int checked = 0;
  for (const Row& row : read_rows(data / "known-values.tsv")) {
    if (row.at("m") == "inf" || row.at("m") == "any") continue;
    const int width = std::stoi(row.at("m"));
    const int height = std::stoi(row.at("n"));
    const bool long_roads = std::stoi(row.at("k")) >= 5 && std::max(width, height) <= 7;
    if (!long_roads && width * height > 30) continue;
    const std::string game = "connect:" + row.at("m") + "x" + row.at("n") + ":k=" + row.at("k") +
                             ":p=" + row.at("p") + ":q=" + row.at("q");
    EXPECT_EQ(run(folder, {"solve", game, "--no-db", "--json"}).json()["winner"], row.at("value"))
        << game;
    ++checked;
  }
  EXPECT_GE(checked, 13);
}

TEST_F(Connect6Reference, TheRepliesOfRealGamesAreListedUnderTheSameNames) {
  const auto game = make_game("connect6");
  std::set<std::string> listed;
  for (const Move move : game->legal_moves(game->parse("j10", {}).position)) {
    listed.insert(game->append("j10", move));
  }
  for (const Row& row : read_rows(data / "first-replies.tsv")) {
    EXPECT_TRUE(listed.contains(row.at("moves"))) << row.at("moves");
  }
}

}  // namespace
}  // namespace firstmove::testing
