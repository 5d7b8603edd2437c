// Batches and imports as other programs write them. The right answers come from cases.tsv.
#include <gmock/gmock.h>

#include <regex>

#include "tests/reference/rows.h"

namespace firstmove::testing {
namespace {

class ForeignRows : public ReferenceTest {
 protected:
  ForeignRows() : ReferenceTest("inputs") {}

  /// The cases whose command has this word, each with the command's arguments.
  [[nodiscard]] std::vector<std::pair<Row, Words>> cases_with(const std::string& word) const {
    std::vector<std::pair<Row, Words>> cases;
    for (const Row& row : read_rows(data / "cases.tsv")) {
      Words words = split(row.at("command"), ' ');
      if (std::ranges::count(words, word) == 0) continue;
      words.erase(words.begin());
      std::ranges::replace(words, row.at("file"), (data / row.at("file")).string());
      cases.emplace_back(row, words + Words{"--json"});
    }
    EXPECT_FALSE(cases.empty());
    return cases;
  }

  static std::vector<std::smatch> matches(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    return {std::sregex_iterator(text.begin(), text.end(), expression), std::sregex_iterator()};
  }
};

TEST_F(ForeignRows, EachBatchHasTheRowsOfItsCase) {
  for (const auto& [row, command] : cases_with("--batch")) {
    SCOPED_TRACE(row.at("file"));
    const auto expected =
        matches(row.at("expected"), R"(`([^`]*)`: winner (\w+)(, score (-?\d+))?|; an error row)");
    const Outcome outcome = run(folder, command);
    const std::vector<nlohmann::json> answers = outcome.json_lines();
    ASSERT_EQ(answers.size(), expected.size()) << outcome.err;
    EXPECT_EQ(outcome.err.find("no positions") != std::string::npos, expected.empty());
    for (std::size_t at = 0; at < answers.size(); ++at) {
      ASSERT_EQ(answers[at].contains("error"), !expected[at][1].matched);
      if (!expected[at][1].matched) continue;
      EXPECT_EQ(answers[at]["winner"], expected[at].str(2));
      if (expected[at][4].matched) {
        EXPECT_EQ(answers[at]["score"], std::stoi(expected[at].str(4)));
      }
      // A board may come with other moves than the case's, but it must be drawn alike.
      const auto drawn = [&, &game = command.at(1)](const std::string& moves) {
        const std::string text = run(folder, {"query", game, moves}).out;
        const std::size_t top = text.find('\n');
        return text.substr(top, text.find("\n\n", top + 2) - top);
      };
      EXPECT_EQ(drawn(answers[at]["moves"]), drawn(expected[at].str(1)));
    }
  }
}

TEST_F(ForeignRows, EachImportHasTheScoresOfItsCase) {
  for (const auto& [row, command] : cases_with("import")) {
    SCOPED_TRACE(row.at("file"));
    const Scratch fresh;
    const Outcome outcome = run(fresh, command);
    const auto expected = matches(row.at("expected"), R"(`(\d+)` scores (-?\d+))");
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(outcome.json()["imported"], expected.size());
    for (const std::smatch& each : expected) {
      const Words query{"query", "connect4", each.str(1), "--db", "new.db", "--json"};
      EXPECT_EQ(run(fresh, query).json()["score"], std::stoi(each.str(2)));
    }
  }
}

}  // namespace
}  // namespace firstmove::testing
