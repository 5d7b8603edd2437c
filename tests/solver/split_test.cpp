// Questions are answered by splitting them, with fresh tables for each step, as on a cluster.
#include <gtest/gtest.h>
#include <malloc.h>

#include <random>

#include "solver/games/connect/connect.h"
#include "solver/games/hex/hex.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"
#include "tests/support/bad_guides.h"
#include "tests/support/truth.h"

namespace firstmove::testing {
namespace {

struct Splitter {
  const Game& game;
  Engine engine = Engine::automatic;
  GuidePtr guide{};
  std::mt19937_64 random{1};
  std::vector<Fact> facts{};
  /// The branches that a review left out, though they were not answered.
  std::size_t struck = 0;

  [[nodiscard]] std::unique_ptr<Solver> fresh() const {
    return game.make_solver({.engine = engine, .memory = kLeastMemory});
  }

  /// Splits to that depth, and takes the branches in a random order.
  Fact answer(const Question& question, int depth) {
    Review review{.stake = 1000};
    SearchResult result;
    for (std::size_t listed = 0; depth > 0;) {
      result = fresh()->make_searcher()->split(question, review, {.budget = 100, .guide = guide});
      std::vector<Branch>& branches = result.split.branches;
      if (result.bounds.settles(question.threshold)) break;
      struck += listed > branches.size() + 1 ? 1 : 0;
      listed = branches.size();
      std::erase_if(branches, [&](const Branch& branch) {
        return game.finished(game.play(question.position, branch.move));
      });
      if (branches.empty() || review.answered.size() > 200) {
        ADD_FAILURE() << "the reviews do not end in\n" << game.draw(question.position);
        break;
      }
      const Position child =
          game.play(question.position, branches[random() % branches.size()].move);
      const Turn turn = turn_between(game, question.position, child);
      review.answered.push_back(
          answer({child, child_threshold(turn, question.threshold)}, depth - 1));
    }
    if (depth == 0) result = fresh()->make_searcher()->search(question, {});
    return facts.emplace_back(
        Fact{question.position, result.bounds, result.move, 1, 0, 0, result.witness});
  }
};

std::unique_ptr<Game> plain_hex() {
  return hex::make_game_with({4, 4}, {.connections = false, .lemmas = false});
}

std::unique_ptr<Game> plain_connect() {
  return connect::make_game_with({4, 4, 4, 2, 1},
                                 {.potential = false, .pairing = false, .prover = false});
}

class Splits : public ::testing::TestWithParam<Engine> {};

TEST_P(Splits, GiveOnlyTrueFactsWhateverTheGuide) {
  for (const auto& game : std::array{make_game("connect4:5x4"), plain_hex(), plain_connect()}) {
    Truth truth(*game);
    Sampler sampler(*game, 2);
    Splitter splitter{*game, GetParam()};
    for (int round = 0; round < 8; ++round) {
      splitter.guide = round % 4 == 3 ? random_guide(*game, round) : nullptr;
      const int plies = game->name().starts_with("connect:") ? 4 : 6;
      const Question question{sampler.next(plies, plies).position, Score{round % 2}};
      EXPECT_TRUE(splitter.answer(question, 2).bounds.settles(question.threshold));
    }
    EXPECT_GT(splitter.facts.size(), 16) << game->name();
    for (const Fact& fact : splitter.facts) ASSERT_TRUE(truth.confirms(fact));
  }
}

TEST_P(Splits, LetACarrierStrikeSiblingsAndPassUp) {
  const auto game = make_game("hex:7");
  Splitter splitter{*game, GetParam()};
  for (const char* moves : {"d4", "c4", "d3"}) {
    const Fact lost = splitter.answer({game->parse(moves, {}).position, kSlowestWin}, 1);
    EXPECT_LT(lost.bounds.hi, kDraw);
    EXPECT_FALSE(lost.witness.empty());
  }
  EXPECT_GT(splitter.struck, 0);
}

INSTANTIATE_TEST_SUITE_P(Engines, Splits,
                         ::testing::Values(Engine::alpha_beta, Engine::proof_number));

TEST(Entries, OfTheProverCarryItsWinsAndSetbacks) {
  const auto game = make_game("connect6");
  const auto search = [&](const char* moves, Work budget, const Entries& entries) {
    const auto solver = game->make_solver({.memory = 8 * kLeastMemory});
    const auto searcher = solver->make_searcher();
    searcher->copy(entries);
    return searcher->search({game->parse(moves, {}).position, kSlowestWin},
                            {.budget = budget, .notable = 0});
  };
  const SearchResult won = search("j10 a1 s1", kUnlimitedWork, {});
  const SearchResult heard = search("j10 a1 s1", kUnlimitedWork, won.entries);
  EXPECT_EQ(std::tie(heard.bounds, heard.move), std::tie(won.bounds, won.move));
  EXPECT_LT(heard.work, won.work / 2);

  const SearchResult whole = search("j10 e6 h9", kUnlimitedWork, {});
  const SearchResult begun = search("j10 e6 h9", whole.work / 2, {});
  EXPECT_FALSE(begun.marks.empty());
  EXPECT_LT(search("j10 e6 h9", kUnlimitedWork, begun.entries).work, whole.work / 4 * 3);
}

TEST(Entries, AreTheSameOnEveryInstructionSetAndSaveTheSearch) {
  int repeated = 0;
  for (const auto& [name, plies] :
       {std::pair{"connect4:6x5", 2}, {"connect4:9x7", 12}, {"hex:6", 1}, {"connect6:7x7", 0}}) {
    const auto game = make_game(name);
    const Question question{Sampler(*game, 1).next(plies, plies).position, kSlowestWin};
    const auto search = [&](Isa isa, const Entries& entries) {
      const auto solver = game->make_solver({.memory = 4 * kLeastMemory, .isa = isa});
      const auto searcher = solver->make_searcher();
      searcher->copy(entries);
      return searcher->search(question, {.budget = 20'000, .notable = 0});
    };
    const SearchResult first = search(Isa::baseline, {});
    EXPECT_EQ(search(best_isa(), {}).entries, first.entries) << name;
    if (!first.bounds.settles(kSlowestWin) || first.work < 1000) continue;
    ++repeated;
    const SearchResult second = search(best_isa(), first.entries);
    EXPECT_EQ(second.bounds.lo >= kSlowestWin, first.bounds.lo >= kSlowestWin) << name;
    EXPECT_LT(second.work, first.work / 2) << name;
  }
  EXPECT_GT(repeated, 0);
}

TEST(Solvers, MadeInALoopLeaveNoHolesInTheHeap) {
  const auto game = make_game("connect4:4x4");
  const auto solver = game->make_solver({.memory = kLeastMemory});
  Sampler sampler(*game, 1);
  std::vector<std::string> kept;
  const std::size_t before = mallinfo2().arena;
  for (std::size_t round = 0; round < 4000; ++round) {
    solve(*game, *solver, sampler.next(10, 11).position, Precision::value);
    kept.emplace_back(24 + (round * 37 % 200), ' ');
  }
  EXPECT_LT(mallinfo2().arena, before + (16 * kMebibyte));
}

}  // namespace
}  // namespace firstmove::testing
