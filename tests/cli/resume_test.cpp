#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <memory>
#include <tuple>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

std::vector<std::string> results_of(const json& table) {
  std::vector<std::string> rows;
  for (const json& row : table["rows"]) rows.push_back(row["moves"].dump() + symbols_of(row));
  return rows;
}

TEST(Ranks, AnyNumberGivesTheSameTable) {
  const Scratch folder;
  const Words command{"table", "connect4", "4444", "--plies", "2", "--no-db", "--json"};
  const json alone = run(folder, command).json();
  for (const int ranks : {1, 2, 3, 5}) {
    const Outcome outcome = run(folder, command, "", ranks);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(results_of(outcome.json()), results_of(alone)) << ranks;
    EXPECT_EQ(outcome.json()["census"], alone["census"]) << ranks;
  }
}

TEST(Ranks, BadInputIsReportedOnceAndEndsThemAll) {
  const Scratch folder;
  for (const Words& bad : {Words{"9"}, Words{"--memory", "900T"}}) {
    const Outcome outcome = run(folder, Words{"table", "connect4"} + bad, "", 3);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("firstmove: "));
    EXPECT_EQ(outcome.err.find("firstmove: "), outcome.err.rfind("firstmove: "));
  }
  EXPECT_TRUE(folder.snapshot().empty());
}

TEST(Resume, AfterAKillOtherRanksFinishTheSameTableWithLessWork) {
  const Words command{"table", "connect4", "44", "--threads", "1", "--json"};
  const Scratch unbroken;
  const json whole = run(unbroken, command).json();
  const int all_facts = facts_in(unbroken);

  // On a busy machine, a run may end before its kill.
  std::unique_ptr<Scratch> scratch;
  for (int tries = 0; !scratch; ++tries) {
    ASSERT_LT(tries, 8);
    scratch = std::make_unique<Scratch>();
    Program killed(scratch->path(), command, 2);
    wait_until([&] { return facts_in(*scratch) > all_facts * 2 / 3; });
    killed.kill_all();
    if (!killed.finish().out.empty()) scratch.reset();
  }
  const Scratch& folder = *scratch;
  // The ranks die a moment after the launcher does.
  Outcome resumed;
  wait_until([&] { return (resumed = run(folder, command, "", 1)).code != 4; });
  EXPECT_EQ(results_of(resumed.json()), results_of(whole));
  EXPECT_LT(resumed.json()["nodes"].get<double>(), 0.8 * whole["nodes"].get<double>());
}

class Signals : public ::testing::TestWithParam<std::tuple<int, int>> {};

TEST_P(Signals, StopARunCleanlyWithItsFactsKept) {
  const auto [signal, ranks] = GetParam();
  const Scratch folder;
  Program program(folder.path(), {"table", "connect4:8x7", "--json"}, ranks);
  wait_until([&] { return facts_in(folder) > 0; });
  program.signal(signal);
  const Outcome outcome = program.finish();
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(symbols_of(outcome.json()["rows"][0]), "? ? ? ? ? ? ? ?");
  EXPECT_THAT(outcome.err, HasSubstr("stopped by a signal; the same command goes on"));
  EXPECT_GT(facts_in(folder), 0);
}

INSTANTIATE_TEST_SUITE_P(Each, Signals,
                         ::testing::Values(std::tuple{SIGINT, 0}, std::tuple{SIGTERM, 0},
                                           std::tuple{SIGUSR1, 0}, std::tuple{SIGUSR1, 3}));

TEST(Resume, ShortRunsAddUpToTheAnswer) {
  const Scratch folder;
  const Words command{"solve", "connect4",     "--db", "db",    "--threads",
                      "1",     "--time-limit", "0.4",  "--json"};
  Outcome outcome = run(folder, command);
  EXPECT_THAT(outcome.err, HasSubstr("stopped at the time limit"));
  for (int runs = 0; outcome.code == 3 && runs < 500; ++runs) {
    EXPECT_EQ(outcome.json()["winner"], "unknown");
    outcome = run(folder, command);
  }
  EXPECT_EQ(outcome.json()["winner"], "first");
  EXPECT_EQ(outcome.json()["best"], "4");
}

TEST(Resume, ALongSolveStartsToWriteTheDefaultStoreAndSaysSo) {
  const Scratch folder;
  Program program(folder.path(), {"solve", "connect4:12x8", "--threads", "1", "--memory", "16M"});
  wait_until([&] { return program.err().find("kept in 'firstmove.db'") != std::string::npos; });
  program.signal(SIGUSR1);
  EXPECT_THAT(program.finish().err, HasSubstr("far beyond any that has been solved"));
  EXPECT_GT(facts_in(folder), 0);
}

}  // namespace
}  // namespace firstmove::testing
