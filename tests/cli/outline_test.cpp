// `outline`, `split` and `decide`.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

Words quickly() { return {"--threads", "1", "--effort", "0.05", "--quiet"}; }

TEST(Outline, IsMadeWithoutWritingAndItsLeavesFollowTheMovesAsTyped) {
  const Scratch folder;
  const json outline = run(folder, Words{"outline", "connect4", "7", "--json"} + quickly()).json();
  EXPECT_TRUE(folder.snapshot().empty());
  EXPECT_EQ(outline["winner"], "unknown");
  EXPECT_GT(outline["leaves"], 30);
  double share = 0;
  for (const json& part : outline["parts"]) {
    EXPECT_THAT(part["moves"].get<std::string>(), ::testing::StartsWith("7"));
    share += part["state"] == "open" ? part["share"].get<double>() : 0;
  }
  EXPECT_NEAR(share, 1, 0.01);
  EXPECT_THAT(run(folder, Words{"outline", "connect4", "7"} + quickly()).out, HasSubstr("a guess"));
}

TEST(Outline, OfARunIsReadBesideItAndKeptWhenItStops) {
  const Scratch folder;
  Program solver(folder.path(), {"solve", "hex:9", "--db", "s", "--threads", "2", "--quiet"});
  wait_until([&] {
    const Outcome status = run(folder, {"status", "--db", "s", "--json"});
    return status.code == 0 && status.json().contains("outline");
  });
  const json outline = run(folder, {"outline", "hex:9", "--db", "s", "--json"}).json();
  EXPECT_GT(outline["parts"].at(0)["spent"], 0);
  EXPECT_FALSE(outline["open"].empty());
  solver.signal(SIGINT);
  EXPECT_EQ(solver.finish().code, 3);
  EXPECT_THAT(run(folder, {"status", "--db", "s"}).out, HasSubstr("costliest open leaves"));
}

TEST(Outline, SaysWhenNothingIsLeftOrThereCanBeNone) {
  const Scratch folder;
  run(folder, {"solve", "connect4:5x4", "--db", "s"});
  const json outline = run(folder, {"outline", "connect4:5x4", "--db", "s", "--json"}).json();
  EXPECT_EQ(outline["winner"], "draw");
  EXPECT_EQ(outline["nodes_left"]["high"], 0);
  EXPECT_THAT(run(folder, {"outline", "loa:4"}).err, HasSubstr("can repeat"));
  EXPECT_THAT(run(folder, {"outline", "connect4", "1212121"}).err, HasSubstr("is over"));
}

class Parts : public ::testing::TestWithParam<Words> {};

TEST_P(Parts, SaveTheFinishMostOfItsWorkEvenIfOneIsLostAndOneRepeated) {
  const Scratch folder;
  const Words solve = Words{"solve"} + GetParam() + Words{"--threads", "1", "--json"};
  const json whole = run(folder, solve + Words{"--no-db"}).json();
  const Outcome split =
      run(folder, Words{"split"} + GetParam() + Words{"--parts", "4", "--out", "p"} + quickly());
  ASSERT_EQ(split.code, 0) << split.err;
  // The parts are carried away.
  std::filesystem::rename(folder / "p", folder / "q");
  const auto run_part = [&](const std::string& part) {
    const Outcome outcome =
        Program(folder / "q", {"run", part + ".toml", "--threads", "1"}).finish();
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return "q/" + part + ".db";
  };
  const Words stores{run_part("part-1"), run_part("part-2"), run_part("part-3"),
                     run_part("part-1")};
  ASSERT_EQ(run(folder, Words{"db", "merge"} + stores).code, 0);
  ASSERT_EQ(run(folder, {"db", "backup", "without"}).code, 0);
  const json short_of_one = run(folder, solve + Words{"--db", "without"}).json();
  EXPECT_EQ(short_of_one["winner"], whole["winner"]);

  ASSERT_EQ(run(folder, {"db", "merge", run_part("part-4")}).code, 0);
  const json finish = run(folder, solve).json();
  EXPECT_EQ(finish["winner"], whole["winner"]);
  EXPECT_LT(finish["nodes"], whole["nodes"].get<int>() / 2);
}

INSTANTIATE_TEST_SUITE_P(Games, Parts,
                         ::testing::Values(Words{"connect4:6x5", "--guide", "off"},
                                           Words{"connect6:8x6"}, Words{"hex:7", "d4"}));

TEST(Split, TakesItsRulesGuideAndHintsAlong) {
  const Scratch folder;
  write_file(
      folder / "rules.toml",
      "version = 1\ntitle = 'a \"wide\" board'\n[board]\nshape = 'square'\nwidth = 5\nheight "
      "= 4\ngravity = true\n[goal]\nline = 4\n");
  write_file(folder / "hints", "33\n");
  for (const char* game : {"rules.toml", "connect4:6x5"}) {
    std::filesystem::remove_all(folder / "p");
    const Outcome split = run(
        folder, Words{"split", game, "--hints", "hints", "--parts", "2", "--out", "p"} + quickly());
    ASSERT_EQ(split.code, 0) << split.err;
    const Outcome part = Program(folder / "p", {"run", "part-2.toml", "--threads", "1"}).finish();
    EXPECT_EQ(part.code, 0) << part.err;
    EXPECT_EQ(read_file(folder / "p" / "hints.txt"), "33\n");
  }
  EXPECT_THAT(read_file(folder / "p" / "part-1.toml"), HasSubstr("parts.guide"));
}

TEST(Split, RefusesWhatItCannotCutAndLeavesOldPartsAlone) {
  const Scratch folder;
  std::filesystem::create_directory(folder / "old");
  write_file(folder / "old" / "part-1.toml", "mine");
  const auto refusal = [&](const Words& words) {
    const Outcome outcome = run(folder, Words{"split"} + words);
    EXPECT_EQ(outcome.code, 2);
    return outcome.err;
  };
  EXPECT_THAT(refusal({"connect4", "--parts", "2", "--out", "old"}), HasSubstr("not an empty"));
  EXPECT_THAT(refusal({"connect4", "--parts", "2"}), HasSubstr("--out DIR"));
  EXPECT_THAT(refusal({"connect4", "--parts", "0", "--out", "p"}), HasSubstr("--parts"));
  EXPECT_THAT(refusal({"connect6", "j10", "--parts", "2", "--out", "p"}), HasSubstr("open-ended"));
  EXPECT_EQ(read_file(folder / "old" / "part-1.toml"), "mine");
  EXPECT_FALSE(std::filesystem::exists(folder / "firstmove.db"));
}

TEST(Decide, AsksForOneSideWhoeverMoves) {
  const Scratch folder;
  const auto answers = [&](const Words& words) {
    std::string all;
    const Words command{"decide", "connect4:5x4", "--batch", "-", "--json"};
    // A draw, a win for the second player, and a game that the first has won.
    for (const json& row : run(folder, command + words, "-\n1\n1212121\n").json())
      all += row["answer"].get<std::string>() + " ";
    return all;
  };
  EXPECT_EQ(answers({"--side", "first"}), "no no yes ");
  EXPECT_EQ(answers({"--side", "first", "--at-least", "draw"}), "yes no yes ");
  EXPECT_EQ(answers({}), "no yes no ");
}

TEST(Decide, AHardRowLeavesTimeForTheOthers) {
  const Words command{"decide", "connect4:9x7", "--batch", "-", "--json", "--threads", "1"};
  const json rows = run(Scratch(), command + Words{"--time-limit", "1"}, "-\n4455\n").json();
  EXPECT_EQ(rows[0]["answer"], "unknown");
  EXPECT_EQ(rows[1]["answer"], "yes");
}

TEST(Decide, DoesNotGiveUpAnOpenEndedQuestion) {
  const Words command{"decide", "connect6", "j10 j14 j6", "--json", "--no-db"};
  EXPECT_EQ(run(Scratch(), command).json()[0]["answer"], "yes");
}

TEST(Split, CutsUpBothQuestionsOfAValue) {
  const Scratch folder;
  const Words command{"split", "connect6:7x7", "--parts", "3", "--out", "parts", "--json"};
  const json parts = run(folder, command + quickly()).json();
  ASSERT_EQ(parts.size(), 3);
  for (const json& part : parts) EXPECT_LT(part["share"], 0.45);
}

}  // namespace
}  // namespace firstmove::testing
