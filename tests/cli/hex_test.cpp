#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "solver/registry.h"
#include "tests/support/classical_pairing.h"
#include "tests/support/plain_hex.h"
#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(HexCommands, ATableDrawsTheOpeningMapAndSaysWhatASwapDoes) {
  const Scratch folder;
  EXPECT_THAT(run(folder, {"table", "hex:4"}).out,
              AllOf(HasSubstr("   a   b   c   d\n"
                              " 1   O   O   O   X\n"
                              "   2   O   O   X   O\n"
                              "     3   O   X   O   O\n"
                              "       4   X   O   O   O\n"),
                    HasSubstr("wins by 4 of 16 moves: d1 c2 b3 a4."),
                    HasSubstr("Under the swap rule, the second player wins every opening"),
                    HasSubstr("Main line: ")));
  ASSERT_EQ(run(folder, {"table", "hex:4", "--out", "map.svg"}).code, 0);
  const std::string picture = read_file(folder / "map.svg");
  EXPECT_THAT(picture, AllOf(::testing::StartsWith("<svg "), HasSubstr("swap rule")));
  EXPECT_EQ(occurrences(picture, "<polygon"), 16);
  EXPECT_EQ(occurrences(picture, "r='15' fill='#111'"), 4);
  EXPECT_EQ(occurrences(picture, "r='15' fill='#fff'"), 12);
}

TEST(HexCommands, ATableHasEveryMovesTrueWinnerAfterASwapToo) {
  const Scratch folder;
  const auto game = make_game("hex:4");
  for (const char* moves : {"a2 b3 d4 a1 c2", "b2 swap a3 c2 d4 d1"}) {
    const json table =
        run(folder, {"table", "hex:4", moves, "--plies", "2", "--exact", "--json"}).json();
    EXPECT_THAT(table.dump(), Not(HasSubstr("score")));
    PlainHex truth(HexBoard::of({4, 4}, game->parse(moves, {}).position),
                   PlainHex::Method::brute_force);
    const auto winner = [&](const std::string& line) {
      return truth.winner(HexBoard::of({4, 4}, game->parse(line, {}).position)) == 'X' ? "first"
                                                                                       : "second";
    };
    EXPECT_EQ(table["census"][0][winner(moves)], 1);
    ASSERT_EQ(table["rows"].size(), 12);
    for (const json& row : table["rows"]) {
      for (const json& result : row["results"]) {
        EXPECT_EQ(result["winner"], winner(row["moves"].get<std::string>() + " " +
                                           result["move"].get<std::string>()));
      }
    }
  }
}

TEST(HexCommands, AMainLineRunsToTheWinnersChain) {
  const Scratch folder;
  const auto game = make_game("hex:6");
  // Fill-in decides the last of these, with no move to show for it.
  for (std::string moves : {"", "a1", "c3 swap", "d2 a1 d3 a2 d4 a3 d5 a4"}) {
    const json answer =
        run(folder, {"solve", "hex:6", moves, "--main-line", "--exact", "--json"}).json();
    EXPECT_FALSE(answer.contains("score"));
    EXPECT_EQ(answer["main_line"][0], answer["best"]);
    for (const json& move : answer["main_line"]) moves += " " + move.get<std::string>();
    const HexBoard end = HexBoard::of({6, 6}, game->parse(moves, {}).position);
    EXPECT_TRUE(end.has_chain(answer["winner"] == "first" ? 'X' : 'O')) << moves;
  }
}

TEST(HexCommands, ExplainDrawsTheConnectionAndItsPairs) {
  const Scratch folder;
  EXPECT_THAT(run(folder, {"explain", "hex:3", "b2"}).out,
              AllOf(HasSubstr(" 1   .   1   1\n"
                              "   2   .  [X]  .\n"
                              "     3   2   2   .\n"),
                    HasSubstr("beside the top and b2: b1 c1"), HasSubstr("b1-c1 a3-b3")));
  const json why = run(folder, {"explain", "hex:3", "b2", "--json"}).json();
  EXPECT_EQ(why["carrier"], json({"b1", "c1", "a3", "b3"}));
  EXPECT_EQ(why["pairs"].size(), 2);
  EXPECT_EQ(why["main_line"], json({"b1", "c1", "a3", "b3"}));
  EXPECT_EQ(run(folder, {"explain", "hex:6x7", "--json"}).json()["pairs"].size(), 21);
  EXPECT_EQ(occurrences(run(folder, {"explain", "hex:3", "b2", "--format", "svg"}).out, "#9cc9ee"),
            5);
  EXPECT_TRUE(folder.snapshot().empty());
}

TEST(HexCommands, APairingIsConfirmedOrBeaten) {
  const Scratch folder;
  write_file(folder / "pairs", classical_pairing(4, true));
  const Outcome confirmed = run(folder, {"explain", "hex:4x5", "--pairing", "pairs"});
  EXPECT_EQ(confirmed.code, 0);
  EXPECT_THAT(confirmed.out, HasSubstr("The pairing wins for White."));

  const Outcome beaten = run(folder, {"explain", "hex:5", "--pairing", "pairs", "--json"});
  EXPECT_EQ(beaten.code, 1);
  std::string moves;
  const json check = beaten.json();
  for (const json& move : check["beaten_by"]) moves += " " + move.get<std::string>();
  EXPECT_THAT(run(folder, {"solve", "hex:5", moves}).out, HasSubstr("over: Black (X) has won"));
}

TEST(HexCommands, BadInputIsRefusedAndLeavesNoFile) {
  const Scratch folder;
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<Words, const char*>>{
           {{"table", "hex:5", "c3 c3"}, "c3 is occupied"},
           {{"explain", "hex:5", "f1"}, "f1 is off the board"},
           {{"solve", "hex:2", "a1 b1 a2 b2", "--db", "db"}, "after the end of the game"},
           {{"explain", "hex:5", "--pairing", "missing"}, "cannot read 'missing'"},
           {{"explain", "connect6"}, "only Connect Four and Hex"},
           {{"solve", "hex:5", "--out", "a.svg"}, "no format 'svg'"}}) {
    const Outcome outcome = run(folder, arguments);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_TRUE(folder.snapshot().empty());
}

TEST(HexCommands, ALargeEmptyBoardIsSaidToBeOutOfReachAndStaysUnknown) {
  const Scratch folder;
  const Outcome outcome = run(folder, {"explain", "hex:11", "--time-limit", "0.2", "--json"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.json()["winner"], "unknown");
  EXPECT_THAT(outcome.err, HasSubstr("far beyond"));
}

TEST(HexRanks, BothEnginesGiveTheSameMap) {
  const Scratch folder;
  const Words command{"table", "hex:6", "--no-db", "--json"};
  const json alone = run(folder, command + Words{"--threads", "1"}).json();
  for (const char* engine : {"ab", "pn"}) {
    EXPECT_EQ(run(folder, command + Words{"--engine", engine}, "", 3).json()["rows"],
              alone["rows"]);
  }
}

TEST(HexResume, TheMapIsTheSameAfterAKillAndFromTheStoreAlone) {
  const Words command{"table", "hex:7", "--threads", "1", "--json"};
  const Scratch unbroken;
  const json whole = run(unbroken, command, "", 2).json();
  const int all_facts = facts_in(unbroken);

  const Scratch folder;
  Program killed(folder.path(), command, 2);
  wait_until([&] { return facts_in(folder) > all_facts / 2; });
  killed.kill_all();
  EXPECT_EQ(killed.finish().out, "");
  // The ranks die a moment after the launcher does.
  Outcome resumed;
  wait_until([&] { return (resumed = run(folder, command)).code != 4; });
  EXPECT_EQ(resumed.json()["rows"], whole["rows"]);
  EXPECT_LT(resumed.json()["nodes"], whole["nodes"]);

  EXPECT_EQ(run(folder, command).json()["nodes"], 0);
  EXPECT_EQ(results_known_by(run(folder, {"query", "hex:7", "--json"}).json(), "search"),
            whole["rows"][0]["results"]);
}

}  // namespace
}  // namespace firstmove::testing
