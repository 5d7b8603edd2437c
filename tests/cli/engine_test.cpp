#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST(Htp, SolvesPlaysAndRefusesAsHexGuiExpects) {
  for (const int ranks : {0, 2}) {
    const Outcome outcome = run(
        Scratch(), {"engine", "hex", "--no-db"},
        "1 name\r\nboardsize 3 3\n2 dfpn-solver-find-winning b\nplay b a1\n3 dfpn-solve-state w\n"
        "4 play w a1\n5 genmove w\nundo\nplay w swap-pieces\n6 dfpn-solve-state b\n7 "
        "fly\nquit\nname\n",
        ranks);
    EXPECT_EQ(outcome.code, 0);
    EXPECT_EQ(outcome.out,
              "=1 firstmove\n\n= \n\n=2 c1 a2 b2 c2 a3\n\n= \n\n=3 white\n\n?4 illegal move: a1 is "
              "occupied\n\n"
              "=5 b2\n\n= \n\n= \n\n=6 black\n\n?7 unknown command\n\n= \n\n");
  }
}

/// The replies that are not empty, with a bar after each.
std::string answers(const Scratch& folder, const std::string& commands) {
  const std::string out = run(folder, {"engine", "hex", "--no-db"}, commands).out;
  std::string all;
  for (std::size_t at = 0, end = 0; (end = out.find("\n\n", at)) != std::string::npos;
       at = end + 2) {
    if (out.compare(at, end - at, "= ") != 0) all += out.substr(at, end - at) + "|";
  }
  return all;
}

TEST(Htp, ASwapLeavesTheBoardAndAResignationIsNoMove) {
  const Scratch folder;
  EXPECT_EQ(answers(folder,
                    "boardsize 2\nplay b b1\nplay w swap-pieces\nall_legal_moves\n"
                    "dfpn-solve-state\nundo\nall_legal_moves\nplay w a1\nplay b swap\n"),
            "= a1 a2 b2|= black|= a1 a2 b2|? illegal move: only the second move may be a swap|");
  EXPECT_EQ(answers(folder,
                    "boardsize 2\nplay b a1\nplay b a2\ngenmove w\nplay w resign\nundo\n"
                    "all_legal_moves\n"),
            "= resign|= b1 a2 b2|");
}

TEST(Htp, LoadsARecordWithItsSizeAndItsMoves) {
  const Scratch folder;
  write_file(folder / "Game.SGF", "(;GM[11]SZ[3:2];B[c1];W[swap-pieces];W[a1];B[b1])");
  write_file(folder / "passed.sgf", "(;GM[11]SZ[2];B[a1];W[pass];B[b1])");
  write_file(folder / "six.sgf", "(;GM[511];B[JJ])");
  EXPECT_EQ(answers(folder,
                    "7 LOADSGF Game.SGF\nall_legal_moves\nundo\nall_legal_moves\n"
                    "loadsgf Game.SGF 2\nall_legal_moves\nloadsgf passed.sgf 2\n"
                    "all_legal_moves\n"),
            "=7 |= a2 b2 c2|= b1 a2 b2 c2|= a1 b1 a2 b2 c2|= b1 a2 b2|");
  EXPECT_THAT(answers(folder,
                      "boardsize 2\nloadsgf six.sgf\nloadsgf -\nloadsgf passed.sgf 1\n"
                      "all_legal_moves\n"),
              ContainsRegex("not Hex.*no file '-'.*from move 2 on.= a1 b1 a2 b2"));
}

TEST(Htp, AnInterruptEndsASearchWithNoValue) {
  const Scratch folder;
  Program program(folder.path(), {"engine", "hex:13", "--no-db"});
  program.type("dfpn-solve-state b\n# interrupt\n");
  wait_until([&] { return !program.out().empty(); });
  EXPECT_EQ(program.finish().out, "= empty\n\n");
}

TEST(ConnectMore, OpensInTheCentreBlocksAndWins) {
  const auto replies = [](const std::string& commands) {
    return run(Scratch(), {"engine", "connect6", "--no-db", "--time-limit", "0.2"}, commands).out;
  };
  EXPECT_EQ(replies("name\nnew black\nquit\n"), "name firstmove\nmove JJ\n");
  const std::string four = "new white\nblack AA\nwhite SSQS\nblack BACA\nwhite SQSO\nblack DAJJ\n";
  EXPECT_THAT(replies(four + "next\n"), ContainsRegex("move (..)?[EF]A"));
  EXPECT_THAT(replies(four + "move OSMS\n"), ContainsRegex("move (EAFA|FAEA)"));
  EXPECT_THAT(replies(four + "move AAKK\n"), HasSubstr("error: 'aa' is occupied"));
}

}  // namespace
}  // namespace firstmove::testing
