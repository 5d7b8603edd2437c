#include "input/rule_file/rule_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <unordered_set>

#include "input/records/board.h"
#include "solver/board/placement.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"

namespace firstmove::input {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Semicolons stand for new lines. The text begins on line 3.
std::string file_of(std::string text) {
  std::ranges::replace(text, ';', '\n');
  return "version = 1\n[board]\n" + text;
}

std::unique_ptr<Game> game_of(const std::string& text) {
  return make_game(read_rules(file_of(text)));
}

std::string hex(int width, int height) {
  return "shape='rhombus';width=" + std::to_string(width) + ";height=" + std::to_string(height) +
         ";[first];join=['top','bottom'];[second];join=['left','right']";
}

std::string square(int width, int height, const std::string& rest) {
  return "shape='square';width=" + std::to_string(width) + ";height=" + std::to_string(height) +
         ";" + rest;
}

struct Twins {
  Twins(const std::string& name, const std::string& text)
      : built_in(make_game(name)), rule_based(game_of(text)) {}

  /// Returns whether the game goes on.
  bool compare(const Line& line) const {  // NOLINT(modernize-use-nodiscard)
    const Position position = rule_based->parse(line.moves, {}).position;
    EXPECT_EQ(rule_based->finished(position), built_in->finished(line.position)) << line.moves;
    const Interval theirs = solve(*built_in, *their_solver, line.position, Precision::exact).bounds;
    const Interval ours = solve(*rule_based, *our_solver, position, Precision::exact).bounds;
    EXPECT_EQ(winner_of(ours, rule_based->to_move(position)),
              winner_of(theirs, built_in->to_move(line.position)))
        << line.moves;
    EXPECT_TRUE(!built_in->traits().scores || ours == theirs) << line.moves;
    return !rule_based->finished(position) && !::testing::Test::HasFailure();
  }

  /// By the rule file's moves, which are single stones and leave out no image.
  void walk(const Line& line) {
    if (!seen.insert(line.position).second || !compare(built_in->parse(line.moves, {}))) return;
    for (const Move move : rule_based->legal_moves(line.position))
      walk({rule_based->play(line.position, move), rule_based->append(line.moves, move)});
  }

  std::unique_ptr<Game> built_in;
  std::unique_ptr<Game> rule_based;
  std::unique_ptr<Solver> their_solver = built_in->make_solver({.memory = 4 * kLeastMemory});
  std::unique_ptr<Solver> our_solver = rule_based->make_solver({.memory = 4 * kLeastMemory});
  std::unordered_set<Position> seen;
};

std::size_t positions_compared(const std::string& name, const std::string& text) {
  Twins twins(name, text);
  twins.walk({twins.rule_based->start(), ""});
  return twins.seen.size();
}

TEST(RuleFiles, AgreeWithTheBuiltInGamesOnEveryPosition) {
  EXPECT_EQ(positions_compared("connect4:4x4", square(4, 4, "gravity=true;[goal];line=4")), 161029);
  EXPECT_EQ(positions_compared("connect:3x3:k=3:p=1:q=1", square(3, 3, "[goal];line=3")), 5478);
  EXPECT_GT(positions_compared("connect:5x2:k=4:p=2:q=1",
                               square(5, 2, "[play];stones=2;first_stones=1;[goal];line=4")),
            10000);
  EXPECT_GT(positions_compared("hex:3", hex(3, 3)), 5000);
}

TEST(RuleFiles, AgreeWithTheBuiltInGamesOnSamplesOfLargerBoards) {
  const auto sample = [](const std::string& name, const std::string& text, int least, int most) {
    Twins twins(name, text);
    Sampler sampler(*twins.rule_based, 3);
    for (int round = 0; round < 100; ++round)
      twins.compare(twins.built_in->parse(sampler.next(least, most).moves, {}));
  };
  sample("connect4", square(7, 6, "gravity=true;[goal];line=4"), 16, 26);
  sample("connect4:10x7", square(10, 7, "gravity=true;[goal];line=4"), 46, 52);
  sample("hex:5", hex(5, 5), 2, 10);
  sample("hex:6", hex(6, 6), 12, 20);
  sample("hex:9", hex(9, 9), 54, 60);
  sample("connect:5x5:k=4:p=1:q=1", square(5, 5, "[goal];line=4"), 6, 12);
  sample("connect:6x5:k=5:p=2:q=1", square(6, 5, "[play];stones=2;first_stones=1;[goal];line=5"), 7,
         15);
}

TEST(RuleFiles, EachShapeHasItsCellsLinesAndSymmetries) {
  const auto counts = [](const std::string& text) {
    const Placement rules = game_of(text)->placement().value_or(Placement{});
    return std::array{rules.below.size(), rules.goals[0].lines.size(), rules.symmetries.size()};
  };
  using Counts = std::array<std::size_t, 3>;
  EXPECT_EQ(counts(square(3, 3, "[goal];line=3")), (Counts{9, 8, 8}));
  EXPECT_EQ(counts(square(3, 3, "blocked=['a1'];[goal];line=3")), (Counts{8, 5, 2}));
  EXPECT_EQ(counts(square(6, 5, "gravity=true;wrap='cylinder';[goal];line=4")),
            (Counts{30, 66, 12}));
  EXPECT_EQ(counts("shape='hexagon';size=3;[goal];line=4"), (Counts{19, 12, 12}));
  EXPECT_EQ(counts("shape='triangle';size=5;[goal];join=['left','right','bottom']"),
            (Counts{15, 0, 6}));
  EXPECT_EQ(counts("shape='graph';links=[['a','b','c'],['b','d']];[board.cells];a=[0,0];b=[2,0];c=["
                   "4,0];d=[2,2];[goal];line=2"),
            (Counts{4, 3, 6}));
}

TEST(RuleFiles, AStoneFallsPastABlockedCellAndALayoutsStonesCount) {
  const auto game = game_of(square(3, 3, "gravity=true;layout='''...;.#.;X..''';[goal];line=3"));
  EXPECT_THAT([&] { std::ignore = game->parse("b3", {}); },
              ThrowsMessage<InputError>(HasSubstr("nothing under it")));
  EXPECT_FALSE(game->finished(game->parse("b1 b3", {}).position));
  EXPECT_TRUE(game->finished(game->parse("b1 b3 c1", {}).position));
}

TEST(RuleFiles, ALineThatOnlyASetUpBoardCanCompleteCounts) {
  const auto game = game_of(square(4, 2, "layout='''XX..;....''';[first];line=4"));
  EXPECT_TRUE(game->finished(game->parse("board:2/xxx1:x d1", {}).position));
}

TEST(RuleFiles, ABoardIsReadAsItIsPrinted) {
  for (const std::string& text :
       {square(3, 3, "layout='''X..;.#.;..O''';[goal];line=2"),
        std::string("shape='hexagon';size=3;[goal];line=3"),
        std::string(
            "shape='graph';links=['x','o','b'];cells={x=[0,0],o=[1,0],b=[0,1]};[goal];line=2")}) {
    const auto game = game_of(text);
    const Position position = game->play(game->start(), game->legal_moves(game->start()).back());
    EXPECT_EQ(read_board(*game, game->draw(position), std::nullopt).value_or(Line{}).position,
              position);
  }
}

TEST(RuleFiles, TheNameFollowsTheRulesAndNotTheirSpelling) {
  const std::string name = game_of(square(3, 3, "[goal];line=3"))->name();
  // Stores keep facts under it, so it may never change.
  EXPECT_EQ(name, "rules:6c425d63462ca6f813c22876de49ea86");
  EXPECT_EQ(make_game(read_rules("\xEF\xBB\xBFVersion=1\r\ntitle='x'\r\n[GOAL]\r\nline=3\r\n[board]"
                                 "\r\nshape=' Square'\r\nsize=3"))
                ->name(),
            name);
  for (const char* other : {"[goal];line=2", "[play];misere=true;[goal];line=3", "[first];line=3",
                            "gravity=true;[goal];line=3"})
    EXPECT_NE(game_of(square(3, 3, other))->name(), name);
}

TEST(RuleFiles, AreTheSameHoweverTheyAreSaved) {
  const std::string text =
      "# Trois en ligne, \xE0 la fran\xE7"
      "aise\r\nVERSION = 1\r[Board]\r\nShape = 'SQUARE' \nSIZE = 3\r\n\r\n[GOAL]\r\nLine = 3";
  std::string utf16 = "\xFE\xFF";
  for (const char c : text) utf16 += {'\0', c};
  for (const std::string& saved : {text, utf16})
    EXPECT_EQ(make_game(read_rules(saved))->name(), game_of(square(3, 3, "[goal];line=3"))->name());
}

TEST(RuleFiles, ASideMayHave64Regions) {
  std::string joins = "[goal];join=[";
  for (int join = 0; join < 32; ++join) joins += "['top','bottom'],";
  EXPECT_NO_THROW(game_of(square(3, 3, joins + "]")));
  EXPECT_THAT([&] { game_of(square(3, 3, joins + "['left','right']]")); },
              ThrowsMessage<InputError>(HasSubstr("64 regions")));
}

TEST(RuleFiles, MoveNumbersMayCountTurnsOrPairsOfStones) {
  const auto game = game_of(square(3, 3, "[play];stones=2;first_stones=1;[goal];line=3"));
  for (const char* moves : {"1.a1 2.b1c2 3.c3a2", "1. a1 b1 2. c2 c3 3. a2"})
    EXPECT_EQ(game->parse(moves, {}).moves, "a1 b1 c2 c3 a2");
}

TEST(RuleFiles, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"shape='square';sise=3", "line 4: unknown key 'sise' in [board]"},
      {"shape='round'", "line 3: unknown shape 'round'"},
      {"shape='square';size='3'", "line 4: 'size' takes a whole number"},
      {"shape='square';size=12;[goal];line=5", "line 4: the board is too large"},
      {"shape='square';size=3;blocked=[;'a1',;'d9']", "line 7: the board has no cell 'd9'"},
      {"shape='square';size=3;[goal];line=4", "line 6: nobody can reach this goal"},
      {"shape='square';size=3;[second];sets=[['a1','a2','a3','b1','b2']]",
       "line 6: the second player can never"},
      {"shape='square';size=3;blocked=['a2','b2','c2'];[goal];join=['top','bottom']",
       "line 7: the first player can never"},
      {"shape='square';size=3;[goal];join=['top','middle']", "line 6: there is no region 'middle'"},
      {"shape='square';size=3;[goal];join=['top']", "line 6: a join needs two"},
      {"shape='square';size=3;[goal]", "line 5: a goal needs"},
      {"shape='square';size=2;layout='''XX;..''';[first];line=2",
       "line 8: the layout has this goal reached"},
      {"shape='triangle';size=3;gravity=true", "line 5: 'gravity' has no meaning"},
      {"shape='graph';[board.cells];a=[0,0];b=[0,0]", "line 6: 'b' lies where 'a' does"},
      {"shape='graph';[board.cells];'<b>'=[0,0]", "line 5: '<b>' is no name"},
      {"shape='square';size=3 3", "line 4: "},
      {"shape='square';size=3", "the file has no [goal]"},
  };
  for (const auto& each : cases)
    EXPECT_THAT([&] { game_of(each.first); }, ThrowsMessage<InputError>(HasSubstr(each.second)))
        << each.first;
  EXPECT_THAT([] { read_rules("version = 2\nnew = 1"); },
              ThrowsMessage<InputError>(HasSubstr("line 1: this release")));
}

}  // namespace
}  // namespace firstmove::input
