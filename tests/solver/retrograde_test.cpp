// The sweeps against a plain walk over every position, with blocks and sectors small enough that
// most moves cross from one to another.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <ranges>
#include <unordered_map>

#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/retrograde/estimate.h"
#include "solver/retrograde/owners.h"
#include "solver/retrograde/sweeper.h"
#include "solver/sample.h"
#include "tests/support/random_rules.h"

namespace firstmove::retrograde {
namespace {

/// Every position that whole turns lead to, by plain recursion.
class PlainTable {
 public:
  PlainTable(const Game& game, const Position& root)
      : game_(game), cells_(static_cast<int>(board(root).places.size())) {
    solve(root);
  }

  [[nodiscard]] Diagram board(const Position& position) const {
    return game_.diagram(position).value_or(Diagram{});
  }

  /// For the side to move: a win is higher and a loss lower, the more cells stay empty.
  std::unordered_map<Position, int> worths;

 private:
  int solve(const Position& position) {
    if (const auto known = worths.find(position); known != worths.end()) return known->second;
    int best = -cells_ - 1;
    if (game_.finished(position)) {
      const auto empty = std::ranges::count_if(board(position).places,
                                               [](const auto& place) { return !place.stone; });
      best = std::clamp(game_.limits(position).lo.value(), -1, 1) * (1 + static_cast<int>(empty));
    }
    for (const Move move : game_.legal_moves(position)) {
      const Position child = game_.play(position, move);
      best =
          std::max(best, across(turn_between(game_, position, child), Score{solve(child)}).value());
    }
    return worths[position] = best;
  }

  const Game& game_;
  int cells_;
};

/// In memory. Each block goes through the form that it has on disk.
struct SweptTable {
  SweptTable(const Layout& of, Precision precision, Isa isa)
      : layout(of), sweeper(of, precision, isa) {
    counts.resize(layout.cells() + 1);
    results.resize(layout.cells() + 1);
    // A sector comes after those that seed it, since it has their cells and one more.
    std::map<Stones, Borders> seeds{{}};
    for (const auto& [sector, its_seeds] : seeds) {
      const std::array<Border, 2> made = sweeper.seed(sector, its_seeds);
      for (const Side side : {Side::first, Side::second}) {
        const Border& border = made.at(static_cast<std::size_t>(side));
        for (const Stones child : sectors_after(layout, sector, side)) {
          if (!border.empty()) seeds[child][sector] = border;
        }
      }
    }
    const auto keep = [&](int layer, Stones head, std::span<const Word> block) {
      results[layer][head].assign(block.begin(), block.end());
    };
    std::map<Stones, Borders> answers;
    for (const auto& [sector, its_seeds] : seeds | std::views::reverse) {
      for (auto& [parent, answer] : sweeper.solve(sector, its_seeds, answers[sector], counts, keep))
        answers[parent][sector] = std::move(answer);
    }
  }

  Result read(const Diagram& board) {
    for (const Stones stones : layout.additions(board)) {
      const Stones head = stones.within(first_cells(layout.head()));
      if (layout.keeps(head) && layout.leads_to(stones)) {
        return sweeper.read(stones, results.at(std::popcount(stones.filled)).at(head));
      }
    }
    return {};
  }

  const Layout& layout;
  Sweeper sweeper;
  std::vector<std::map<Stones, Block>> results;
  std::vector<Counts> counts;
};

struct Case {
  std::string game;
  int plies;
};

class Retrograde : public ::testing::TestWithParam<Case> {
 protected:
  std::vector<Position> roots() {
    Sampler sampler(*game, 4);
    std::vector<Position> all(GetParam().plies == 0 ? 1 : 3);
    for (Position& root : all)
      root = game->fold(sampler.next(GetParam().plies, GetParam().plies).position).position;
    return all;
  }

  void compare(const PlainTable& plain, SweptTable& table, Precision precision) {
    for (const auto& [position, worth] : plain.worths) {
      if (game->finished(position)) continue;
      const Result result = table.read(plain.board(position));
      const Score sign{std::clamp(worth, -1, 1)};
      ASSERT_EQ(result.winner, winner_of({sign, sign}, game->to_move(position)))
          << game->draw(position);
      if (precision == Precision::value) continue;
      ASSERT_EQ(result.end, table.layout.cells() - std::max(std::abs(worth) - 1, 0))
          << game->draw(position);
    }
  }

  std::unique_ptr<Game> game = make_game(GetParam().game);
};

TEST_P(Retrograde, EveryPositionHasTheResultAndDistanceOfMinimax) {
  for (const Position& root : roots()) {
    const PlainTable plain(*game, root);
    const std::vector<Isa> isas = supported_isas();
    for (const auto& [grain, isa] :
         {std::pair(Grain{}, isas.back()), {Grain{100, 400}, isas.front()}}) {
      const Layout layout(*game, root, grain);
      for (const Precision precision : {Precision::value, Precision::exact}) {
        SweptTable table(layout, precision, isa);
        compare(plain, table, precision);
        // These games list every move, so the plain walk has every position.
        if (game->name().starts_with("connect:")) continue;
        Counts all;
        for (const Counts& layer : table.counts) all += layer;
        EXPECT_EQ(all.positions(), plain.worths.size());
        EXPECT_EQ(all.draw, std::ranges::count(plain.worths, 0,
                                               [](const auto& entry) { return entry.second; }));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(EachGame, Retrograde,
                         ::testing::Values(Case{"connect4:4x4:k=3", 0}, Case{"connect4:5x4", 8},
                                           Case{"connect4", 29}, Case{"connect4:6x5:k=5", 19},
                                           Case{"hex:3", 0}, Case{"hex:5", 16}, Case{"hex:4x3", 3},
                                           Case{"connect:3x3:k=3:p=1:q=1", 0},
                                           Case{"connect:4x4:k=4:p=2:q=1", 4},
                                           Case{"connect:5x2:k=4:p=3:q=2", 0}));

std::vector<Case> random_games() {
  std::vector<Case> cases;
  cases.reserve(60);
  for (int seed = 0; seed < 60; ++seed)
    cases.push_back({definition_of(testing::random_rules(seed, 9, 9)), seed % 3 == 0 ? 1 : 0});
  return cases;
}

INSTANTIATE_TEST_SUITE_P(RandomRules, Retrograde, ::testing::ValuesIn(random_games()));

TEST(RetrogradeEnding, APositionWithTheRootsStonesThatDoesNotFollowFromItIsUnknown) {
  const auto game = make_game("connect4:4x4");
  const Layout layout(*game, game->parse("12", {}).position);
  SweptTable table(layout, Precision::value, best_isa());
  const auto winner = [&](const char* moves) {
    return table.read(game->diagram(game->parse(moves, {}).position).value_or(Diagram{})).winner;
  };
  // After the root, its next stone would have to be the second player's.
  EXPECT_EQ(winner("1112"), Winner::unknown);
  EXPECT_EQ(winner("21"), Winner::unknown);
  EXPECT_NE(winner("1211"), Winner::unknown);
  EXPECT_NE(winner("4344"), Winner::unknown);
}

TEST(RetrogradeSectors, AMissingAnswerIsAnErrorAndNotAWorseResult) {
  const auto game = make_game("connect4:4x4");
  const Layout layout(*game, game->start(), {.sector_cells = 2});
  Sweeper sweeper(layout, Precision::value, best_isa());
  std::vector<Counts> counts(layout.cells() + 1);
  EXPECT_THROW(sweeper.solve({}, {}, {}, counts, [](auto...) {}), SystemError);
}

TEST(RetrogradeSectors, TheFullOnesThatAreNotYetWonAreDealtEvenly) {
  const auto game = make_game("connect4:6x5");
  const Layout layout(*game, game->start(), {.sector_cells = 9});
  const WinCondition first(layout, Side::first, kernel_for(best_isa()));
  const WinCondition second(layout, Side::second, kernel_for(best_isa()));
  Owners owners(layout, 8);
  std::array<int, 8> shares{};
  for (Stones sector{first_cells(9)}; sector.first <= sector.filled; ++sector.first)
    shares.at(owners.of(sector)) += first.is_met(sector) || second.is_met(sector) ? 0 : 1;
  EXPECT_LE(std::ranges::max(shares), std::ranges::min(shares) + 2);
}

TEST(RetrogradeEstimate, IsALittleAboveTheNumberOfUnfinishedPositions) {
  const auto game = make_game("connect4:6x5");
  // The sum of `positions` less `won` over the plies of its table.
  constexpr double kOpen = 1889026436;
  const double estimate = estimate_open_positions(Layout(*game, game->start()));
  EXPECT_GT(estimate, kOpen);
  EXPECT_LT(estimate, 1.15 * kOpen);
}

TEST(RetrogradeKernel, PacksAndSpreadsBitsAsAPlainLoopDoes) {
  std::mt19937_64 random(9);
  for (const Isa isa : supported_isas()) {
    for (int round = 0; round < 300; ++round) {
      constexpr std::size_t kWords = 7;
      std::vector<Word> from(kWords);
      std::vector<Word> mask(kWords);
      std::vector<Word> packed(kWords + 1);
      std::size_t bits = 0;
      for (std::size_t at = 0; at < kWords; ++at) {
        from[at] = random();
        mask[at] = std::array{Word{0}, ~Word{0}, Word{random()}}.at(random() % 3);
        for (unsigned bit = 0; bit < 64; ++bit) {
          if ((mask[at] >> bit & 1U) == 0) continue;
          packed[bits / 64] |= (from[at] >> bit & 1U) << (bits % 64);
          ++bits;
        }
      }
      std::vector<Word> ours(kWords + 1);
      ASSERT_EQ(kernel_for(isa).extract(ours.data(), from.data(), mask.data(), kWords), bits);
      ASSERT_EQ(ours, packed);
      std::vector<Word> spread(kWords);
      kernel_for(isa).deposit(spread.data(), packed.data(), mask.data(), kWords);
      for (std::size_t at = 0; at < kWords; ++at) ASSERT_EQ(spread[at], from[at] & mask[at]);
    }
  }
}

}  // namespace
}  // namespace firstmove::retrograde
