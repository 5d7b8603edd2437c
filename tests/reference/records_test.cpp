#include <regex>

#include "solver/registry.h"
#include "tests/reference/rows.h"

namespace firstmove::testing {
namespace {

class Connect6Records : public ReferenceTest {
 protected:
  Connect6Records() : ReferenceTest("connect6/records") {}
};

TEST_F(Connect6Records, EachHasItsMovesAndItsSix) {
  const std::vector<Row> rows = read_rows(data / "expected.tsv");
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const nlohmann::json answer = run(folder, {"query", data / row.at("file"), "--json"}).json();
    EXPECT_EQ(answer["moves"], row.at("moves")) << row.at("file");
    const std::string six = answer["winner"] == "first" ? "black" : "white";
    EXPECT_EQ(answer["results"].empty() ? six : "none", row.at("six_on_board")) << row.at("file");
  }
}

/// Files as other programs write them. cases.tsv has a command for each, and its result in words.
class ForeignInputs : public ReferenceTest {
 protected:
  ForeignInputs() : ReferenceTest("inputs") {}

  /// Runs a command of the forms `a b`, `a "$(cat b)"` and `a < b`.
  [[nodiscard]] Outcome run_case(const std::string& command) const {
    const Words words = split(command, ' ');
    Words arguments;
    std::string input;
    for (std::size_t at = 1; at < words.size(); ++at) {
      if (words[at] == "<") {
        input = read_file(data / words.at(++at));
      } else if (words[at] == "\"$(cat") {
        const std::string& name = words.at(++at);
        arguments.push_back(split(read_file(data / name.substr(0, name.find(')'))), '\n').at(0));
      } else {
        arguments.push_back(words[at]);
      }
    }
    Program program(data,
                    arguments + (input.empty() ? Words{"--json", "--no-db"} : Words{"--no-db"}));
    program.type(input);
    return program.finish();
  }
};

/// The matches of a pattern, each as its groups.
std::vector<Words> matches_of(const std::string& text, const char* pattern) {
  const std::regex regex(pattern);
  std::vector<Words> all;
  for (std::sregex_iterator match(text.begin(), text.end(), regex), end; match != end; ++match)
    all.emplace_back(match->begin() + 1, match->end());
  return all;
}

void expect_positions(const std::string& expected, const Outcome& outcome) {
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const auto game = make_game(matches_of(expected, "As (\\S+) `").at(0).at(0));
  const auto positions = matches_of(expected, "`([^`]*)`: winner (\\w+)(?:, score (-?\\d+))?");
  const std::vector<nlohmann::json> answers = outcome.json_lines();
  ASSERT_EQ(answers.size(), positions.size());
  for (std::size_t at = 0; const nlohmann::json& answer : answers) {
    const Words& position = positions[at++];
    EXPECT_EQ(answer["game"], game->name());
    EXPECT_EQ(game->parse(answer["moves"].get<std::string>(), {}).position,
              game->parse(position[0], {}).position);
    EXPECT_EQ(answer["winner"], position[1]);
    EXPECT_TRUE(position[2].empty() || answer["score"].dump() == position[2]) << answer;
  }
}

TEST_F(ForeignInputs, EachRecordLinkBoardAndDialogueGivesItsResult) {
  int cases = 0;
  for (const Row& row : read_rows(data / "cases.tsv")) {
    const std::string& command = row.at("command");
    const std::string& expected = row.at("expected");
    const bool rows = !matches_of(command, "db import|--batch (?!\\S*(trmph|uci))").empty();
    if (rows) continue;
    SCOPED_TRACE(command);
    ++cases;
    const Outcome outcome = run_case(command);
    if (command.find(" engine ") != std::string::npos) {
      EXPECT_EQ(outcome.out.find('?'), std::string::npos) << outcome.out;
      for (const Words& reply : matches_of(expected, "`(= \\w+)`"))
        EXPECT_NE(outcome.out.find(reply[0] + "\n"), std::string::npos) << outcome.out;
    } else if (expected.starts_with("Exit 2") ||
               (outcome.code == 2 && expected.find("Or exit 2") != std::string::npos)) {
      EXPECT_EQ(outcome.code, 2);
      EXPECT_FALSE(matches_of(outcome.err, "RU\\[|SU\\[|score").empty()) << outcome.err;
    } else {
      expect_positions(expected, outcome);
    }
  }
  EXPECT_GT(cases, 30);
}

class LoaRecord : public ReferenceTest {
 protected:
  LoaRecord() : ReferenceTest("other-games.md") {}
};

TEST_F(LoaRecord, AllItsMovesAreLegalAndItsEndIsAnnotated) {
  const std::string text = read_file(data);
  const std::size_t start = text.find("d1-b3");
  const std::string moves = text.substr(start, text.find('\n', start) - start);
  const nlohmann::json notes =
      run(folder, {"annotate", "loa", moves, "--json", "--time-limit", "5"}).json();
  ASSERT_EQ(notes["moves"].size(), 67);
  EXPECT_EQ(notes["winner"], "first");
  EXPECT_EQ(notes["moves"][0]["winner_after"], "unknown");
  EXPECT_FALSE(run(folder, {"query", "loa", moves, "--json"}).json()["results"].empty());
}

}  // namespace
}  // namespace firstmove::testing
