// Guides and hints steer both engines, and change no answer.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "solver/back_up.h"
#include "solver/forecast.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"
#include "tests/solver/oracle.h"
#include "tests/solver/sizes.h"
#include "tests/support/bad_guides.h"
#include "tests/support/random_rules.h"
#include "tests/support/truth.h"

namespace firstmove::testing {
namespace {

constexpr std::array kGuidedEngines{Engine::alpha_beta, Engine::proof_number};

/// A solver with one searcher.
struct Alone {
  explicit Alone(const Game& game, SolverOptions options = {}) {
    options.memory = kLeastMemory;
    solver = game.make_solver(options);
    searcher = solver->make_searcher();
  }
  Searcher* operator->() const { return searcher.get(); }

  std::unique_ptr<Solver> solver;
  std::unique_ptr<Searcher> searcher;
};

GuidePtr trained(const Game& game, const Position& position, Work budget, Isa isa = best_isa()) {
  const std::array questions{Question{position, kSlowestWin}, Question{position, kDraw}};
  return Alone(game, {.isa = isa})->train({.questions = questions, .budget = budget, .seed = 1});
}

std::vector<GuidePtr> all_kinds_of_guide(const Game& game, const Position& position) {
  const GuidePtr good = trained(game, position, game.work_per_second() / 512);
  return {good,
          inverted(*good),
          random_guide(game, 1),
          filled_guide(game, std::numeric_limits<float>::quiet_NaN()),
          filled_guide(game, 1e30F),
          nullptr};
}

/// Solves in slices that grow, each with the next of the guides. Returns the facts on the way, and
/// last the exact score.
std::vector<Fact> solve_with(const Game& game, Searcher& searcher, const Position& position,
                             std::span<const GuidePtr> guides, Work slice) {
  std::vector<Fact> facts;
  Fact fact = bare_fact(game, position);
  for (std::size_t turn = 0; !fact.bounds.exact(); ++turn, slice += slice / 8) {
    SearchResult result =
        searcher.search({position, next_threshold(fact.bounds)},
                        {.budget = slice, .costly = 4, .guide = guides[turn % guides.size()]});
    merge_into(fact, {position, result.bounds, result.move});
    facts.insert(facts.end(), result.facts.begin(), result.facts.end());
  }
  facts.push_back(fact);
  return facts;
}

void expect_only_truths(const Game& game, int least_plies, int most_plies, int count) {
  Truth truth(game);
  Sampler sampler(game, 5);
  std::vector<GuidePtr> guides =
      all_kinds_of_guide(game, sampler.next(least_plies, least_plies).position);
  for (int round = 0; round < count; ++round) {
    const Line line = sampler.next(least_plies, most_plies);
    std::ranges::rotate(guides, guides.begin() + 1);
    for (const Engine engine : kGuidedEngines) {
      // One guide throughout, and then all of them in turn.
      for (const auto& [used, slice] :
           {std::pair<std::size_t, Work>{1, 100'000}, {guides.size(), 16}}) {
        const Alone alone(game, {.engine = engine});
        for (const Fact& fact : solve_with(game, *alone.searcher, line.position,
                                           std::span(guides).first(used), slice)) {
          ASSERT_TRUE(truth.confirms(fact)) << game.name() << " " << line.moves;
        }
      }
    }
  }
}

TEST(Guide, ChangesNoFactOfAnyGameAgainstMinimax) {
  expect_only_truths(*make_game("connect4:4x4"), 3, 6, 6);
  expect_only_truths(*make_game("connect4:10x6:k=5"), 48, 50, 6);
  expect_only_truths(*make_game("hex:4"), 6, 8, 6);
  expect_only_truths(*make_game("connect:4x4:k=4:p=2:q=1"), 4, 5, 6);
}

TEST(Guide, ChangesNoFactOfRandomRulesAgainstMinimax) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const auto game = make_game(definition_of(random_rules(seed, 9, 9)));
    if (!game->finished(game->start())) expect_only_truths(*game, 0, 0, 3);
  }
}

// These take thousands of nodes, so bets are looked into, reviewed and given up.
TEST(Guide, ChangesNoScoreInAnySizeClassOfConnectFour) {
  std::mt19937_64 random(3);
  for (const Size& size : {Size{{5, 4}, 19, 20}, Size{{7, 6}, 20, 22}, Size{{9, 5}, 17, 18},
                           Size{{5, 13}, 19, 20}, Size{{4, 31}, 20, 22}, Size{{7, 6, 5}, 14, 15}}) {
    const auto game = make_game(size.start().game_name());
    Oracle oracle;
    std::vector<GuidePtr> guides;
    for (int round = 0; round < 6; ++round) {
      const PlainBoard board = size.position(round, random);
      const Position position = position_of(*game, board);
      if (guides.empty()) guides = all_kinds_of_guide(*game, position);
      std::ranges::rotate(guides, guides.begin() + 1);
      for (const Engine engine : kGuidedEngines) {
        const Alone alone(*game, {.engine = engine});
        const Fact fact = solve_with(*game, *alone.searcher, position, guides, 600).back();
        ASSERT_EQ(fact.bounds.lo.value(), oracle.score(board)) << size << " " << board.moves();
        if (!fact.move) continue;
        ASSERT_TRUE(
            oracle.move_reaches(board, static_cast<int>(*fact.move), fact.bounds.lo.value()));
      }
    }
  }
}

TEST(Guide, ChangesNoScoreOfALongSearchOnFourThreads) {
  const auto game = make_game("connect4:6x4");
  const Fact plain = solve(*game, *game->make_solver({}), game->start(), Precision::exact);
  const GuidePtr good = trained(*game, game->start(), 10'000);
  for (const GuidePtr& guide : {good, inverted(*good), random_guide(*game, 2)}) {
    for (const Engine engine : kGuidedEngines) {
      const auto solver =
          game->make_solver({.engine = engine, .memory = kLeastMemory, .shared = true});
      std::array<std::unique_ptr<Searcher>, 4> searchers;
      for (auto& searcher : searchers) searcher = solver->make_searcher();
      Fact fact = bare_fact(*game, game->start());
      solve(searchers, fact, Precision::value, {.guide = guide});
      EXPECT_EQ(winner_of(fact.bounds, Side::first), winner_of(plain.bounds, Side::first));
      EXPECT_FALSE(intersect(fact.bounds, plain.bounds).empty());
    }
  }
}

TEST(Guide, IsTrainedAndFollowedAlikeOnEveryInstructionSet) {
  for (const char* name : {"connect4:6x5", "hex:6", "connect:5x5:k=4:p=1:q=1"}) {
    const auto game = make_game(name);
    std::set<std::vector<float>> weights;
    std::set<std::vector<Work>> counts;
    for (const Isa isa : supported_isas()) {
      const GuidePtr guide = trained(*game, game->start(), game->work_per_second() / 128, isa);
      weights.emplace(guide->weights().begin(), guide->weights().end());
      std::vector<Work> count;
      for (const Engine engine : kGuidedEngines) {
        const SearchLimits limits{
            .budget = game->work_per_second() / 128, .costly = 8, .guide = guide};
        const SearchResult result = Alone(*game, {.engine = engine, .isa = isa})
                                        ->search({game->start(), kSlowestWin}, limits);
        count.push_back(result.work);
        for (const Fact& fact : result.facts) count.push_back(fact.work);
      }
      counts.insert(count);
    }
    EXPECT_EQ(weights.size(), 1) << name;
    EXPECT_EQ(counts.size(), 1) << name;
  }
}

TEST(Guide, SavesNodesOnceTrainedAndCostsThemIfInverted) {
  const auto game = make_game("connect4:8x4");
  const auto nodes = [&](GuidePtr guide, Work budget) {
    return Alone(*game)
        ->search({game->start(), kDraw}, {.budget = budget, .guide = std::move(guide)})
        .work;
  };
  const GuidePtr good = trained(*game, game->start(), 1'000'000);
  const Work plain = nodes(nullptr, kUnlimitedWork);
  EXPECT_LT(nodes(good, plain), plain * 2 / 3);
  EXPECT_GE(nodes(inverted(*good), plain), plain);
}

TEST(Guide, ThatIsJoinedHasTheMeanWeightsAndAllTheWork) {
  const auto guide_with = [](float weight, Work work) {
    const auto guide = std::make_shared<Guide>(1);
    guide->weights()[0] = weight;
    guide->work = work;
    return guide;
  };
  const std::array<GuidePtr, 2> both{guide_with(1, 130), guide_with(2, 150)};
  const Guide mean = joined(guide_with(9, 100).get(), both);
  EXPECT_EQ(mean.weights()[0], 1.5F);
  EXPECT_EQ(mean.work, 180);
}

TEST(GuideArithmetic, IsCloseToTheLibrarys) {
  for (int step = -2000; step <= 2000; ++step) {
    const float x = static_cast<float>(step) / 37;
    EXPECT_NEAR(guide::exp(x) / std::exp(x), 1, 3e-4);
    EXPECT_NEAR(guide::log(std::exp(x)), x, 1e-3);
  }
}

TEST(Hint, IsTriedFirstInEveryGameAndEngine) {
  for (const auto& [name, moves] : {std::pair{"connect4:6x5", "34"}, {"hex:6", "a1"}}) {
    const auto game = make_game(name);
    const Position position = game->parse(moves, {}).position;
    const Fact value = solve(*game, *game->make_solver({}), position, Precision::value);
    const Question question{position, std::min(value.bounds.lo, kSlowestWin)};
    std::set<Move> followed;
    for (const Move move : game->expand(question, 100).moves) {
      const Fact child =
          solve(*game, *game->make_solver({}), game->play(position, move), Precision::value);
      const bool good = across(Turn::passes, child.bounds).lo >= question.threshold;
      const Alone alone(*game, {.engine = Engine::alpha_beta});
      alone->hint(position, move);
      const SearchResult result = alone->search(question, {});
      ASSERT_GE(result.bounds.lo, question.threshold);
      EXPECT_EQ(result.move == move, good) << name << " " << game->move_text(move);
      if (good) followed.insert(move);
      const Alone other(*game, {.engine = Engine::proof_number});
      other->hint(position, move);
      EXPECT_GE(other->search(question, {}).bounds.lo, question.threshold);
    }
    EXPECT_GT(followed.size(), 1) << name;
  }
}

TEST(Forecast, MostlyNamesTheWinnerAndALegalMove) {
  for (const auto& [name, plies] :
       {std::pair{"connect4:6x5", 6}, {"hex:6", 4}, {"connect:5x5:k=4:p=1:q=1", 7}}) {
    const auto game = make_game(name);
    const Work second = game->work_per_second();
    const SearchLimits limits{.budget = second / 512,
                              .guide = trained(*game, game->start(), second / 16)};
    const Alone alone(*game);
    const auto solver = game->make_solver({});
    Sampler sampler(*game, 2);
    constexpr int kCount = 20;
    double right = 0;
    for (int round = 0; round < kCount; ++round) {
      const Position position = sampler.next(plies, plies).position;
      const Forecast guess =
          forecast(*game, *alone.searcher, bare_fact(*game, position), limits).value_or(Forecast{});
      EXPECT_NEAR(guess.first + guess.draw + guess.second, 1, 1e-6);
      const std::vector<Move> legal = game->legal_moves(position);
      EXPECT_EQ(
          std::ranges::count(legal, game->as_listed(position, guess.move.value_or(Move{999}))), 1);
      const Winner winner = winner_of(solve(*game, *solver, position, Precision::value).bounds,
                                      game->to_move(position));
      const std::map<Winner, double> chances{
          {Winner::first, guess.first}, {Winner::draw, guess.draw}, {Winner::second, guess.second}};
      right += chances.at(winner);
    }
    EXPECT_GT(right / kCount, 0.6) << name;
  }
}

TEST(Forecast, NamesAWholeTurnOfConnect6) {
  const auto game = make_game("connect6:8x8");
  const Line line = game->parse("d4 e5 e4", {});
  const SearchLimits limits{.budget = 100, .guide = random_guide(*game, 1)};
  const Forecast guess =
      forecast(*game, *Alone(*game).searcher, bare_fact(*game, line.position), limits)
          .value_or(Forecast{});
  EXPECT_EQ(game->to_move(game->play(line.position, guess.move.value_or(Move{}))), Side::second);
}

TEST(Forecast, NamesALegalMoveWhereTheRulesSayNo) {
  for (const auto& [name, moves] : {std::pair{"connect6:6x6", "a1"},
                                    {"connect:3x3:k=3:p=1:q=1", "a1 b1 b2 c3 a2"},
                                    {"connect:3x3:k=5:p=1:q=1", "a1"},
                                    {"connect4:4x4", "2233"},
                                    {"hex:4", "b3"}}) {
    const auto game = make_game(name);
    const Position position = game->parse(moves, {}).position;
    const GuidePtr guide = trained(*game, position, 100);
    EXPECT_LT(guide->work, 1000) << name;
    const Guess guess = Alone(*game)
                            ->guess({position, kSlowestWin}, {.budget = 100, .guide = guide})
                            .value_or(Guess{});
    const Move move = game->as_listed(position, guess.move.value_or(Move{999}));
    EXPECT_EQ(std::ranges::count(game->legal_moves(position), move), 1) << name;
  }
}

TEST(Forecast, GivesNoChanceToWhatIsProvenImpossible) {
  const auto game = make_game("connect4");
  const SearchLimits limits{.budget = 100, .guide = random_guide(*game, 1)};
  const Alone alone(*game);
  const auto given = [&](Interval bounds) {
    return forecast(*game, *alone.searcher, {game->parse("4", {}).position, bounds}, limits)
        .value_or(Forecast{});
  };
  EXPECT_EQ(given({.hi = kDraw}).second, 0);
  EXPECT_GT(given({.hi = kDraw}).first, 0);
  EXPECT_EQ(given({.lo = kDraw}).first, 0);
}

}  // namespace
}  // namespace firstmove::testing
