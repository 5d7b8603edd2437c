// Data sets are named by their seeds, so a seed's positions can never change.
#include "solver/sample.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "solver/registry.h"

namespace firstmove {
namespace {

std::string first_sample(std::string_view name, int plies) {
  const auto game = make_game(name);
  return Sampler(*game, 3).next(plies, plies).moves;
}

TEST(Sample, ASeedKeepsItsPositions) {
  EXPECT_EQ(first_sample("connect4", 30), "463676673412767645571533243541");
  EXPECT_EQ(first_sample("connect6:8x8", 12),
            "c3 c4 c5 e5 f5 a2 e8 g5 g8 g4 h8 b8 d5 a3 g2 e3 g1 b7 d8 a5 g6 b5 g3");
  EXPECT_EQ(first_sample("hex:19", 12), "r18 o19 s9 j3 i5 r5 o2 b15 c18 h16 d16 e10");
  EXPECT_THAT(first_sample("hex:7", 36), ::testing::EndsWith("b6 g2 d5 f4 g3 e2 e4 c1 b2 d1 a2"));
  EXPECT_THAT(first_sample("hex:13", 120), ::testing::EndsWith("j12 j3 e1 m3 h4 l8 k4 a5 j5"));
}

TEST(Sample, HexFindsTheSameWinsWhetherOrNotItListsMoves) {
  for (const char* name : {"hex:6", "hex:9", "hex:12"}) {
    const auto game = make_game(name);
    std::mt19937_64 random(1);
    int wins = 0;
    for (int round = 0; round < 3; ++round) {
      for (Position position = game->start(); !game->finished(position);) {
        const std::optional<Move> win = game->expand({position, kSlowestWin}, 1).move;
        EXPECT_EQ(game->expand({position, kSlowestWin}, 0).move, win);
        wins += win ? 1 : 0;
        const std::vector<Move> moves = game->legal_moves(position);
        position = game->play(position, moves[random() % moves.size()]);
      }
    }
    EXPECT_GT(wins, 0) << name;
  }
}

}  // namespace
}  // namespace firstmove
