// Each generated pattern and template, checked by a plain search that its generator does not use.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "solver/games/hex/rings.h"
#include "solver/games/hex/templates.h"
#include "tests/support/plain_hex.h"

namespace firstmove::testing {
namespace {

using hex::Shape;
using Method = PlainHex::Method;

/// Whether the centre of a 5x5 board can change the winner, with some ring and any stones beyond.
/// The ring is a number with a bit for each black stone.
std::array<bool, 64> rings_with_a_live_centre() {
  constexpr Shape kShape{5, 5};
  constexpr int kCentre = 12;
  std::array<bool, 64> live{};
  std::mt19937_64 random(1);
  for (unsigned ring = 0; ring < live.size(); ++ring) {
    for (int round = 0; round < 1000 && !live[ring]; ++round) {
      HexBoard board{kShape.width, std::string(kShape.cells(), 'O')};
      for (char& cell : board.cells) cell = random() % 2 == 0 ? 'X' : 'O';
      for (int step = 0; step < 6; ++step) {
        board.cells[kShape.beside(kCentre, hex::kSteps[step]).value_or(0)] =
            (ring >> step & 1U) != 0 ? 'X' : 'O';
      }
      board.cells[kCentre] = 'O';
      live[ring] = board.after(kCentre).has_chain('X') != board.has_chain('X');
    }
  }
  return live;
}

TEST(HexRings, MatchExactlyTheRingsWhoseCentreNeverMatters) {
  const std::array<bool, 64> live = rings_with_a_live_centre();
  int dead_rings = 0;
  for (unsigned black = 0; black < 64; ++black) {
    for (unsigned white = 0; white < 64; ++white) {
      if ((black & white) != 0) continue;
      bool dead = true;
      for (unsigned full = 0; full < 64; ++full) {
        dead = dead && (!live[full] || (full & black) != black || (full & white) != 0);
      }
      EXPECT_EQ(dead, std::ranges::any_of(hex::kDeadRings,
                                          [&](hex::Ring ring) {
                                            return (ring.black & ~black) == 0 &&
                                                   (ring.white & ~white) == 0;
                                          }))
          << black << ' ' << white;
      dead_rings += dead ? 1 : 0;
    }
  }
  // The count in the literature.
  EXPECT_EQ(dead_rings, 122);
}

/// The opponent is to move, and has all but the template and a line of stones from its end to the
/// far edge. Nothing, if such a line would touch the carrier where the end does not.
std::optional<HexBoard> local_game(Shape shape, Side side, const hex::PlacedTemplate& placed) {
  const char own = side == hex::kBlack ? 'X' : 'O';
  HexBoard board{shape.width, std::string(shape.cells(), opponent(own)), opponent(own)};
  for (const int cell : placed.carrier) board.cells[cell] = '.';
  for (const int cell : placed.stones) board.cells[cell] = own;
  board.cells[placed.end] = own;
  const std::vector<int> beside = board.neighbours(placed.end);
  const auto harmless = [&](int cell) {
    return board.cells[cell] == opponent(own) && !shape.touches(cell, side, placed.edge) &&
           std::ranges::all_of(board.neighbours(cell), [&](int next) {
             return board.cells[next] == opponent(own) || next == placed.end ||
                    std::ranges::count(beside, next) != 0;
           });
  };
  const int sign = placed.edge == 0 ? 1 : -1;
  for (const int slant : {0, -1}) {
    const hex::Step away =
        side == hex::kBlack ? hex::Step{sign * slant, sign} : hex::Step{sign, sign * slant};
    HexBoard tied = board;
    int last = placed.end;
    for (auto next = shape.beside(last, away); next && harmless(*next);
         next = shape.beside(last, away)) {
      tied.cells[last = *next] = own;
    }
    if (shape.touches(last, side, 1 - placed.edge)) return tied;
  }
  return std::nullopt;
}

bool holds(const HexBoard& game) {
  return PlainHex(game, Method::with_carriers).winner(game) != game.mover;
}

constexpr int kShares = 4;
class HexTemplates : public ::testing::TestWithParam<int> {};

TEST_P(HexTemplates, EachConnectsAgainstAnyPlay) {
  constexpr Shape kShape{19, 6};
  const std::vector<hex::EdgeTemplate> all = hex::edge_templates();
  ASSERT_GT(all.size(), 500);
  for (std::size_t index = GetParam(); index < all.size(); index += kShares) {
    ASSERT_TRUE(all[index].stones.size() == 1 || all[index].stones.size() == 2);
    const int end = ((kShape.height - all[index].height) * kShape.width) + 9;
    const auto cell = [&](hex::Step step) { return kShape.beside(end, step).value_or(-1); };
    hex::PlacedTemplate placed{.end = static_cast<std::int16_t>(end), .edge = 1};
    std::ranges::transform(all[index].carrier, std::back_inserter(placed.carrier), cell);
    std::ranges::transform(all[index].stones, std::back_inserter(placed.stones), cell);
    const HexBoard game = local_game(kShape, hex::kBlack, placed).value_or(HexBoard{});
    ASSERT_NE(game.width, 0) << index;
    ASSERT_TRUE(holds(game)) << game;
    // The generator drops every cell that it can, so the check fails without any one.
    if (placed.carrier.size() > 11) continue;
    HexBoard less = game;
    less.cells[placed.carrier[index % placed.carrier.size()]] = 'O';
    ASSERT_FALSE(holds(less)) << less;
  }
}

INSTANTIATE_TEST_SUITE_P(Shares, HexTemplates, ::testing::Range(0, kShares));

TEST(HexPlacements, HoldOnEveryEdgeAndInMirrorImage) {
  constexpr Shape kShape{7, 6};
  std::mt19937_64 random(3);
  for (const Side side : {hex::kBlack, hex::kWhite}) {
    std::vector<hex::PlacedTemplate> all;
    hex::place_templates(kShape, side, [&](const auto& placed) { all.push_back(placed); });
    std::array<int, 2> checked{};
    for (int round = 0; round < 600; ++round) {
      const hex::PlacedTemplate& placed = all[random() % all.size()];
      const auto game =
          placed.carrier.size() <= 12 ? local_game(kShape, side, placed) : std::nullopt;
      if (!game) continue;
      ASSERT_TRUE(holds(*game)) << *game;
      ++checked.at(placed.edge);
    }
    EXPECT_GT(std::ranges::min(checked), 50);
  }
}

}  // namespace
}  // namespace firstmove::testing
