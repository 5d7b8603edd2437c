// `match` and `engine` in games without heuristic players, and the picks of `sample`.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

Words match_of(const std::string& game, const std::string& second,
               const std::string& games = "10") {
  return {"match",   game,  "--first",     "perfect", "--second", second,
          "--games", games, "--move-time", "600",     "--json"};
}

TEST(Match, APerfectPlayerGetsAtLeastTheGamesValue) {
  const Scratch folder;
  ASSERT_EQ(run(folder, {"book", "connect4:5x4", "--exact", "--plies", "1", "--nodes", "9",
                         "--no-db", "--out", "b.book"})
                .code,
            0);
  const json drawn =
      run(folder, match_of("connect4:5x4", "perfect") + Words{"--book", "b.book"}, "", 2).json();
  EXPECT_EQ(drawn["results"][2]["draws"], 10);
  EXPECT_EQ(drawn["players"][0]["guesses"], 0);
  EXPECT_EQ(run(folder, match_of("connect4:5x4", "errs:100%")).json()["results"][2]["wins"], 10);
  EXPECT_EQ(run(folder, match_of("hex:4", "random")).json()["results"][0]["wins"], 5);
  const std::string rules = FIRSTMOVE_EXAMPLES "/games/tic-tac-toe.toml";
  EXPECT_EQ(run(folder, match_of(rules, "errs:0.5")).json()["results"][2]["losses"], 0);
  EXPECT_THAT(run(folder, match_of("hex:4", "errs:2")).err, HasSubstr("a rate from 0 to 1"));
}

TEST(Match, ASeedGivesTheSameGamesAndAGuessIsCounted) {
  const auto games = [](const std::string& seed) {
    const Scratch folder;
    run(folder, match_of("connect4:5x4", "errs:0.2", "4") +
                    Words{"--seed", seed, "--threads", "1", "--opening-plies", "2"});
    std::vector<json> moves;
    for (const json& row :
         run(folder, {"solve", "connect4:5x4", "--batch", "firstmove-games.tsv", "--json"})
             .json_lines())
      moves.push_back(row["moves"]);
    return moves;
  };
  const std::vector<json> first = games("1");
  EXPECT_EQ(first.size(), 4);
  EXPECT_EQ(first, games("1"));
  EXPECT_NE(first, games("2"));
  // Here play could go on for ever.
  const json hurried = run(Scratch(), {"match", "loa:5", "--first", "perfect", "--second",
                                       "perfect", "--games", "1", "--move-time", "0", "--json"})
                           .json();
  EXPECT_GT(hurried["players"][0]["guesses"], 0);
}

TEST(Gtp, PlaysAndSolvesAnyGame) {
  const Outcome outcome =
      run(Scratch(), {"engine", "connect4:5x4", "--no-db"},
          "1 solve\nposition 11223\n2 play b 4\n3 play w 45\nplay W 5\n4 genmove b\n5 final_score\n"
          "6 genmove\nundo\nposition 1111222233\n7 all_legal_moves\n8 play b 1\n");
  EXPECT_EQ(outcome.out,
            "=1 draw 0\n\n= \n\n?2 it is white's move\n\n?3 illegal move '45'\n\n= \n\n=4 4\n\n=5 "
            "B+\n\n?6 the game is over\n\n= \n\n= \n\n=7 3 4 5\n\n?8 illegal move '1'\n\n");
  EXPECT_THAT(run(Scratch(), {"engine", "connect4:5x4", "--no-db"}, "move_results\n").out,
              HasSubstr("\n1: white -1\n2: draw 0\n"));
  EXPECT_THAT(
      run(Scratch(), {"engine", "connect4:5x4", "--no-db", "--error-rate", "1"}, "genmove\n").out,
      ::testing::MatchesRegex("= [15]\n\n"));
  EXPECT_THAT(run(Scratch(), {"engine", "connect6:7x7", "--gtp", "--no-db"},
                  "play b d4\n1 play w a1\n2 play w a1 b1\n")
                  .out,
              ::testing::EndsWith("?1 illegal move 'a1'\n\n=2 \n\n"));
}

TEST(Sample, PicksPuzzlesAndBalancedSets) {
  const Scratch folder;
  const Words sample{"sample", "connect4:6x4", "--plies", "10..14", "--count", "6"};
  const Words puzzles = sample + Words{"--distance", "5", "--winning-moves", "1"};
  const auto rows = run(folder, puzzles + Words{"--json"}).json_lines();
  const auto answers = run(folder, {"solve", "connect4:6x4", "--batch", "-", "--json"},
                           run(folder, puzzles + Words{"--format", "csv"}).out)
                           .json_lines();
  ASSERT_EQ(rows.size(), 6);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    EXPECT_EQ(rows[row]["distance"], 5);
    EXPECT_EQ(rows[row]["winning_moves"], json::array({answers.at(row)["best"]}));
  }
  std::string results;
  for (const json& row : run(folder, sample + Words{"--balanced", "--json"}).json_lines())
    results += row["result"].get<std::string>() + " ";
  EXPECT_EQ(results, "win draw loss win draw loss ");
  EXPECT_THAT(run(folder, {"sample", "hex:5", "--count", "1", "--result", "draw"}).err,
              HasSubstr("no position of hex:5 is a draw"));
  EXPECT_THAT(run(folder, {"sample", "hex:5", "--count", "1", "--distance", "3"}).err,
              HasSubstr("has no distances"));
}

}  // namespace
}  // namespace firstmove::testing
