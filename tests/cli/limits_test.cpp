// Limits reach all work, time goes to what is cheap first, and the figures shown are true.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class Limits : public ::testing::Test {
 protected:
  [[nodiscard]] json status() const {
    return run(folder, {"status", "--json", "--db", "s"}).json();
  }

  Scratch folder;
};

TEST_F(Limits, AJobsTimeLimitStopsAMatch) {
  write_file(folder / "job.toml",
             "version=1\ntime_limit=0.3\n[[task]]\ncommand='match'\ngame='connect6'\n"
             "first='road'\nsecond='road'\ngames=1000000\n");
  const Outcome outcome = run(folder, {"run", "job.toml"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("stopped at the time limit"));
}

TEST_F(Limits, StopAnEstimateEvenWhileItWaitsForInput) {
  const Program piped(folder.path(),
                      {"solve", "connect4", "--batch", "-", "--estimate", "--time-limit", "0.1"});
  wait_until([&] { return piped.out().find("stopped at the time limit") != std::string::npos; });
  EXPECT_EQ(run(folder, {"solve", "connect4:8x6", "--estimate", "--time-limit", "0.01"}).code, 3);
}

TEST_F(Limits, StopTheAnnotationOfGamesThatATableAnswers) {
  ASSERT_EQ(run(folder, {"retro", "connect4:4x4"}).code, 0);
  std::string games;
  for (int game = 0; game < 200'000; ++game) games += "123412344321\n";
  const Outcome outcome =
      run(folder, {"annotate", "connect4:4x4", "-", "--time-limit", "0.01", "--json"}, games);
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("were not reached"));
}

TEST_F(Limits, AHardGameDoesNotTakeTheTimeOfTheOthers) {
  // The second game's last position has a win in three, which takes a search.
  const std::vector<json> games =
      run(folder, {"annotate", "connect4:10x7", "-", "--time-limit", "2", "--json"},
          "5 5\n5 1 6 1\n")
          .json_lines();
  ASSERT_EQ(games.size(), 2);
  EXPECT_THAT(games[1].dump(), HasSubstr(R"("first")"));
  EXPECT_EQ(games[1]["winner"], "first");
}

TEST_F(Limits, ThePositionAndItsCheapMovesComeBeforeTheDearOnes) {
  const Words position{
      "connect:15x15:k=5:p=1:q=1", "h8 a1 i8 a3 j8 o15", "--time-limit", "2", "--json", "--no-db"};
  for (const json& answer : {run(folder, Words{"solve", "--all-moves"} + position).json(),
                             run(folder, Words{"table"} + position).json()["rows"][0]}) {
    EXPECT_EQ(answer["winner"], "first");
    std::set<std::string> winning;
    for (const json& result : answer["results"]) {
      if (result["winner"] == "first") winning.insert(result["move"]);
    }
    EXPECT_THAT(winning, ::testing::IsSupersetOf({"g8", "k8"}));
  }
}

TEST_F(Limits, NoEstimateIsBetterThanAnAbsurdOne) {
  for (const char* game : {"hex:11", "connect4:10x7"}) {
    const Outcome outcome = run(folder, {"solve", game, "--estimate", "--effort", "0.5"});
    EXPECT_EQ(outcome.code, 3) << outcome.out;
    EXPECT_THAT(outcome.out, HasSubstr("No estimate"));
  }
}

TEST_F(Limits, TheEstimateOfAMixedBatchCoversItsFewHardRows) {
  const std::string hard =
      run(folder, {"sample", "connect4", "--count", "10", "--plies", "2..2"}).out;
  const std::string easy =
      run(folder, {"sample", "connect4", "--count", "3000", "--plies", "30..34"}).out;
  const auto estimate = [&](const std::string& rows) {
    return run(folder,
               {"solve", "connect4", "--batch", "-", "--estimate", "--effort", "2", "--json"}, rows)
        .json()[0];
  };
  EXPECT_GE(estimate(easy + hard)["most_nodes"], estimate(hard)["least_nodes"]);
}

TEST_F(Limits, SamplesLongGamesOnTheLargestBoard) {
  const Outcome outcome =
      run(folder, {"sample", "hex:19", "--count", "300", "--plies", "250..300"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 300);
}

TEST_F(Limits, UnknownIsNotAnswered) {
  ASSERT_EQ(run(folder, {"solve", "hex:13", "--time-limit", "0.2", "--db", "s"}).code, 3);
  EXPECT_EQ(status()["asked"], 1);
  EXPECT_EQ(status()["answered"], 0);
}

TEST_F(Limits, ARunningBatchCountsAgainstAllTheRowsOfItsFile) {
  std::string rows = "g7\n";
  for (int row = 1; row < 100'000; ++row) rows += "a1\n";
  write_file(folder / "batch", rows);
  const Program program(folder.path(), {"solve", "hex:13", "--batch", "batch", "--db", "s"});
  wait_until([&] {
    const Outcome outcome = run(folder, {"status", "--json", "--db", "s"});
    return outcome.code == 0 && outcome.json()["asked"] == 100'000;
  });
}

TEST_F(Limits, AQueryGivesTheBoundsThatAMoveProves) {
  ASSERT_EQ(run(folder, {"solve", "connect4:5x4", "3", "--db", "s"}).code, 0);
  const Outcome outcome = run(folder, {"query", "connect4:5x4", "--db", "s", "--json"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.json()["winner"], "unknown");
  EXPECT_EQ(outcome.json()["lo"], 0);
  EXPECT_THAT(run(folder, {"query", "connect4:5x4", "--db", "s"}).out,
              HasSubstr("at least a draw"));
}

TEST_F(Limits, NoCommandSearchesForWhatFollowsFromTheStore) {
  struct Case {
    const char* game;
    const char* position;
    const char* child;
  };
  for (const auto& [game, position, child] : {Case{"connect4", "444445", "4444452"},
                                              Case{"connect6", "j10 a1 s1", "j10 a1 s1 k11 l10"}}) {
    ASSERT_EQ(run(folder, {"solve", game, child, "--db", "s"}).code, 0);
    ASSERT_EQ(run(folder, {"db", "backup", game, "--db", "s"}).code, 0);
    const json known = run(folder, {"query", game, position, "--db", "s", "--json"}).json();
    ASSERT_NE(known["winner"], "unknown");
    for (const Outcome& outcome :
         {run(folder, {"solve", game, position, "--db", "s", "--json"}),
          run(folder, {"solve", game, "--batch", "-", "--db", game, "--json"}, position)}) {
      EXPECT_EQ(outcome.json()["winner"], known["winner"]);
      EXPECT_EQ(outcome.json()["nodes"], 0);
    }
  }
}

}  // namespace
}  // namespace firstmove::testing
