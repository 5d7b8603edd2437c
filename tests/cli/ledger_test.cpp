// A task is taken for done only if it is, and a job that goes on gives an unbroken one's results.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

/// No machine solves this.
constexpr const char* kEndless = "[[task]]\ncommand='solve'\ngame='hex:13'\n";

class Ledger : public ::testing::Test {
 protected:
  void write_job(const std::string& tasks) const {
    write_file(folder / "job.toml", "version=1\n" + tasks);
  }
  [[nodiscard]] Outcome run_job(const Words& more = {}, const char* input = "") const {
    return run(folder, Words{"run", "job.toml"} + more, input);
  }
  [[nodiscard]] std::string state(int task = 0) const {
    return run_job({"--dry-run", "--json"}, "...\n...\n...").json()[task]["state"];
  }

  Scratch folder;
};

TEST_F(Ledger, AllOutputsOfATaskHaveTheOneResult) {
  std::string batch;
  for (int line = 0; line < 70'000; ++line) batch += "12121\n";
  write_file(folder / "batch", batch + "4444433\n");
  write_job(
      "[[task]]\ncommand='solve'\ngame='connect4'\nbatch='batch'\nout=['a.csv','b.csv','c.jsonl']\n"
      "[[task]]\ncommand='strategy'\ngame='connect4:5x4'\nout=['a.json','b.json']\n");
  ASSERT_EQ(run_job().code, 0);
  EXPECT_EQ(read_file(folder / "a.csv"), read_file(folder / "b.csv"));
  EXPECT_EQ(std::ranges::count(read_file(folder / "c.jsonl"), '\n'), 70'001);
  EXPECT_EQ(read_file(folder / "a.json"), read_file(folder / "b.json"));
  EXPECT_GT(nlohmann::json::parse(read_file(folder / "b.json"))["nodes"], 0);
}

TEST_F(Ledger, ALaterRunPrintsWhatTheFinishedTasksDid) {
  write_job(
      "[[task]]\ncommand='solve'\ngame='connect4:5x4'\n"
      "[[task]]\ncommand='match'\ngame='connect6:9x9'\nfirst='road'\nsecond='road'\ngames=1\n");
  const Outcome first = run_job();
  const std::string games = read_file(folder / "firstmove-games.tsv");
  const Outcome second = run_job();
  EXPECT_THAT(second.err, HasSubstr("done before"));
  EXPECT_EQ(second.out, first.out);
  EXPECT_EQ(run_job({"--out", "all.txt"}).out, "");
  EXPECT_EQ(read_file(folder / "all.txt"), first.out);
  EXPECT_EQ(read_file(folder / "firstmove-games.tsv"), games);

  EXPECT_EQ(run_job({"--out", "all.jsonl"}).code, 0);
  EXPECT_THAT(read_file(folder / "all.jsonl"), HasSubstr(R"("winner":"draw")"));
  EXPECT_THAT(read_file(folder / "all.jsonl"), HasSubstr("road"));
}

TEST_F(Ledger, ATaskThatTrustedAnImportIsDoneAgainOnceAProofMayHaveOverruledIt) {
  ASSERT_EQ(
      run(folder, {"db", "import", "-"}, "game,moves,winner,best\nconnect4:5x4,,first,1\n").code,
      0);
  write_job("[[task]]\ncommand='solve'\ngame='connect4:5x4'\ntrust_imports=true\n");
  EXPECT_EQ(run_job({"--json"}).json()["winner"], "first");
  EXPECT_EQ(state(), "done");
  ASSERT_EQ(run(folder, {"solve", "connect4:5x4", "1", "--db", "firstmove.db"}).code, 0);
  EXPECT_EQ(run_job({"--json"}).json()["winner"], "draw");
}

TEST_F(Ledger, AFileThatIsEditedWhileTheJobRunsIsReadAgain) {
  const std::string rules = "version=1\n[board]\nshape='triangle'\nsize=3\n[goal]\nline=";
  write_file(folder / "game.toml", rules + "3\n");
  write_job(std::string(kEndless) + "time_limit=1\n[[task]]\ncommand='solve'\ngame='game.toml'\n");
  Program program(folder.path(), {"run", "job.toml"});
  wait_until([&] { return program.err().find("task 1") != std::string::npos; });
  write_file(folder / "game.toml", rules + "2\n");
  ASSERT_THAT(program.finish().err, HasSubstr("1 of 2 tasks are done"));
  EXPECT_EQ(state(1), "to do");
}

TEST_F(Ledger, ATaskThatReadsStandardInputIsNeverDone) {
  for (const auto& [task, input] : {std::pair{"command='annotate'\nmoves='-'", "a1 b2\n"},
                                    {"command='solve'\nboard='-'", "...\n.X.\n...\n"}}) {
    write_job(std::string("[[task]]\ngame='hex:3'\nout='out.txt'\n") + task);
    ASSERT_EQ(run_job({}, input).code, 0);
    EXPECT_THAT(run_job({}, input).err, Not(HasSubstr("done before")));
  }
}

TEST_F(Ledger, ATableThatHasLostAFileIsMadeAgain) {
  write_job("[[task]]\ncommand='retro'\ngame='connect4:4x4'\nout='table.md'\n");
  ASSERT_EQ(run_job().code, 0);
  EXPECT_EQ(state(), "done");
  ASSERT_TRUE(fs::remove(folder / "firstmove.db/tables/1/05.results"));
  EXPECT_EQ(state(), "to do");
  EXPECT_EQ(run_job().code, 0);
  EXPECT_EQ(run(folder, {"db", "check"}).code, 0);
}

TEST_F(Ledger, ABatchIsDoneOnceItsGoodLinesAreAndStillReportsTheBad) {
  write_file(folder / "batch", "a1\nz9\n");
  write_job("[[task]]\ncommand='solve'\ngame='hex:3'\nbatch='batch'\nout='out.csv'\n");
  EXPECT_EQ(run_job().code, 2);
  EXPECT_EQ(state(), "done");
  const Outcome again = run_job();
  EXPECT_EQ(again.code, 2);
  EXPECT_THAT(again.err, HasSubstr("done before"));
}

/// Runs examples/slurm.sh with stand-ins for Slurm's commands.
class Slurm : public Ledger {
 protected:
  void SetUp() override {
    write_file(
        folder / "bin/srun",
        "#!/bin/sh\necho $$ >step\nwhile [ \"${1#--}\" != \"$1\" ]; do shift; done\nexec \"$@\"\n");
    write_file(folder / "bin/scancel", "#!/bin/sh\nkill -USR1 $(cat step)\n");
    write_file(folder / "bin/scontrol", "#!/bin/sh\ntouch requeued\n");
    for (const auto& file : fs::directory_iterator(folder / "bin"))
      fs::permissions(file, fs::perms::owner_all);
  }

  [[nodiscard]] Program submit(const Words& arguments) const {
    return {folder.path(),
            arguments,
            0,
            {"bash", "-c", R"(PATH=$PWD/bin:$PATH exec bash "$0" "$@")",
             FIRSTMOVE_EXAMPLES "/slurm.sh"}};
  }
  [[nodiscard]] bool requeued() const { return fs::exists(folder / "requeued"); }
};

TEST_F(Slurm, RequeuesAStoppedBatchThatHasABadLine) {
  write_file(folder / "batch", "z99\na1\n");
  Program job = submit({"solve", "hex:13", "--batch", "batch"});
  wait_until([&] { return job.out().find("z99") != std::string::npos; });
  job.signal(SIGUSR1);
  EXPECT_EQ(job.finish().code, 2);
  EXPECT_TRUE(requeued());
}

TEST_F(Slurm, DoesNotRequeueABatchWhoseGoodLinesAreSolved) {
  Program job = submit({"solve", "hex:3", "--batch", "-"});
  job.type("z99\na1\n");
  const Outcome outcome = job.finish();
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.out, HasSubstr("second"));
  EXPECT_FALSE(requeued());
}

}  // namespace
}  // namespace firstmove::testing
