// Random rules against plain minimax. They reach every shortcut of HotSets and HotJoins:
// symmetries, forced moves, dominated and dead cells, carriers, and the bounds from live sets.
#include <gtest/gtest.h>

#include <random>

#include "solver/board/sha256.h"
#include "solver/registry.h"
#include "tests/support/random_rules.h"
#include "tests/support/truth.h"

namespace firstmove::testing {
namespace {

/// Who moves, who has won and what can be played, straight from the data.
void check_rules(const Game& game, const Placement& rules, const Position& position) {
  const Diagram board = game.diagram(position).value_or(Diagram{});
  std::array<std::vector<bool>, 2> own;
  std::vector<Move> moves;
  int stones = 0;
  for (std::size_t cell = 0; cell < board.places.size(); ++cell) {
    const std::optional<Side> stone = board.places[cell].stone;
    own[0].push_back(stone == Side::first);
    own[1].push_back(stone == Side::second);
    stones += stone ? 1 : 0;
    const int below = rules.below[cell];
    if (!stone && (below == Placement::kNothing || board.places[below].stone))
      moves.push_back(static_cast<Move>(cell));
  }
  Winner winner = moves.empty() ? Winner::draw : Winner::unknown;
  if (plainly_reached(rules.goals[0], own[0]))
    winner = rules.misere ? Winner::second : Winner::first;
  if (plainly_reached(rules.goals[1], own[1]))
    winner = rules.misere ? Winner::first : Winner::second;
  ASSERT_EQ(game.to_move(position), rules.mover(stones));
  ASSERT_EQ(game.finished(position), winner != Winner::unknown);
  if (winner == Winner::unknown) {
    ASSERT_EQ(game.legal_moves(position), moves);
  } else {
    ASSERT_EQ(winner_of(game.limits(position), game.to_move(position)), winner);
  }
}

void check_expansion(const Game& game, Truth& truth, const Question& question) {
  const Expansion expansion = game.expand(question, RuleSet::kMostCells);
  if (expansion.bound >= question.threshold) {
    ASSERT_TRUE(truth.confirms({question.position, {.lo = expansion.bound}, expansion.move}));
    return;
  }
  Score best = expansion.bound;
  for (const Move move : expansion.moves) best = std::max(best, truth.of(question.position, move));
  ASSERT_GE(best, truth.of(question.position)) << game.draw(question.position);
}

/// Each searcher also learns what the other has proven on its way.
void check_search(const Game& game, Truth& truth, const Question& question,
                  const std::array<std::unique_ptr<Searcher>, 2>& searchers, std::size_t which) {
  const SearchResult result = searchers.at(which)->search(question, {.costly = 2});
  ASSERT_TRUE(result.bounds.settles(question.threshold));
  ASSERT_TRUE(truth.confirms({question.position, result.bounds, result.move}));
  for (const Fact& fact : result.facts) {
    ASSERT_TRUE(truth.confirms(fact));
    ASSERT_FALSE(game.finished(fact.position));
    searchers.at(1 - which)->learn(fact);
  }
}

void check_game(std::uint64_t seed, int active, int cells) {
  Places idle;
  const RuleSet rules = random_rules(seed, active, cells, &idle);
  const auto game = make_game(definition_of(rules));
  SCOPED_TRACE("seed " + std::to_string(seed) + ": " + game->definition());
  Position root = game->start();
  for (const int cell : idle) root = game->play(root, static_cast<Move>(cell));
  Truth truth(*game);
  const auto alpha_beta = game->make_solver({.engine = Engine::alpha_beta, .memory = kLeastMemory});
  const auto numbers = game->make_solver({.engine = Engine::proof_number, .memory = kLeastMemory});
  const std::array searchers{alpha_beta->make_searcher(), numbers->make_searcher()};
  std::mt19937_64 random(seed);
  for (int round = 0; round < 6 && !::testing::Test::HasFailure(); ++round) {
    for (Position position = root;;) {
      check_rules(*game, rules.play, position);
      if (game->finished(position)) break;
      const Position image = game->fold(position).position;
      if (idle.empty()) {
        ASSERT_EQ(truth.of(image), truth.of(position));
      }
      ASSERT_EQ(game->parse(game->moves_to(image), {}).position, image);
      const Interval limits = game->limits(position);
      for (Score threshold = limits.lo.above(); threshold <= limits.hi;
           threshold = threshold.above()) {
        check_expansion(*game, truth, {position, threshold});
        check_search(*game, truth, {position, threshold}, searchers, random() % 2);
      }
      const std::vector<Move> moves = game->legal_moves(position);
      for (const Move move : moves) ASSERT_GE(truth.of(position, move), limits.lo);
      position = game->play(position, moves[random() % moves.size()]);
    }
  }
}

class RandomRules : public ::testing::TestWithParam<int> {};

TEST_P(RandomRules, BothEnginesAgreeWithMinimax) {
  // A larger number makes a longer run, on other games.
  const int rounds = 100 * (1 + GTEST_FLAG_GET(random_seed));
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    const int active = 6 + (round % 5);
    // The larger boards have other keys and words, and are filled up to a few cells.
    const int cells = round % 10 == 0 ? std::array{30, 62, 63, 128}.at(GetParam()) : active;
    check_game((4 * (rounds + round)) + GetParam(), active, cells);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomRules, ::testing::Range(0, 4));

TEST(RulesName, IsADigestThatLeavesOutOnlyTheWordsForPeople) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq"),
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
  RuleSet rules = random_rules(1, 8, 8);
  const std::string name = name_of(rules);
  rules.title = "Another";
  std::ranges::reverse(rules.play.goals[0].lines);
  EXPECT_EQ(name_of(rules), name);
  rules.play.misere = !rules.play.misere;
  EXPECT_NE(name_of(rules), name);
}

}  // namespace
}  // namespace firstmove::testing
