#include "report/views/fact_rows.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"

namespace firstmove::report {
namespace {

std::vector<Fact> facts_in(const Game& game, const std::string& text) {
  input::LineReader lines(text);
  input::ImportReader reader(lines);
  std::vector<Fact> facts;
  while (const auto row = reader.next({})) {
    if (!row->fault.empty()) throw InputError(row->fault);
    facts.push_back(folded(game, claim_in(game, row->fields, {}).fact));
  }
  return facts;
}

TEST(FactRows, ReadBackWholeInEveryGame) {
  for (const auto& [name, plies] :
       {std::pair("connect4:10x4", 26), {"hex:4", 3}, {"connect:5x4:k=4:p=2", 3}}) {
    const auto game = make_game(name);
    const auto solver = game->make_solver({.memory = kLeastMemory});
    Sampler sampler(*game, 2);
    std::vector<Fact> facts;
    for (int count = 0; count < 50; ++count) {
      const Position position = game->fold(sampler.next(plies, plies + 1).position).position;
      facts.push_back(
          solve(*game, *solver, position, count % 2 == 0 ? Precision::value : Precision::exact));
      if (facts.back().bounds.lo == game->limits(position).lo) facts.back().move.reset();
    }
    for (const Format format : {Format::csv, Format::json}) {
      std::string text;
      put_facts_header(text, format);
      for (const Fact& fact : facts) put_fact(text, format, *game, fact, false);
      EXPECT_EQ(facts_in(*game, text), facts) << text;
    }
  }
}

class ConnectFourRows : public ::testing::Test {
 protected:
  [[nodiscard]] Fact only(const std::string& text) const { return facts_in(*game, text).at(0); }
  [[nodiscard]] Position at(const char* moves) const {
    return game->fold(game->parse(moves, {}).position).position;
  }

  std::unique_ptr<Game> game = make_game("connect4");
};

TEST_F(ConnectFourRows, AWinnerIsAColourAndAScoreIsForTheMover) {
  EXPECT_LT(only("moves\twinner\n4\tfirst").bounds.hi, kDraw);
  EXPECT_GT(only("winner;moves\nfirst;44").bounds.lo, kDraw);
  const Fact start = only("# A book\nmoves,score\n\"\",+1");
  EXPECT_EQ(start.position, at(""));
  EXPECT_EQ(start.bounds, (Interval{Score{1}, Score{1}}));
}

TEST_F(ConnectFourRows, ARowOfATableIsAboutThePositionAfterItsMove) {
  const Fact fact = only("game,moves,move,winner,score\nconnect4:7x6,4,1,first,-4");
  EXPECT_EQ(fact.position, at("41"));
  EXPECT_EQ(fact.bounds, (Interval{Score{4}, Score{4}}));
}

TEST_F(ConnectFourRows, TheBestMoveIsFoldedWithThePosition) {
  EXPECT_EQ(only(R"({"moves":"1","score":2,"best":"2","results":[{"score":9}]})"),
            only(R"({"moves":"7","score":2,"best":"6"})"));
}

TEST_F(ConnectFourRows, AreReadAsASpreadsheetSavesThem) {
  EXPECT_EQ(only("Results, 2026;;\n;;\n\"Moves\"; Winner ;note\n\"D1\"; FIRST ;a, b\n;;"),
            only("moves,winner\n4,first"));
}

TEST_F(ConnectFourRows, NumbersMayBeFloatsOrGrouped) {
  const Fact plain = only("moves,score,best,work\n445,-2,3,1258000");
  EXPECT_EQ(plain.work, 1258000);
  EXPECT_TRUE(plain.move);
  for (const char* text : {"version,moves,score,best,work\n1.0,445.0,-2.0,3.0,1258000.0",
                           "moves,score,best,work\n445,'-2,3.00,\"1,258,000\"",
                           "moves,score,best,work\n445,\u22122,3,\"1,258,000.00\"",
                           "moves,score,best,work\n4.45e+02,-2.0e+00,3.0e+00,1.258000e+06",
                           "moves;score;best;work;;\n445,0;-2,0;3,0;1.258.000",
                           "moves\tscore\tbest\twork\n445\t-2\t3\t1\u00a0258\u00a0000",
                           R"({"moves":445,"score":-2.0,"best":3.0,"work":1258000.0})"})
    EXPECT_EQ(only(text), plain) << text;
}

TEST_F(ConnectFourRows, QuotedCellsFollowTheStandard) {
  EXPECT_EQ(facts_in(*game, "note,moves,score\n\"a \"\"b\"\",55,1\n,66,1\n\",44,1\n"),
            facts_in(*game, "moves,score\n44,1"));
}

TEST_F(ConnectFourRows, BadOnesSayWhy) {
  for (const auto& [text, cause] : {std::pair("a,b", "the header must name"),
                                    {"moves,score\n4", "the header has 2 fields"},
                                    {"moves,score\n4,x", "'x' is no number"},
                                    {"moves,score\n4,1.5", "'1.5' is no number"},
                                    {"moves,score\n4.453E+15,1", "loses digits"},
                                    {"moves,score\n#REF!,1", "#REF!"},
                                    {"moves,score,work\n4,-1,\"12,58\"", "no number"},
                                    {"moves,score,score\n4,1,2", "twice"},
                                    {"moves,winner\n4,red", "not 'red'"},
                                    {"moves,score,best\n444444,1,4", "no legal move"},
                                    {R"({"moves":"4","version":2})", "version 2"},
                                    {R"({"score":1})", "no `moves`"},
                                    {R"({"moves":)", "not a JSON object"}}) {
    EXPECT_THAT([&] { return only(text); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)));
  }
  EXPECT_THROW(std::ignore = only("moves,score,winner\n4,1,first"), Contradiction);
  EXPECT_THROW(std::ignore = only("moves,score\n4,30"), Contradiction);
}

}  // namespace
}  // namespace firstmove::report
