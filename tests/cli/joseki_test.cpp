// Joseki trees, annotated games, and pages.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Joseki, IsTheSameOnRanksAndAfterAStop) {
  const Words command{"joseki", "connect4", "444445", "--plies", "6", "--json"};
  const Scratch unbroken;
  const json whole = run(unbroken, command).json();
  EXPECT_EQ(whole["root"]["winning"], json::parse(R"(["2","5"])"));
  EXPECT_EQ(run(unbroken, command).json()["nodes"], 0);

  const Scratch folder;
  const Outcome stopped = run(folder, command + Words{"--time-limit", "0.001"});
  EXPECT_EQ(stopped.code, 3);
  EXPECT_THAT(stopped.out, HasSubstr(R"("unfinished":true)"));
  const Outcome resumed = run(folder, command, "", 3);
  ASSERT_EQ(resumed.code, 0) << resumed.err;
  EXPECT_EQ(resumed.json()["root"], whole["root"]);
}

TEST(Joseki, EachFormatHasTheLinesOfTheChart) {
  const Scratch folder;
  write_file(folder / "lines", "D1 d2 D3 d4 D5 e1 E2 e3\n4444452\n4444451\n");
  const auto in = [&](const char* format) {
    return run(folder, {"joseki", "connect4", "444445", "--defences", "lines", "--format", format})
        .out;
  };
  EXPECT_THAT(in("text"), HasSubstr("[1]  4. B1\n[2]  4. E2 e3 5. E4!\n"));
  EXPECT_THAT(in("text"), HasSubstr("gives away the win"));
  EXPECT_THAT(in("sgf"), HasSubstr("SZ[7:6]GN[connect4:7x6];B[df];W[de]"));
  EXPECT_THAT(in("sgf"), HasSubstr("(;B[ee]C[4. E2];W[ed]C[4... e3];B[ec]TE[1]"));
  EXPECT_THAT(in("dot"), HasSubstr(R"(n2 [label="4. E2 e3 5. E4!\l[2] \l")"));
  EXPECT_THAT(in("csv"), HasSubstr("connect4:7x6,44444555,first,first,5,,"));
  EXPECT_THAT(in("html"), HasSubstr("<b>[2]</b> 4. E2 e3 5. E4!"));
  EXPECT_THAT(in("html"), Not(HasSubstr("http")));
}

TEST(Joseki, HexAndConnect6HaveTreesInTheirOwnSgf) {
  const Scratch folder;
  EXPECT_THAT(run(folder, {"joseki", "hex:4", "a4 swap", "--plies", "2", "--format", "sgf"}).out,
              HasSubstr("GM[11]CA[UTF-8]AP[firstmove]SZ[4]GN[hex:4];B[a4];W[swap-pieces]"));
  const Words command{"joseki", "connect6", "j10 a1 s1", "--plies", "3"};
  const Outcome tree = run(folder, command + Words{"--json"});
  ASSERT_EQ(tree.code, 0) << tree.err;
  const json root = tree.json()["root"];
  EXPECT_EQ(root["partial"], true);
  EXPECT_FALSE(root.contains("only_move"));
  const std::string end = root["children"][0]["children"][0]["children"][0]["moves"];
  EXPECT_EQ(run(folder, {"solve", "connect6", end, "--no-db", "--json"}).json()["winner"], "first");
  EXPECT_THAT(run(folder, command + Words{"--format", "sgf"}).out, HasSubstr(";B[JJ];W[AA];W[SA]"));
}

TEST(Joseki, BadDefencesAreRefusedBeforeAnyStoreIsMade) {
  const Scratch folder;
  for (const auto& [name, input, cause] :
       {std::tuple("worst", "", "takes best, longest, all or a file"),
        {"-", "444\n4444444\n", "line 2"},
        {"-", "33\n", "no line of '-' goes on"}}) {
    const Outcome outcome = run(folder, {"joseki", "connect4", "44", "--defences", name}, input);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_TRUE(folder.snapshot().empty());
}

TEST(Annotate, MarksAGameOrAFileOfThem) {
  const Scratch folder;
  const std::string game = "connect:3x3:k=3:p=1:q=1";
  const Outcome text = run(folder, {"annotate", game, "a1 b2 c3 a3 c1 b1 c2"});
  EXPECT_EQ(text.code, 0);
  EXPECT_THAT(text.out, ::testing::ContainsRegex("1... b2! += += +the only move"));
  EXPECT_THAT(text.out, ::testing::ContainsRegex("2... a3\\? += +X +draws by a2"));

  write_file(folder / "games.txt", "a1 b2\na1 a1\na1 a2\n");
  const std::vector<json> games =
      run(folder, {"annotate", game, "games.txt", "--json"}).json_lines();
  ASSERT_EQ(games.size(), 2U);
  EXPECT_EQ(games[1]["line"], 3);
  json mistake = games[1]["moves"][1];
  EXPECT_EQ(mistake["better_line"][0], "b2");
  EXPECT_EQ(mistake.erase("better_line") + mistake.erase("refutation"), 2U);
  EXPECT_EQ(mistake, json::parse(R"({"move":"a2","side":"second","winner_before":"draw",
      "winner_after":"first","mark":"?","better":["b2"]})"));
  EXPECT_THAT(run(folder, {"annotate", game, "none.txt"}).err, HasSubstr("cannot read 'none.txt'"));
  EXPECT_THAT(run(folder, {"annotate", game, "a1 a1"}).err, HasSubstr("a1"));
}

TEST(Annotate, TheOpeningOfAGameWithASwapIsJudgedUnderTheSwapRule) {
  const Scratch folder;
  const auto judged = [&](const char* moves) {
    const json game = run(folder, {"annotate", "hex:3", moves, "--json"}).json();
    std::string text;
    for (const json& move : game["moves"]) {
      text += move["winner_before"].get<std::string>() + " " + move["move"].get<std::string>() +
              move["mark"].get<std::string>() + " ";
    }
    return text + game["winner"].get<std::string>();
  };
  EXPECT_EQ(judged("a1 swap"), "second a1 second swap? first");
  EXPECT_EQ(judged("b2 swap"), "second b2 second swap! second");
  EXPECT_EQ(judged("a1"), "first a1? second");
}

TEST(Annotate, ATimeLimitLeavesTheOpeningOfALargeBoardUnknown) {
  const Scratch folder;
  const Outcome outcome =
      run(folder, {"annotate", "connect4:10x10", "1 1 2 2 3 3 4", "--time-limit", "1", "--json"});
  EXPECT_EQ(outcome.code, 3);
  const json moves = outcome.json()["moves"];
  EXPECT_EQ(moves.front()["winner_before"], "unknown");
  EXPECT_EQ(moves.back()["winner_before"], "first");
}

TEST(Pages, ATableOfConnectFourHasABoardForEachRow) {
  const Scratch folder;
  const Words command{"table", "connect4:5x4", "--plies", "2", "--exact", "--out"};
  ASSERT_EQ(run(folder, command + Words{"t.html"}).code, 0);
  ASSERT_EQ(run(folder, command + Words{"t.svg"}).code, 0);
  for (const char* file : {"t.html", "t.svg"})
    EXPECT_THAT(read_file(folder / file), HasSubstr(">After C1<"));
  EXPECT_THAT(read_file(folder / "t.html"), HasSubstr("<td>start</td><td>O -1</td><td>= 0</td>"));
}

}  // namespace
}  // namespace firstmove::testing
