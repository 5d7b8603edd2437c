#include "input/records/board.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "input/text/text.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::input {
namespace {

using ::testing::HasSubstr;

constexpr const char* kSmall = "connect:3x3:k=3:p=1:q=1";

/// The set-up word, or why there is none.
std::string read(const char* game, std::string_view text, std::optional<Side> side = std::nullopt) {
  try {
    return board_in(*make_game(game), text, side).value_or(Line{{}, "no mover"}).moves;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Boards, OneBoardHasManyLayouts) {
  for (const char* text : {
           ".../.XO/..X",
           "3/1xo/2x",
           "---\n-BW\n--B",
           "---\n...\n---\n.RY\n---\n..R\n---",
           "000/012/001",
           "000012001",
           "```\n|   |   |   |\n|:-:|:-:|:-:|\n|   | X | O |\n|   |   | X |\n```",
           "0 0 0\n0 1 2\n0 0 1",
           "0 1 2\n0 0 0\n0 1 2\n0 0 1",
           ". . .\n. 1 2\n. . 1",
           "   0  1  2\n0  0  0  0\n1  0  1 -1\n2  0  0  1",
           "[[0,0,0],[0,1,2],[0,0,1]]",
           "tensor([[ 0.,  0.,\n   -0.],\n [0., 1., -1.],\n [0., 0., 1.]], device='cuda:0')",
           "0.0e+00 0.0e+00 0.0e+00\n0.0e+00 1.0e+00 2.0e+00\n0.0e+00 0.0e+00 1.0e+00",
           R"({"step": 3, "board": [0, 0, 0, 0, 1, 2, 0, 0, 1], "mark": 2})",
           "[[' ', ' ', ' '], [' ', 'X', 'O'], [' ', ' ', 'X']]",
           "[ ][ ][ ]\n[ ][X][O]\n[ ][ ][X]",
           "   |   |\n---+---+---\n   | X | O\n---+---+---\n   |   | X",
           "┌─┬─┬─┐\n│ │ │ │\n├─┼─┼─┤\n│ │X│O│\n├─┼─┼─┤\n│ │ │X│\n└─┴─┴─┘",
           ",,\n,X,O\n,,X",
           "Board:\n# a comment\n  A B C\n3 . . . 3\n2 . X O 2\n1 . . X 1\nSaved on Monday",
           "Puzzle 7\n[[0 0 0]\n [0 1 2]\n [0 0 1]]",
           "|   |   |   |\n| . | . | . |\n| . |(X)| O |\n| . | . | X |",
       }) {
    EXPECT_EQ(read(kSmall, text), "board:3/1xo/2x:o") << text;
  }
  EXPECT_EQ(read(kSmall, "1 . . .\n2 . . .\n3 . . ."), "");
  EXPECT_EQ(read(kSmall, "3/3/3"), "");
}

TEST(Boards, AreTheSameHoweverTheyAreSaved) {
  const std::string text = "Partie de J\xF6rg\r\n. . . \r\n. x o \r. . x \n \n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : text) utf16 += {c, '\0'};
  for (const std::string& saved : {text, utf16, "\xEF\xBB\xBF" + decoded(text)}) {
    EXPECT_EQ(read_board(*make_game(kSmall), saved, std::nullopt).value_or(Line{}).moves,
              "board:3/1xo/2x:o");
  }
}

TEST(Boards, WhatMayBeAnotherPositionIsRefusedWithItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"R../.B./...", "both 'r' and 'b'"},
           {"0 0 0\n1 2 -1\n0 0 1", "both 2 and -1"},
           {". . .\n. 1 0\n. . .", "0 may be a player"},
           {"0 0 0\n0 3 0\n0 0 0", "has '3'"},
           {"0 0 0\n0 0.5 0\n0 0 0", "has '0.5'"},
           {". . .\nX 0 . .\n. . .", "has '0'"},
           {"0 0 1 2/3/3", "one number counts"},
           {"[0, 0, 0, 0, 1, 2, 0, 0, null]", "has 'null'"},
           {"[0, 0, 0, 0, 1, 2, 0, 0]", "8 cells"},
           {"0 1 2\n0 0 0\n0 0 0\n0 1 2", "and this board 4"},
           {"...\n.X.\n---", "and this board 2"},
           {"3 X . .\n1 . . .\n2 . . .", "do not count them"},
           {"O to move\nX..\n.O.\n...", "whose turn"},
           {"(X) X O\nO X O\nX O X", "map of results"},
           {"", "no board"}}) {
    EXPECT_THAT(read(kSmall, text), HasSubstr(cause)) << text;
  }
  EXPECT_EQ(read(kSmall, "O to move\nX..\n.O.\n...", Side::second), "board:x2/1o1/3:o");
  EXPECT_EQ(read(kSmall, "O../.../..."), "no mover");
  EXPECT_THAT(read("connect4:4x4", "..../..../..X./.O.."), HasSubstr("c2 has nothing under it"));
  EXPECT_THAT(read("connect4:4x4", "0120\n0000\n0000\n0000"), HasSubstr("upside down"));
}

TEST(Boards, AHexBoardIsNeverReadAsItsMirrorImage) {
  EXPECT_EQ(read("hex:3", "1 . X .\n 2 . . .\n  3 . . ."), "board:1x1/3/3:o");
  EXPECT_EQ(read("hex:3", "  3 . . .\n 2 . . .\n1 . X ."), "board:1x1/3/3:o");
  EXPECT_EQ(read("hex:3", "3 0 0 0\n2 0 0 0\n1 0 1 0"), "board:1x1/3/3:o");
  EXPECT_THAT(read("hex:3", "3 . . .\n 2 . . .\n  1 . X ."), HasSubstr("numbered from the bottom"));
  EXPECT_THAT(read("hex:3", "  . . .\n . . .\n. X ."), HasSubstr("mirrored"));
}

TEST(Boards, AFenGivesTheSideToMove) {
  EXPECT_EQ(read("loa", "1LLLLLL1/l6l/l6l/l6l/l6l/l6l/l6l/1LLLLLL1 w - - 0 1"), "");
  EXPECT_EQ(read("loa:4", "l3/2L1/4/L2l b - - 0 9"), "board:o3/2x1/4/x2o:o");
  EXPECT_EQ(read("loa:4", "l3/2L1/4/L2l b", Side::first), "board:o3/2x1/4/x2o:x");
  EXPECT_EQ(read("loa:4", "l3/2L1/4/L2l", Side::second), "board:o3/2x1/4/x2o:o");
  EXPECT_THAT(read("loa:4", "l3/2L1/4/L2l"), HasSubstr("who moves"));
  EXPECT_THAT(read("loa:4", "l3/2L1/4/L2l b - - 0 9\nl3/2L1/4/L2l w"), HasSubstr("not one FEN"));
}

TEST(Boards, ARowOfTheUciDataSetGoesUpEachColumn) {
  const auto game = make_game("connect4");
  const auto read_row = [&](std::string row, int blanks, const char* end) {
    for (; blanks > 0; --blanks) row += ",b";
    row += end;
    EXPECT_TRUE(is_uci_row(split(row, ',')));
    return read_uci_row(*game, split(row, ',')).position;
  };
  EXPECT_EQ(read_row("x,o,b,b,b,b,X", 35, ",Draw"), game->parse("112", {}).position);
  EXPECT_THROW(read_row("x,o", 39, ",win"), InputError);
  EXPECT_THROW(read_row("o,x,o", 39, ""), InputError);
  EXPECT_THROW(read_row("x,b,o", 39, ""), InputError);
}

}  // namespace
}  // namespace firstmove::input
