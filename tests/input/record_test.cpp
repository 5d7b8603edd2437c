#include "input/records/record.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "input/records/board.h"
#include "solver/core/error.h"
#include "solver/registry.h"

namespace firstmove::input {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<Record> read_records(std::string_view bytes, const Game* game = nullptr) {
  std::vector<Record> records = read_each_record(bytes, game);
  for (const Record& record : records) {
    if (!record.error.empty())
      throw InputError("line " + std::to_string(record.line) + ": " + record.error);
  }
  return records;
}

std::string line_of(std::string_view text) {
  const Record record = read_records(text).at(0);
  return record.game + " " + record.moves;
}

const std::vector<std::pair<std::string, std::string>>& samples() {
  static const std::vector<std::pair<std::string, std::string>> kSamples{
      {"(;FF[4]GM[11]AP[HexGui:0.10]SZ[5]\n;B[d2];W[swap-pieces]\n;B[c3](;W[c4];B[resign])(;W[d1])"
       ")",
       "hex:5 d2 swap c3 c4"},
      {"(;FF[4]EV[null]SZ[6]RE[B]\n;W[db];B[swap];W[cc];B[resign])", "hex:6 d2 swap c3"},
      {"(;FF[4]EV[connect6.x]\n;B[j10];W[k11k9];B[h8i9];W[resign])",
       "connect6:19x19 j10 k11 k9 h8 i9"},
      {"(;GM[511]\n;B[JJ];W[KK];W[LJ])", "connect6:19x19 j10 k11 l10"},
      {"{[C6][a][b][r][d][e];B(J,10);\nW(K,11)MARK[1];W(K,9)}", "connect6:19x19 j10 k11 k9"},
      {"https://hexworld.org/board/#6x6c1,d2:sc3,c4", "hex:6 d2 swap c3"},
      {"https://trmph.com/hex/board#11,a10b2c3", "hex:11 a10 b2 c3"},
      {"1. D1 d2\n2. E1! c1", "connect4:7x6 4453"},
      {"(;GM[11]SZ[3]AB[a1][b2]PL[W];W[c3])", "hex:3 board:x2/1x1/3:o c3"},
      {"(;GM[9]SZ[8];B[b1-b3];W[a2-c2])", "loa:8 b1-b3 a2-c2"},
  };
  return kSamples;
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string out;
  for (const char c : text) out += c == from ? to : std::string_view(&c, 1);
  return out;
}

TEST(Records, EachDialectGivesItsGameAndMovesHoweverItIsSaved) {
  for (const auto& [text, expected] : samples()) {
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char c : text) {
      little += {c, '\0'};
      big += {'\0', c};
    }
    for (const std::string& saved :
         {text, replaced(text, '\n', "\r\n"), replaced(text, '\n', "\r"), "\xEF\xBB\xBF" + text,
          little, big, "\n  " + replaced(text, '\n', "  \n\n ") + " \n\n"}) {
      EXPECT_TRUE(is_record(saved)) << saved;
      EXPECT_EQ(line_of(saved), expected) << saved;
    }
  }
}

TEST(Records, NamesAndCommentsAreDecoded) {
  const Record chinese = read_records("{[C6][\xBC\xD7][b][r][d][e];B(J,10)}").at(0);
  EXPECT_EQ(chinese.moves, "j10");
  const Record sgf =
      read_records("(;GM[11]SZ[5]PB[J\xF6rg]PW[a\\]b];B[c3]C[good (;B[a1\\])])").at(0);
  EXPECT_EQ(sgf.players, (std::array<std::string, 2>{"Jörg", "a]b"}));
  EXPECT_EQ(sgf.comments.at(1), "good (;B[a1])");
}

TEST(Records, OneBadGameSpoilsNoOtherAndHasItsLine) {
  const auto records = read_each_record(
      "(;GM[11]SZ[5];B[c3])\n(;GM[11]SZ[5];B[c3]\n;W[c3])\n(;GM[11]SZ[5];B[a1])", nullptr);
  ASSERT_EQ(records.size(), 3);
  EXPECT_EQ(records[1].line, 3);
  EXPECT_THAT(records[1].error, HasSubstr("c3"));
  EXPECT_EQ(records[2].moves, "a1");
}

TEST(Records, WhatCannotBeReadIsRefusedWithItsCause) {
  const auto fails = [](const std::string& text, const char* why, const Game* game = nullptr) {
    EXPECT_THAT([&] { read_records(text, game); }, ThrowsMessage<InputError>(HasSubstr(why)));
  };
  fails("(;GM[11]SZ[5]\n;B[c3", "line 2");
  fails("(;GM[1]SZ[19];B[dd])", "GM[1]");
  fails("{[C6][a];B(J,10)", "cut short");
  fails("(;GM[11]SZ[5];B[c3])", "hex:7", make_game("hex:7").get());
  std::string deep = "(;GM[11]SZ[5]";
  for (int depth = 0; depth < 1'000'000; ++depth) deep += "(;";
  fails(deep, "line 1");
}

TEST(Boards, AreReadAsTheyArePrintedOrTyped) {
  for (const auto& [name, moves] :
       {std::pair("connect4", "4453"), {"hex:4", "b2 c3 a4"}, {"connect6:7x7", "d4 a1 b2"}}) {
    const auto game = make_game(name);
    const Position position = game->parse(moves, {}).position;
    EXPECT_EQ(read_board(*game, game->draw(position), std::nullopt).value_or(Line{}).position,
              position);
  }
  const auto game = make_game("connect4:4x4");
  EXPECT_EQ(read_board(*game, "..../..../..../.RY.", std::nullopt).value_or(Line{}).position,
            game->parse("23", {}).position);
  EXPECT_THAT([&] { read_board(*game, "..../..../..X./.O..", std::nullopt); },
              ThrowsMessage<InputError>(HasSubstr("c2")));
}

}  // namespace
}  // namespace firstmove::input
