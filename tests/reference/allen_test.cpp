// Checks against Allen's joseki, problems and games as Pons's solver values them, and against
// published opening books.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "tests/reference/rows.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;

std::string moves_of(const Row& row) { return row.at("moves") == "-" ? "" : row.at("moves"); }

std::string mirrored(std::string moves) {
  for (char& digit : moves) digit = static_cast<char>('1' + '7' - digit);
  return moves;
}

/// The columns of a list, with spaces, or `none`.
std::string listed(Words moves, const std::string& none) {
  std::ranges::sort(moves);
  std::string text;
  for (const std::string& move : moves) text += (text.empty() ? "" : " ") + move;
  return text.empty() ? none : text;
}

std::string moves_with(const json& answer, const json& winner) {
  Words moves;
  for (const json& result : answer["results"]) {
    if (result["winner"] == winner) moves.push_back(result["move"]);
  }
  return listed(moves, "none");
}

/// `signs` are those of the first player's win, a draw, and the second's.
std::string sign_of(const json& winner, const std::string& signs = "X=O") {
  const std::map<std::string, std::size_t> places{{"first", 0}, {"draw", 1}, {"second", 2}};
  return signs.substr(places.at(winner), 1);
}

class Allen : public ReferenceTest {
 protected:
  Allen() : ReferenceTest("connect4") {}

  void write_batch(const std::vector<Row>& rows) {
    std::string text;
    for (const Row& row : rows) text += row.at("moves") + "\t\n";
    write_file(folder / "batch", text);
  }

  std::vector<json> solve(const std::vector<Row>& rows, const Words& options) {
    write_batch(rows);
    std::vector<json> answers =
        run(folder,
            Words{"solve", "connect4", "--batch", "batch", "--db", "store", "--json"} + options)
            .json_lines();
    EXPECT_EQ(answers.size(), rows.size());
    return answers;
  }

  /// The node that a line comes to, through transpositions and mirrors, which `flipped` counts.
  static const json& follow(const json& root, const std::string& moves, bool& flipped) {
    const json* node = &root;
    for (const char digit : moves) {
      if (node->contains("same_as")) {
        bool none = false;
        flipped = flipped != node->value("image", false);
        node = &follow(root, node->at("same_as"), none);
      }
      const std::string move = flipped ? mirrored({digit}) : std::string{digit};
      const auto& children = node->at("children").get_ref<const json::array_t&>();
      const auto child =
          std::ranges::find_if(children, [&](const json& each) { return each["move"] == move; });
      node = &children.at(child - children.begin());
    }
    return *node;
  }
};

TEST_F(Allen, TheTreeAgainstHisDefencesHasTheOraclesWinningMoves) {
  const std::vector<Row> rows = read_rows(data / "joseki-nodes.tsv");
  write_batch(rows);
  const json tree = run(folder, {"joseki", "connect4", "--defences", "batch", "--json"}).json();
  EXPECT_EQ(rows.size(), 180U);
  for (const Row& row : rows) {
    bool flipped = false;
    Words winning = follow(tree["root"], moves_of(row), flipped)["winning"];
    if (flipped) std::ranges::transform(winning, winning.begin(), mirrored);
    EXPECT_EQ(listed(winning, "."), row.at("oracle_wins")) << row.at("moves");
  }
}

TEST_F(Allen, HisTablesProblemsAndClaimsAreAsTheOracleHasThem) {
  std::vector<Row> rows = read_rows(data / "text-claims.tsv");
  for (Row row : read_rows(data / "problems.tsv")) {
    rows.push_back({{"moves", row["moves"]}, {"kind", "best"}, {"oracle", row["oracle_moves"]}});
    rows.push_back({{"moves", row["moves"]}, {"kind", "result"}, {"oracle", row["oracle_result"]}});
  }
  // The table of three plies has the others.
  for (Row row : read_rows(data / "first-move-results.tsv")) {
    if (row["moves"].size() >= 3)
      rows.push_back({{"moves", row["moves"]}, {"kind", "row"}, {"oracle", row["oracle"]}});
  }
  for (std::size_t index = 0; const json& answer : solve(rows, {"--all-moves"})) {
    const Row& row = rows[index++];
    const std::string& kind = row.at("kind");
    std::string ours = moves_with(answer, kind == "draws" ? json("draw") : answer["winner"]);
    if (kind == "result") ours = sign_of(answer["winner"]);
    if (kind == "row") ours = symbols_of(answer);
    if (kind == "stone")
      ours = std::to_string(22 - solve({row}, {"--exact"})[0]["score"].get<int>());
    EXPECT_EQ(ours, row.at("oracle")) << row.at("moves") << " " << kind;
  }
}

TEST_F(Allen, HisMatchGamesGetTheOraclesMarks) {
  const std::vector<Row> rows = read_rows(data / "match-games.tsv");
  std::map<std::string, std::string> games;
  for (const Row& row : rows) games[row.at("game")] += row.at("move");
  std::string text;
  for (const auto& [number, moves] : games) text += moves + "\n";
  const std::vector<json> notes =
      run(folder, {"annotate", "connect4", "-", "--no-db", "--json"}, text).json_lines();
  for (const Row& row : rows) {
    const json& move =
        notes.at(std::stoul(row.at("game")) - 1)["moves"][std::stoul(row.at("ply")) - 1];
    SCOPED_TRACE(row.at("moves_before"));
    EXPECT_EQ(sign_of(move["winner_before"], "+=-"), row.at("oracle_before"));
    EXPECT_EQ(sign_of(move["winner_after"], "+=-"), row.at("oracle_after"));
    EXPECT_EQ(listed(move["better"], "."), row.at("oracle_better"));
  }
}

TEST_F(Allen, SampledRowsOfTrompsEightPlySetAgree) {
  std::vector<Row> rows;
  std::ranges::sample(read_rows(data / "eight-ply.tsv"), std::back_inserter(rows), 500,
                      std::mt19937_64(8));
  const std::map<std::string, std::string> winners{
      {"win", "first"}, {"draw", "draw"}, {"loss", "second"}};
  for (std::size_t index = 0; const json& answer : solve(rows, {})) {
    EXPECT_EQ(answer["winner"], winners.at(rows[index++].at("first_player_result"))) << answer;
  }
}

/// Importing the published book checks every row of it against ours.
TEST_F(Allen, AnExactBookAgreesWithRalls) {
  ASSERT_EQ(run(folder, {"table", "connect4", "4444", "--exact", "--plies", "2"}).code, 0);
  const Outcome outcome =
      run(folder, {"db", "import", data / "book-to-8-ply.tsv", "--game", "connect4", "--json"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_GE(outcome.json()["known"], 30);
}

}  // namespace
}  // namespace firstmove::testing
