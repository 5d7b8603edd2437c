// Boards that no game need lead to: the searches must not lean on the count of each side's stones.
#include "solver/set_up.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "tests/support/truth.h"

namespace firstmove::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

struct SetUpCase {
  std::string game;
  int empty_cells;
};

/// Unfinished, with any share of each colour and either side to move.
Line random_board(const Game& game, int empty_cells, std::mt19937_64& random) {
  while (true) {
    Diagram board = empty_board(game);
    const bool gravity = board.grid == Diagram::Grid::columns;
    const auto share = 30 + (random() % 41);
    for (int left = static_cast<int>(board.places.size()) - empty_cells; left > 0;) {
      auto place = random() % board.places.size();
      const auto width = static_cast<std::size_t>(board.width);
      while (gravity && place >= width && !board.places[place - width].stone) place -= width;
      if (board.places[place].stone) continue;
      board.places[place].stone = random() % 100 < share ? Side::first : Side::second;
      --left;
    }
    try {
      const Mover mover{static_cast<Side>(random() % 2), static_cast<int>(random() % 2)};
      Line line = set_up(game, board, mover).value_or(Line{});
      if (!game.finished(line.position)) return line;
    } catch (const InputError&) {
      continue;
    }
  }
}

class SetUpBoards : public ::testing::TestWithParam<SetUpCase> {};

TEST_P(SetUpBoards, AreSolvedAsMinimaxSolvesThem) {
  const auto game = make_game(GetParam().game);
  Truth truth(*game);
  for (const Engine engine : {Engine::alpha_beta, Engine::proof_number}) {
    // One table serves them all, so that keys which confuse two boards would show.
    const auto solver = game->make_solver({.engine = engine, .memory = kLeastMemory});
    std::mt19937_64 random(5);
    for (int round = 0; round < 150; ++round) {
      const Line line = random_board(*game, GetParam().empty_cells, random);
      SCOPED_TRACE(line.moves);
      const Fact fact = solve(*game, *solver, line.position, Precision::exact);
      ASSERT_TRUE(fact.bounds.exact());
      ASSERT_TRUE(truth.confirms(fact));
    }
  }
}

TEST_P(SetUpBoards, ReadBackAndFoldSoundly) {
  const auto game = make_game(GetParam().game);
  Truth truth(*game);
  std::mt19937_64 random(6);
  for (int round = 0; round < 40; ++round) {
    const Line line = random_board(*game, GetParam().empty_cells - 1, random);
    SCOPED_TRACE(line.moves);
    EXPECT_EQ(game->parse(line.moves, {}).position, line.position);
    const Position image = game->fold(line.position).position;
    EXPECT_EQ(truth.of(image), truth.of(line.position));
    EXPECT_EQ(game->parse(game->moves_to(image), {}).position, image);
    const Move move = game->legal_moves(line.position).front();
    const std::string longer = game->append(line.moves, move);
    EXPECT_EQ(game->parse(game->literary(longer), {}).moves, longer);
    EXPECT_EQ(game->parse(longer, {}).position, game->play(line.position, move));
  }
}

INSTANTIATE_TEST_SUITE_P(Games, SetUpBoards,
                         ::testing::Values(SetUpCase{"connect4:5x4", 12},
                                           SetUpCase{"connect4:6x5", 13},
                                           SetUpCase{"connect4:4x8", 14}, SetUpCase{"hex:4", 8},
                                           SetUpCase{"hex:5x3", 8}, SetUpCase{"connect6:7x6", 8},
                                           SetUpCase{"connect:4x4:k=3:p=1:q=1", 9},
                                           SetUpCase{"connect:5x5:k=4:p=1:q=1", 8},
                                           SetUpCase{"connect:4x4:k=4:p=2:q=1", 9}));

TEST(SetUp, InfersTheMoverOnlyWhereAGameHasSuchStones) {
  const auto hex = make_game("hex:3");
  EXPECT_EQ(hex->parse("BOARD:3/1X1/3 a1", {}).moves, "board:3/1x1/3:o a1");
  EXPECT_EQ(hex->parse("board:3/3/3", {}).moves, "");
  EXPECT_THAT([&] { std::ignore = hex->parse("board:xx1/3/3", {}); },
              ThrowsMessage<InputError>(HasSubstr("who moves")));
  const auto six = make_game("connect6:6x6");
  EXPECT_EQ(six->parse("board:xo4/6/6/6/6/6", {}).moves, "board:xo4/6/6/6/6/6:o1");
}

TEST(SetUp, RefusesWhatTheRulesExclude) {
  const auto game = make_game("connect4:4x4");
  for (const auto& [board, cause] :
       std::map<std::string, std::string>{{"board:4/4/x3/4", "nothing under it"},
                                          {"board:4/4/4/x3:x", "second player's move"},
                                          {"board:4/4/oo2/xxxx:x", "has a line"},
                                          {"board:4/4/4", "3 rows"},
                                          {"board:4/4/4/x4", "5 places"},
                                          {"board:4/4/4/z3", "only x, o"},
                                          {"board:4/4/4/4:z", ":x or :o"}}) {
    EXPECT_THAT(([&, &text = board] { std::ignore = game->parse(text, {}); }),
                ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace firstmove::testing
