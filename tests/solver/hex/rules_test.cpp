#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "solver/core/error.h"
#include "solver/games/hex/hex.h"
#include "solver/games/hex/witness.h"
#include "solver/registry.h"
#include "tests/support/plain_hex.h"

namespace firstmove::testing {
namespace {

using hex::Rules;
using hex::Shape;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(HexRules, ARandomGameEndsExactlyWhenAChainIsMade) {
  std::mt19937_64 random(1);
  for (const Shape shape :
       {Shape{2, 2}, Shape{2, 9}, Shape{7, 3}, Shape{8, 8}, Shape{11, 11}, Shape{19, 19}}) {
    const auto game = make_game(hex::name_of(shape));
    for (int round = 0; round < 2000 / shape.cells(); ++round) {
      HexBoard plain = HexBoard::of(shape, game->start());
      Position position = game->start();
      while (!plain.finished()) {
        const std::vector<Move> moves = game->legal_moves(position);
        ASSERT_EQ(moves.size(), plain.empty_cells().size()) << plain;
        const Move move = moves[random() % moves.size()];
        plain = plain.after(hex::cell_of(move));
        position = game->play(position, move);
        ASSERT_EQ(position, plain.position());
      }
      EXPECT_TRUE(game->finished(position) && game->legal_moves(position).empty()) << plain;
      EXPECT_EQ(game->limits(position), (Interval{Score{-1}, Score{-1}}));
    }
  }
}

TEST(HexRules, AllImagesFoldAlikeAndHaveTheSameWinnerForTheSideToMove) {
  std::mt19937_64 random(2);
  for (const Shape shape : {Shape{4, 4}, Shape{5, 5}, Shape{5, 3}}) {
    const Rules rules(shape);
    const auto game = make_game(hex::name_of(shape));
    const auto mover_wins = [](const HexBoard& board) {
      return PlainHex(board, PlainHex::Method::brute_force).winner(board) == board.mover;
    };
    for (int round = 0; round < 40; ++round) {
      const HexBoard board = close_hex(shape, 8 + (round % 2), random);
      for (int symmetry = 1; symmetry < (shape.square() ? 4 : 2); ++symmetry) {
        const Position image =
            rules.encode(rules.image(board.board(), static_cast<Symmetry>(symmetry)));
        EXPECT_EQ(mover_wins(HexBoard::of(shape, image)), mover_wins(board)) << board;
        EXPECT_EQ(game->fold(image).position, game->fold(board.position()).position) << board;
      }
    }
  }
}

TEST(HexRules, ALeftRightMirrorIsNoSymmetry) {
  const auto game = make_game("hex:4");
  const auto folded = [&](const char* moves) {
    return game->fold(game->parse(moves, {}).position).position;
  };
  EXPECT_NE(folded("a1"), folded("d1"));
  EXPECT_EQ(folded("a1"), folded("d4"));
}

TEST(HexRules, StoredPositionsAndWitnessesKeepTheirBytes) {
  const auto game = make_game("hex:4x3");
  const Position position = game->fold(game->parse("d3 b2 a1", {}).position).position;
  EXPECT_EQ(position.bytes, std::string("\x01\x01\x08\x20\x00", 5));
  const Rules rules({4, 3});
  const hex::Board board = rules.decode(game->parse("d3", {}).position);
  const hex::CellSet carrier = hex::CellSet{}.set(0).set(9);
  EXPECT_EQ(hex::witness_of(rules, board, carrier), "\x01\x04\x08");
  EXPECT_EQ(hex::carrier_in(rules, board, "\x01\x04\x08"), carrier);
  EXPECT_EQ(hex::carrier_in(rules, board, "\x02\x04\x08"), rules.empty(board));
}

TEST(HexNotation, NamesAndMovesHaveOnePlainForm) {
  EXPECT_EQ(make_game("hex:7x7")->name(), "hex:7");
  EXPECT_EQ(make_game("hex:6x5")->name(), "hex:6x5");
  const auto game = make_game("hex:11");
  for (const char* moves : {"i10 k1 a11", "I10,K1, a11 ", "i10k1a011", "1. i10 k1 2. a11"}) {
    EXPECT_EQ(game->parse(moves, {}).moves, "i10 k1 a11");
  }
  EXPECT_EQ(game->parse("-", {}).position, game->start());
}

TEST(HexNotation, ASwapFlipsTheStoneAndGivesItToWhite) {
  const auto game = make_game("hex:3");
  const Line line = game->parse("c2 swap-pieces", {});
  EXPECT_EQ(line.moves, "c2 swap");
  EXPECT_EQ(line.position, (HexBoard{3, ".......O.", 'X'}).position());
  EXPECT_EQ(game->fold(line.position).position,
            game->fold(game->parse("c2", {}).position).position);
}

TEST(HexNotation, ErrorsNameTheirCause) {
  for (const auto& [name, moves, cause] : std::initializer_list<std::array<const char*, 3>>{
           {"hex:5", "c3 c3", "move 2: the cell c3 is occupied"},
           {"hex:5", "c2 swap b3", "move 3: the cell b3 is occupied"},
           {"hex:5x4", "a5", "a5 is off the board, which goes from a1 to e4"},
           {"hex:5", "f1", "f1 is off the board"},
           {"hex:5", "a0", "a0 is off the board"},
           {"hex:5", "a99999999999", "is off the board"},
           {"hex:5", "33", "'33' is no cell"},
           {"hex:5", "c", "'c' is no cell"},
           {"hex:5", "c-1", "'c-1' is no cell"},
           {"hex:2", "a1 b1 a2 b2",
            "move 4: 'b2' comes after the end of the game, which Black has won"},
           {"hex:5", "swap", "only the second move"},
           {"hex:5x4", "a1 swap", "a square board"},
           {"hex", "", "write hex:7"},
           {"hex:7x", "", "write hex:7"},
           {"hex:20", "", "from 2 to 19"},
           {"hex:5x1", "", "from 2 to 19"}}) {
    const auto parse = [&name = name, &moves = moves] { return make_game(name)->parse(moves, {}); };
    EXPECT_THAT(parse, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace firstmove::testing
