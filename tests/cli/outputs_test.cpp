// An output harms nothing: no input, and no older result.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Runs the program through a line of shell, in which "$@" stands for it.
Outcome run_in_shell(const Scratch& folder, const std::string& line, const Words& arguments) {
  return Program(folder.path(), arguments, 0, {"bash", "-c", line, "bash"}).finish();
}

struct Use {
  const char* text;
  Words command;
};

class Inputs : public ::testing::TestWithParam<Use> {};

TEST_P(Inputs, AreNeverOverwrittenUnderAnyName) {
  const Scratch folder;
  const Words& command = GetParam().command;
  const std::string name = std::ranges::count(command, "in.toml") > 0 ? "in.toml" : "in.txt";
  write_file(folder / name, GetParam().text);
  fs::create_symlink(name, folder / "soft.txt");
  fs::create_hard_link(folder / name, folder / "hard.txt");
  fs::create_directory_symlink(".", folder / "here");
  for (const std::string& out : Words{name, "./" + name, "soft.txt", "hard.txt", "here/" + name}) {
    const Outcome outcome =
        run_in_shell(folder, "exec \"$@\" <" + name, command + Words{"--out", out});
    EXPECT_EQ(outcome.code, 2) << out;
    EXPECT_THAT(outcome.err, HasSubstr("would overwrite the input")) << out;
    EXPECT_EQ(read_file(folder / name), GetParam().text);
  }
}

constexpr const char* kRules = "version=1\n[board]\nshape='triangle'\nsize=3\n[goal]\nline=3\n";
INSTANTIATE_TEST_SUITE_P(
    Commands, Inputs,
    ::testing::Values(
        Use{kRules, {"solve", "in.toml"}}, Use{kRules, {"sample", "in.toml", "--count", "1"}},
        Use{"version=1\n[[task]]\ncommand='solve'\ngame='hex:3'\n", {"run", "in.toml"}},
        Use{"version=1\n[[task]]\ncommand='solve'\ngame='hex:3'\n",
            {"run", "in.toml", "--dry-run"}},
        Use{"...\n.X.\n...\n", {"solve", "hex:3", "--board", "in.txt"}},
        Use{"...\n.X.\n...\n", {"prove", "hex:3", "--board", "in.txt"}},
        Use{"...\n.X.\n...\n", {"query", "hex:3", "--board", "-"}},
        Use{"a1 a2\n", {"explain", "hex:3", "--pairing", "in.txt"}},
        Use{"# firstmove games 1\n",
            {"match", "connect6", "--first", "road", "--second", "road", "--games", "1", "--save",
             "in.txt"}},
        Use{"a1\n", {"solve", "hex:3", "--batch", "-"}},
        Use{"a1\n", {"query", "hex:3", "--batch", "in.txt"}},
        Use{"a1 b2\n", {"annotate", "hex:3", "-"}},
        Use{"b2 a1\n", {"joseki", "hex:3", "--defences", "in.txt"}},
        Use{"(;GM[11]SZ[3];B[b2])", {"table", "in.txt"}}, Use{"proof", {"verify", "in.txt"}},
        Use{"game,moves,winner\n", {"db", "import", "-"}}));

TEST(Outputs, OfATaskSpareTheJobFileAndEveryTasksInput) {
  const Scratch folder;
  write_file(folder / "game.toml", kRules);
  write_file(folder / "batch.txt", "a1\n");
  for (const std::string out : {"./job.toml", "game.toml", "batch.txt"}) {
    write_file(folder / "job.toml",
               "version=1\n[[task]]\ncommand='solve'\ngame='game.toml'\nbatch='batch.txt'\n"
               "[[task]]\ncommand='solve'\ngame='hex:3'\nout='" +
                   out + "'\n");
    const auto before = folder.snapshot();
    const Outcome outcome = run(folder, {"run", "job.toml"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("line 9"));
    EXPECT_EQ(folder.snapshot(), before);
  }
}

TEST(Outputs, SpareTheStoreButMayLieBesideItsFiles) {
  const Scratch folder;
  ASSERT_EQ(run(folder, {"table", "hex:3", "--db", "s"}).code, 0);
  for (const char* out : {"s/firstmove.format", "s/rocksdb/CURRENT"})
    EXPECT_EQ(run(folder, {"query", "hex:3", "--db", "s", "--out", out}).code, 2);
  EXPECT_EQ(run(folder, {"query", "hex:3", "--db", "s", "--out", "s/table.md"}).code, 0);
}

TEST(Outputs, AFailedWriteLeavesTheOldResultAndNothingElse) {
  const Scratch folder;
  write_file(folder / "out.txt", "the old result\n");
  const auto before = folder.snapshot();
  const Outcome outcome =
      run_in_shell(folder, "trap '' XFSZ; ulimit -f 8; exec \"$@\"",
                   {"sample", "connect4", "--count", "9000", "--out", "out.txt"});
  EXPECT_EQ(outcome.code, 4);
  EXPECT_EQ(folder.snapshot(), before);
}

TEST(Outputs, AKillLeavesTheOldResult) {
  const Scratch folder;
  write_file(folder / "out.txt", "the old result\n");
  Program program(folder.path(),
                  {"solve", "hex:3", "--batch", "-", "--db", "s", "--out", "out.txt"});
  program.type("a1\n");
  wait_until([&] { return run(folder, {"query", "hex:3", "a1", "--db", "s"}).code == 0; });
  program.signal(SIGKILL);
  program.finish();
  EXPECT_EQ(read_file(folder / "out.txt"), "the old result\n");
}

TEST(Outputs, GoThroughALinkAndKeepTheFilesMode) {
  const Scratch folder;
  write_file(folder / "real.txt", "old");
  fs::permissions(folder / "real.txt", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real.txt", folder / "link.txt");
  ASSERT_EQ(run(folder, {"solve", "hex:3", "--out", "link.txt"}).code, 0);
  EXPECT_TRUE(fs::is_symlink(folder / "link.txt"));
  EXPECT_THAT(read_file(folder / "real.txt"), HasSubstr("wins"));
  EXPECT_EQ(fs::status(folder / "real.txt").permissions() & fs::perms::group_all, fs::perms::none);
}

TEST(Outputs, AddToAStreamThatTheShellHolds) {
  const Scratch folder;
  write_file(folder / "log", "before\n");
  run_in_shell(folder, "exec \"$@\" >>log", {"solve", "hex:3", "--out", "/dev/stdout"});
  EXPECT_THAT(read_file(folder / "log"),
              ::testing::AllOf(StartsWith("before\n"), HasSubstr("wins")));
  EXPECT_EQ(run(folder, {"solve", "hex:3", "--out", "/dev/null"}).code, 0);
  write_file(folder / "batch", "a1\n");
  EXPECT_EQ(
      run_in_shell(folder, "exec \"$@\" >>batch", {"solve", "hex:3", "--batch", "batch"}).code, 2);
}

TEST(Outputs, TakeTheirFormatFromAnExtensionInAnyCase) {
  const Scratch folder;
  EXPECT_EQ(run(folder, {"solve", "hex:3", "--out", "T.CSV"}).err, "");
  EXPECT_THAT(read_file(folder / "T.CSV"), StartsWith("game,"));
  EXPECT_EQ(run(folder, {"solve", "hex:3", "--out", "t.Parquet"}).code, 2);
  EXPECT_THAT(run(folder, {"solve", "hex:3", "--out", "t.res"}).err,
              HasSubstr("'.res' names no format"));
  EXPECT_EQ(run(folder, {"solve", "hex:3", "--out", "t.res", "--json"}).err, "");
}

}  // namespace
}  // namespace firstmove::testing
