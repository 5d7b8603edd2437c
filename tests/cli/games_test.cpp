// The whole pipeline on the games that are not built in, or whose positions repeat.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

std::string example(const std::string& name) {
  return FIRSTMOVE_EXAMPLES "/games/" + name + ".toml";
}

TEST(RuleFileCommands, SearchRanksAndRetrogradeAnalysisGiveOneTable) {
  for (const char* rules :
       {"shape='triangle'\nsize=5\n[goal]\njoin=['left','right','bottom']",
        "shape='square'\nwidth=4\nheight=3\n[play]\nmisere=true\n[goal]\nline=3",
        "shape='hexagon'\nsize=3\nblocked=['c3']\n[play]\nstones=2\nfirst_stones=1\n[goal]\nline="
        "4"}) {
    const Scratch folder;
    write_file(folder / "game.toml", std::string("version=1\n[board]\n") + rules);
    const Words table{"table", "game.toml", "--plies", "2", "--exact", "--json"};
    const json searched = run(folder, table + Words{"--no-db"}).json();
    EXPECT_EQ(run(folder, table + Words{"--no-db"}, "", 3).json()["rows"], searched["rows"]);
    ASSERT_EQ(run(folder, {"retro", "game.toml", "--exact"}, "", 2).code, 0);
    const json looked_up = run(folder, table).json();
    EXPECT_EQ(looked_up["rows"], searched["rows"]);
    EXPECT_EQ(looked_up["nodes"], 0);
    EXPECT_EQ(run(folder, {"joseki", "game.toml", "--plies", "4"}).code, 0);
    EXPECT_EQ(run(folder, {"db", "check"}).code, 0);
  }
}

TEST(RuleFileCommands, AnEditedFileFindsNoOldFactsAndTheStoreKeepsTheOldRules) {
  const Scratch folder;
  const std::string rules = read_file(example("tic-tac-toe"));
  write_file(folder / "game.toml", rules);
  const std::string name = run(folder, {"table", "game.toml", "--json"}).json()["game"];
  write_file(folder / "game.toml", "# The same.\n" + rules);
  EXPECT_EQ(run(folder, {"query", "game.toml", "--json"}).json()["winner"], "draw");
  write_file(folder / "game.toml", rules + "sets = [['a1', 'b2']]\n");
  EXPECT_EQ(run(folder, {"query", "game.toml", "--json"}).json()["winner"], "unknown");

  ASSERT_EQ(run(folder, {"db", "merge", "firstmove.db", "--db", "other.db"}).code, 0);
  EXPECT_EQ(run(folder, {"query", name, "--json", "--db", "other.db"}).json()["winner"], "draw");
  ASSERT_EQ(run(folder, {"db", "export", "--out", "book.csv"}).code, 0);
  const Words import{"db", "import", "book.csv", "--db", "new.db"};
  EXPECT_THAT(run(folder, import).err, HasSubstr("no rules for"));
  EXPECT_EQ(run(folder, import + Words{"--game", example("tic-tac-toe")}).code, 0);
}

TEST(RuleFileCommands, AJobIsDoneAgainWhenItsRulesChange) {
  const Scratch folder;
  write_file(folder / "game.toml", read_file(example("tic-tac-toe")));
  write_file(folder / "job.toml",
             "version=1\n[[task]]\ncommand='solve'\ngame='game.toml'\nmoves='b2'\nout='out.json'");
  ASSERT_EQ(run(folder, {"run", "job.toml"}).code, 0);
  EXPECT_THAT(run(folder, {"run", "job.toml"}).err, HasSubstr("done before"));
  write_file(folder / "game.toml",
             read_file(example("tic-tac-toe")) + "sets = [['a1', 'b2'], ['c3', 'b2']]\n");
  ASSERT_EQ(run(folder, {"run", "job.toml"}).code, 0);
  EXPECT_EQ(json::parse(read_file(folder / "out.json"))["winner"], "first");
  write_file(folder / "game.toml", "version=1\ncolour=2");
  EXPECT_THAT(run(folder, {"run", "job.toml"}).err, HasSubstr("'game.toml', line 2: unknown key"));
}

TEST(RetroSetUp, ATableDoesNotAnswerForABoardThatNoGameReaches) {
  const Scratch folder;
  ASSERT_EQ(run(folder, {"retro", "connect4:4x4"}).code, 0);
  for (const char* board : {"board:4/4/x3/o3:x", "board:4/4/xx2/oo2:x"}) {
    EXPECT_EQ(run(folder, {"solve", "connect4:4x4", board, "--json"}).json()["winner"],
              run(folder, {"solve", "connect4:4x4", board, "--json", "--no-db"}).json()["winner"]);
  }
}

TEST(LoaCommands, SearchAgreesWithTheTableUnderBothRules) {
  for (const char* game : {"loa:4", "loa:4:both=mover"}) {
    const Scratch folder;
    const std::string positions =
        run(folder, {"sample", game, "--count", "200", "--plies", "0..12"}).out;
    const auto searched =
        run(folder, {"solve", game, "--batch", "-", "--json", "--no-db"}, positions, 2)
            .json_lines();
    ASSERT_EQ(run(folder, {"retro", game}, "", 3).code, 0);
    const auto looked_up =
        run(folder, {"query", game, "--batch", "-", "--json"}, positions).json_lines();
    ASSERT_EQ(searched.size(), 200);
    for (std::size_t at = 0; at < searched.size(); ++at) {
      EXPECT_NE(searched[at]["winner"], "unknown");
      EXPECT_EQ(searched[at]["winner"], looked_up.at(at)["winner"]) << searched[at];
    }
    for (const char* command : {"table", "joseki", "strategy"})
      EXPECT_EQ(run(folder, {command, game}).code, 0) << command;
    EXPECT_EQ(run(folder, {"db", "check"}).code, 0);
  }
}

TEST(LoaCommands, TheBestMovesOfAWonPositionDoNotGoRoundInACircle) {
  const Scratch folder;
  const std::string start = "c4-c2 a3-c1 b4-c4 d2-d4";
  for (const char* more : {" b1-b2", " b1-b2 a2-a1 b2-b1"})
    ASSERT_EQ(run(folder, {"solve", "loa:4", start + more, "--db", "firstmove.db"}).code, 0);
  EXPECT_EQ(run(folder, {"query", "loa:4", start, "--json"}).json()["best"], "c4-c1");
  // Here only a quiet move is known to win.
  ASSERT_EQ(run(folder, {"solve", "loa:4", "b1-b3", "--db", "firstmove.db"}).code, 0);
  const json known = run(folder, {"query", "loa:4", "--json"}).json();
  EXPECT_EQ(known["winner"], "first");
  EXPECT_FALSE(known.contains("best"));
  EXPECT_TRUE(
      run(folder, {"solve", "loa:4", start, "--main-line", "--json"}).json().contains("main_line"));
  // The defence is not the capture that connects Black.
  EXPECT_THAT(run(folder, {"joseki", "loa:4"}).out, ::testing::Not(HasSubstr("b1-b3 a3-c1")));
}

TEST(LoaCommands, ADamagedLayerIsNamedAndMadeAgain) {
  const Scratch folder;
  ASSERT_EQ(run(folder, {"retro", "loa:4"}).code, 0);
  const std::filesystem::path file = folder / "firstmove.db/tables/1/08.results";
  const std::string whole = read_file(file);
  write_file(file, whole.substr(0, whole.size() / 2));
  EXPECT_EQ(run(folder, {"query", "loa:4"}).code, 4);
  EXPECT_THAT(run(folder, {"db", "check"}).out, HasSubstr("08.results"));
  ASSERT_EQ(run(folder, {"retro", "loa:4"}, "", 2).code, 0);
  EXPECT_EQ(read_file(file), whole);
  EXPECT_THAT(run(folder, {"retro", "loa:8"}).err, HasSubstr("too many"));
}

}  // namespace
}  // namespace firstmove::testing
