// Export, import, and stored strategies.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/support/plain_connect4.h"
#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

class Books : public ::testing::Test {
 protected:
  json ask(const char* command, const char* moves, const Words& more) {
    return run(folder, Words{command, "connect4:5x4", moves, "--json"} + more).json();
  }

  Outcome import(const std::string& rows) {
    return run(folder, {"db", "import", "-", "--game", "connect4:5x4", "--db", "b", "--json"},
               rows);
  }

  json counts() { return run(folder, {"db", "stats", "--db", "b", "--json"}).json()["games"][0]; }

  Scratch folder;
};

TEST_F(Books, FactsOfEveryGameMoveToAnotherStoreAndAreMarked) {
  const std::vector<Words> questions{
      {"connect4:5x4", "3"}, {"hex:4", "a1"}, {"connect6", "j10 a1 s1"}};
  for (const Words& question : questions) {
    ASSERT_EQ(run(folder, Words{"solve", "--db", "a", "--exact"} + question).code, 0);
  }
  for (const std::string file : {"facts.csv", "facts.jsonl"}) {
    ASSERT_EQ(run(folder, {"db", "export", "--db", "a", "--out", file}).code, 0);
    const Words copy{"--db", file + ".db", "--json"};
    const Outcome outcome = run(folder, Words{"db", "import", file} + copy);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(run(folder, Words{"db", "import", file} + copy).json()["imported"], 0);
    for (const Words& question : questions) {
      const json proven = run(folder, Words{"query", "--db", "a", "--json"} + question).json();
      const json imported = run(folder, Words{"query"} + question + copy).json();
      EXPECT_FALSE(proven.contains("imported"));
      EXPECT_EQ(imported["imported"], true);
      for (const char* field : {"winner", "best"}) EXPECT_EQ(imported[field], proven[field]);
      EXPECT_EQ(results_known_by(imported, "import"), results_known_by(proven, "search"));
    }
    for (const json& row : run(folder, Words{"db", "export"} + copy).json_lines()) {
      EXPECT_EQ(row["origin"], "imported");
    }
  }
  EXPECT_THAT(run(folder, {"db", "export", "hex:4", "--db", "a"}).out,
              ::testing::Not(HasSubstr("connect")));
}

TEST_F(Books, ATableIsABook) {
  ASSERT_EQ(
      run(folder, {"table", "connect4:5x4", "--exact", "--plies", "3", "--out", "book.csv"}).code,
      0);
  ASSERT_EQ(run(folder, {"db", "import", "book.csv", "--db", "b"}).code, 0);
  const json trusting =
      ask("solve", "15", {"--db", "b", "--trust-imports", "--all-moves", "--exact"});
  EXPECT_EQ(trusting["nodes"], 0);
  EXPECT_EQ(trusting["results"],
            ask("solve", "15", {"--no-db", "--all-moves", "--exact"})["results"]);
}

TEST_F(Books, ARowThatContradictsTheStoreIsRefusedAndTheRestGoIn) {
  ASSERT_EQ(ask("solve", "3", {"--db", "b"})["winner"], "draw");
  const Outcome outcome = import("moves,winner\n3,first\n-,second\n3,draw\n9,draw\n1111,draw\n");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.json(), json::parse(R"({"imported":1,"known":1,"refused":2,"bad":1})"));
  EXPECT_THAT(outcome.err, HasSubstr("line 2 is refused"));
  EXPECT_THAT(outcome.err, HasSubstr("line 5 is bad"));
  EXPECT_EQ(counts()["contradictions"], 0);
  EXPECT_EQ(ask("query", "3", {"--db", "b"})["winner"], "draw");
}

TEST_F(Books, AWrongImportNeverBecomesAProof) {
  ASSERT_EQ(import("moves,winner\n3,first\n").code, 0);
  EXPECT_THAT(run(folder, {"query", "connect4:5x4", "3", "--db", "b"}).out,
              HasSubstr("Taken on trust by run 1"));
  EXPECT_EQ(ask("solve", "", {"--db", "b", "--trust-imports"})["winner"], "first");
  EXPECT_EQ(counts()["facts"], 0);

  for (const char* moves : {"3", ""}) {
    EXPECT_EQ(ask("solve", moves, {"--db", "b"})["winner"], "draw");
    EXPECT_EQ(ask("query", moves, {"--db", "b"})["winner"], "draw");
  }
  EXPECT_EQ(counts()["contradictions"], 0);
}

TEST_F(Books, ARowIsCheckedAgainstThePositionBeforeAndAWitnessOnTheWay) {
  ASSERT_EQ(ask("solve", "", {"--db", "b"})["winner"], "draw");
  ASSERT_EQ(run(folder, {"solve", "connect6", "j10 a1 s1 k11 l10", "--db", "b"}).code, 0);
  for (const std::string row :
       {"connect4:5x4,1,first", "connect6,j10 a1 s1 k11 l10 r3 b17,second", "hex:3,a1,draw"}) {
    EXPECT_EQ(import("game,moves,winner\n" + row).json()["refused"], 1) << row;
  }
}

TEST_F(Books, ATrustingRunFindsTheMoveThatARowLacksAndMarksItsOutput) {
  ASSERT_EQ(import("game,moves,winner\nconnect4:6x4,6231546266,first\n").code, 0);
  const Words question{"connect4:6x4", "6231546266", "--db", "b", "--trust-imports"};
  for (const char* command : {"solve", "explain"}) {
    const json answer = run(folder, Words{command, "--json"} + question).json();
    EXPECT_EQ(answer["imported"], true);
    const std::string moves = question[1] + answer["best"].get<std::string>();
    EXPECT_EQ(run(folder, {"solve", question[0], moves, "--no-db", "--json"}).json()["winner"],
              "first");
  }
  for (const char* format : {"text", "md", "csv", "html", "sgf", "dot"}) {
    EXPECT_THAT(run(folder, Words{"joseki", "--plies", "1", "--format", format} + question).out,
                HasSubstr("imported"));
  }
}

TEST_F(Books, AFileOfTheWrongKindLeavesNoStore) {
  const Outcome outcome = import("4453\n4454\n");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("the header must name"));
  EXPECT_TRUE(folder.snapshot().empty());
}

TEST(StoredStrategy, WinsWithLittleSearchAfterARunOnRanks) {
  const Scratch folder;
  const Words start{"connect4", "444445"};
  const Outcome made = run(folder, Words{"strategy", "--json"} + start, "", 2);
  ASSERT_EQ(made.code, 0) << made.err;
  const json strategy = made.json();
  ASSERT_GT(strategy["plies"].size(), 2U);
  EXPECT_EQ(strategy["plies"].back()["costly"], 0);
  EXPECT_EQ(run(folder, Words{"strategy", "--json"} + start).json()["plies"], strategy["plies"]);

  std::mt19937_64 random(1);
  for (int count = 0; count < 6; ++count) {
    PlainBoard board(7, 6);
    for (const char digit : start[1]) board.play(digit - '1');
    while (!board.finished()) {
      if (board.ply() % 2 == 1) {
        board = play_on(board, board.empty_cells() - 1, random).value_or(board);
        for (int column = 0; board.ply() % 2 == 1; ++column) {
          if (board.has_room(column)) board.play(column);
        }
        continue;
      }
      const json answer =
          run(folder, {"solve", "connect4", board.moves(), "--threads", "1", "--json"}).json();
      EXPECT_LT(answer["nodes"], 10'000) << answer;
      board.play(std::stoi(answer["best"].get<std::string>()) - 1);
    }
    EXPECT_TRUE(board.won() && board.ply() % 2 == 1) << board.moves();
  }
}

}  // namespace
}  // namespace firstmove::testing
