// The whole 4x4 table of Lines of Action against the plain rules, and the search against the table.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "database/layered_reader.h"
#include "database/lookup.h"
#include "jobs/cluster/local_transport.h"
#include "jobs/retrograde/retro.h"
#include "solver/games/loa/rules.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "storage/facts/memory_store.h"
#include "tests/support/plain_loa.h"
#include "tests/support/scratch.h"

namespace firstmove::jobs {
namespace {

using retrograde::Code;
using retrograde::Force;

struct SolvedLayer {
  std::string codes;
  retrograde::Counts counts;
};

class LoaTable : public ::testing::TestWithParam<bool> {
 protected:
  LoaTable() {
    LocalTransport transport;
    WorkerPool pool(transport);
    pool.set_up({.game = game->name(), .threads = 2, .memory = kLeastMemory});
    const testing::Scratch folder;
    const storage::TableEntry table{folder.path(), game->name(), game->start(), Precision::exact};
    complete_table(*game, table, pool, {});
    proto::Packer packer;
    for (int number = 0; const Force force : database::layers_of(*game, table.root)) {
      layers.try_emplace(force, material, force);
      const storage::LayerFile file({table, number++});
      solved[force].counts = file.counts();
      for (const auto& [shard, extent] : file.shards())
        solved[force].codes += database::codes_in(file, shard, packer);
    }
  }

  [[nodiscard]] Code code(Pieces pieces) const {
    const Force force = retrograde::force_of(pieces);
    if (std::min(force.own, force.other) == 1)
      return retrograde::code_of(Score{plain.outcome(pieces).value_or(0)});
    return static_cast<Code>(solved.at(force).codes[layers.at(force).slot(pieces)]);
  }

  /// What the rules and the codes of its children make of a position. If every position has this
  /// code, then each win or loss rests on shorter ones, and no draw has a way to force an end.
  [[nodiscard]] Code due(Pieces pieces) const {
    if (const auto end = plain.outcome(pieces)) return retrograde::code_of(Score{*end});
    int quickest = 0;
    int slowest = 0;
    bool draws = false;
    for (const Pieces child : plain.children(pieces)) {
      const int next = code(child);
      draws = draws || next == 0;
      if (next % 2 == 1 && (quickest == 0 || next < quickest)) quickest = next;
      if (next % 2 == 0) slowest = std::max(slowest, next);
    }
    if (quickest != 0) return quickest + 1;
    return draws ? 0 : slowest + 1;
  }

  [[nodiscard]] Score score(Pieces pieces) const {
    if (code(pieces) == 0) return kDraw;
    return code(pieces) % 2 == 0 ? loa::kWin : loa::kLoss;
  }

  [[nodiscard]] Position random_position(std::mt19937_64& random) const {
    const auto sparse = [&] {
      const Squares half = random() & material.board();
      return half & random();
    };
    for (;;) {
      const Squares own = sparse();
      const Pieces pieces{own, sparse() & ~own};
      if (solved.contains(retrograde::force_of(pieces)) && !plain.outcome(pieces))
        return loa::position_of(pieces, random() % 2 == 0 ? Side::first : Side::second);
    }
  }

  testing::PlainLoa plain{4, GetParam()};
  std::unique_ptr<Game> game = make_game(GetParam() ? "loa:4:both=mover" : "loa:4");
  const Material& material = *game->material();
  std::map<Force, retrograde::Layer> layers;
  std::map<Force, SolvedLayer> solved;
};

TEST_P(LoaTable, EveryPositionFollowsFromItsChildrenByThePlainRules) {
  const retrograde::Ranking board(material.board());
  for (const auto& [force, layer] : solved) {
    std::array<std::uint64_t, 3> counts{};
    const std::vector<Squares> others = retrograde::patterns_of(16 - force.own, force.other);
    for (const Squares pattern : retrograde::patterns_of(16, force.own)) {
      const Squares own = board.spread(pattern);
      const retrograde::Ranking rest(material.board() & ~own);
      for (const Squares other : others) {
        const Pieces pieces{own, rest.spread(other)};
        ASSERT_EQ(code(pieces), due(pieces)) << game->draw(loa::position_of(pieces, Side::first));
        ++counts.at(score(pieces).value() + 1);
      }
    }
    EXPECT_EQ(counts, (std::array{layer.counts.second, layer.counts.draw, layer.counts.first}));
  }
}

// One solver gets them all, so what it keeps from one path must hold on any other.
TEST_P(LoaTable, TheSearchAgreesAndWinsByTheQuickestMove) {
  std::mt19937_64 random(5);
  const auto solver = game->make_solver({.memory = kLeastMemory});
  int draws = 0;
  for (int round = 0; round < 5000; ++round) {
    const Position position = random_position(random);
    const Pieces pieces = material.pieces(position);
    const Fact fact = solve(*game, *solver, position, Precision::value);
    ASSERT_EQ(fact.bounds, (Interval{score(pieces), score(pieces)})) << game->draw(position);
    if (fact.bounds.lo < kDraw) continue;
    ASSERT_TRUE(fact.move.has_value());
    const Code next = code(loa::after(pieces, fact.move.value_or(loa::kPass)));
    ASSERT_EQ(next, std::max(code(pieces) - 1, 0)) << game->draw(position);
    draws += next == 0 ? 1 : 0;
  }
  EXPECT_GT(draws, 0);
}

TEST_P(LoaTable, ASmallBudgetGivesTheTruthOrNothing) {
  std::mt19937_64 random(6);
  const auto solver = game->make_solver({.memory = kLeastMemory});
  const auto searcher = solver->make_searcher();
  int open = 0;
  for (int round = 0; round < 3000; ++round) {
    const Question question{random_position(random), Score{round % 2}};
    const Interval bounds = searcher->search(question, {.budget = 1 + (random() % 600)}).bounds;
    const Score truth = score(material.pieces(question.position));
    ASSERT_TRUE(bounds.lo <= truth && truth <= bounds.hi) << game->draw(question.position);
    open += bounds.settles(question.threshold) ? 0 : 1;
  }
  EXPECT_GT(open, 0);
}

INSTANTIATE_TEST_SUITE_P(BothRules, LoaTable, ::testing::Bool());

TEST(Repeats, AWinIsNotInferredOnTheWordOfAChildThatMayLeadBack) {
  const auto game = make_game("loa:5");
  storage::MemoryStore store;
  const Position child = game->play(game->start(), game->legal_moves(game->start()).front());
  store.keep(folded(*game, {.position = child, .bounds = {loa::kLoss, loa::kLoss}}));
  EXPECT_EQ(database::infer(*game, store, game->start()).bounds.lo, kDraw);
}

}  // namespace
}  // namespace firstmove::jobs
