// The program under a shell's limits, with closed streams, and as a launcher's separate tasks.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

/// In the script, "$0" is the program.
Outcome shell(const Scratch& folder, const std::string& script, int ranks = 0) {
  return Program(folder.path(), {}, ranks, {"bash", "-c", script}).finish();
}

TEST(Surroundings, TheDefaultMemoryFitsWithinUlimit) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer reserves terabytes of address space";
#endif
  for (const std::string limit : {"ulimit -v 400000; ", "ulimit -d 200000; "}) {
    const Scratch folder;
    const Outcome outcome = shell(folder, limit + R"("$0" table connect4:5x5 --threads 4)");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    const Outcome greedy = shell(folder, limit + R"("$0" solve hex:3 --memory 500M)");
    EXPECT_EQ(greedy.code, 2);
    EXPECT_THAT(greedy.err, HasSubstr("ulimit"));
  }
}

TEST(Surroundings, NoFileTakesThePlaceOfAClosedStream) {
  const Scratch folder;
  const Outcome outcome = shell(folder, R"("$0" solve connect4:4x4 >&-)");
  EXPECT_EQ(outcome.code, 4);
  EXPECT_THAT(outcome.err, HasSubstr("standard output"));
  EXPECT_EQ(shell(folder, R"("$0" --version >&-)").code, 4);
  EXPECT_EQ(shell(folder, R"("$0" table connect4:5x4 <&- >&- 2>&-)").code, 4);
  EXPECT_EQ(shell(folder, R"(echo 9 | "$0" solve connect4:4x4 --batch - 2>&-)").code, 2);
  EXPECT_EQ(read_file(folder / "firstmove.db/firstmove.lock"), "");
  EXPECT_EQ(run(folder, {"db", "check"}).code, 0);
}

TEST(Surroundings, TasksWithCommandsOfTheirOwnAreEachDoneOrRefused) {
  const Scratch folder;
  const std::string own_task = R"("$0" table connect4:4x4 --no-db --out $OMPI_COMM_WORLD_RANK.csv)";
  const Outcome together = shell(folder, "exec " + own_task, 2);
  EXPECT_EQ(together.code, 4);
  EXPECT_THAT(together.err, HasSubstr("FIRSTMOVE_ALONE=1"));
  EXPECT_TRUE(folder.snapshot().empty());

  EXPECT_EQ(shell(folder, "FIRSTMOVE_ALONE=1 exec " + own_task, 2).code, 0);
  for (const char* name : {"0.csv", "1.csv"}) EXPECT_TRUE(fs::exists(folder / name)) << name;
}

TEST(Surroundings, TheConnect6EngineStartsWithNoArgumentsEvenThroughALink) {
  const Scratch folder;
  const Outcome outcome =
      shell(folder, R"(ln -s "$0-connect6" 'my engine' && echo name | './my engine')");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("name firstmove"));
}

}  // namespace
}  // namespace firstmove::testing
