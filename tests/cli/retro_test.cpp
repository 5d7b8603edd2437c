#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <thread>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::HasSubstr;

/// Of the store's first table: a hash of each file, by name.
std::map<std::string, std::size_t> files_of(const Scratch& folder) {
  std::map<std::string, std::size_t> files;
  for (const auto& entry : fs::directory_iterator(folder / "firstmove.db/tables/1")) {
    files[entry.path().filename()] = std::hash<std::string>{}(read_file(entry.path()));
  }
  return files;
}

TEST(RetroRanks, TheTableIsTheSameWithAnyRanksAndMemoryAndAfterKills) {
  const Words command{"retro", "connect4:5x5", "--json", "--quiet"};
  const Scratch alone;
  const json whole = run(alone, command + Words{"--threads", "1"}).json();
  for (const auto& [ranks, memory] : {std::pair(2, "1G"), {5, "4M"}}) {
    const Scratch folder;
    const json report = run(folder, command + Words{"--memory", memory}, "", ranks).json();
    EXPECT_EQ(report["plies"], whole["plies"]);
    ASSERT_EQ(report["ranks"].size(), ranks);
    for (const json& rank : report["ranks"]) {
      EXPECT_GT(rank["bytes_sent"], 100'000);
      EXPECT_GT(rank["bytes_received"], 100'000);
    }
    EXPECT_EQ(files_of(folder), files_of(alone)) << ranks;
  }

  const Scratch folder;
  std::mt19937_64 random(6);
  const fs::path files = folder / "firstmove.db/tables/1";
  for (const auto& [file, ranks] : {std::pair("work/seeds-02.0", 2),
                                    {"work/results-06.2", 0},
                                    {"work/answers-04.4", 2},
                                    {"19.results", 1}}) {
    Program program(folder.path(), command, ranks);
    const fs::path awaited = files / file;
    wait_until([&] { return fs::exists(awaited) || fs::exists(files / "00.results"); });
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 20'000));
    program.kill_all();
    program.finish();
  }
  EXPECT_EQ(run(folder, command, "", 3).json()["plies"], whole["plies"]);
  EXPECT_EQ(files_of(folder), files_of(alone));
}

TEST(Retro, DamageIsNamedNeverAnsweredFromAndMended) {
  const Scratch folder;
  const Words command{"retro", "connect4:4x4"};
  ASSERT_EQ(run(folder, command).code, 0);
  const auto good = files_of(folder);
  // Every position of three stones, so that every block of their layer is read.
  std::string batch;
  for (int line = 0; line < 64; ++line)
    batch += std::to_string(111 + (100 * (line / 16)) + (10 * (line / 4 % 4)) + (line % 4)) + "\n";
  const Words query{"query", "connect4:4x4", "--batch", "-", "--json"};
  ASSERT_EQ(run(folder, query, batch).code, 0);

  const fs::path file = folder / "firstmove.db/tables/1/03.results";
  const std::string bytes = read_file(file);
  std::vector<std::string> damaged{bytes.substr(0, bytes.size() / 2), bytes.substr(1), "",
                                   read_file(folder / "firstmove.db/tables/1/04.results")};
  for (std::size_t at = 0; at < bytes.size(); at += bytes.size() / 9) {
    damaged.push_back(bytes);
    damaged.back()[at] ^= 4;
  }
  for (const std::string& contents : damaged) {
    write_file(file, contents);
    const Outcome check = run(folder, {"db", "check"});
    EXPECT_EQ(check.code, 1);
    EXPECT_THAT(check.out, HasSubstr("03.results"));
    const Outcome answer = run(folder, query, batch);
    EXPECT_EQ(answer.code, 4);
    EXPECT_THAT(answer.err, HasSubstr("03.results"));
  }
  EXPECT_THAT(run(folder, command).err, HasSubstr("03.results' is damaged"));
  EXPECT_EQ(files_of(folder), good);
  fs::remove(file);
  EXPECT_THAT(run(folder, {"db", "check"}).out, HasSubstr("is missing"));
  EXPECT_EQ(run(folder, command).code, 0);
  EXPECT_EQ(run(folder, {"db", "check"}).code, 0);
}

TEST(Retro, EveryCommandAnswersFromATableAsASearchWould) {
  for (const auto& [game, root, later] : {std::tuple("connect4:5x4", "12", "545433"),
                                          {"hex:4", "a2 swap", "a2 swap c2 b3"},
                                          {"connect:4x4:k=4:p=2:q=1", "a1 b2 c2", "a1 b2 c2 b3"}}) {
    const Scratch folder;
    const json made = run(folder, {"retro", game, root, "--exact", "--json"}).json();
    EXPECT_EQ(made["plies"][0][made["winner"].get<std::string>()], 1);
    for (const auto& [command, field] :
         {std::pair(Words{"solve", game, later, "--exact", "--all-moves"}, "results"),
          {{"table", game, root, "--plies", "2"}, "census"},
          {{"joseki", game, later, "--plies", "3"}, "root"}}) {
      const json tabled = run(folder, command + Words{"--json"}).json();
      const json searched = run(folder, command + Words{"--json", "--no-db"}).json();
      EXPECT_EQ(tabled["nodes"], 0) << game;
      EXPECT_GT(searched["nodes"], 0) << game;
      EXPECT_EQ(tabled[field], searched[field]) << game;
    }
    EXPECT_THAT(run(folder, {"query", game, later}).out, HasSubstr("firstmove retro"));
    EXPECT_EQ(run(folder, {"db", "stats", "--json"}).json()["tables"][0]["state"], "whole");
  }
}

TEST(Retro, CountsNoughtsAndCrossesAndAnnotatesFromIt) {
  const Scratch folder;
  const std::string game = "connect:3x3:k=3:p=1:q=1";
  const json report = run(folder, {"retro", game, "--json"}).json();
  EXPECT_EQ(report["winner"], "draw");
  EXPECT_EQ(report["positions"], 5478);
  EXPECT_EQ(report["plies"][2],
            json::parse(R"({"ply":2,"positions":72,"first":48,"draw":24,"second":0,"won":0})"));
  EXPECT_EQ(run(folder, {"annotate", game, "a1 a2 b2", "--json"}).json()["nodes"], 0);
  EXPECT_THAT(run(folder, {"retro", game, "--format", "html"}).out, HasSubstr("<td>1,520</td>"));
  EXPECT_EQ(run(folder, {"db", "import", "-", "--game", game}, "moves,winner\nb2,first\n").code, 1);
}

TEST(Retro, APlyIsAWholeTurn) {
  const Scratch folder;
  const json plies = run(folder, {"retro", "connect:4x2:k=4:p=2:q=1", "--json"}).json()["plies"];
  ASSERT_EQ(plies.size(), 6U);
  EXPECT_EQ(plies[1]["positions"], 8);
  EXPECT_EQ(plies[2]["positions"], 8 * 21);
}

TEST(Retro, WhatCannotFitIsRefusedAtOnceAndAStoppedTableIsNotUsed) {
  const Scratch folder;
  for (const auto& [game, cause] :
       {std::pair("connect4:8x7", "of disk"), {"connect6", "361 empty cells"}}) {
    const Outcome outcome = run(folder, {"retro", game});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_TRUE(folder.snapshot().empty());
  EXPECT_THAT(run(folder, {"retro", "connect4:6x4", "--scratch", "nowhere"}).err,
              HasSubstr("scratch folder 'nowhere'"));
  EXPECT_EQ(run(folder, {"retro", "connect4:6x4", "--time-limit", "0.001"}).code, 3);
  EXPECT_EQ(run(folder, {"query", "connect4:6x4"}).code, 3);
  EXPECT_EQ(run(folder, {"db", "check"}).code, 0);
}

}  // namespace
}  // namespace firstmove::testing
