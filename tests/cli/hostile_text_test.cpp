// Users' text stays text, in every command and format.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <string>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

/// Nothing of the users' text below may act in `out`.
void expect_inert(const std::string& out, const std::string& format) {
  SCOPED_TRACE(format + ":\n" + out);
  for (const char* const code : {"\x1b", "\a", "\r", "\xC2\x9B", "\xFF"})
    EXPECT_THAT(out, Not(HasSubstr(code)));
  if (format == "md") {
    for (const char* const markup : {"<i>", "*b*", "](", "`c`", "|\""})
      EXPECT_THAT(out, Not(HasSubstr(markup)));
  } else if (format == "html" || format == "svg") {
    EXPECT_THAT(out, Not(HasSubstr("<i>*")));
  } else if (format == "csv") {
    EXPECT_THAT(out, Not(ContainsRegex("(^|[,\n])\"?[=+@]")));
  } else if (format == "sgf" || format == "dot") {
    EXPECT_THAT(out, Not(HasSubstr("|\"]")));
  } else if (format == "json") {
    EXPECT_NO_THROW(static_cast<void>(Outcome{0, out, ""}.json_lines()));
  }
}

class HostileText : public ::testing::Test {
 protected:
  /// In the formats for people, the user's text, which begins with "=Q", must be there.
  void check(const Words& command, const Words& more_formats = {}) const {
    for (const std::string& format : Words{"text", "md", "csv", "json"} + more_formats) {
      SCOPED_TRACE(command.front());
      const std::string out = run(folder, command + Words{"--format", format}).out;
      if (format == "text" || format == "md") {
        EXPECT_THAT(out, HasSubstr("=Q"));
      }
      EXPECT_NE(out, "");
      expect_inert(out, format);
    }
  }

  Scratch folder;
  std::string markup = R"(=Q <i>*b*[l](u)`c`|"];B[a1]\)";
  std::string controls = "\x1b[2J\a\xC2\x9B";
};

TEST_F(HostileText, InARuleFile) {
  write_file(folder / "game.toml",
             "version=1\ntitle='" + markup +
                 "'\n[board]\nshape='triangle'\nsize=3\n[goal]\nline=3\naim='" + markup + "'");
  check({"solve", "game.toml", "--all-moves"}, {"svg", "html"});
  check({"table", "game.toml", "--plies", "2"}, {"svg", "html"});
  check({"query", "game.toml"}, {"svg", "html"});
  check({"joseki", "game.toml"}, {"html", "sgf", "dot"});
  check({"annotate", "game.toml", "a1"}, {"sgf"});
  check({"strategy", "game.toml"});
  check({"retro", "game.toml"}, {"svg", "html"});
}

TEST_F(HostileText, InTheBadLinesOfABatch) {
  write_file(folder / "batch", "11\n" + markup + controls + "\n@a\n+a\n12\n");
  check({"solve", "connect4:4x4", "--batch", "batch"});
  check({"query", "connect4:4x4", "--batch", "batch"});
}

TEST_F(HostileText, InARecord) {
  const std::string text = R"(=Q <i>*b*[l\](u)`c`|"\])" + controls + "\n# a";
  write_file(folder / "game.sgf",
             "(;GM[11]SZ[3]CA[UTF-8]PB[" + text + "]RE[" + text + "];B[b2]C[" + text + "];W[a1])");
  check({"annotate", "game.sgf"}, {"sgf"});
  EXPECT_THAT(run(folder, {"annotate", "game.sgf", "--format", "md"}).out, Not(HasSubstr("\n#")));
}

TEST_F(HostileText, InTheNamesOfFilesAndTasks) {
  const std::string name = markup + controls + "\xFF";
  check({"prove", "hex:3", "b2", "--no-db", "--out", name});
  write_file(folder / "job.toml", R"(version=1
[[task]]
name="=Q <i>*b*[l](u)\u001b[2J\u009b\n# a"
command="solve"
game="hex:3"
)");
  check({"run", "job.toml", "--dry-run"});
  write_file(folder / name, "a1\n");
  ASSERT_EQ(run(folder, {"solve", "hex:3", "--batch", name, "--db", "=Q<i>\x1b"}).code, 0);
  check({"db", "stats", "--db", "=Q<i>\x1b"});
  check({"status", "--db", "=Q<i>\x1b"});
}

TEST_F(HostileText, OnStandardError) {
  const std::string text = "=Q" + controls;
  write_file(folder / "rows.csv",
             "game,moves,winner\nhex:3," + text + ",first\n" + text + ",a1,first\n");
  write_file(folder / "job.toml",
             "version=1\n[[task]]\nname=\"=Q\\u001b[2J\"\ncommand='solve'\ngame='hex:3'\n");
  for (const Words& command :
       {Words{"db", "import", "rows.csv"}, Words{"run", "job.toml"},
        Words{"solve", "hex:3", "--batch", "rows.csv"}, Words{"query", "hex:3", "--db", text}}) {
    const std::string err = run(folder, command).err;
    EXPECT_NE(err, "");
    expect_inert(err, "text");
  }
}

TEST_F(HostileText, LeavesCsvReadableAsABatchAndAsAnImport) {
  const Words solve{"solve", "connect4:4x4", "--exact", "--no-db", "--batch"};
  write_file(folder / "batch", "-\n12121\n1213\n");
  const std::string csv = run(folder, solve + Words{"batch", "--format", "csv"}).out;
  EXPECT_THAT(csv, Not(HasSubstr("'")));
  write_file(folder / "answers.csv", csv);
  EXPECT_EQ(run(folder, solve + Words{"answers.csv", "--json"}).json_lines().size(), 3);
  EXPECT_EQ(run(folder, {"db", "import", "answers.csv"}).code, 0);
}

TEST(Status, OfAStoppedRunHasNoWorkerAtWork) {
  const Scratch folder;
  Program solving(folder.path(), {"solve", "hex:9", "--threads", "1", "--db", "s"});
  const auto status = [&] { return run(folder, {"status", "--json", "--db", "s"}); };
  wait_until([&] { return status().code == 0; });
  EXPECT_EQ(status().json()["workers"][0]["state"], "working");
  solving.signal(SIGTERM);
  ASSERT_EQ(solving.finish().code, 3);
  EXPECT_EQ(status().json()["workers"][0]["state"], "stopped");
}

}  // namespace
}  // namespace firstmove::testing
