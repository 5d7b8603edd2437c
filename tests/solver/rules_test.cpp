#include <gtest/gtest.h>

#include <random>
#include <tuple>
#include <vector>

#include "solver/registry.h"
#include "tests/support/plain_connect4.h"

namespace firstmove::testing {
namespace {

std::string stones_in(std::string_view diagram) {
  std::string stones;
  for (const char c : diagram) {
    if (c == 'X' || c == 'O' || c == '.') stones += c;
  }
  return stones;
}

void expect_same(const Game& game, const Position& position, const PlainBoard& board) {
  std::string stones;
  std::vector<Move> moves;
  for (int row = board.height() - 1; row >= 0; --row) {
    for (int column = 0; column < board.width(); ++column) stones += board.at(column, row);
  }
  for (int column = 0; column < board.width() && !board.won(); ++column) {
    if (board.has_room(column)) moves.push_back(static_cast<Move>(column));
  }
  ASSERT_EQ(stones_in(game.draw(position)), stones);
  ASSERT_EQ(game.finished(position), board.finished());
  ASSERT_EQ(game.legal_moves(position), moves);
  ASSERT_EQ(game.parse(board.moves(), {}).position, position);
}

TEST(Rules, MatchThePlainBoardThroughWholeGames) {
  std::mt19937_64 random(1);
  for (const auto& [width, height, line] : {std::tuple{4, 4, 4},
                                            {7, 6, 4},
                                            {8, 8, 4},
                                            {10, 7, 4},
                                            {13, 4, 4},
                                            {4, 13, 4},
                                            {16, 7, 4},
                                            {25, 4, 5},
                                            {4, 31, 4},
                                            {7, 6, 3},
                                            {9, 6, 6}}) {
    for (int round = 0; round < 20; ++round) {
      PlainBoard board(width, height, line);
      const auto game = make_game(board.game_name());
      Position position = game->start();
      while (!board.finished()) {
        const std::vector<Move> moves = game->legal_moves(position);
        const Move move = moves[random() % moves.size()];
        position = game->play(position, move);
        board.play(static_cast<int>(move));
        ASSERT_NO_FATAL_FAILURE(expect_same(*game, position, board)) << board.moves();
      }
      const Score score{PlainMinimax().score(board)};
      EXPECT_EQ(game->limits(position), (Interval{score, score})) << board.moves();
    }
  }
}

TEST(Rules, AScoreTellsTheLengthOfTheGame) {
  const auto game = make_game("connect4");
  EXPECT_EQ(game->plies_left(game->start(), Score{1}), 41);
  EXPECT_EQ(game->plies_left(game->start(), Score{-1}), 42);
  EXPECT_EQ(game->plies_left(game->parse("121212", {}).position, Score{18}), 1);
  EXPECT_EQ(game->plies_left(game->parse("44553", {}).position, Score{-18}), 2);
  const auto odd = make_game("connect4:9x5");
  EXPECT_EQ(odd->plies_left(odd->start(), Score{3}), 41);
}

// Stores hold these bytes, so they can never change.
TEST(Rules, PositionsKeepTheirStoredForm) {
  const auto game = make_game("connect4");
  EXPECT_EQ(game->start().bytes, std::string("\x00\x04\x08\x10\x20\x40\x81", 7));
  const Folded folded = game->fold(game->parse("7", {}).position);
  EXPECT_EQ(folded.position.bytes, std::string("\x00\x04\x08\x10\x20\x40\x83", 7));
}

}  // namespace
}  // namespace firstmove::testing
