// Guides, forecasts and hints, as a user meets them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

void expect_refusal(const Scratch& folder, const Words& command, const std::string& cause) {
  const Outcome outcome = run(folder, command);
  EXPECT_EQ(outcome.code, 2) << cause;
  EXPECT_THAT(outcome.err, HasSubstr(cause));
}

void expect_forecast(const json& answer) {
  EXPECT_EQ(answer["winner"], "unknown");
  EXPECT_FALSE(answer.contains("best") || answer.contains("score"));
  const json& forecast = answer.at("forecast");
  EXPECT_NEAR(forecast.at("first").get<double>() + forecast.at("draw").get<double>() +
                  forecast.at("second").get<double>(),
              1, 1e-9);
}

TEST(Guides, ATrainedFileRepeatsChangesNoAnswerAndFitsOnlyItsBoard) {
  const Scratch folder;
  write_file(folder / "positions", "33\n34\n43\n");
  const Words train{"train",   "connect4:6x5", "--batch",   "positions", "--exact",
                    "--nodes", "50000",        "--threads", "1",         "--json"};
  const json first = run(folder, train + Words{"--out", "a"}).json();
  EXPECT_EQ(first["positions"], 2);
  run(folder, train + Words{"--out", "b"});
  EXPECT_TRUE(read_file(folder / "a") == read_file(folder / "b"));
  run(folder, train + Words{"--out", "b", "--seed", "2"});
  EXPECT_TRUE(read_file(folder / "a") != read_file(folder / "b"));
  // On two ranks, so that the weights travel both ways.
  const json more = run(folder, train + Words{"--out", "b", "--guide", "a"}, "", 2).json();
  EXPECT_EQ(more["training_in_all"], first["training"].get<int>() + more["training"].get<int>());

  const Words solve{"solve", "connect4:6x5", "33", "--exact", "--json"};
  const json guided = run(folder, solve + Words{"--guide", "b", "--db", "db"}).json();
  EXPECT_EQ(guided["score"], run(folder, solve + Words{"--guide", "off"}).json()["score"]);
  EXPECT_FALSE(guided.contains("training"));
  EXPECT_FALSE(std::filesystem::exists(folder / "db" / "guides"));

  write_file(folder / "b", read_file(folder / "a").substr(0, 1000));
  const auto before = folder.snapshot();
  expect_refusal(folder, {"table", "connect4:6x5", "--guide", "b"}, "the guide 'b' is cut off");
  expect_refusal(folder, {"table", "connect4:5x6", "--guide", "a"}, "is for 'connect4:6x5'");
  expect_refusal(folder, {"table", "connect4:6x5", "--guide", "on"}, "there is no 'on'");
  expect_refusal(folder, {"serve", "--port", "0", "--guide", "positions"}, "is not a guide");
  expect_refusal(folder, train + Words{"--guide", "a", "--out", "a"}, "'a'");
  expect_refusal(folder, {"train", "connect4", "--out", "c"}, "--time-limit or --nodes");
  expect_refusal(folder, {"train", "connect4", "1212121", "--nodes", "9", "--out", "c"},
                 "nothing to train for");
  EXPECT_TRUE(folder.snapshot() == before);
}

TEST(Guides, ARunOnOneThreadRepeatsAndItsStoreKeepsTheGuide) {
  const Scratch folder;
  // With a forecast and a time limit, even a short question trains.
  const Words solve{"solve",      "connect4:6x5", "--threads", "1",
                    "--forecast", "--time-limit", "1000",      "--json"};
  const json stored = run(folder, solve + Words{"--db", "db"}).json();
  const json again = run(folder, solve + Words{"--no-db"}).json();
  EXPECT_EQ(stored["winner"], "draw");
  EXPECT_FALSE(stored.contains("forecast"));
  EXPECT_EQ(stored["nodes"], again["nodes"]);
  EXPECT_EQ(stored.at("training"), again.at("training"));
  EXPECT_EQ(run(folder, {"status", "--db", "db", "--json"}).json()["training"], stored["training"]);

  run(folder, {"db", "backup", "copy", "--db", "db"});
  run(folder, {"solve", "connect4:4x4", "--db", "other"});
  run(folder, {"db", "merge", "copy", "--db", "other"});
  const Words query{"query", "connect4:6x5", "111112", "--forecast", "--db", "other", "--json"};
  const Outcome guessed = run(folder, query);
  EXPECT_EQ(guessed.code, 3);
  expect_forecast(guessed.json());

  write_file(folder / "other" / "guides" / "connect4-6x5.guide", "firstmove guide 1\n");
  const Outcome unguided = run(folder, query);
  EXPECT_THAT(unguided.err, HasSubstr("is cut off; it is set aside"));
  EXPECT_THAT(unguided.err, HasSubstr("no forecast: the store has no guide"));
  EXPECT_THAT(unguided.out, Not(HasSubstr("forecast")));
  EXPECT_EQ(run(folder, {"solve", "connect4:6x5", "--db", "other", "--json"}).json()["nodes"], 0);
  EXPECT_EQ(run(folder, {"db", "check", "--db", "other"}).code, 0);
}

TEST(Guides, AJobTrainsOneForALaterTaskWhichForecastsWhatStaysUnknown) {
  const Scratch folder;
  write_file(folder / "positions", "5\n1 2 1 2 1 2 1\n");
  write_file(folder / "job.toml", R"(version = 1
seed = 3
[[task]]
command = "train"
game = "connect4:9x6"
nodes = 50000
out = "wide.guide"
[[task]]
command = "solve"
game = "connect4:9x6"
batch = "positions"
all_moves = true
guide = "wide.guide"
forecast = true
time_limit = 0.05
out = ["rows.json", "rows.csv"]
)");
  const Outcome outcome = run(folder, {"run", "job.toml"});
  EXPECT_EQ(outcome.code, 3) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("A guess, not a proof"));
  const std::vector<json> rows =
      Outcome{.out = read_file(folder / "rows.json"), .err = ""}.json_lines();
  expect_forecast(rows.at(0));
  for (const json& result : rows[0]["results"]) expect_forecast(result);
  EXPECT_EQ(rows.at(1)["winner"], "first");
  EXPECT_FALSE(rows[1].contains("forecast"));
  EXPECT_THAT(
      read_file(folder / "rows.csv"),
      HasSubstr(",forecast.first,forecast.draw,forecast.second,forecast.move,forecast.results\n"));
}

TEST(Guides, AGameWithoutThemSaysSo) {
  const Scratch folder;
  write_file(folder / "positions", "-\n-\n");
  expect_refusal(folder, {"train", "loa:5", "--nodes", "9", "--out", "a"}, "there are no guides");
  expect_refusal(folder, {"solve", "loa:5", "--guide", "positions"}, "there are no guides");
  expect_refusal(folder, {"solve", "loa:5", "--forecast", "--guide", "off"}, "needs a guide");
  const Outcome outcome = run(folder, {"query", "loa", "--batch", "positions", "--forecast"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("no forecast: there are no guides"));
  EXPECT_EQ(outcome.err.find("no forecast"), outcome.err.rfind("no forecast"));
}

TEST(Hints, WrongOnesChangeNoAnswerAndBadOnesAreRefused) {
  const Scratch folder;
  const auto results = [&](const Words& question, const Words& more) {
    return run(folder, Words{"solve"} + question + Words{"--all-moves", "--exact", "--json"} + more)
        .json()["results"];
  };
  for (const auto& [question, lines] :
       {std::pair{Words{"connect4:5x4"}, "1111\n5 5 1 1\n3132\n"},
        std::pair{Words{"hex:4"}, "a1 swap d4\na1 d4 b1 c4\n"},
        std::pair{Words{"connect:4x4:k=4:p=2", "b2 a1 d1"}, "b2 a1 d1 a4 d4 b1\n"}}) {
    write_file(folder / "hints", lines);
    EXPECT_EQ(results(question, {"--hints", "hints"}), results(question, {})) << lines;
  }

  const Words solve{"table", "connect4:5x4", "--hints", "hints"};
  write_file(folder / "hints", "33\n36\n");
  expect_refusal(folder, solve, "'hints', line 2: move 2");
  std::string many;
  for (int line = 0; line < 25'001; ++line) many += "1234\n";
  write_file(folder / "hints", many);
  expect_refusal(folder, solve, "more than 100,000 moves");
  EXPECT_FALSE(std::filesystem::exists(folder / "firstmove.db"));
}

}  // namespace
}  // namespace firstmove::testing
