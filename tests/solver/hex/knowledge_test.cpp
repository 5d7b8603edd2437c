// Each piece of knowledge alone, and all together, against a plain search.
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>

#include "solver/games/hex/hex.h"
#include "solver/games/hex/search.h"
#include "solver/games/hex/witness.h"
#include "tests/support/plain_hex.h"

namespace firstmove::testing {
namespace {

using hex::Knowledge;
using hex::Shape;
using Method = PlainHex::Method;
using ::testing::AssertionFailure;
using ::testing::AssertionResult;

struct Setting {
  std::string name;
  Knowledge knowledge;
};

/// None, each technique with only what it needs, and all.
std::vector<Setting> settings() {
  Knowledge none;
  for (const hex::Technique& technique : hex::kTechniques) none.*technique.on = false;
  std::vector<Setting> all{{"none", none}};
  for (const hex::Technique& technique : hex::kTechniques) {
    Knowledge alone = none;
    alone.*technique.on = true;
    alone.connections = alone.connections || alone.mustplay || alone.templates;
    alone.resistance = alone.resistance || alone.network;
    all.push_back({std::string(technique.name), alone});
  }
  all.push_back({"all", {}});
  return all;
}

/// Checks a fact's winner, its move and its witness.
AssertionResult confirms(PlainHex& truth, Shape shape, const Fact& fact) {
  const HexBoard board = HexBoard::of(shape, fact.position);
  const char winner = truth.winner(board);
  const bool wins = winner == board.mover;
  if (wins ? fact.bounds.lo != hex::kWin : fact.bounds.hi != hex::kLoss) {
    return AssertionFailure() << board << " is won by " << winner;
  }
  const int move = fact.move ? hex::cell_of(*fact.move) : -1;
  if (wins && (move < 0 || board.cells[move] != '.' || truth.winner(board.after(move)) != winner)) {
    return AssertionFailure() << board << " is not won by move " << move;
  }
  const hex::CellSet carrier = hex::carrier_in(hex::Rules(shape), board.board(), fact.witness);
  if (fact.witness.empty() || truth.winner(board.given_to(opponent(winner), carrier)) != winner) {
    return AssertionFailure() << board << " has a false carrier: " << board.given_to('-', carrier);
  }
  return ::testing::AssertionSuccess();
}

/// Both engines with one setting, on one board size. They keep their tables.
class Trial {
 public:
  Trial(Shape shape, const Setting& setting)
      : shape_(shape), name_(setting.name), game_(hex::make_game_with(shape, setting.knowledge)) {
    for (const Engine engine : {Engine::alpha_beta, Engine::proof_number}) {
      solvers_.push_back(game_->make_solver({.engine = engine, .memory = kLeastMemory}));
      searchers_.push_back(solvers_.back()->make_searcher());
    }
  }

  [[nodiscard]] Work nodes() const { return nodes_; }

  /// Tells the tables who wins, with no witness, as a fact from the coordinator does.
  void tell(PlainHex& truth, const HexBoard& board) {
    if (board.finished()) return;
    const Score score = truth.winner(board) == board.mover ? hex::kWin : hex::kLoss;
    for (const auto& searcher : searchers_) searcher->learn({board.position(), {score, score}});
  }

  /// Checks the answer, every fact found on the way that took `costly` nodes, and the expansion.
  AssertionResult check(PlainHex& truth, const HexBoard& board, Work costly) {
    const Question question{board.position(), hex::kWin};
    for (const auto& searcher : searchers_) {
      SearchResult found = searcher->search(question, {.costly = costly});
      nodes_ += found.work;
      found.facts.push_back({.position = question.position,
                             .bounds = found.bounds,
                             .move = found.move,
                             .witness = found.witness});
      for (const Fact& fact : found.facts) {
        if (AssertionResult result = confirms(truth, shape_, fact); !result) {
          return result << ", with " << name_ << ", below " << board;
        }
      }
    }
    const Expansion expansion = game_->expand(question, hex::kMostCells);
    const auto wins = [&](Move move) {
      return truth.winner(board.after(hex::cell_of(move))) == board.mover;
    };
    const bool keeps_a_win =
        expansion.move ? wins(*expansion.move) : std::ranges::any_of(expansion.moves, wins);
    if (keeps_a_win == (truth.winner(board) == board.mover) && (keeps_a_win || !expansion.move)) {
      return ::testing::AssertionSuccess();
    }
    return AssertionFailure() << board << " is expanded wrongly with " << name_;
  }

 private:
  Shape shape_;
  std::string name_;
  std::unique_ptr<Game> game_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  std::vector<std::unique_ptr<Searcher>> searchers_;
  Work nodes_ = 0;
};

TEST(HexKnowledge, AgreesWithBruteForceOnEvery3x3Position) {
  std::vector<HexBoard> boards{{3, ".........", 'X'}, {3, ".........", 'O'}};
  for (int cell = 0; cell < 9; ++cell) {
    for (HexBoard board : std::vector(boards)) {
      for (const char stone : {'X', 'O'}) {
        board.cells[cell] = stone;
        if (!board.finished()) boards.push_back(board);
      }
    }
  }
  ASSERT_GT(boards.size(), 20000);
  PlainHex truth(boards.front(), Method::brute_force);
  for (const Setting& setting : settings()) {
    Trial trial({3, 3}, setting);
    for (const HexBoard& board : boards) ASSERT_TRUE(trial.check(truth, board, 1));
  }
}

struct Case {
  Shape shape;
  int empty;
  int positions;
};

std::string case_name(const ::testing::TestParamInfo<Case>& each) {
  return std::to_string(each.param.shape.width) + "x" + std::to_string(each.param.shape.height);
}

class HexKnowledgeAlone : public ::testing::TestWithParam<Case> {};

TEST_P(HexKnowledgeAlone, AgreesWithBruteForce) {
  const auto [shape, empty, positions] = GetParam();
  std::vector<Trial> trials;
  for (const Setting& setting : settings()) trials.emplace_back(shape, setting);
  std::mt19937_64 random(shape.cells());
  for (int round = 0; round < positions; ++round) {
    const HexBoard board = close_hex(shape, empty - (round % 4), random);
    PlainHex truth(board, Method::brute_force);
    ASSERT_EQ(PlainHex(board, Method::with_carriers).winner(board), truth.winner(board)) << board;
    for (Trial& trial : trials) {
      for (const int cell : round % 3 == 0 ? board.empty_cells() : std::vector<int>{}) {
        if (random() % 2 == 0) trial.tell(truth, board.after(cell));
      }
      ASSERT_TRUE(trial.check(truth, board, 8));
    }
  }
  EXPECT_LT(10 * trials.back().nodes(), trials.front().nodes());
}

INSTANTIATE_TEST_SUITE_P(Sizes, HexKnowledgeAlone,
                         ::testing::Values(Case{{4, 4}, 12, 24}, Case{{5, 5}, 12, 24},
                                           Case{{6, 6}, 12, 40}, Case{{5, 4}, 12, 24},
                                           Case{{4, 6}, 12, 24}, Case{{7, 2}, 11, 12},
                                           Case{{9, 9}, 12, 16}, Case{{13, 12}, 12, 8}),
                         case_name);

class HexKnowledgeTogether : public ::testing::TestWithParam<Case> {};

/// With more empty cells, so that templates fit and connections grow long. Without connections, the
/// search goes deep and leans on the other techniques.
TEST_P(HexKnowledgeTogether, AgreesWithAPlainSearchOnOpenPositions) {
  const auto [shape, empty, positions] = GetParam();
  std::vector<Trial> trials;
  trials.emplace_back(shape, Setting{"all", {}});
  trials.emplace_back(shape, Setting{"all but connections", {.connections = false}});
  std::mt19937_64 random(shape.cells());
  for (int round = 0; round < positions; ++round) {
    const HexBoard board = close_hex(shape, empty - (round % 4), random);
    PlainHex truth(board, Method::with_carriers);
    for (Trial& trial : trials) ASSERT_TRUE(trial.check(truth, board, 4));
  }
  EXPECT_GT(trials.front().nodes(), 2 * positions);
}

INSTANTIATE_TEST_SUITE_P(Sizes, HexKnowledgeTogether,
                         ::testing::Values(Case{{5, 5}, 19, 40}, Case{{6, 6}, 21, 40},
                                           Case{{6, 5}, 20, 40}, Case{{8, 8}, 23, 24}),
                         case_name);

}  // namespace
}  // namespace firstmove::testing
