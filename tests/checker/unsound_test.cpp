// A solver with a rule that is wrong cannot get its results past the checker.
#include <gtest/gtest.h>

#include "solver/core/error.h"
#include "solver/games/connect4/certifier.h"
#include "solver/games/connect4/fitted.h"
#include "solver/registry.h"
#include "solver/search/alpha_beta.h"
#include "tests/checker/proofs.h"

namespace firstmove::testing {
namespace {

/// It believes that a threat which cannot be blocked at once always wins in the end.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): engines take it as a template.
class Careless : public connect4::Hot<connect4::ByteColumns> {
 public:
  using Hot::Hot;

  [[nodiscard]] bool attains(const State& state, Score threshold, const Node& node,
                             int index) const {
    return (threshold <= kSlowestWin && has_threat(child(state, node, index))) ||
           Hot::attains(state, threshold, node, index);
  }

  bool follows(const State& state, int threshold, int budget, connect4::SinglesTrace& trace) const {
    if (Hot::follows(state, threshold, budget, trace)) return true;
    trace.stops = 0;
    trace.size = 0;
    return has_threat(state);
  }

 private:
  [[nodiscard]] bool has_threat(const State& state) const {
    return (state.waiter_threats & ~(state.filled + geometry().bottom)) != 0;
  }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

TEST(Unsound, ItsFalseWinsAreRejectedWithTheLineToTheFault) {
  const auto game = make_game("connect4:5x4");
  const Careless hot({5, 4, 4}, connect4::kFittedWeights, best_isa());
  const connect4::CertifierOn<Careless> certifier(hot);
  search::AlphaBetaSolver<Careless> solver(hot, {.memory = kLeastMemory});
  const auto searcher = solver.make_searcher();
  BruteForce truth(*game);
  const Scratch folder;
  std::mt19937_64 random(4);
  int rejected = 0;
  for (int count = 0; count < 200; ++count) {
    const Line line = random_line(*game, 14, random);
    const Winner mover = winner_for(game->to_move(line.position));
    if (searcher->search({line.position, kSlowestWin}, {}).bounds.lo < kSlowestWin ||
        truth.winner(certifier.board(line.position)) == mover) {
      continue;
    }
    const Proof proof = prove(*game, certifier, *searcher, {line, mover}, 8);
    const checker::Verdict verdict = check(folder, proof.file());
    ASSERT_TRUE(verdict.rejection) << line.moves;
    EXPECT_TRUE(verdict.statements.empty());
    const std::string moves = verdict.rejection.value_or(checker::Rejection{}).moves.value_or("");
    EXPECT_TRUE(moves.starts_with(line.moves) && moves != line.moves) << describe(verdict);
    EXPECT_NO_THROW((void)game->parse(moves, {}));
    ++rejected;
  }
  EXPECT_GE(rejected, 10);
}

}  // namespace
}  // namespace firstmove::testing
