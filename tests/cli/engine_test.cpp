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
