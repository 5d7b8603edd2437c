#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove {
namespace {

using ::testing::HasSubstr;

std::string plain(std::string_view game, std::string_view moves, Notation notation = {}) {
  return make_game(game)->parse(moves, notation).moves;
}

std::string complaint(std::string_view game, std::string_view moves = "") {
  try {
    return "accepted as " + plain(game, moves);
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Notation, EverySpellingOfALineIsOnePosition) {
  const auto game = make_game("connect4");
  const Line line = game->parse("4453", {});
  for (const char* moves :
       {"4 4 5 3", "4,4,5,3", " 44 53 ", "d d e c", "ddec", "D1 d2 E1 c1", "d1d2e1c1",
        "1. D1 d2 2. E1 c1", "1.D1! d2 2.E1?! c1+", "1 D1 1... d2 2) E1= c1-", "1. 4 4 2. 5 3"}) {
    EXPECT_EQ(game->parse(moves, {}).position, line.position) << moves;
    EXPECT_EQ(game->parse(moves, {}).moves, "4453") << moves;
  }
  EXPECT_EQ(plain("connect4", "3342", {.zero_based = true}), "4453");
  EXPECT_EQ(game->literary("4453"), "D1 d2 E1 c1");
}

TEST(Notation, NothingAndADashAreTheStart) {
  const auto game = make_game("connect4");
  for (const char* moves : {"", "-", " "})
    EXPECT_EQ(game->parse(moves, {}).position, game->start());
}

TEST(Notation, AboveNineColumnsANumberIsOneColumn) {
  EXPECT_EQ(plain("connect4:13x4", "11"), "11");
  EXPECT_EQ(plain("connect4:10x6", "4,4, 10 3"), "4 4 10 3");
  EXPECT_EQ(plain("connect4:10x6", "J1 j2"), "10 10");
  EXPECT_THAT(complaint("connect4:10x6", "4453"), HasSubstr("put spaces between moves"));
  EXPECT_EQ(plain("connect4:4x13", "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a11"), "11111111111");
}

TEST(Notation, AnErrorNamesTheMoveAndTheCause) {
  EXPECT_EQ(complaint("connect4", "4444444"), "move 7 ('4') is in a column that is full");
  EXPECT_EQ(complaint("connect4", "448"), "move 3 ('8') is no column: they run from 1 to 7");
  EXPECT_EQ(complaint("connect4", "d h"), "move 2 ('h') is no column: they run from a to g");
  EXPECT_THAT(complaint("connect4", "30"), HasSubstr("--zero-based"));
  EXPECT_EQ(complaint("connect4", "D1 d3"),
            "move 2 ('d3') goes against gravity: a stone in that column falls to row 2");
  EXPECT_EQ(complaint("connect4", "121212134"),
            "move 8 ('3') comes after the end of the game: the first player won with move 7");
  EXPECT_THAT(complaint("connect4:4x4", "12123434212143431"), HasSubstr("the board is full"));
  EXPECT_THAT(complaint("connect4", "44@"), HasSubstr("move 3 ('@') cannot be read"));
}

TEST(Notation, NumbersThatAreNoMovesAreNeverTakenForMoves) {
  for (const char* moves : {"4453 -2", "4.5", "D1 5", "4 d", "4453+1", "44-53", "d d 3", "1 d",
                            "d d c 2", "44 # 1", "?", "---"}) {
    EXPECT_THAT(complaint("connect4", moves), HasSubstr("cannot be read")) << moves;
  }
}

TEST(Notation, MoveNumbersMayCountStonesTurnsOrRounds) {
  for (const char* moves : {"1.d4 2.a1b1 3.c2c3 4.resign", "1. d4 2. a1 3. b1 4. c2 5. c3",
                            "1. d4 1... a1 b1 2. c2 c3", "1)D4 A1 B1 2)C2 C3"})
    EXPECT_EQ(plain("connect6:7x7", moves), "d4 a1 b1 c2 c3") << moves;
  EXPECT_EQ(plain("hex:4", "board:x3/4/4/4:o 7... b2 8. c3 d4 9."), "board:x3/4/4/4:o b2 c3 d4");
}

TEST(Notation, AMoveNumberThatDoesNotFitShowsAMissingMove) {
  EXPECT_THAT(complaint("connect6", "1.j10 2.i9 3.j11j12 4.a1a3"), HasSubstr("'4.' does not fit"));
  EXPECT_THAT(complaint("connect6", "1.j10 2.i9i8i7 3.j11j12"), HasSubstr("'3.' does not fit"));
  EXPECT_THAT(complaint("hex:5", "1. a1 b1 2. c1 3. d1 e1"), HasSubstr("'3.' does not fit"));
  EXPECT_THAT(complaint("hex:5", "1. a1 b1 1. c1"), HasSubstr("'1.' does not fit"));
  EXPECT_THAT(complaint("hex:5", "33."), HasSubstr("does not fit"));
}

TEST(Notation, APassInHexGivesTheTurnAway) {
  EXPECT_EQ(plain("hex:3", "b2 PASS c1 a3"), "board:3/1x1/3:x c1 a3");
  EXPECT_EQ(plain("hex:3", "pass"), "board:3/3/3:o");
  EXPECT_EQ(plain("hex:3", "pass pass a1"), "a1");
  EXPECT_EQ(plain("hex:3", "c1 swap-sides a3"), "c1 a3");
  EXPECT_THAT(complaint("hex:3", "a1 pass swap"), HasSubstr("only the second move"));
}

TEST(Notation, MarksAndAResultInLinesOfActionArePassedOver) {
  EXPECT_EQ(plain("loa", "1. b1-b3! H2:F2?! 2.c1xa3++ 1-0"), "b1-b3 h2-f2 c1-a3");
  EXPECT_THAT(complaint("loa", "!?"), HasSubstr("is no move"));
}

TEST(Names, HaveOneCanonicalForm) {
  EXPECT_EQ(make_game("connect4")->name(), "connect4:7x6");
  EXPECT_EQ(make_game("connect4:7x6:k=4")->name(), "connect4:7x6");
  EXPECT_EQ(make_game("connect4:k=5")->name(), "connect4:7x6:k=5");
  EXPECT_EQ(make_game("connect4:16x7")->name(), "connect4:16x7");
}

TEST(Names, AnErrorSaysWhatIsWrong) {
  EXPECT_THAT(complaint("chess"), HasSubstr("unknown game 'chess'"));
  EXPECT_THAT(complaint("connect4:12x10"), HasSubstr("too large"));
  EXPECT_THAT(complaint("connect4:99999999999x99999999999"), HasSubstr("too large"));
  EXPECT_THAT(complaint("connect4:3x6"), HasSubstr("too small"));
  EXPECT_THAT(complaint("connect4:7x6:k=8"), HasSubstr("from 2 to 7"));
  for (const char* name :
       {"connect4:", "connect4:7", "connect4:7x", "connect4:7x6:", "connect4:-7x6"}) {
    EXPECT_THAT(complaint(name), HasSubstr("cannot read the game")) << name;
  }
}

}  // namespace
}  // namespace firstmove
