#include "solver/games/loa/rules.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "solver/core/error.h"
#include "solver/registry.h"
#include "tests/support/plain_loa.h"

namespace firstmove::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::size_t sequences(const Game& game, const Position& position, int plies) {
  if (plies == 0) return 1;
  std::size_t count = 0;
  for (const Move move : game.legal_moves(position))
    count += sequences(game, game.play(position, move), plies - 1);
  return count;
}

TEST(LoaRules, TheStartHasThePublishedNumbersOfMoves) {
  const auto game = make_game("loa");
  EXPECT_EQ(sequences(*game, game->start(), 1), 36);
  EXPECT_EQ(sequences(*game, game->start(), 2), 1244);
  EXPECT_EQ(sequences(*game, game->start(), 3), 44952);
}

/// Moves, ends, and the shortcut to a winning move.
void compare(const loa::Rules& rules, const PlainLoa& plain, Pieces pieces) {
  std::vector<Pieces> children;
  for (const Move move : rules.moves(pieces)) children.push_back(loa::after(pieces, move));
  const std::vector<Pieces> expected = plain.children(pieces);
  ASSERT_TRUE(std::ranges::is_permutation(children, expected));
  for (const Pieces child : children) {
    const std::optional<Score> end = rules.outcome(child);
    ASSERT_EQ(end ? std::optional(end->value()) : std::nullopt, plain.outcome(child));
  }
  const auto lost = [&](Pieces child) { return plain.outcome(child) == -1; };
  const std::optional<Move> win = rules.winning_move(pieces);
  ASSERT_EQ(win.has_value(), std::ranges::any_of(expected, lost));
  ASSERT_TRUE(!win || lost(loa::after(pieces, *win)));
}

TEST(LoaRules, RandomGamesFollowThePlainRulesAndTheirImages) {
  std::mt19937_64 random(11);
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const PlainLoa plain{4 + (round % 5), round % 2 == 0};
    const loa::Rules rules({plain.size, plain.both_to_mover});
    const auto game =
        make_game("loa:" + std::to_string(plain.size) + (plain.both_to_mover ? ":both=mover" : ""));
    for (Position position = game->start(); !game->finished(position) && random() % 200 != 0;) {
      compare(rules, plain, rules.pieces(position));
      const std::vector<Move> moves = game->legal_moves(position);
      const Move move = moves[random() % moves.size()];
      const Folded image = game->fold(position);
      const Move folded = game->fold(move, image.symmetry);
      ASSERT_EQ(game->unfold(folded, image.symmetry), move);
      ASSERT_EQ(std::ranges::count(game->legal_moves(image.position), folded), 1);
      ASSERT_EQ(game->parse(game->moves_to(image.position), {}).position, image.position);
      position = game->play(position, move);
      ASSERT_EQ(game->fold(game->play(image.position, folded)).position,
                game->fold(position).position);
    }
  }
}

TEST(LoaRules, ASideWithNoMovePasses) {
  const auto game = make_game("loa:5");
  const Line line = game->parse("board:3ox/3oo/5/oo3/xo3:x", {});
  ASSERT_EQ(game->legal_moves(line.position).size(), 1);
  EXPECT_EQ(game->to_move(game->parse(line.moves + " PASS", {}).position), Side::second);
}

TEST(LoaNotation, ReadsTheUsualSpellingsAndNamesAFault) {
  const auto game = make_game(" LOA:8 ");
  EXPECT_EQ(game->parse("1. D1B3 h5:f7 2.b3xf7", {}).moves, "d1-b3 h5-f7 b3-f7");
  const auto fails = [&](const char* moves, const char* why) {
    EXPECT_THAT([&] { std::ignore = game->parse(moves, {}); },
                ThrowsMessage<InputError>(HasSubstr(why)));
  };
  fails("d1-b3 b3-b6", "move 2: White is to move");
  fails("d1-d2", "that piece can go to");
  fails("pass", "may not pass");
  EXPECT_THROW(make_game("loa:9"), InputError);
}

}  // namespace
}  // namespace firstmove::testing
