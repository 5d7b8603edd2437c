#include "solver/games/connect4/allis/explain.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "solver/games/connect4/allis/names.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/solver/allis/boards.h"
#include "tests/solver/oracle.h"

namespace firstmove::connect4::allis {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Records = std::vector<Explanation::Record>;

Fact stopped(const Position& position) { return {position}; }

template <class Value>
Value field(const Explanation::Record& fields, const std::string& name) {
  const auto found = std::ranges::find(fields, name, &Explanation::Field::name);
  return found == fields.end() ? Value{} : std::get<Value>(found->value);
}

struct Table {
  explicit Table(Shape size)
      : shape(size),
        game(firstmove::make_game(name_of(size))),
        solver(game->make_solver({.memory = 16 * kMebibyte})) {}

  [[nodiscard]] Fact fact(std::string_view moves) const {
    return ask(game->parse(moves, {}).position);
  }
  [[nodiscard]] Explanation why(std::string_view moves, Work budget = kUsualBudget) const {
    return explain(*game, shape, fact(moves), ask, StopToken(), budget);
  }

  Shape shape;
  std::unique_ptr<Game> game;
  std::unique_ptr<Solver> solver;
  Ask ask = [this](const Position& position) {
    return solve(*game, *solver, position, Precision::value);
  };
};

/// For the side to move: -1, 0 or 1.
int value_of(testing::Oracle& oracle, const testing::PlainBoard& board) {
  if (oracle.reaches(board, 1)) return 1;
  return oracle.reaches(board, 0) ? 0 : -1;
}

/// The set that shows the result must name each of the enemy's groups once.
void expect_all_refuted(const Groups& groups, testing::PlainBoard plain, const Explanation& why) {
  const std::string prefix = why.sequels.empty() ? "" : "later_";
  if (field<std::string>(why.fields, prefix + "set") == "not_needed") return;
  for (const std::string& move : field<Words>(why.fields, "later_moves"))
    plain.play(std::stoi(move) - 1);
  const auto opening = field<std::string>(why.fields, prefix + "opening");
  if (!opening.empty()) plain.play(std::stoi(opening) - 1);
  const Board board = board_after(groups, plain.moves());
  Words named;
  for (const auto& rule : field<Records>(why.fields, prefix + "rules")) {
    std::ranges::copy(field<Words>(rule, "refutes"), std::back_inserter(named));
  }
  EXPECT_THAT(named, ::testing::UnorderedElementsAreArray(
                         group_names(groups, groups.members(groups.problems(board)))));
}

TEST(AllisSample, AnExplanationEndsInTheResultByMovesThatKeepIt) {
  std::mt19937_64 random(5);
  std::set<std::string> courses;
  for (const Shape shape : {Shape{6, 4}, {5, 6}, {7, 6}}) {
    const Table table(shape);
    const Groups groups(shape);
    testing::Oracle oracle;
    for (int round = 0; round < 300; ++round) {
      auto plain = testing::random_position({shape.width, shape.height}, 1 + (round % 15), random);
      SCOPED_TRACE(plain.game_name() + " " + plain.moves());
      const Explanation why = table.why(plain.moves());
      int value = value_of(oracle, plain);
      const auto here = field<std::string>(why.fields, "set");
      const auto later = field<std::string>(why.fields, "later_set");
      courses.insert(joined({here, later}, ">"));
      ASSERT_EQ((later.empty() ? here : later) == "draw", value == 0);
      ASSERT_TRUE(why.bounds.lo.value() <= value && value <= why.bounds.hi.value());
      ASSERT_TRUE(!why.move || why.move == why.main_line.at(0));
      expect_all_refuted(groups, plain, why);
      for (const Move move : why.main_line) {
        ASSERT_TRUE(!plain.finished() && plain.has_room(static_cast<int>(move)));
        plain.play(static_cast<int>(move));
        value = -value;
        ASSERT_EQ(value_of(oracle, plain), value);
      }
      ASSERT_TRUE(plain.finished());
    }
  }
  EXPECT_THAT(courses, ::testing::IsSupersetOf({"win>", "draw>", "not_needed>", "none>win",
                                                "none>draw", "draw>win", "none>not_needed"}));
}

TEST(AllisExplain, SaysThatItGaveUpAndNotThatThereIsNoSet) {
  const Explanation why = Table({6, 4}).why("", 3);
  EXPECT_EQ(field<std::string>(why.fields, "set"), "gave_up");
  EXPECT_THAT(joined(why.sentences), HasSubstr("gave up"));
  EXPECT_THAT(joined(why.sentences), Not(HasSubstr("No set")));
}

TEST(AllisExplain, ShowsWhatItCanWithNoSolverAndNoTime) {
  const Table table({6, 8});
  const Explanation why =
      explain(*table.game, table.shape, {table.game->start()}, stopped, StopToken().until({}));
  EXPECT_EQ(field<std::string>(why.fields, "set"), "draw");
  EXPECT_EQ(why.bounds, (Interval{kLowestScore, kDraw}));
  EXPECT_THAT(why.main_line, ::testing::IsEmpty());
}

TEST(AllisExplain, SaysSoIfTheMainLineIsStopped) {
  const Table table({7, 4});
  const Explanation why = explain(*table.game, table.shape, table.fact("4"), stopped, StopToken());
  EXPECT_THAT(why.sentences.back(), HasSubstr("stopped"));
  EXPECT_TRUE(why.sequels.empty() && why.main_line.empty());
}

}  // namespace
}  // namespace firstmove::connect4::allis
