#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kJob = R"(version = 1
db = "store"
threads = 1

[[task]]
name = "table"
command = "table"
game = "connect4:5x4"
out = ["out/table.json", "out/table.md"]

[[task]]
name = "solve"
command = "solve"
game = "hex:4"
moves = "a1"
priority = 5
out = "out/solve.json"

[[task]]
name = "joseki"
command = "joseki"
game = "connect4:4x4"
plies = 2
out = "out/joseki.md"

[[task]]
name = "retro"
command = "retro"
game = "connect4:4x4"
priority = -1
)";

std::string states_in(const Scratch& folder) {
  std::string states;
  for (const json& task : run(folder, {"run", "job.toml", "--dry-run", "--json"}).json())
    states += task["name"].get<std::string>() + " " + task["state"].get<std::string>() + "; ";
  return states;
}

TEST(JobFile, RunsItsTasksByPriorityAndOnlyOnce) {
  const Scratch folder;
  write_file(folder / "job.toml", kJob);
  EXPECT_EQ(states_in(folder), "solve to do; table to do; joseki to do; retro to do; ");
  EXPECT_EQ(folder.snapshot().size(), 1);

  const Outcome outcome = run(folder, {"run", "job.toml"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(symbols_of(json::parse(read_file(folder / "out/table.json"))["rows"][0]), "O = = = O");
  EXPECT_EQ(json::parse(read_file(folder / "out/solve.json"))["winner"], "second");
  EXPECT_EQ(states_in(folder), "solve done; table done; joseki done; retro done; ");
  EXPECT_EQ(run(folder, {"run", "job.toml"}).out, outcome.out);

  fs::remove(folder / "out/table.md");
  EXPECT_EQ(states_in(folder), "solve done; table to do; joseki done; retro done; ");
  EXPECT_EQ(run(folder, {"run", "job.toml"}).code, 0);
  EXPECT_TRUE(fs::exists(folder / "out/table.md"));
}

TEST(JobFile, ATaskAtItsLimitStaysOpenAndTheNextOneRuns) {
  const Scratch folder;
  write_file(folder / "job.toml", R"(version = 1
      task = [{name = "big", command = "table", game = "connect4:9x7", time_limit = 0.1},
              {name = "small", command = "table", game = "connect4:4x4"}])");
  EXPECT_EQ(run(folder, {"run", "job.toml"}).code, 3);
  EXPECT_EQ(states_in(folder), "big to do; small done; ");
}

TEST(JobFile, AMistakeNamesItsLineAndNothingRuns) {
  struct Mistake {
    std::string right, wrong, message;
  };
  for (const auto& [right, wrong, message] : std::vector<Mistake>{
           {"plies", "plys", "line 23: unknown key 'plys'"},
           {"threads", "thread", "line 3: unknown key 'thread'"},
           {"plies = 2", "plies = \"many\"", "line 23: "},
           {"hex:4", "hexx", "line 14: "},
           {"\"a1\"", "\"z9\"", "line 15: "},
           {"priority = 5", "priority = ", "line 16: "},
           {"out/joseki.md", "out/table.md", "line 24: 'out/table.md' is written twice"},
           {"version = 1", "version = 2", "line 1: "}}) {
    const Scratch folder;
    std::string job = kJob;
    write_file(folder / "job.toml", job.replace(job.find(right), right.size(), wrong));
    const Outcome outcome = run(folder, {"run", "job.toml"});
    EXPECT_EQ(outcome.code, 2) << wrong;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_EQ(folder.snapshot().size(), 1);
  }
}

TEST(JobFile, TheExamplesAreSound) {
  const Scratch folder;
  fs::create_directory_symlink(FIRSTMOVE_EXAMPLES, folder / "examples");
  int jobs = 0;
  for (const auto& entry : fs::directory_iterator(folder / "examples")) {
    if (entry.path().extension() != ".toml") continue;
    const Outcome outcome = run(folder, {"run", entry.path(), "--dry-run"});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    ++jobs;
  }
  EXPECT_GT(jobs, 2);
}

TEST(Estimate, SolvesNothingAndKnowsWhatTheStoreHas) {
  const Scratch folder;
  const Words command{"table", "connect4:6x5"};
  EXPECT_THAT(run(folder, command + Words{"--estimate"}).out, HasSubstr("on one core"));
  EXPECT_TRUE(folder.snapshot().empty());
  run(folder, command);
  EXPECT_THAT(run(folder, command + Words{"--estimate"}).out, Not(HasSubstr("on one core")));
}

TEST(Stores, AreBackedUpMergedAndWithdrawnFromWithTheirTables) {
  const Scratch folder;
  run(folder, {"table", "connect4:5x4"});
  run(folder, {"retro", "connect4:4x4", "--db", "other"});
  const Words query{"query", "connect4:4x4", "12", "--db", "copy"};
  ASSERT_EQ(run(folder, {"db", "merge", "other"}).code, 0);
  ASSERT_EQ(run(folder, {"db", "backup", "copy"}).code, 0);
  EXPECT_EQ(run(folder, query).code, 0);
  EXPECT_EQ(run(folder, {"db", "check", "--db", "copy"}).code, 0);
  EXPECT_THAT(run(folder, {"db", "withdraw", "2", "--db", "copy"}).err, HasSubstr("--yes"));
  EXPECT_EQ(run(folder, query).code, 0);
  EXPECT_EQ(run(folder, {"db", "withdraw", "2", "--yes", "--db", "copy"}).code, 0);
  EXPECT_EQ(run(folder, query).code, 3);
  EXPECT_EQ(run(folder, {"query", "connect4:5x4", "3", "--db", "copy"}).code, 0);
}

}  // namespace
}  // namespace firstmove::testing
