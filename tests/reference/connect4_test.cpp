// Checks against published Connect Four results.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>

#include "tests/reference/rows.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;

class Reference : public ReferenceTest {
 protected:
  Reference() : ReferenceTest("connect4") {}

  void check_positions(const std::string& game, const std::vector<Row>& rows,
                       const Words& options) {
    std::string text;
    for (const Row& row : rows) text += row.at("moves") + "\t\n";
    write_file(folder / "batch", text);
    const std::vector<json> answers =
        run(folder, Words{"solve", game, "--batch", "batch", "--no-db", "--json"} + options)
            .json_lines();
    ASSERT_EQ(answers.size(), rows.size());
    for (std::size_t index = 0; index < answers.size(); ++index) {
      const json& answer = answers[index];
      const int score = std::stoi(rows[index].at("score"));
      EXPECT_NE(answer["winner"], "unknown") << answer;
      EXPECT_EQ(answer["winner"] == "draw", score == 0) << answer;
      EXPECT_EQ(answer["winner"] == answer["to_move"], score > 0) << answer;
      EXPECT_EQ(answer.value("score", score), score) << answer;
      EXPECT_TRUE(options[0] != "--exact" || answer.contains("score")) << answer;
    }
  }
};

TEST_F(Reference, TheThreePlyTableAndCensusAreAllens) {
  const Words command{"table", "connect4", "--plies", "3", "--json"};
  const json table = run(folder, command, "", 2).json();
  std::map<std::string, std::string> results;
  for (const json& row : table["rows"]) results[row["moves"]] = symbols_of(row);
  int covered = 0;
  for (const Row& row : read_rows(data / "first-move-results.tsv")) {
    const std::string moves = row.at("moves") == "-" ? "" : row.at("moves");
    if (moves.size() >= 3) continue;
    EXPECT_EQ(results.at(moves), row.at("oracle")) << moves;
    ++covered;
  }
  EXPECT_EQ(covered, 30);

  const std::vector<Row> census = read_rows(data / "census.tsv");
  for (int ply = 0; ply <= 3; ++ply) {
    EXPECT_EQ(table["census"][ply]["first"].dump(), census[ply].at("first_wins"));
    EXPECT_EQ(table["census"][ply]["draw"].dump(), census[ply].at("drawn"));
    EXPECT_EQ(table["census"][ply]["second"].dump(), census[ply].at("second_wins"));
  }
  const json again = run(folder, command).json();
  EXPECT_EQ(again["nodes"], 0);
  EXPECT_EQ(again["rows"], table["rows"]);
}

TEST_F(Reference, ASampleOfEveryPositionSetAgrees) {
  int sets = 0;
  for (const auto& file : std::filesystem::directory_iterator(data / "positions")) {
    const std::string name = file.path().stem();
    SCOPED_TRACE(name);
    const std::string game = "connect4:" + name.substr(0, name.find('-'));
    std::vector<Row> rows = read_rows(file);
    const bool easy = name.ends_with("l1");
    // The earliest positions of a hard set take minutes each, so those with the most moves are
    // used.
    if (!easy) {
      std::ranges::stable_sort(rows, std::greater{},
                               [](const Row& row) { return row.at("moves").size(); });
    }
    rows.resize(easy ? 200 : 6);
    check_positions(game, rows, {"--exact"});
    check_positions(game, rows, {"--engine", "ab"});
    check_positions(game, rows, {"--engine", "pn"});
    ++sets;
  }
  EXPECT_GT(sets, 0);
}

TEST_F(Reference, SmallBoardsEndAsPublished) {
  int boards = 0;
  for (const Row& row : read_rows(data / "board-sizes.tsv")) {
    const int cells = std::stoi(row.at("width")) * std::stoi(row.at("height"));
    if (cells > 32) continue;
    const std::string game = "connect4:" + row.at("width") + "x" + row.at("height");
    const json answer = run(folder, {"solve", game, "--exact", "--no-db", "--json"}).json();
    const int size =
        row.at("outcome") == "draw" ? 0 : 1 + ((cells - std::stoi(row.at("last_move"))) / 2);
    EXPECT_EQ(answer["winner"], row.at("outcome")) << game;
    EXPECT_EQ(std::abs(answer["score"].get<int>()), size) << game;
    ++boards;
  }
  EXPECT_GT(boards, 0);
}

}  // namespace
}  // namespace firstmove::testing
