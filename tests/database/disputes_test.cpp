// A false fact is planted in a store. Whoever finds it out must see that it answers no more.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "database/database.h"
#include "database/stored_game.h"
#include "solver/registry.h"
#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

/// Every first move on this board draws or loses, and so does every reply to 3.
constexpr const char* kGame = "connect4:5x4";

class Disputes : public ::testing::Test {
 protected:
  /// As a run of its own: the side to move wins, by the first column.
  void plant_win(const char* moves, const char* store = "firstmove.db") const {
    database::Database database(*game, folder / store, database::start_run(*game, "", "plant"));
    const Position position = game->parse(moves, {}).position;
    database.keep(folded(*game, {position, {.lo = kSlowestWin}, game->legal_moves(position)[0]}));
    database.commit();
  }

  [[nodiscard]] int contradictions() const {
    return run(folder, {"db", "stats", "--json"}).json()["games"][0]["contradictions"];
  }

  void expect_in_dispute() const {
    EXPECT_GT(contradictions(), 0);
    for (const char* command : {"query", "solve"}) {
      const Outcome outcome = run(folder, {command, kGame, "3"});
      EXPECT_EQ(outcome.code, 1);
      EXPECT_EQ(outcome.out, "");
    }
  }

  Scratch folder;
  std::unique_ptr<Game> game = make_game(kGame);
};

struct Finder {
  Words command;
  const char* input = "";
  int ranks = 0;
};

class Finders : public Disputes, public ::testing::WithParamInterface<Finder> {};

TEST_P(Finders, RecordWhatTheyFindUntilTheBadRunIsWithdrawn) {
  plant_win("3");
  const Outcome found = run(folder, GetParam().command, GetParam().input, GetParam().ranks);
  EXPECT_EQ(found.code, 1) << found.err;
  expect_in_dispute();
  EXPECT_THAT(run(folder, {"db", "check"}).out, HasSubstr("run 1"));

  ASSERT_EQ(run(folder, {"db", "withdraw", "1", "--yes"}).code, 0);
  EXPECT_EQ(run(folder, {"solve", kGame, "3", "--json"}).json()["winner"], "draw");
}

Words with_store() { return {"--db", "firstmove.db"}; }

INSTANTIATE_TEST_SUITE_P(
    Commands, Finders,
    ::testing::Values(Finder{{"table", kGame, "3"}}, Finder{{"table", kGame, "3"}, "", 2},
                      Finder{{"table", kGame, "--plies", "2"}},
                      Finder{{"solve", kGame, "3", "--all-moves"}},
                      Finder{Words{"solve", kGame, "3", "--all-moves"} + with_store()},
                      Finder{Words{"solve", kGame, "3", "--all-moves"} + with_store(), "", 2},
                      Finder{{"solve", kGame, "--all-moves", "--batch", "-"}, "3\n"},
                      Finder{{"solve", kGame, "3", "--main-line"}}, Finder{{"joseki", kGame, "3"}},
                      Finder{{"strategy", kGame, "3"}}, Finder{{"annotate", kGame, "31"}},
                      Finder{{"annotate", kGame, "32"}},
                      Finder{{"prove", kGame, "3", "--out", "proof"}}));

TEST_F(Disputes, KeepAJobFromPrintingWhatItFoundBefore) {
  plant_win("3");
  write_file(folder / "job.toml",
             "version=1\n[[task]]\ncommand='solve'\ngame='connect4:5x4'\nmoves='3'\n");
  ASSERT_EQ(run(folder, {"run", "job.toml"}).code, 0);
  ASSERT_EQ(run(folder, {"table", kGame, "3"}).code, 1);
  const Outcome again = run(folder, {"run", "job.toml"});
  EXPECT_EQ(again.code, 1);
  EXPECT_EQ(again.out, "");
}

TEST_F(Disputes, AreRecordedBesideAWriter) {
  plant_win("3");
  const database::Database writer(*game, folder / "firstmove.db", storage::Run{});
  EXPECT_EQ(run(folder, {"solve", kGame, "3", "--all-moves"}).code, 1);
  EXPECT_TRUE(writer.snapshot().outdated());
  expect_in_dispute();
}

TEST_F(Disputes, AreRecordedByAQueryAndByACheckAndOutlastABackup) {
  ASSERT_EQ(run(folder, Words{"solve", kGame, "31"} + with_store()).code, 0);
  plant_win("3");
  ASSERT_EQ(run(folder, {"db", "backup", "clean"}).code, 0);
  EXPECT_EQ(run(folder, {"db", "check"}).code, 1);
  expect_in_dispute();
  ASSERT_EQ(run(folder, {"db", "backup", "copy"}).code, 0);
  EXPECT_EQ(run(folder, {"query", kGame, "1", "--db", "copy"}).code, 1);
  EXPECT_EQ(run(folder, {"db", "merge", "copy", "--db", "new"}).code, 1);

  EXPECT_EQ(run(folder, {"query", kGame, "3", "--db", "clean"}).code, 1);
  EXPECT_EQ(run(folder, {"db", "stats", "--db", "clean"}).code, 1);
}

TEST_F(Disputes, AreRecordedByACertificate) {
  ASSERT_EQ(run(folder, {"prove", kGame, "3", "--no-db", "--out", "proof"}).code, 0);
  plant_win("3");
  EXPECT_EQ(run(folder, Words{"verify", "proof"} + with_store()).code, 1);
  expect_in_dispute();
}

TEST_F(Disputes, AMergeHoldsFactsAgainstTheTablesOfEitherSide) {
  ASSERT_EQ(run(folder, {"retro", kGame, "3", "--db", "tabled"}).code, 0);
  plant_win("3", "planted");
  for (const auto& [from, to] : {std::pair{"tabled", "planted"}, {"planted", "tabled"}}) {
    const json before = run(folder, {"db", "stats", "--json", "--db", to}).json();
    const Outcome outcome = run(folder, {"db", "merge", from, "--db", to});
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("nothing is merged"));
    const json after = run(folder, {"db", "stats", "--json", "--db", to}).json();
    for (const char* part : {"games", "runs", "tables"}) EXPECT_EQ(after[part], before[part]);
  }
  EXPECT_EQ(run(folder, {"db", "merge", "planted", "tabled", "--db", "new"}).code, 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "new"));
}

TEST_F(Disputes, AnExportSaysThatItLeavesOutTables) {
  ASSERT_EQ(run(folder, {"retro", kGame, "3"}).code, 0);
  const Outcome outcome = run(folder, {"db", "export"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("retrograde tables of connect4:5x4 are left out"));
  EXPECT_EQ(run(folder, {"db", "export", "hex:3"}).err, "");
}

class Imports : public Disputes {
 protected:
  void import(const std::string& rows) const {
    const Outcome outcome = run(folder, {"db", "import", "-", "--game", kGame}, rows);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
  }
  [[nodiscard]] json trusting(const char* moves) const {
    return run(folder, Words{"solve", kGame, moves, "--trust-imports", "--json"} + with_store())
        .json();
  }
  void prove(const char* moves) const {
    ASSERT_EQ(run(folder, Words{"solve", kGame, moves} + with_store()).code, 0);
  }
};

TEST_F(Imports, OneWhoseMoveIsProvenToFailAnswersNothing) {
  import("moves,winner,best\n-,first,1\n");
  EXPECT_EQ(trusting("")["winner"], "first");
  prove("1");
  EXPECT_THAT(run(folder, {"db", "export"}).out, Not(HasSubstr("imported")));
  const Outcome asked = run(folder, {"query", kGame, "--json"});
  EXPECT_EQ(asked.json()["winner"], "unknown");
  EXPECT_THAT(asked.err, HasSubstr("left out"));
  EXPECT_EQ(trusting("")["winner"], "draw");
  EXPECT_EQ(contradictions(), 0);
}

TEST_F(Imports, WhatWasFoundByTrustingOneFallsWithIt) {
  import("moves,winner\n31,first\n32,first\n33,first\n");
  ASSERT_EQ(trusting("3")["winner"], "first");
  ASSERT_EQ(trusting("")["winner"], "first");
  prove("33");
  EXPECT_EQ(run(folder, {"query", kGame, "--json"}).json()["winner"], "unknown");
}

TEST_F(Imports, OneThatATrustingRunFindsOutIsInDisputeAndTheProofsAreNot) {
  prove("1");
  import("moves,winner\n3,first\n");
  EXPECT_EQ(run(folder, {"solve", kGame, "3", "--all-moves", "--trust-imports"}).code, 1);
  EXPECT_EQ(run(folder, {"query", kGame, "3", "--json"}).json()["winner"], "unknown");
  EXPECT_EQ(trusting("3")["winner"], "draw");
  EXPECT_EQ(run(folder, {"query", kGame, "1"}).code, 0);
  EXPECT_EQ(contradictions(), 0);
}

TEST_F(Imports, AnyCommandThatFindsOneOutLeavesItInDisputeForGood) {
  for (const Words& command : {Words{"strategy"}, Words{"joseki"}, Words{"solve", "--main-line"},
                               Words{"prove", "--out", "proof"}, Words{"table"}}) {
    SCOPED_TRACE(command.front());
    for (const char* store : {"firstmove.db", "copy"}) std::filesystem::remove_all(folder / store);
    import("moves,winner,best\n31,first,1\n");
    ASSERT_EQ(run(folder, {"db", "backup", "copy"}).code, 0);
    ASSERT_EQ(run(folder, command + Words{kGame, "31", "--trust-imports"} + with_store()).code, 1);
    run(folder, {"db", "withdraw", "2", "--yes"});
    ASSERT_EQ(run(folder, {"db", "merge", "firstmove.db", "--db", "copy"}).code, 0);
    for (const char* store : {"firstmove.db", "copy"})
      EXPECT_NE(run(folder, {"query", kGame, "31", "--json", "--db", store}).json()["winner"],
                "first");
  }
}

TEST_F(Imports, DoNotTakeTheBlameForAFalseProof) {
  plant_win("3");
  import("moves,winner\n112233,first\n");
  EXPECT_EQ(run(folder, {"table", kGame, "3", "--trust-imports"}).code, 1);
  expect_in_dispute();
}

TEST_F(Imports, WhatRestsOnOneFallsWhenAMergeOrATableOverrulesIt) {
  for (const bool merging : {true, false}) {
    std::filesystem::remove_all(folder / "firstmove.db");
    import("moves,winner\n11,first\n12,first\n13,first\n14,first\n15,first\n");
    ASSERT_EQ(trusting("")["winner"], "first");
    ASSERT_EQ(run(folder, {"solve", kGame, "12", "--db", "other"}).code, 0);
    ASSERT_EQ(
        run(folder, merging ? Words{"db", "merge", "other"} : Words{"retro", kGame, "12"}).code, 0);
    EXPECT_EQ(trusting("")["winner"], "draw");
  }
}

TEST_F(Imports, OneThatThePositionBeforeExcludesAnswersNothing) {
  import("moves,winner\n2,first\n");
  {
    database::Database database(*game, folder / "firstmove.db", database::start_run(*game, "", ""));
    database.keep(Fact{game->start(), {.hi = kDraw}});
    database.commit();
  }
  EXPECT_EQ(run(folder, {"query", kGame, "2", "--json"}).json()["winner"], "unknown");
  EXPECT_EQ(trusting("2")["winner"], "draw");
}

TEST_F(Imports, AWithdrawalTakesOnlyTheRunsThatTrustedIt) {
  import("moves,winner\n3,draw\n");
  prove("1");
  EXPECT_EQ(trusting("2")["winner"], "draw");
  import("moves,winner\n33,draw\n");
  const json gone = run(folder, {"db", "withdraw", "1", "--yes", "--json"}).json();
  ASSERT_EQ(gone.size(), 2);
  EXPECT_EQ(gone[1]["run"], 3);
  EXPECT_EQ(run(folder, {"query", kGame, "1", "--json"}).json()["known_by"], "search");
  EXPECT_EQ(run(folder, {"query", kGame, "33", "--json"}).json()["known_by"], "import");
  EXPECT_EQ(run(folder, {"query", kGame, "2"}).code, 3);
}

TEST_F(Imports, MakeOneRunForEachGameHoweverTheRowsAlternate) {
  std::string rows = "game,moves,winner\n";
  for (const char* move : {"1", "2", "3"})
    rows += std::string("connect4:4x4,1") + move + "1,draw\nhex:3,a" + move + ",second\n";
  run(folder, {"db", "import", "-"}, rows);
  EXPECT_EQ(run(folder, {"db", "stats", "--json"}).json()["runs"].size(), 2);
}

TEST_F(Imports, LeaveAnEstimateAsJson) {
  import("moves,winner\n3,draw\n");
  EXPECT_TRUE(
      run(folder, {"solve", kGame, "--trust-imports", "--estimate", "--json"}).json().is_array());
}

TEST(Database, LeavesNoFilesUntilItStartsWritingAndThenLosesNothing) {
  const Scratch folder;
  const auto game = make_game(kGame);
  const Fact fact{game->start(), {.lo = kDraw}};
  {
    database::Database database(*game, folder / "store");
    database.keep(fact);
    EXPECT_TRUE(folder.snapshot().empty());
    {
      const database::Database other(*game, folder / "store", storage::Run{});
      EXPECT_THROW(database.start_writing(folder / "store", {}), SystemError);
    }
    EXPECT_TRUE(database.find(fact.position));
    database.start_writing(folder / "store", {});
  }
  EXPECT_EQ(
      database::Database(*game, folder / "store").look_up(fact.position, Basis::search).bounds.lo,
      kDraw);
}

}  // namespace
}  // namespace firstmove::testing
