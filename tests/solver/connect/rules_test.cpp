#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "solver/core/error.h"
#include "solver/games/connect/threats.h"
#include "solver/registry.h"
#include "tests/support/plain_connect.h"

namespace firstmove::connect {
namespace {

using ::testing::HasSubstr;
using testing::PlainConnect;
using testing::state_after;
using testing::state_with;

constexpr std::array kShapes{Shape{},           Shape{7, 6},          Shape{19, 19, 2, 1, 1},
                             Shape{5, 9, 4, 1}, Shape{6, 6, 5, 3, 2}, Shape{19, 3, 11, 2, 2}};

std::string complaint(std::string_view game, std::string_view line = "") {
  try {
    std::ignore = make_game(game)->parse(line, {});
  } catch (const InputError& error) {
    return error.what();
  }
  return "no complaint";
}

int threats_of(std::string_view black, std::string_view white = "") {
  const Rules rules(Shape{});
  const Board board(rules.geometry(), state_with(rules, black, white, Side::second).stones);
  return Threats(board, Side::first).count();
}

TEST(ConnectRules, TheFullBoardHas924RoadsAndEverySizeFits) {
  const auto roads = [](Shape shape) {
    const Geometry g(shape);
    std::size_t number = 0;
    g.each_road(g.all_roads, [&](int) { ++number; });
    return number;
  };
  EXPECT_EQ(roads({}), 924);
  for (int k = 2; k <= kMaxSide; ++k) {
    for (const Shape shape : {Shape{19, 19, k}, Shape{18, 19, k}, Shape{1, 19, k}}) {
      EXPECT_EQ(roads(shape), PlainConnect(shape).roads().size());
    }
  }
}

TEST(ConnectRules, RandomGamesGoAsOnAPlainBoard) {
  std::mt19937_64 random(1);
  for (const Shape shape : kShapes) {
    const Rules rules(shape);
    for (int game = 0; game < 20; ++game) {
      State state = rules.start();
      PlainConnect plain(shape);
      while (!plain.over()) {
        const std::vector<int> cells = plain.empty_cells();
        const int cell = cells[random() % cells.size()];
        plain = plain.after(cell);
        state = rules.decode(rules.encode(rules.place(state, cell)));
        const PlainConnect seen(shape, state);
        ASSERT_EQ(std::tie(seen.cells, seen.mover, seen.left, seen.winner),
                  std::tie(plain.cells, plain.mover, plain.left, plain.winner));
      }
    }
  }
}

/// The empty cells of the plain board's open roads of Black that lack at most so many stones.
std::multiset<std::set<int>> open_roads(const PlainConnect& plain, int lack) {
  std::multiset<std::set<int>> found;
  for (const std::vector<int>& road : plain.roads()) {
    std::set<int> gaps;
    bool open = true;
    for (const int cell : road) {
      if (plain.cells[cell] == '.') gaps.insert(cell);
      open = open && plain.cells[cell] != 'O';
    }
    if (open && std::ssize(gaps) <= lack) found.insert(gaps);
  }
  return found;
}

TEST(ConnectRules, RoadCountsFollowStonesThatComeAndGo) {
  std::mt19937_64 random(2);
  for (const Shape shape : kShapes) {
    const Geometry g(shape);
    Board board(g);
    for (int step = 1; step <= 300; ++step) {
      const auto cell = static_cast<Cell>(random() % shape.cells());
      const Side owner = has(board.stones(Side::first), cell) ? Side::first : Side::second;
      if (board.is_empty(cell)) {
        board.place(random() % 4 == 0 ? Side::second : Side::first, cell);
      } else {
        board.remove(owner, cell);
      }
      if (step % 30 != 0) continue;
      const auto lack = static_cast<int>(random() % (shape.k + 1));
      std::multiset<std::set<int>> found;
      g.each_road(board.open(Side::first, lack), [&](int number) {
        std::set<int> gaps;
        const Road& road = g.roads[number];
        for (const int along : Each(board.gaps(road)))
          gaps.insert(road.first + (along * road.step));
        found.insert(gaps);
      });
      ASSERT_EQ(found, open_roads(PlainConnect(shape, {board.stones()}), lack));
    }
  }
}

TEST(ConnectThreats, BlocksAreThePairsThatMeetEveryRoad) {
  const Rules rules(Shape{7, 7, 5});
  std::mt19937_64 random(3);
  std::array<int, 4> seen{};
  for (int round = 0; round < 1500; ++round) {
    State state;
    for (int stone = 0; stone < 11; ++stone) put(state.stones[stone % 4 / 3], random() % 49);
    state.stones[1] &= ~state.stones[0];
    const Board board(rules.geometry(), state.stones);
    if (board.any_open(Side::first, 0)) continue;
    const PlainConnect plain(rules.shape(), state);
    const auto roads = open_roads(plain, 2);
    const Threats threats(board, Side::first);
    const Threats::Blocks blocks = threats.blocks(2);
    int fewest = roads.empty() ? 0 : 3;
    for (const int a : plain.empty_cells()) {
      for (const int b : plain.empty_cells()) {
        const bool meets = std::ranges::all_of(
            roads, [&](const auto& gaps) { return gaps.contains(a) || gaps.contains(b); });
        if (meets) fewest = std::min(fewest, Stones{a, b}.size());
        ASSERT_EQ(meets,
                  std::ranges::any_of(blocks, [&](auto block) { return block.within({a, b}); }));
      }
    }
    ASSERT_EQ(threats.count(), fewest);
    ++seen.at(fewest);
  }
  EXPECT_THAT(seen, ::testing::Each(::testing::Gt(50)));
}

TEST(ConnectThreats, AreBlocksNeededAndNotRoads) {
  EXPECT_EQ(threats_of("f10 g10 h10 i10"), 2);
  EXPECT_EQ(threats_of("f10 g10 h10 i10", "e10"), 1);
  EXPECT_EQ(threats_of("f10 g10 h10 i10 j6 j7 j8 j9", "e10 j5"), 1);
  EXPECT_EQ(threats_of("f10 g10 h10 i10 a1 a2 a3 a4"), 3);
}

TEST(ConnectThreats, AFourAtTheEdgeIsOneAndLinesDoNotWrap) {
  EXPECT_EQ(threats_of("a10 b10 c10 d10"), 1);
  EXPECT_EQ(threats_of("c16 c17 c18 c19"), 1);
  EXPECT_EQ(threats_of("c18 c19 d1 d2"), 0);
  EXPECT_EQ(threats_of("a4 b3 c2 d1"), 0);
  const Rules rules(Shape{});
  EXPECT_FALSE(state_after(rules, "c17 s1 s3 c18 c19 s5 s7 d1 d2 s9 s11 d3 d4").over());
}

TEST(ConnectRules, AnOverlineWins) {
  const Rules rules(Shape{});
  const State state = state_after(rules, "a1 s1 s3 b1 c1 s5 s7 e1 f1 s9 s11 g1 d1");
  EXPECT_EQ(state.winner, Side::first);
}

TEST(ConnectRules, ASixOnATurnsFirstStoneEndsTheGame) {
  const std::string five = "a1 s1 s3 b1 c1 s5 s7 d1 e1 s9 s11";
  const auto game = make_game("connect6");
  EXPECT_TRUE(game->finished(game->parse(five + " f1", {}).position));
  EXPECT_EQ(complaint("connect6", five + " f1 k10"),
            "stone 13: 'k10' comes after the end of the game, which Black has won");
  EXPECT_TRUE(game->finished(game->parse(five + " k10 f1", {}).position));
  std::vector<std::string> with_f1;
  for (const Move move : game->legal_moves(game->parse(five, {}).position)) {
    const Stones turn(move);
    if (turn.has(Shape{}.at(5, 0))) with_f1.push_back(game->move_text(move));
  }
  EXPECT_THAT(with_f1, ::testing::ElementsAre("f1"));
}

TEST(ConnectRules, TurnsAreUnorderedAndListedOncePerSymmetryClass) {
  const auto game = make_game("connect6");
  const auto after = [&](std::string_view line) { return game->parse(line, {}).position; };
  EXPECT_EQ(after("j10, a1 s1"), after("J10 s1,a1"));
  EXPECT_EQ(game->legal_moves(after("j10")).size(), 8262);
  EXPECT_EQ(game->legal_moves(after("j10 a1 s1 k11 l10")).size(), 63190);
  EXPECT_EQ(game->to_move(after("j10 a1")), Side::second);
  EXPECT_EQ(game->legal_moves(after("j10 a2")).size(), 359);
  const auto triples = make_game("connect:19x19:p=3");
  EXPECT_THROW(std::ignore = triples->legal_moves(triples->parse("j10", {}).position), InputError);
  const auto oblong = make_game("connect6:7x6");
  EXPECT_EQ(oblong->legal_moves(oblong->start()).size(), 12);
}

TEST(ConnectNotation, NamesAreCanonicalAndBadInputIsNamed) {
  EXPECT_EQ(make_game("connect:19x19:q=1:k=6:p=2")->name(), "connect6:19x19");
  EXPECT_EQ(make_game("connect:4:k=3:p=1")->name(), "connect:4x4:k=3:p=1:q=1");
  EXPECT_THAT(complaint("connect6:20x19"), HasSubstr("the width must be from 1 to 19"));
  EXPECT_THAT(complaint("connect6:7x6:k=5"), HasSubstr("cannot read the game"));
  EXPECT_THAT(complaint("connect:7x6:p=4"), HasSubstr("must be from 1 to 3"));
  EXPECT_EQ(complaint("connect6", "j10 k9 j10"), "stone 3: the cell j10 is occupied");
  EXPECT_EQ(complaint("connect6:7x6", "a7"),
            "stone 1: the cell a7 is off the board, which goes from a1 to g6");
  EXPECT_THAT(complaint("connect6", "j10 t1"), HasSubstr("off the board"));
  EXPECT_THAT(complaint("connect6", "j0"), HasSubstr("off the board"));
  EXPECT_THAT(complaint("connect6", "10"), HasSubstr("is no cell"));
  EXPECT_THAT(complaint("connect6:1x2", "a1 a2 a1"), HasSubstr("which is drawn"));
}

}  // namespace
}  // namespace firstmove::connect
