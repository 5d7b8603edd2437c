#include "input/tabular/position_reader.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "input/tabular/position_counter.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "tests/support/scratch.h"

namespace firstmove::input {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Texts = std::vector<std::string>;

/// The moves of each row, or "error: " and its cause. Counting must find as many rows.
Texts positions_in(const std::string& text, const char* name = "connect4",
                   Scores scores = Scores::detect, Notation notation = {}) {
  const auto game = make_game(name);
  Texts rows;
  LineReader lines(text);
  for (PositionReader reader(*game, lines, notation, scores); !reader.ended();) {
    if (const auto row = reader.next({}))
      rows.push_back(row->error ? "error: " + *row->error : row->line.moves);
  }
  std::size_t count = 0;
  LineReader again(text);
  for (PositionReader reader(*game, again, notation, scores); !reader.ended();)
    count += reader.skip({}) ? 1 : 0;
  EXPECT_EQ(count, rows.size()) << text;
  return rows;
}

auto bad(const char* cause = "") {
  return ::testing::AllOf(::testing::StartsWith("error: "), HasSubstr(cause));
}

TEST(PositionReader, SkipsHeadersCommentsBlankLinesAndOtherFields) {
  EXPECT_THAT(positions_in("# mine\nmoves\tscore\n4453\t-2\n\n \t\n-\t1\n44 5\nD1 d2"),
              ElementsAre("4453", "", "445", "44"));
  EXPECT_THAT(positions_in("game so far\tresult\n44\tX\n"), ElementsAre("44"));
  EXPECT_THAT(positions_in("id\topening\tMoves\n1\t2\t44\n"), ElementsAre("44"));
  EXPECT_THAT(positions_in("44\topening\n45\tother\n"), ElementsAre("44", "45"));
  EXPECT_THAT(positions_in("xyz\n44\n"), ElementsAre(bad(), "44"));
  EXPECT_THAT(positions_in("# \"quoted\n44\n#45\n\"# a, b\",,\n#####\n46"),
              ElementsAre("44", "46"));
  EXPECT_THAT(positions_in("My survey\nmoves,score\n"), IsEmpty());
}

TEST(PositionReader, FindsTheHeaderAmongWhatLooksLikeOne) {
  EXPECT_THAT(positions_in("Positions of 2027\nby the club\nid,moves\n1,33\n"), ElementsAre("33"));
  EXPECT_THAT(positions_in("moves left,position\n3,44\n"), ElementsAre("44"));
  EXPECT_THAT(positions_in("who,moves,phase\nAl,48,opening\nBo,44,opening\nCy,45,moves\n"),
              ElementsAre(bad(), "44", "45"));
  EXPECT_THAT(positions_in("#\tmoves\n1\t33\n"), ElementsAre("33"));
  EXPECT_THAT(positions_in(",moves\n0,33\n"), ElementsAre("33"));
  EXPECT_THAT(positions_in("id,moves\n1,33\nid,moves\n2,44\nmoves;id\n55;3\n"),
              ElementsAre("33", "44", "55"));
  EXPECT_THAT(positions_in("moves\tscore\n1\t4453\t2\n"), ElementsAre(bad("more fields")));
  EXPECT_THAT(positions_in("id\t\"best\nscore\"\tmoves\n1\t2\t33\n"), ElementsAre("33"));
  EXPECT_THAT(positions_in("48\n44\nmoves\n45\n"), ElementsAre(bad(), "44", "45"));
  EXPECT_THAT(positions_in("\t4453\n;d1 d2\n\t1\n"),
              ElementsAre(bad("first column"), bad("first column"), ""));
  EXPECT_THROW(positions_in("id\tline\n1\t33\n"), InputError);
  EXPECT_THROW(positions_in("moves,Moves\n1,33\n"), InputError);
}

TEST(PositionReader, AHeaderIsNoPositionOnAWideBoard) {
  for (const char* text : {"moves\n11 12\n", "MOVES\n11 12\nmoves\n", "id,Moves\n1,11 12\n",
                           "game\tmoves\n1\t11 12\n", "\"position\"\n11 12\n"})
    EXPECT_THAT(positions_in(text, "connect4:22x4:k=3"), ElementsAre("11 12")) << text;
}

TEST(PositionReader, NeverPlaysPonssScoresOrCosts) {
  EXPECT_THAT(positions_in("4453 2\n44 -1\n4 1\n"), ElementsAre("4453", "44", "4"));
  EXPECT_THAT(positions_in("4453 2 75 22\n44 1 6 3\n4 1 7654 321\n 1 76543 21\n"),
              ElementsAre("4453", "44", "4", ""));
  EXPECT_THAT(positions_in("1 2 7654321 4321\n2 1\n"), ElementsAre("1", "2"));
  EXPECT_THAT(positions_in(" 1\n1 2\n12 3\n"), ElementsAre("", "1", "12"));
  EXPECT_THAT(positions_in("4 -1\n3 1\n"), ElementsAre("4", "3"));
  EXPECT_THAT(positions_in("1 2\n3 1\n"), ElementsAre("12", "31"));
  EXPECT_THAT(positions_in("1 2 76 43\n"), ElementsAre(bad("--input")));
  EXPECT_THAT(positions_in("4 4 5\n44 1\n4 4 1\n4 1\n"),
              ElementsAre("445", "44", "441", bad("--input")));
  EXPECT_THAT(positions_in("44 24\n4 4 2 4\n 1\n"), ElementsAre("44", bad("like the first"), ""));
  EXPECT_THAT(positions_in("4453  draw\n44 1\tnote\n\"45 1\",,\n46 1;\n"),
              ElementsAre("4453", "44", "45", "46"));
  EXPECT_THAT(positions_in("moves score\n3 1\n"), ElementsAre("3"));
  EXPECT_THAT(positions_in("3x3 0\n33 1\n"), ElementsAre(bad(), "33"));
  EXPECT_THAT(positions_in("10 3\n", "connect4:10x6"), ElementsAre("10 3"));
  EXPECT_THAT(positions_in("4453 2\n", "connect4", Scores::absent), ElementsAre("44532"));
  EXPECT_THAT(positions_in("4 1\n4 4 5 1\n", "connect4", Scores::present), ElementsAre("4", "445"));
}

TEST(PositionReader, ReadsFilesAsSpreadsheetsSaveThem) {
  EXPECT_THAT(positions_in("\"Moves\",\"score\"\n\"4,4\",1\n,\n45,2\n"), ElementsAre("44", "45"));
  EXPECT_THAT(positions_in("game;moves\nconnect4;44\nconnect4\n"),
              ElementsAre("44", bad("no field")));
  EXPECT_THAT(positions_in(std::string(300'000, ' ') + "4\n45\n"),
              ElementsAre(bad("too long"), "45"));
  EXPECT_THAT(positions_in("sep=;\nSurvey of 2026;;\n\nName; \"POSITION\"\nx; \"4 4\"\n;;\n"),
              ElementsAre("44"));
  EXPECT_THAT(positions_in("sep=,\n4453,1\n"), ElementsAre("4453"));
  EXPECT_THAT(positions_in("4453;1\n\"44\",2\n45,,\n4,4\n"), ElementsAre("4453", "44", "45", "44"));
  EXPECT_THAT(positions_in("note,moves,x\n\"a \"\"b\"\", 55, c\",44,\n\"d\n66,e\",45,\n"),
              ElementsAre("44", "45"));
  EXPECT_THAT(positions_in("44;\"see\n55\"\n45\t\"and\n66\"\n"), ElementsAre("44", "45"));
  EXPECT_THAT(positions_in("moves\n'44\n=\"45\"\n'-\n"), ElementsAre("44", "45", ""));
}

TEST(PositionReader, AsksWhetherACommaPartsMovesOrFields) {
  for (const char* text : {"4453,1\n", "1,33\n", "4453.0,1\n", "moves\n44,1\n"})
    EXPECT_THAT(positions_in(text), ElementsAre(bad("the comma may"))) << text;
  EXPECT_THAT(positions_in("4;1\n1;4453\n4;4;5\n"),
              ElementsAre("4", bad("semicolon"), bad("semicolon")));
  EXPECT_THAT(positions_in("b2;c2\n", "hex:3"), ElementsAre(bad("the semicolon may")));
  EXPECT_THAT(positions_in("moves,note\n4,4,x\n"), ElementsAre(bad("more fields")));
  EXPECT_THAT(positions_in("4453,1\n", "connect4", Scores::absent), ElementsAre("44531"));
  EXPECT_THAT(positions_in("4453,1\n", "connect4", Scores::present), ElementsAre("4453"));
}

TEST(PositionReader, ASpreadsheetsErrorIsABadRow) {
  for (const char* cell : {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!",
                           "#n/a", "#SPILL!", "#WERT!"}) {
    for (const char* form :
         {"{}\n44", "{} 3\n44", "\"{}\"\n44", "{}\tx\n44", "{},,\n44", "moves;x\n{};1\n44;2",
          "x,moves\n,{}\n,44", "x,moves\n#REF!,{}\n#N/A,44"}) {
      EXPECT_THAT(positions_in(fmt::format(fmt::runtime(form), cell)), ElementsAre(bad(cell), "44"))
          << form;
    }
  }
}

TEST(PositionReader, AHashLosesNoRow) {
  EXPECT_THAT(positions_in("id,moves\n#1,44\n\"#2\",45\n# 3,46\n"),
              ElementsAre(bad("comment"), "45"));
  EXPECT_THAT(positions_in("note,moves\n#best,44\n#so, then\n\"# a\n55\",45\n"),
              ElementsAre(bad("comment"), "45"));
  EXPECT_THAT(positions_in("id,tag,moves\n,#best,44\n"), ElementsAre("44"));
  EXPECT_THAT(positions_in("#4,b3a2\n#4 is a size\n#5,c3\n", "hex:4"),
              ElementsAre("b3 a2", bad("hex:5")));
}

TEST(PositionReader, AFloatIsReadOnlyIfNoDigitIsLost) {
  EXPECT_THAT(
      positions_in("4453.0\n4.00\n4.453E+15\n1.2e+20\n12345671234567123.0\n"),
      ElementsAre("4453", "4", bad("loses digits"), bad("loses digits"), bad("loses digits")));
  EXPECT_THAT(positions_in("1.2000e+01\n4.453E+03\n4.45E+03\n121 212\n"),
              ElementsAre("12", "4453", bad("loses digits"), bad("--input")));
  EXPECT_THAT(positions_in("1.0\n2.0\n33.0\n"), ElementsAre("1", "2", "33"));
  EXPECT_THAT(positions_in("moves;x\n4453,0;1\n4,453E+15;1\n"),
              ElementsAre("4453", bad("loses digits")));
  EXPECT_THAT(positions_in("33.0\n3,0\n", "connect4", Scores::detect, {.zero_based = true}),
              ElementsAre(bad("leading zeros"), "41"));
}

TEST(PositionReader, TheWinnerAfterALinkIsNoMove) {
  EXPECT_THAT(
      positions_in("https://trmph.com/hex/board#4,b3a2 1\nhttp://www.trmph.com/hex/board#4,d1 2\n"
                   "#4,a1 2\ntrmph.com/hex/board#4,a4\t1\ntrmph.com/hex/board#4,b1,,\n",
                   "hex:4"),
      ElementsAre("b3 a2", "d1", "a1", "a4", "b1"));
}

TEST(PositionReader, ReadsRowsOfTheUciDataSet) {
  const std::string cells = "bbbbbbbbbbbbobbbbbxobbbbxbbbbbbbbbbbbbbbbb";
  const auto game = make_game("connect4");
  for (const std::string delimiter : {",", ";", "\t"}) {
    std::string header;
    std::string row;
    for (std::size_t at = 0; at < cells.size(); ++at) {
      header += fmt::format("{:c}{}{}", 'a' + (at / 6), 1 + (at % 6), delimiter);
      row += cells[at] + delimiter;
    }
    const Texts rows =
        positions_in(fmt::format("{0}class\n{1}win\n{1}\n{2}loss\n", header, row, row.substr(2)));
    ASSERT_THAT(rows, ElementsAre(::testing::_, rows.at(0), bad("42 cells")));
    EXPECT_EQ(game->parse(rows[0], {}).position, game->parse("4453", {}).position);
    EXPECT_THAT(positions_in(fmt::format("o{}win", row.substr(1))), ElementsAre(bad("as many")));
  }
}

TEST(PositionReader, ReadsAFileOfRecordsAndGoesOnAfterABadOne) {
  EXPECT_THAT(
      positions_in(
          "My games\n(;GM[11]SZ[4]\n;B[a1])(;GM[11]SZ[5];B[a1])\n(;GM[11]SZ[4];B[b2]\n;W[c2])",
          "hex:4"),
      ElementsAre("a1", bad("hex:5"), "b2 c2"));
  EXPECT_THAT(positions_in("1. D1 d2\n2. E1 c1\n"), ElementsAre("4453"));
  EXPECT_THAT(positions_in("Mine\nid,moves\n1,(;GM[11]SZ[4];B[a1])\n2,b2\n", "hex:4"),
              ElementsAre("a1", "b2"));
}

TEST(PositionReader, ARowOfAnotherGameIsBad) {
  EXPECT_THAT(
      positions_in("game,moves\nconnect4:5x4,33\nConnect4,34\nconnect4:7x6:k=4,35\n,36\n12,37\n"
                   "chess,44\n"),
      ElementsAre(bad("of connect4:5x4"), "34", "35", "36", "37", bad("'chess'")));
  EXPECT_THAT(positions_in(R"({"game":"hex:4x4","moves":"a1","results":[{"moves":"b1"}]})"
                           "\n"
                           R"({"game":"hex:5","moves":"a1"})"
                           "\n"
                           R"({"moves":["a1"]})"
                           "\n"
                           R"({"moves":"a1")",
                           "hex:4"),
              ElementsAre("a1", bad("of hex:5"), bad("no `moves`"), bad("JSON")));
}

TEST(PositionReader, AnyPositionComesBackFromEveryLayout) {
  for (const char* name : {"connect4", "connect4:12x5", "hex:5", "connect6", "loa:5"}) {
    const auto game = make_game(name);
    Sampler sampler(*game, 3);
    Texts positions;
    while (positions.size() < 20) positions.push_back(sampler.next(1, 6).moves);
    for (const auto& [header, form] : {std::pair("", "{1}\n"),
                                       {"", "{1}\t7\n"},
                                       {"", "\"{1}\",7\n"},
                                       {"id,moves\n", "7,\"{1}\"\n"},
                                       {"Mine\ngame;moves;\n", "{0};{1};\n"},
                                       {"", "{{\"game\":\"{0}\",\"moves\":\"{1}\"}}\n"}}) {
      std::string text = header;
      for (const std::string& moves : positions)
        text += fmt::format(fmt::runtime(form), name, moves);
      EXPECT_EQ(positions_in(text, name), positions) << text;
    }
  }
}

TEST(PositionCounter, CountsGoodAndBadRowsOnAThreadOfItsOwn) {
  constexpr std::size_t kRows = 20'000;
  std::string text = "Survey\nmoves,note\n# a comment\n48,bad\n";
  for (std::size_t row = 1; row < kRows; ++row) text += "44,\"two\nlines\"\n\n";
  const testing::Scratch folder;
  testing::write_file(folder / "batch", text);
  const auto game = make_game("connect4");
  const PositionCounter counter(*game, folder / "batch", {}, Scores::detect);
  while (!counter.total()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_EQ(counter.total(), kRows);
}

}  // namespace
}  // namespace firstmove::input
