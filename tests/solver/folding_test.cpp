// Positions may share a key only if they share their score.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>
#include <string>

#include "solver/games/connect4/hot.h"
#include "solver/registry.h"
#include "tests/solver/sizes.h"

namespace firstmove::testing {
namespace {

using connect4::Hot;

/// Calls `visit` once with each unfinished position that is at most `plies` away.
void walk(const Game& game, PlainBoard& board, const Position& position, int plies,
          std::set<std::string>& seen, auto& visit) {
  if (board.finished() || !seen.insert(board.cells()).second) return;
  visit(board, position);
  for (int column = 0; plies > 0 && column < board.width(); ++column) {
    if (!board.has_room(column)) continue;
    board.play(column);
    walk(game, board, game.play(position, static_cast<Move>(column)), plies - 1, seen, visit);
    board.undo();
  }
}

void walk(const Game& game, PlainBoard board, int plies, auto visit) {
  std::set<std::string> seen;
  walk(game, board, position_of(game, board), plies, seen, visit);
}

/// Returns how many positions had the key of another that is not their mirror image.
template <class C>
int expect_keys_keep_scores(const Game& game, const Hot<C>& hot, const PlainBoard& root) {
  PlainMinimax minimax;
  std::map<typename Hot<C>::Key, std::pair<int, Position>> first_with;
  int shared = 0;
  walk(game, root, root.empty_cells(), [&](const PlainBoard& board, const Position& position) {
    const std::pair mine(minimax.score(board), game.fold(position).position);
    const auto& first = first_with.try_emplace(hot.key(hot.load(position)), mine).first->second;
    EXPECT_EQ(mine.first, first.first) << board.moves();
    shared += mine.second == first.second ? 0 : 1;
  });
  return shared;
}

class Folding : public ::testing::TestWithParam<Size> {
 protected:
  void with_hot(auto visit) {
    const connect4::Shape shape = GetParam().shape;
    with_size_class(shape, [&]<class C>(C) { visit(Hot<C>(shape, {}, best_isa())); });
  }

  std::unique_ptr<Game> game = make_game(GetParam().start().game_name());
  std::mt19937_64 random{3};
};

TEST_P(Folding, DropsDeadStonesWithoutChangingAScore) {
  with_hot([&](const auto& hot) {
    const Size size = GetParam();
    int shared = 0;
    for (int round = 0; round < (size.fewest > 10 ? 2 : 20) && !HasFailure(); ++round) {
      const PlainBoard root = random_position(size.start(), std::max(size.fewest, 10), random);
      shared += expect_keys_keep_scores(*game, hot, root);
    }
    // Games with short lines end before stones die.
    EXPECT_TRUE(shared > 0 || size.shape.line < connect4::kUsualLine);
  });
}

TEST_P(Folding, GivesAChildTheKeyThatItHasAsARoot) {
  with_hot([&]<class H>(const H& hot) {
    for (int round = 0; round < 50; ++round) {
      const int empties = GetParam().shape.cells() - (round % (GetParam().shape.line * 3));
      const auto board =
          play_on(GetParam().start(), round < 25 ? empties : GetParam().most, random);
      if (!board) continue;
      const auto state = hot.load(position_of(*game, *board));
      typename H::Node node;
      hot.expand(state, kSlowestWin, node);
      for (int child = 0; child < node.count; ++child) {
        const Position next = game->play(hot.save(state), hot.move(node, child));
        ASSERT_EQ(hot.save(hot.child(state, node, child)), next);
        ASSERT_EQ(hot.child_key(node, child), hot.key(hot.load(next)));
      }
    }
  });
}

TEST_P(Folding, JoinsEarlyPositionsWithTheirMirrorImagesOnly) {
  with_hot([&]<class H>(const H& hot) {
    std::map<typename H::Key, Position> images;
    std::set<std::string> different;
    // With longer lines, or more plies, a stone can be dead already.
    const int plies = GetParam().shape.line == connect4::kUsualLine ? 3 : 1;
    walk(*game, GetParam().start(), plies, [&](const PlainBoard& board, const Position& position) {
      const Position image = game->fold(position).position;
      different.insert(image.bytes);
      EXPECT_EQ(images.try_emplace(hot.key(hot.load(position)), image).first->second, image)
          << board.moves();
    });
    EXPECT_EQ(images.size(), different.size());
  });
}

INSTANTIATE_TEST_SUITE_P(Sizes, Folding, ::testing::ValuesIn(kSizes), size_name);

TEST(WholeBoards, HaveOneScoreForEachKey) {
  const auto game = make_game("connect4:4x4");
  const Hot<connect4::ByteColumns> hot({4, 4}, {}, best_isa());
  EXPECT_GT(expect_keys_keep_scores(*game, hot, PlainBoard(4, 4)), 10000);
}

}  // namespace
}  // namespace firstmove::testing
