#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(RecordInput, StandsWhereverAPositionDoes) {
  const Scratch folder;
  write_file(folder / "game.sgf", "(;GM[11]SZ[4];B[b3];W[c2];B[a1])");
  write_file(folder / "board.txt", "X . . .\n. . O .\n. X . .\n. . . .\n");
  const auto answer = [&](const Words& words) {
    const nlohmann::json found = run(folder, Words{"solve", "--json"} + words).json();
    return std::pair(found["game"], found["winner"]);
  };
  const auto expected = answer({"hex:4", "b3 c2 a1"});
  EXPECT_EQ(answer({"game.sgf"}), expected);
  EXPECT_EQ(answer({"hex:4", "game.sgf"}), expected);
  EXPECT_EQ(answer({"hex:4", "--batch", "game.sgf"}), expected);
  EXPECT_EQ(answer({"https://hexworld.org/board/#4c1,b3c2a1"}), expected);
  EXPECT_EQ(answer({"hex:4", "--board", "board.txt"}), expected);
  EXPECT_EQ(run(folder, {"query", "game.sgf", "--after", "1", "--json"}).json()["moves"], "b3");
  EXPECT_EQ(run(folder, {"table", "game.sgf", "--out", "game.sgf"}).code, 2);
  EXPECT_THAT(run(folder, {"solve", "hex:5", "game.sgf"}).err, HasSubstr("hex:4"));
}

TEST(RecordInput, ToMoveGivesTheTurnOnARecordsLastBoard) {
  const Scratch folder;
  write_file(folder / "game.sgf", "(;GM[11]SZ[3];B[b2];W[c1];B[a3])");
  const auto moves = [&](const Words& words) {
    return run(folder, Words{"solve", "game.sgf", "--json", "--no-db"} + words).json()["moves"];
  };
  EXPECT_EQ(moves({"--to-move", "first"}), "board:2o/1x1/x2:x");
  EXPECT_EQ(moves({"--to-move", "second"}), "b2 c1 a3");
  EXPECT_EQ(moves({"--to-move", "first", "--after", "1"}), "board:3/1x1/3:x");
  EXPECT_EQ(run(folder, {"solve", "hex:3", "--batch", "game.sgf", "--to-move", "first"}).code, 2);
}

TEST(RecordInput, APonsLineAsAnArgumentIsRefused) {
  const Scratch folder;
  for (const char* command : {"solve", "table", "annotate"}) {
    const Outcome outcome = run(folder, {command, "connect4:4x4", "23 1", "--no-db"});
    EXPECT_EQ(outcome.code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("1 may be the score")) << command;
  }
  EXPECT_EQ(run(folder, {"solve", "connect4:4x4", "2 3 1", "--json"}).json()["moves"], "231");
}

TEST(RecordInput, NamesAndCommentsStayTextInEveryFormat) {
  const Scratch folder;
  write_file(folder / "game.sgf",
             R"((;GM[11]SZ[3]PB[=cmd|<script>"x]PW[a\];B[c1];B[b2]C[</svg>\]\\,"];W[a1]))");
  const auto as = [&](const char* format) {
    return run(folder, {"annotate", "game.sgf", "--format", format}).out;
  };
  EXPECT_EQ(nlohmann::json::parse(as("json"))["first_player"], "=cmd|<script>\"x");
  EXPECT_THAT(as("csv"), Not(::testing::ContainsRegex("(^|[,\n])\"?=")));
  EXPECT_THAT(as("md"), Not(HasSubstr("<script>")));
  write_file(folder / "again.sgf", as("sgf"));
  const nlohmann::json again = run(folder, {"annotate", "again.sgf", "--json"}).json();
  EXPECT_EQ(again["moves"].size(), 2);
  EXPECT_EQ(again["second_player"], "a];B[c1");
  const auto twice = run(folder, {"annotate", "again.sgf", "--format", "sgf"});
  EXPECT_EQ(twice.out, as("sgf"));

  // Of all that a user's files say, only a rule file's words reach the pictures and trees.
  const std::string title = R"(<script>x</script>"];B[a1]\)";
  write_file(folder / "odd.toml",
             "version=1\ntitle='" + title +
                 "'\n[board]\nshape='triangle'\nsize=3\n[goal]\nline=3\naim='" + title + "'");
  for (const Words& words : {Words{"table", "svg"},
                             {"table", "html"},
                             {"joseki", "html"},
                             {"retro", "svg"},
                             {"retro", "html"}}) {
    const std::string out = run(folder, {words[0], "odd.toml", "--format", words[1]}).out;
    EXPECT_THAT(out, HasSubstr("script&#62;x")) << words[0] << words[1];
    EXPECT_THAT(out, Not(HasSubstr("<script>x")));
  }
  EXPECT_THAT(run(folder, {"joseki", "odd.toml", "--format", "dot"}).out,
              Not(HasSubstr("</script>\"")));
  EXPECT_THAT(run(folder, {"joseki", "odd.toml", "--format", "sgf"}).out,
              Not(HasSubstr("\"];B[a1]")));
}

TEST(Sample, GivesDistinctPositionsOrSaysThatThereAreTooFew) {
  const Scratch folder;
  std::set<std::string> lines;
  for (const auto& line :
       run(folder, {"sample", "connect4", "--count", "49", "--plies", "2..2", "--json"})
           .json_lines())
    lines.insert(line["moves"].get<std::string>());
  EXPECT_EQ(lines.size(), 49);
  const Outcome more = run(folder, {"sample", "connect4", "--count", "50", "--plies", "2..2"});
  EXPECT_EQ(more.code, 2);
  EXPECT_THAT(more.err, HasSubstr("only 49"));
}

}  // namespace
}  // namespace firstmove::testing
