#include "analysis/joseki.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <unordered_set>

#include "report/views/joseki_output.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "tests/analysis/true_oracle.h"

namespace firstmove::analysis {
namespace {

using ::testing::HasSubstr;

constexpr std::size_t kRoom = 100'000;

struct Case {
  std::string game;
  int least_plies;
};

class Trees : public ::testing::TestWithParam<Case> {
 protected:
  /// From seeded positions, each for either side if it is drawn.
  std::vector<Joseki> trees(Defences defences, int plies) {
    Sampler sampler(*game, 3);
    std::vector<Joseki> all;
    for (int count = 0; count < 12; ++count) {
      const Line root = sampler.next(GetParam().least_plies, GetParam().least_plies + 1);
      const Side side = count % 2 == 0 ? Side::first : Side::second;
      all.push_back(
          make_joseki(*game, oracle, root,
                      {.plies = plies, .defences = defences, .side = side, .room = kRoom}));
    }
    return all;
  }

  [[nodiscard]] bool defends(const Joseki& tree, const JosekiNode& node) const {
    return game->to_move(node.line.position) != tree.side && !node.children.empty();
  }

  /// The most only-moves on any way down from a node, by trying them all.
  static std::ptrdiff_t most_only_moves(const Joseki& tree, const JosekiNode& node) {
    if (node.same_as) return most_only_moves(tree, tree.nodes[*node.same_as]);
    std::ptrdiff_t most = 0;
    for (const std::size_t child : node.children) {
      most = std::max(most, (node.forced ? 1 : 0) + most_only_moves(tree, tree.nodes[child]));
    }
    return most;
  }

  std::unique_ptr<Game> game = make_game(GetParam().game);
  firstmove::testing::TrueOracle oracle{*game};
};

TEST_P(Trees, HaveEveryMoveThatKeepsTheResultAndEachPositionOnce) {
  int merged = 0;
  for (const Joseki& tree : trees(Defences::all, 4)) {
    EXPECT_TRUE(tree.complete());
    std::unordered_set<Position> followed;
    for (const JosekiNode& node : tree.nodes) {
      const Position& position = node.line.position;
      ASSERT_EQ(game->parse(node.line.moves, {}).position, position);
      ASSERT_EQ(node.winner, oracle.winner(position));
      const bool own = game->to_move(position) == tree.side;
      ASSERT_EQ(node.winning, own ? oracle.keeping(position) : std::vector<Move>{});
      ASSERT_EQ(node.forced, own && oracle.forced(position));
      if (node.same_as) {
        ++merged;
        ASSERT_EQ(game->fold(tree.nodes[*node.same_as].line.position).position,
                  game->fold(position).position);
        ASSERT_TRUE(node.children.empty());
      } else if (!game->finished(position)) {
        ASSERT_TRUE(followed.insert(game->fold(position).position).second);
        const std::size_t moves = (own ? node.winning : game->legal_moves(position)).size();
        ASSERT_EQ(node.children.size(), node.ply < 4 ? moves : 0);
      }
    }
  }
  EXPECT_GT(merged, 0);
}

TEST_P(Trees, TheBestDefenceLeavesTheFewestAnswers) {
  int contests = 0;
  for (const Joseki& tree : trees(Defences::best, 5)) {
    for (const JosekiNode& node : tree.nodes) {
      if (!defends(tree, node)) continue;
      ASSERT_EQ(node.children.size(), 1U);
      std::set<std::size_t> answers;
      for (const Move move : oracle.keeping(node.line.position)) {
        answers.insert(oracle.keeping(game->play(node.line.position, move)).size());
      }
      const JosekiNode& chosen = tree.nodes[node.children.front()];
      ASSERT_EQ(chosen.winner, oracle.winner(chosen.line.position));
      ASSERT_EQ(chosen.winning.size(), *answers.begin());
      contests += answers.size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(contests, 0);
}

TEST_P(Trees, TheLongestDefenceKeepsTheScore) {
  for (const Joseki& tree : trees(Defences::longest, 5)) {
    for (const JosekiNode& node : tree.nodes) {
      if (!defends(tree, node)) continue;
      ASSERT_EQ(oracle.truth.of(node.line.position, tree.nodes[node.children.at(0)].move),
                oracle.truth.of(node.line.position));
    }
  }
}

TEST_P(Trees, TheMostForcedLineCanBePlayedAndHasTheMostOnlyMoves) {
  for (const Joseki& tree : trees(Defences::all, 5)) {
    const ForcedLine& line = tree.forced;
    EXPECT_EQ(std::ranges::count(line.forced, true), most_only_moves(tree, tree.root()));
    for (std::size_t ply = 0; ply < line.forced.size(); ++ply) {
      const Position& position = line.steps[ply].position;
      ASSERT_EQ(game->parse(line.steps[ply + 1].moves, {}).position, line.steps[ply + 1].position);
      if (game->to_move(position) != tree.side) continue;
      EXPECT_EQ(oracle.winner(line.steps[ply + 1].position), oracle.winner(position));
      EXPECT_TRUE(!line.forced[ply] || oracle.keeping(position).size() == 1);
    }
  }
}

TEST_P(Trees, AStoppedTreeSaysSoAndClaimsNothingFalse) {
  const Line root = Sampler(*game, 5).next(GetParam().least_plies, GetParam().least_plies);
  for (const Defences defences : {Defences::best, Defences::longest, Defences::all}) {
    const JosekiOptions options{.plies = 4, .defences = defences, .room = kRoom};
    oracle.answered = 0;
    oracle.patience = std::numeric_limits<int>::max();
    const Joseki whole = make_joseki(*game, oracle, root, options);
    const int all = oracle.answered;
    for (oracle.patience = 0; oracle.patience < all; oracle.patience += 1 + (all / 12)) {
      oracle.answered = 0;
      const Joseki part = make_joseki(*game, oracle, root, options);
      EXPECT_TRUE(!part.complete() ||
                  report::write_joseki(*game, part, {}) == report::write_joseki(*game, whole, {}));
      for (const JosekiNode& node : part.nodes) {
        const std::vector<Move> keeping = oracle.keeping(node.line.position);
        ASSERT_THAT(node.winning, ::testing::IsSubsetOf(keeping));
        ASSERT_TRUE(!node.forced || keeping.size() == 1);
        ASSERT_TRUE(node.winner == Winner::unknown ||
                    node.winner == oracle.winner(node.line.position));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(EachGame, Trees,
                         ::testing::Values(Case{"connect4:4x4", 4}, Case{"connect4:4x4:k=3", 1},
                                           Case{"hex:3", 1}, Case{"connect:3x3:k=3:p=1:q=1", 1},
                                           Case{"connect:4x3:k=4:p=2:q=1", 2}));

class ListedLines : public ::testing::Test {
 protected:
  Joseki tree(const std::vector<std::string>& lines, std::size_t room = kRoom) {
    JosekiOptions options{.plies = 99, .defences = Defences::listed, .room = room};
    for (const std::string& moves : lines) options.lines.push_back(game->parse(moves, {}));
    return make_joseki(*game, oracle, game->parse("", {}), options);
  }

  static const JosekiNode& node(const Joseki& tree, const std::string& moves) {
    return tree.nodes.at(
        std::ranges::find(tree.nodes, moves, [](const auto& each) { return each.line.moves; }) -
        tree.nodes.begin());
  }

  std::unique_ptr<Game> game = make_game("connect4:4x4:k=3");
  firstmove::testing::TrueOracle oracle{*game};
};

TEST_F(ListedLines, AreFollowedAsSpeltAndServeTheirMirrors) {
  const Joseki both = tree({"33", "21"});
  EXPECT_EQ(node(both, "3").same_as.has_value(), !node(both, "2").same_as.has_value());
  EXPECT_THAT(node(both, "2").children, ::testing::SizeIs(2));

  const Joseki one = tree({"33"});
  EXPECT_TRUE(node(one, "2").image);
  EXPECT_EQ(node(one, "33").winning, oracle.keeping(node(one, "33").line.position));
  EXPECT_THAT(report::write_joseki(*game, one, {}), HasSubstr("1. B1  (mirrors line"));
}

TEST_F(ListedLines, OneThatGivesAwayTheWinIsNamed) {
  const Line start = game->parse("22", {});
  std::vector<Move> losing = game->legal_moves(start.position);
  std::erase_if(losing, [&](Move move) {
    return std::ranges::count(oracle.keeping(start.position), move) > 0;
  });
  const std::string wrong = game->append(start.moves, losing.at(0));
  const Joseki found = tree({wrong});
  ASSERT_THAT(found.refuted, ::testing::SizeIs(1));
  EXPECT_EQ(found.refuted[0].moves, wrong);
}

TEST_F(ListedLines, ATreeThatOutgrowsItsRoomIsRefused) {
  EXPECT_THROW(tree({"22", "21"}, 5), InputError);
}

TEST(GuessedTrees, FollowForecastsAndClaimNothing) {
  const auto game = make_game("hex:4");
  firstmove::testing::TrueOracle stopped(*game);
  stopped.patience = 0;
  JosekiOptions options{.plies = 3, .room = kRoom};
  options.forecast = [&](std::span<Verdict* const> verdicts) {
    for (Verdict* verdict : verdicts)
      verdict->forecast = Forecast{0.25, 0, 0.75, game->legal_moves(verdict->line.position).back()};
  };
  const Joseki tree = make_joseki(*game, stopped, game->parse("a1", {}), options);
  EXPECT_EQ(tree.side, Side::second);
  EXPECT_FALSE(tree.complete());
  EXPECT_EQ(tree.nodes.back().ply, 3);
  for (const JosekiNode& node : tree.nodes) {
    EXPECT_EQ(node.winner, Winner::unknown);
    EXPECT_TRUE(node.winning.empty() && !node.forced);
  }
  EXPECT_THAT(report::write_joseki(*game, tree, {}), HasSubstr("1... d4~ 2. c4~"));
  EXPECT_THAT(report::write_joseki(*game, tree, {}), HasSubstr("(a guess: White wins 75%)"));
  options.forecast = nullptr;
  EXPECT_EQ(make_joseki(*game, stopped, game->parse("a1", {}), options).nodes.size(), 1);
}

}  // namespace
}  // namespace firstmove::analysis
