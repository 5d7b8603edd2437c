#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::HasSubstr;

TEST(Prove, WhatItStatesIsWhatVerifyFinds) {
  const Scratch folder;
  for (const Words& position : {Words{"connect4:5x4"},
                                {"connect4:10x4:k=3", "10 1"},
                                {"connect4", "1212121"},
                                {"connect4:5x4", "--exact", "--plies", "2", "--compact", "3"},
                                {"connect4:9x4:k=3", "--compact", "2", "--part-size", "30"},
                                {"connect4:4x4", "--all-moves"},
                                {"hex:5", "a1 swap"},
                                {"hex:6", "b2", "--part-size", "200"},
                                {"hex:12x3", "f2"},
                                {"hex:4x3", "--all-moves"},
                                {"hex:13x10", "g1 a1 g2 a2 g3 a3 f5 a4 e7 a5 d9"},
                                {"connect6:6x6"},
                                {"connect6", "j10 a1 s1", "--part-size", "100"},
                                {"connect6", "j10 a1 s1 k10"},
                                {"connect:4x4:k=4:p=2:q=1", "--part-size", "20"}}) {
    const Outcome made = run(folder, Words{"prove"} + position + Words{"--out", "c", "--json"});
    ASSERT_EQ(made.code, 0) << position[0] << made.err;
    const Outcome checked = run(folder, {"verify", "c", "--json"});
    ASSERT_EQ(checked.code, 0) << checked.out;
    for (const char* field : {"game", "statements", "parts"})
      EXPECT_EQ(checked.json()[field], made.json()[field]);
    EXPECT_EQ(made.json()["bytes"], fs::file_size(folder / "c"));
    EXPECT_EQ(folder.snapshot().size(), 1);
  }
}

TEST(Prove, TheClassicWinsAreCertified) {
  const Scratch folder;
  ASSERT_EQ(run(folder, {"prove", "connect4", "--out", "c"}).code, 0);
  EXPECT_LT(fs::file_size(folder / "c"), 20'000'000);
  EXPECT_EQ(run(folder, {"verify", "c"}).out,
            "Proven: connect4:7x6, the empty board: the first player wins.\n");
  ASSERT_EQ(run(folder, {"prove", "hex:7", "d4", "--out", "c"}).code, 0);
  EXPECT_EQ(run(folder, {"verify", "c"}).out, "Proven: hex:7, after d4: the first player wins.\n");
}

TEST(Prove, ACompactProofIsFarSmaller) {
  const Scratch folder;
  const Words command{"prove", "connect4", "444443", "--out", "c", "--no-db", "--json"};
  const std::size_t plain = run(folder, command).json()["bytes"];
  const std::size_t compact = run(folder, command + Words{"--compact", "4"}).json()["bytes"];
  EXPECT_LT(2 * compact, plain);
  EXPECT_EQ(run(folder, {"verify", "c"}).code, 0);
  EXPECT_THAT(run(folder, {"prove", "hex:3", "--out", "c", "--compact", "1"}).err,
              HasSubstr("only for Connect Four"));
}

TEST(Prove, SharesFromSeparateRunsJoinIntoOne) {
  for (const Words& position :
       {Words{"connect4:6x5"}, {"hex:6", "--all-moves"}, {"connect:5x5:k=4:p=1:q=1"}}) {
    const Scratch folder;
    const Words command = Words{"prove"} + position + Words{"--out", "c", "--no-db", "--json"};
    const auto share = [&](const char* number) {
      return run(folder, command + Words{"--shares", "3", "--share", number});
    };
    EXPECT_THAT(share("1").err, HasSubstr("a share needs 'c.partial'"));
    const Outcome top = run(folder, command + Words{"--shares", "3"});
    ASSERT_EQ(top.code, 0) << top.err;
    EXPECT_FALSE(fs::exists(folder / "c"));
    EXPECT_EQ(share("4").code, 2);
    for (const char* number : {"1", "2", "3"}) ASSERT_EQ(share(number).code, 0);
    const auto files = folder.snapshot();

    const Outcome whole = run(folder, command);
    ASSERT_EQ(whole.code, 0) << whole.err;
    EXPECT_THAT(whole.err, HasSubstr("wrote " + whole.json()["parts"].dump() + " part"));
    EXPECT_EQ(run(folder, {"verify", "c", "--json"}).json()["statements"],
              whole.json()["statements"]);
    EXPECT_EQ(folder.snapshot().size(), 1);

    // One share is lost, one is cut short, and one comes twice.
    const auto bytes_of = [&](const std::string& name) { return files.at(folder / name); };
    write_file(folder / "c.partial", bytes_of("c.partial"));
    write_file(folder / "c.share-2",
               bytes_of("c.share-2").substr(0, bytes_of("c.share-2").size() / 2));
    write_file(folder / "c.share-3", bytes_of("c.share-3"));
    write_file(folder / "c.share-4", bytes_of("c.share-3"));
    const Outcome mended = run(folder, command);
    EXPECT_THAT(mended.err,
                ::testing::Not(HasSubstr("wrote " + mended.json()["parts"].dump() + " ")));
    EXPECT_EQ(run(folder, {"verify", "c"}).code, 0);

    write_file(folder / "c.share-1", bytes_of("c.share-1"));
    EXPECT_THAT(run(folder, {"prove", "hex:3", "--out", "c"}).err, HasSubstr("another proof"));
    EXPECT_EQ(read_file(folder / "c.share-1"), bytes_of("c.share-1"));
  }
}

TEST(Prove, BadInputLeavesNothingBehind) {
  const Scratch folder;
  EXPECT_THAT(run(folder, {"prove", "hex:3"}).err, HasSubstr("give --out FILE"));
  EXPECT_THAT(run(folder, {"prove", "hex:3", "--out", "no/c"}).err, HasSubstr("cannot write"));
  EXPECT_THAT(run(folder, {"prove", "hex:3", "--out", "/dev/null"}).err, HasSubstr("plain file"));
  EXPECT_EQ(run(folder, {"prove", "connect4:9x7", "--out", "c", "--time-limit", "0"}).code, 3);
  EXPECT_EQ(run(folder, {"verify", "c"}).code, 2);
  EXPECT_TRUE(folder.snapshot().empty());
  write_file(folder / "c.partial", "notes");
  EXPECT_THAT(run(folder, {"prove", "hex:3", "--out", "c"}).err, HasSubstr("not a partial"));
  EXPECT_EQ(read_file(folder / "c.partial"), "notes");
}

TEST(Prove, AfterAKillOtherRanksFinishIt) {
  const Scratch folder;
  // The whole is some ninety times what it waits for, so the kill cannot come too late.
  const Words command{"prove", "connect4",  "44", "--out",       "c",  "--db",
                      "db",    "--threads", "1",  "--part-size", "20", "--json"};
  Program killed(folder.path(), command);
  wait_until([&] {
    std::error_code none;
    const auto size = fs::file_size(folder / "c.partial", none);
    return !none && size > 20'000;
  });
  killed.kill_all();
  ASSERT_EQ(killed.finish().code, 128 + SIGKILL);
  fs::resize_file(folder / "c.partial", fs::file_size(folder / "c.partial") - 3);
  EXPECT_THAT(run(folder, {"prove", "hex:3", "--out", "c"}).err, HasSubstr("another proof"));

  Words larger = command;
  larger[larger.size() - 2] = "2000";
  const Outcome resumed = run(folder, larger, "", 3);
  ASSERT_EQ(resumed.code, 0) << resumed.err;
  EXPECT_THAT(resumed.err, HasSubstr("an earlier run wrote"));
  EXPECT_FALSE(fs::exists(folder / "c.partial"));
  EXPECT_EQ(run(folder, {"verify", "c", "--json"}).json()["statements"],
            resumed.json()["statements"]);
}

TEST(Verify, ABadFileIsRefusedWithinAMemoryCap) {
  const Scratch folder;
  ASSERT_EQ(run(folder, {"prove", "connect4:5x4", "--out", "c"}).code, 0);
  const std::string file = read_file(folder / "c");
  write_file(folder / "cut", file.substr(0, file.size() - 1));
  write_file(folder / "garbled", file.substr(0, 100) + "????" + file.substr(104));
  write_file(folder / "huge", file);
  fs::resize_file(folder / "huge", std::uintmax_t{20} << 30U);
  for (const char* name : {"cut", "garbled", "huge"}) {
    const Outcome outcome =
        Program(folder.path(), {"verify", name, "--db", "db"}, 0, {"prlimit", "--data=100000000"})
            .finish();
    EXPECT_EQ(outcome.code, 1) << outcome.err;
    EXPECT_THAT(outcome.out, ::testing::StartsWith("Rejected: "));
  }
  EXPECT_EQ(run(folder, {"verify", "cut", "--json"}).json()["fault"]["reason"],
            "the file is cut off");
  EXPECT_FALSE(fs::exists(folder / "db"));
}

TEST(Verify, QueryShowsHowEachResultIsKnown) {
  const Scratch folder;
  const auto known_by = [&](const char* moves, const char* store = "db") {
    return run(folder, {"query", "connect4:5x4", moves, "--db", store, "--json"})
        .json()
        .value("known_by", "");
  };
  write_file(folder / "rows.csv", "game,moves,winner\nconnect4:5x4,1,second\n");
  ASSERT_EQ(run(folder, {"db", "import", "rows.csv", "--db", "db"}).code, 0);
  EXPECT_EQ(known_by("1"), "import");
  EXPECT_EQ(known_by("2"), "");
  EXPECT_EQ(known_by("121212"), "rules");
  ASSERT_EQ(run(folder, {"retro", "connect4:5x4", "33332222", "--db", "db"}).code, 0);
  EXPECT_EQ(known_by("33332222"), "table");
  ASSERT_EQ(run(folder, {"prove", "connect4:5x4", "--all-moves", "--out", "c", "--db", "db"}).code,
            0);
  EXPECT_EQ(known_by("1"), "search");
  ASSERT_EQ(run(folder, {"verify", "c", "--db", "db"}).code, 0);
  EXPECT_EQ(known_by("1"), "certificate");
  EXPECT_THAT(run(folder, {"query", "connect4:5x4", "--db", "db"}).out,
              HasSubstr("Known by a checked certificate: the position and every move."));
  EXPECT_THAT(run(folder, {"query", "connect4:5x4", "5", "--db", "db"}).out,
              HasSubstr("Certified by run 4"));
  EXPECT_EQ(run(folder, {"db", "check", "--db", "db"}).code, 0);

  ASSERT_EQ(run(folder, {"db", "merge", "db", "--db", "both"}).code, 0);
  EXPECT_EQ(known_by("1", "both"), "certificate");
  ASSERT_EQ(run(folder, {"db", "withdraw", "4", "--yes", "--db", "db"}).code, 0);
  EXPECT_EQ(known_by("1"), "search");

  // A store that had nothing learns the result, and a solve still finds the move.
  ASSERT_EQ(run(folder, {"verify", "c", "--db", "new"}).code, 0);
  EXPECT_EQ(run(folder, {"db", "stats", "--db", "new", "--json"}).json()["games"][0]["certified"],
            3);
  EXPECT_TRUE(
      run(folder, {"solve", "connect4:5x4", "1", "--db", "new", "--json"}).json().contains("best"));
}

TEST(Prove, IsATaskOfAJobFile) {
  const Scratch folder;
  write_file(folder / "job.toml",
             "version = 1\n[[task]]\ncommand = 'prove'\ngame = 'hex:4'\nall_moves = true\nout = "
             "'proofs/c'\n");
  ASSERT_EQ(run(folder, {"run", "job.toml"}).code, 0);
  EXPECT_EQ(run(folder, {"verify", "proofs/c", "--json"}).json()["statements"].size(), 16);
  EXPECT_THAT(run(folder, {"run", "job.toml"}).err, HasSubstr("done before"));
}

}  // namespace
}  // namespace firstmove::testing
