#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <map>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::map<std::string, int> winners_in(const json& results) {
  std::map<std::string, int> counts;
  for (const json& result : results) ++counts[result["winner"]];
  return counts;
}

TEST(ConnectCommands, AStoredZoneAnswersForEveryReplyDownToTheSix) {
  const Scratch folder;
  const std::string opening = "j10 a1 s1 k11 l10";
  EXPECT_EQ(run(folder, {"solve", "connect6", opening, "--db", "firstmove.db", "--json"})
                .json()["winner"],
            "first");
  const int rows = facts_in(folder);
  EXPECT_LT(rows, 20);
  const json all = run(folder, {"query", "connect6", opening, "--json"}).json();
  EXPECT_EQ(winners_in(all["results"]), (std::map<std::string, int>{{"first", 63190}}));

  std::string line = opening + " a19 s19";
  json answer;
  do {
    const Outcome outcome = run(folder, {"query", "connect6", line, "--json"});
    ASSERT_EQ(outcome.code, 0) << line;
    answer = outcome.json();
    ASSERT_EQ(answer["winner"], "first") << line;
    ASSERT_EQ(answer["nodes"], 0);
    line += " " + answer.value("best", "");
  } while (answer.contains("best"));
  // The same proof, seen in a mirror and in the middle of White's turn.
  EXPECT_EQ(run(folder, {"query", "connect6", "j10 a1 s1 i11 h10 i10"}).code, 0);
  EXPECT_THAT(run(folder, {"table", "connect6", opening}).out,
              HasSubstr("All are lost for White."));
  EXPECT_EQ(facts_in(folder), rows);
}

TEST(ConnectRanks, AnOpeningIsProvedUnderMpirunAndItsRepliesCanBeQueried) {
  const Scratch folder;
  const json answer =
      run(folder,
          {"solve", "connect6", "j10 a1 s1", "--db", "firstmove.db", "--threads", "1", "--json"},
          "", 3)
          .json();
  ASSERT_EQ(answer["winner"], "first");
  const std::string line = "j10 a1 s1 " + answer["best"].get<std::string>();
  for (const char* reply : {" b18 r2", " c3 d3"}) {
    const json later = run(folder, {"query", "connect6", line + reply, "--json"}).json();
    EXPECT_EQ(later["winner"], "first");
    EXPECT_TRUE(later.contains("best"));
  }
}

TEST(ConnectResume, TheTableOfFirstRepliesGrowsFromRunToRunAndIsNeverDrawn) {
  const Scratch folder;
  const Words table{"table", "connect6", "j10"};
  int lost = 0;
  for (int round = 0; round < 2; ++round) {
    const int before = facts_in(folder);
    Program program(folder.path(), table + Words{"--json"});
    wait_until([&] { return facts_in(folder) > before + 100; });
    program.signal(SIGINT);
    const Outcome outcome = program.finish();
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("open-ended"));
    const json row = outcome.json()["rows"][0];
    EXPECT_EQ(row["winner"], "unknown");
    auto winners = winners_in(row["results"]);
    EXPECT_EQ(winners["first"] + winners["unknown"], 8262);
    EXPECT_GT(winners["first"], lost);
    lost = winners["first"];
  }
  const Words stopped = table + Words{"--time-limit", "0"};
  EXPECT_THAT(run(folder, stopped).out,
              AllOf(HasSubstr("has 8,262 turns"), HasSubstr(" are lost for White"),
                    HasSubstr("With one stone on "), Not(HasSubstr("drawn"))));
  EXPECT_THAT(run(folder, stopped + Words{"--format", "svg"}).out,
              AllOf(::testing::StartsWith("<svg "), HasSubstr("are lost for White")));
}

TEST(ConnectCommands, ATableListsOneMoveOfEachClassAndMapsThemAll) {
  const Scratch folder;
  const Words table{"table", "connect:3x3:k=3:p=1:q=1", "b2"};
  EXPECT_EQ(run(folder, table + Words{"--json"}).json()["rows"][0]["results"],
            json::parse(R"([{"move":"a1","winner":"draw"},{"move":"a2","winner":"first"}])"));
  EXPECT_THAT(run(folder, table).out, HasSubstr(" 3   =  X  =\n 2   X (X) X\n 1   =  X  =\n"));
}

TEST(ConnectCommands, ASmallBoardIsDrawnTurnByTurnAndALargeOneIsUnknown) {
  const Scratch folder;
  const json answer =
      run(folder, {"solve", "connect6:7x6", "d3 c3", "--main-line", "--exact", "--json"}).json();
  EXPECT_EQ(answer["winner"], "draw");
  EXPECT_FALSE(answer.contains("score"));
  EXPECT_EQ(answer["main_line"].size(), 21);
  EXPECT_EQ(answer["main_line"][0].get<std::string>().size(), 2);
  EXPECT_EQ(answer["main_line"][1].get<std::string>().size(), 5);
  const Outcome open = run(folder, {"solve", "connect6", "j10", "--time-limit", "0.2"});
  EXPECT_EQ(open.code, 3);
  EXPECT_THAT(open.out, HasSubstr("The result is unknown."));
  EXPECT_THAT(run(folder, {"table", "connect6", "j10", "--plies", "2"}).err,
              HasSubstr("1 plies fit"));
  const Outcome bad = run(folder, {"solve", "connect6", "j10 j10"});
  EXPECT_EQ(bad.code, 2);
  EXPECT_THAT(bad.err, HasSubstr("stone 2: the cell j10 is occupied"));
}

Words match(const std::string& second, const std::string& games) {
  return {"match",   "connect6", "--first",     "road",  "--second", second,
          "--games", games,      "--move-time", "0.001", "--json"};
}

/// An engine that answers `next` by running `turn`, and notes what it is told.
std::string mock_engine(const Scratch& folder, const std::string& turn) {
  write_file(folder / "engine",
             "#!/bin/sh\necho banner\nwhile read -r line; do\n  echo \"$line\" >> heard\n"
             "  case $line in name) echo name mock;; next) " +
                 turn + ";; esac\ndone\n");
  std::filesystem::permissions(folder / "engine", std::filesystem::perms::owner_all);
  return "engine:./engine";
}

TEST(ConnectRanks, AMatchSwapsColoursAndSavesGamesThatReadBack) {
  const Scratch folder;
  const json result = run(folder, match("pattern", "6") + Words{"--threads", "1"}, "", 2).json();
  EXPECT_EQ(result["games"], 6);
  EXPECT_EQ(result["results"][0]["games"], 3);
  ASSERT_EQ(run(folder, match("road+threats", "2")).code, 0);
  const auto games =
      run(folder, {"solve", "connect6", "--batch", "firstmove-games.tsv", "--json"}).json_lines();
  ASSERT_EQ(games.size(), 8);
  const std::string saved = read_file(folder / "firstmove-games.tsv");
  int wins = 0;
  for (const json& game : games) {
    EXPECT_FALSE(game.contains("best"));
    const std::string start = game["moves"].get<std::string>() + "\tconnect6:19x19\t";
    const std::string winner = game["winner"];
    wins += winner == "first" && saved.find(start + "road\tpattern\tfirst") != std::string::npos
                ? 1
                : 0;
    wins += winner == "second" && saved.find(start + "pattern\troad\tsecond") != std::string::npos
                ? 1
                : 0;
  }
  EXPECT_EQ(result["results"][2]["wins"], wins);
}

TEST(ConnectMatch, AnOutsideEngineHearsTheGameAndForfeitsByAnIllegalTurnOrNone) {
  const Scratch folder;
  const Words one_thread{"--threads", "1", "--engine-depth", "2"};
  const json result =
      run(folder, match(mock_engine(folder, "echo move AASA"), "2") + one_thread).json();
  // As Black, it may lose to a six before its second turn.
  EXPECT_GE(result["players"][1]["forfeits"], 1);
  EXPECT_EQ(result["results"][2]["wins"], 2);
  EXPECT_THAT(read_file(folder / "heard"),
              AllOf(HasSubstr("name\ndepth 2\nvcf\nnew xxx\nblack JJ\nwhite "),
                    HasSubstr("\nwhite AASA\nblack ")));
  EXPECT_THAT(read_file(folder / "firstmove-games.tsv"),
              AllOf(HasSubstr(" a1 s1 "), HasSubstr("\tillegal turn\n")));
  EXPECT_EQ(run(folder, match(mock_engine(folder, "exit"), "1")).json()["players"][1]["forfeits"],
            1);
}

TEST(ConnectMatch, BadInputIsRefusedAndLeavesOtherFilesAlone) {
  const Scratch folder;
  write_file(folder / "notes.txt", "mine\n");
  const auto before = folder.snapshot();
  const auto expect_refusal = [&](const Words& words, const std::string& cause) {
    const Outcome outcome = run(folder, words);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  };
  expect_refusal(match("nobody", "2"), "unknown player 'nobody'");
  expect_refusal(match("engine:./missing", "2"), "cannot start the engine");
  expect_refusal(match("road", "2") + Words{"--save", "notes.txt"}, "not a file of games");
  expect_refusal({"match", "hex:5", "--first", "road", "--second", "road", "--games", "1"},
                 "unknown player 'road' for hex:5");
  EXPECT_EQ(folder.snapshot(), before);
}

}  // namespace
}  // namespace firstmove::testing
