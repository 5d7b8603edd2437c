#include "input/records/record.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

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
      {"(;GM[9]SZ[8];B[b1-b3!?];W[A2:C2++])", "loa:8 b1-b3 a2-c2"},
      {"(;GM[9]SZ[4]\nsu[CUSTOM]AB[a1][c3]AW[d1][a4]PL[W])", "loa:4 board:o3/2x1/4/x2o:o"},
      {"(;GM[9]SZ[4]AP[firstmove]GN[loa:4]AB[a1][c3]AW[d1][a4]PL[W])",
       "loa:4 board:o3/2x1/4/x2o:o"},
      {"(;GM[4]SZ[9]RU[FreeStyle]\n;B[ab];W[ci])", "connect:9x9:k=5:p=1:q=1 a8 c1"},
      {"(;GM[4]SZ[9]RU[qlizzie-connect6]\n;B[ab];W[ci];W[di])", "connect6:9x9 a8 c1 d1"},
      {"{[hex][a][b][r][d][e];R(C,2);\nB(K,11)}", "hex:11 c2 k11"},
      {"{[C5][a][b][r][d][e];B(H,8);\nW(A,15)}", "connect:15x15:k=5:p=1:q=1 h8 a15"},
      {"Piskvorky 9x7, 11:11, 0\n1,2,40\n9,7,0\na.exe\nb.exe\n-1\n1,Freestyle",
       "connect:9x7:k=5:p=1:q=1 a6 i1"},
      {"[Event \"A \\\"b\\\" (;\"]\n[Variant \"Lines Of Action\"]\n\n1. b1-b3 { [%clk 0:01]\n[a "
       "\"b\"] "
       "1-0\n} (1. c1-c3 {)} (1. d1-d3)) 1...\nh2-f2?! $2 ; 2. d1-d3\n2.c1xa3 0-1",
       "loa:8 b1-b3 h2-f2 c1-a3"},
      {"[FEN \"l3/2L1/4/L2l b - - 0 9\"]\n9... d1-b1 *", "loa:4 board:o3/2x1/4/x2o:o d1-b1"},
      {"https://connect4.gamesolver.org/de/?x=1&pos=172#top", "connect4:7x6 172"},
      {"http://www.trmph.com/hex/board#4,b2d1 2", "hex:4 b2 d1"},
      {"#6,f6a1", "hex:6 f6 a1"},
      {"1. D1\n1... d2\n2. E1\nc1 3.\nB1", "connect4:7x6 44532"},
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

std::string error_of(std::string_view text, const char* game = nullptr) {
  const auto wanted = game != nullptr ? make_game(game) : nullptr;
  const Record record = records_in(text, wanted.get()).at(0);
  return record.error.empty() ? "accepted as " + record.moves : record.error;
}

TEST(Records, TheMoveAfterAHexSwapTellsWhetherTheStoneWasFlipped) {
  for (const std::string writer : {"", "AP[HexGui:0.9]", "AP[HexGui:0.10]", "US[twogtp.py]"}) {
    for (const char* word : {"swap", "SWAP", "swap-pieces"}) {
      const std::string start = "(;GM[11]SZ[5]" + writer + ";B[d1];W[" + word + "]";
      EXPECT_EQ(line_of(start + ";W[a4])"), "hex:5 d1 a4");
      EXPECT_EQ(line_of(start + ";C[x];B[d1])"), "hex:5 d1 swap d1");
      EXPECT_EQ(line_of(start + ";PL[W])"), "hex:5 d1");
    }
  }
  EXPECT_EQ(line_of("(;SZ[5];W[da];B[swap];B[ad])"), "hex:5 d1 a4");
}

TEST(Records, WithNoMoveAfterAHexSwapTheWriterTells) {
  for (const std::string end : {")", ";W[resign])", ";B[resign])"}) {
    const auto read = [&](const std::string& writer) {
      return line_of(("(;GM[11]SZ[5]" + writer).append(";B[d1];W[swap-pieces]").append(end));
    };
    for (const char* writer : {"AP[HexGui:0.2]", "AP[HexGui:0.9.GIT]", "AP[HexGui:1.0.200]",
                               "AP[Hex-benzene:0.1]", "US[twogtp.py]"})
      EXPECT_EQ(read(writer), "hex:5 d1") << writer;
    for (const char* writer : {"", "AP[HexGui:0.10.1]", "AP[HexWorld:0.5]"})
      EXPECT_EQ(read(writer), "hex:5 d1 swap") << writer;
  }
}

TEST(Records, BlackMovesAfterAHexSetUpUnlessTheRecordSaysOtherwise) {
  EXPECT_EQ(line_of("(;GM[11]SZ[3];AB[a1][c1]AW[b2])"), "hex:3 board:x1x/1o1/3:x");
  EXPECT_EQ(line_of("(;GM[11]SZ[3];AB[a1][b1][c1])"), "hex:3 board:xxx/3/3:x");
  EXPECT_EQ(line_of("(;GM[11]SZ[3]PL[W];AB[a1])"), "hex:3 board:x2/3/3:o");
  EXPECT_EQ(line_of("(;GM[11]SZ[3]AB[a1];W[b1])"), "hex:3 board:x2/3/3:o b1");
}

TEST(Records, OtherRulesAndStartsAreRefusedByName) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"(;GM[4]RU[RENJU];B[hh])", "RU[RENJU]"},
           {"(;GM[4];RU[standard]B[hh])", "RU[standard]"},
           {"(;GM[4]RU[Caro];B[hh])", "RU[Caro]"},
           {"(;GM[11]RU[Misere];B[a1])", "RU[Misere]"},
           {"(;GM[9]SU[gemma])", "SU[gemma]"},
           {"[Variant \"Scrambled Eggs\"]\n1. b1-b3 *", "Scrambled Eggs"},
           {"Piskvorky 15x15, 11:11, 0\n8,8,1\n-1\n4,Renju", "Renju"},
           {"Piskvorky 15x15, 11:11, 0\n8;8;1", "x,y,milliseconds"},
           {"Piskvorky 15x15, 11:11, 0\n8,8,1\n8,9\n8,7,1", "no move"},
           {"Piskvorky 15x15, 11:11, 0\n0,8,1", "off the board"},
           {"(;GM[11];B[a1]C[é\\];W[a2])", "encoding"},
           {"{[C6][é;B(A,1)MARK[1];W(A,2)}", "never closed"},
           {"{[DB][a][b];B(A,1)}", "[db]"},
           {"{[HEX][a][b];W(A,1)}", "R(J,10)"},
           {"{[C6][a][b];B(A,1)MARK[1]W(A,2)MARK[1]}", "no stone"},
           {"[Event \"x\"]\n1. b1-b3 {h2-f2", "never closed"},
           {"https://trmph.com/hex/board#5,c3 b2", "follows the link"},
           {"https://connect4.gamesolver.org/en/", "?pos="}}) {
    EXPECT_THAT(error_of(text), HasSubstr(cause)) << text;
  }
  EXPECT_THAT(error_of("(;GM[4]SZ[9]RU[Renju];B[aa])", "connect:9x9:k=5:p=1:q=1"),
              HasSubstr("Renju"));
  EXPECT_THAT(error_of("(;GM[4]SZ[9];B[aa])", "hex:9"), HasSubstr("of Gomoku"));
}

TEST(Records, ARecordOfGoIsReadOnlyAsAGameThatIsNamed) {
  const char* const text = "(;GM[1]SZ[9]RU[Japanese];B[ab];W[ci])";
  EXPECT_EQ(error_of(text, "connect:9x9:k=5:p=1:q=1"), "accepted as a8 c1");
  EXPECT_THAT(error_of(text), HasSubstr("name its game"));
  EXPECT_THAT(error_of("(;GM[1];B[ab])", "connect:9x9:k=5:p=1:q=1"), HasSubstr("19x19"));
}

TEST(Records, ACompetitionGameOfFiveIsRefusedAtAMoveThatRenjuForbids) {
  const auto read = [](std::initializer_list<const char*> black) {
    std::string text = "{[C5]";
    for (char column = 'A'; const char* point : black) {
      text += std::string(";B(") + point + ");W(" + column + ",15)";
      column += 2;
    }
    return error_of(text.substr(0, text.rfind(';')) + "}");
  };
  EXPECT_THAT(read({"A,1", "B,1", "C,1", "E,1", "F,1", "D,1"}), HasSubstr("more than five"));
  EXPECT_THAT(read({"B,1", "C,1", "D,1", "A,2", "A,3", "A,4", "A,1"}), HasSubstr("two fours"));
  EXPECT_THAT(read({"B,5", "D,5", "F,5", "H,5", "E,5"}), HasSubstr("two fours"));
  EXPECT_THAT(read({"F,5", "G,5", "E,7", "E,8", "E,5"}), HasSubstr("two threes"));
  // A four and a three, a straight four, and a three that the edge closes.
  EXPECT_THAT(read({"F,5", "G,5", "H,5", "E,6", "E,7", "E,5"}), HasSubstr("accepted"));
  EXPECT_THAT(read({"B,5", "C,5", "A,6", "A,7", "A,5"}), HasSubstr("accepted"));
}

/// Each record's line, and its moves or a question mark.
std::string outline(std::string_view text, const Game* game, std::size_t piece) {
  RecordReader reader(game);
  std::string out;
  const auto drain = [&] {
    while (const std::optional<Record> record = reader.next())
      out +=
          std::to_string(record->line) + ":" + (record->error.empty() ? record->moves : "?") + "|";
  };
  for (std::size_t at = 0; at < text.size(); at += piece) {
    reader.feed(text.substr(at, piece));
    drain();
  }
  reader.end();
  drain();
  return out;
}

TEST(RecordReader, LosesNoGameWhereverThePiecesEnd) {
  const auto hex = make_game("hex:11");
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"Club games\r\n(;GM[11]PB[a]b];B[a1])(\r\n;GM[11];B[a2]) a note\r\n# (;B[a3])\r\n",
            "2:a1|2:a2|"},
           {"(;GM[11];B[a1]\n(;AP[x]GM[11];B[a2])\n(;GM[11];B[a3]", "1:?|2:a2|3:?|"},
           {"(;GM[11];B[a1]@(;W[b1]))\n(;GM[11];B[a2])", "1:?|2:a2|"},
           {"(;GM[11];B[a1]);W[b1])\n;GM[11];B[a2])", "1:a1|1:?|2:?|"},
           {"(;GM[11];B[a1])\nGame 2\nc3 d4\n#11,e5\n{[HEX][}];R(A,2)}", "1:a1|3:c3 d4|4:e5|5:a2|"},
           {"{[HEX];R(A,1);B(B\n{[HEX];R(A,2);\nB(A,2)}\n{[HEX];R(A,3)}", "1:?|3:?|4:a3|"},
           {"A title\n\n1. a1 b1\n2. c1\n1. a2\nz9", "3:a1 b1 c1|5:a2|6:?|"},
           {"z9\na1", "1:?|2:a1|"}}) {
    for (std::size_t piece = 1; piece <= text.size(); ++piece)
      ASSERT_EQ(outline(text, hex.get(), piece), expected) << text << " in pieces of " << piece;
  }
  EXPECT_EQ(outline("[A \"1\"]\n1. b1-b3 *\n[A \"2\"]\n1. c1-c3\n\n[A \"3\"]\n\n1. d1-d3\nh9-h1 *",
                    nullptr, 1),
            "1:b1-b3|3:c1-c3|9:?|");
}

TEST(RecordReader, HandsOutAGameAsSoonAsItIsWhole) {
  for (const char* text :
       {"(;GM[11];B[a1])", "{[C6];B(J,10)}", "[A \"b\"]\n1. b1-b3 *\n", "#5,c3\n"}) {
    RecordReader reader(nullptr, 7);
    reader.feed(text);
    EXPECT_EQ(reader.next().value_or(Record{}).line, 7) << text;
  }
}

TEST(RecordReader, KeepsNoVariationsAndRefusesAMainLinePastTheLimit) {
  const std::string filler(kLargestGame + 1, 'x');
  EXPECT_EQ(
      outline("(;GM[11](;B[a1])(;C[" + filler + "]))(;GM[11]C[" + filler + "])(;GM[11];B[a2])",
              nullptr, 4096),
      "1:a1|1:?|1:a2|");
}

TEST(Records, AnSgfFileDeclaresItsCharset) {
  EXPECT_EQ(declared_charset("CA[x]\n(;GM[11]XCA[y]CA[ KOI8-R ])"), "koi8-r");
  EXPECT_EQ(declared_charset("(;CA[gb2312])"), "GB18030");
  EXPECT_EQ(declared_charset("(;GM[11])"), "");
  // The second byte of this name is a backslash.
  EXPECT_EQ(read_records("(;GM[11]CA[Shift_JIS]PB[\x95\x5C];B[a1])").at(0).players[0], "表");
}

TEST(TypedMoves, AScoreAfterARunOfDigitsIsNeverPlayed) {
  const auto game = make_game("connect4");
  for (const char* text : {"44 1", "44 -1", "123\t0", "4453,2", "4453 12 3456 77", " 12 21 "}) {
    EXPECT_THAT([&] { read_typed_moves(*game, text, {}); },
                ThrowsMessage<InputError>(HasSubstr("may be the score")));
  }
  EXPECT_EQ(read_typed_moves(*game, "4 4 1", {}).moves, "441");
  EXPECT_EQ(read_typed_moves(*game, "44 53", {}).moves, "4453");
  EXPECT_EQ(read_typed_moves(*game, "33 3 5 3 5", {}).moves, "333535");
  EXPECT_EQ(read_typed_moves(*game, "connect4.gamesolver.org/?pos=26", {}).moves, "26");
  EXPECT_EQ(read_typed_moves(*make_game("connect4:12x4"), "11 2", {}).moves, "11 2");
}

}  // namespace
}  // namespace firstmove::input
