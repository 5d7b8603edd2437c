#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/plain_connect4.h"
#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Batch : public ::testing::Test {
 protected:
  /// The positions that a file is read as. Nothing is searched.
  Words read(std::string_view text, const Words& options = {},
             const std::string& game = "connect4") {
    write_file(folder / "batch", text);
    return moves_in(run(folder, Words{"query", game, "--batch", "batch", "--json"} + options));
  }

  static Words moves_in(const Outcome& outcome) {
    Words moves;
    for (const json& answer : outcome.json_lines())
      moves.push_back(answer.contains("error") ? "error" : answer["moves"]);
    return moves;
  }

  Scratch folder;
};

TEST_F(Batch, InputSaysWhetherLinesHaveScores) {
  EXPECT_THAT(read("4453 2\n"), ElementsAre("4453"));
  EXPECT_THAT(read("4453 2\n", {"--input", "moves"}), ElementsAre("44532"));
  EXPECT_THAT(read("4 1\n", {"--input", "pons"}), ElementsAre("4"));
}

TEST_F(Batch, ReadsEveryEncodingFromAFileAndFromAPipe) {
  using namespace std::string_literals;
  for (const std::string& bytes :
       {"\xEF\xBB\xBF"
        "44\r\n\xEF\xBB\xBF"
        "45\r"s,
        "moves,note\n44,the caf\xE9\n45,\n"s, "44\t\u7532\n45"s,
        "\xFF\xFE\x34\0\x34\0\n\0\x34\0\x35\0"s, "\xFE\xFF\0\x34\0\x34\0\n\0\x34\0\x35"s,
        "\x34\0\x34\0\n\0\x34\0\x35\0"s, "\0\x34\0\x34\0\n\0\x34\0\x35"s}) {
    EXPECT_THAT(read(bytes), ElementsAre("44", "45"));
    EXPECT_THAT(moves_in(run(folder, {"query", "connect4", "--batch", "-", "--json"}, bytes)),
                ElementsAre("44", "45"));
  }
  write_file(folder / "binary", std::string_view("PK\3\4\0\0", 6));
  EXPECT_THAT(run(folder, {"solve", "connect4", "--batch", "binary"}).err, HasSubstr("binary"));
}

TEST_F(Batch, SaysIfItHasNoPositions) {
  for (const char* text : {"", "moves,score\n", "# nothing yet\n\n"}) {
    EXPECT_THAT(run(folder, {"solve", "connect4", "--batch", "-"}, text).err,
                HasSubstr("no positions"));
  }
}

TEST_F(Batch, OurOwnOutputReadsBackWithItsBadRowsAndItsGame) {
  for (const std::string format : {"csv", "json", "text"}) {
    const std::string output =
        run(folder, {"solve", "connect4:4x4", "--batch", "-", "--all-moves", "--format", format},
            "game,moves\n,12\n,-\n,=1\nconnect4:5x4,33\n,\"x,\"\"y\"\n,44\n")
            .out;
    EXPECT_THAT(read(output, {}, "connect4:4x4"),
                ElementsAre("12", "", "error", "error", "error", "44"))
        << output;
    // Text has no column for the game.
    if (format != "text") {
      EXPECT_EQ(read(output), Words(6, "error"));
    }
  }
}

TEST_F(Batch, ReadsUtf16InBothOrdersAndOfAnyLength) {
  constexpr int kLines = 12000;
  std::u16string text = u"\uFEFFmoves,note\r\n";
  for (int line = 0; line < kLines; ++line) text += u"445,\U0001F600\r\n";
  for (const int first : {0, 8}) {
    std::string bytes;
    for (const char16_t unit : text) {
      bytes += {static_cast<char>(unit >> first), static_cast<char>(unit >> (8 - first))};
    }
    EXPECT_EQ(read(bytes), Words(kLines, "445"));
  }
}

TEST_F(Batch, ABadLineGetsAnErrorAndTheRestGoOn) {
  const Outcome outcome = run(folder, {"solve", "connect4", "--batch", "-", "--json"},
                              "121212\n\n48\n1212121\n12121212\n");
  const std::vector<json> answers = outcome.json_lines();
  EXPECT_EQ(outcome.code, 2);
  ASSERT_EQ(answers.size(), 4);
  EXPECT_EQ(answers[0]["best"], "1");
  EXPECT_EQ(answers[1]["line"], 3);
  EXPECT_THAT(answers[1]["error"], HasSubstr("no column"));
  EXPECT_EQ(answers[2]["winner"], "first");
  EXPECT_THAT(answers[3]["error"], HasSubstr("after the end"));
  EXPECT_THAT(outcome.err, HasSubstr("2 lines are bad, first line 3"));
}

TEST_F(Batch, AnswersEachLineBeforeTheNextIsTyped) {
  Program program(folder.path(), {"solve", "connect4", "--batch", "-", "--format", "csv"});
  program.type("121212\n");
  wait_until([&] { return program.out().find("connect4:7x6,121212,") != std::string::npos; });
  program.type("1212127\n");
  EXPECT_THAT(program.finish().out, HasSubstr("connect4:7x6,1212127,second,second,18,2,"));
}

TEST_F(Batch, ATimeLimitIsForEachPosition) {
  const Outcome outcome =
      run(folder, {"solve", "connect4:9x7", "--batch", "-", "--time-limit", "0.2", "--json"},
          "-\n121212\n");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.json_lines().at(0)["winner"], "unknown");
  EXPECT_EQ(outcome.json_lines().at(1)["winner"], "first");
}

class BatchOnRanks : public Batch, public ::testing::WithParamInterface<int> {};

TEST_P(BatchOnRanks, AgreesWithMinimaxInOrderAndCanBeQueriedAfterwards) {
  std::mt19937_64 random(1);
  PlainMinimax minimax;
  std::vector<PlainBoard> boards;
  std::string text;
  while (boards.size() < 500) {
    text += boards.emplace_back(random_position(PlainBoard(7, 6), 8, random)).moves() + "\n";
  }
  write_file(folder / "batch", text);
  const Words options{"connect4", "--batch", "batch",       "--db",
                      "db",       "--exact", "--all-moves", "--json"};
  for (const Outcome& outcome : {run(folder, Words{"solve"} + options, "", GetParam()),
                                 run(folder, Words{"query"} + options)}) {
    const std::vector<json> answers = outcome.json_lines();
    EXPECT_EQ(outcome.code, 0);
    ASSERT_EQ(answers.size(), boards.size());
    for (std::size_t index = 0; index < boards.size(); ++index) {
      const std::string best = answers[index]["best"];
      ASSERT_EQ(answers[index]["line"], index + 1);
      ASSERT_EQ(answers[index]["score"], minimax.score(boards[index]));
      ASSERT_EQ(answers[index]["score"], minimax.score_of_move(boards[index], std::stoi(best) - 1));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Ranks, BatchOnRanks, ::testing::Values(0, 3));

}  // namespace
}  // namespace firstmove::testing
