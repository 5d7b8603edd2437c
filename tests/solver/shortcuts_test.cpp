// Each rule that answers a question without search, alone, against the oracle. The kernel is
// compiled here once more, so that rules can be called where the search would not bother.
#define FIRSTMOVE_ISA under_test

#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "solver/games/connect4/hot.h"
#include "solver/games/connect4/kernel/singles.h"
#include "solver/games/connect4/kernel/tactics.h"
#include "solver/registry.h"
#include "tests/solver/oracle.h"
#include "tests/solver/sizes.h"

namespace firstmove::testing {
namespace {

using namespace connect4;
using namespace connect4::under_test;

/// One position, in both forms.
template <class C>
struct Trial {
  const PlainBoard& board;
  const Geometry<C>& g;
  State<C> state;
  Oracle& oracle;

  [[nodiscard]] bool has(typename C::Bits moves, int column) const {
    return (moves >> (column * g.stride) & ((typename C::Bits{1} << g.stride) - 1)) != 0;
  }
  /// Whether the side that has just moved scores at least this.
  [[nodiscard]] bool follower_reaches(int score) const { return !oracle.reaches(board, 1 - score); }
  [[nodiscard]] int best() const { return win_score(g.cells, state.ply + 1); }
  [[nodiscard]] FollowUp<C> follow() const {
    return follow_up(Grid<C>(g), spread(state.mover ^ state.filled), spread(state.filled),
                     spread(state.waiter_threats), board.empty_cells() % 2 == 0);
  }
  [[nodiscard]] std::string kind() const {
    return std::string(board.empty_cells() % 2 == 0 ? "even" : "odd") +
           (board.ply() % 2 == 0 ? ", second follows" : ", first follows");
  }
};

class Shortcuts : public ::testing::Test {
 protected:
  /// Calls `check` with a Trial for many positions of every size: a few from each random game.
  void for_trials(int games, auto check) {
    for (const Size& size : kSizes) {
      with_size_class(size.shape, [&]<class C>(C) {
        const auto game = make_game(size.start().game_name());
        const Hot<C> hot(size.shape, Weights{}, Isa::baseline);
        const Geometry<C> g = make_geometry<C>(size.shape, Weights{});
        std::mt19937_64 random(2);
        for (int round = 0; round < games && !HasFailure(); ++round) {
          Oracle oracle;
          std::optional<PlainBoard> board = random_position(size.start(), size.most, random);
          while (board && board->empty_cells() >= size.fewest) {
            SCOPED_TRACE(size.name() + ": " + board->moves());
            words_ = C::kWords;
            check(Trial<C>{*board, g, hot.load(position_of(*game, *board)), oracle});
            board = play_on(*board, board->empty_cells() - 1, random);
          }
        }
      });
    }
  }

  void fired(const std::string& rule) { ++fired_[{rule, words_}]; }

  /// A test of a rule proves nothing unless the rule applied, on boards of one word and of two.
  void expect_fired(const std::string& rule) {
    for (const std::size_t words : {1, 2}) {
      EXPECT_GE((fired_[{rule, words}]), 5) << rule << " on " << words << " words";
    }
  }

  void expect_fired_for_both_players(const std::string& rule) {
    for (const char* kind : {"even, first follows", "even, second follows", "odd, first follows",
                             "odd, second follows"}) {
      expect_fired(rule + kind);
    }
  }

 private:
  std::map<std::pair<std::string, std::size_t>, int> fired_;
  std::size_t words_ = 0;
};

TEST_F(Shortcuts, AnOutlookDropsOnlyMovesThatLoseAtOnce) {
  for_trials(10, [&](const auto& t) {
    const auto near = outlook(t.g, t.state, 0);
    for (int column = 0; !near.settled && column < t.board.width(); ++column) {
      if (!t.board.has_room(column)) continue;
      EXPECT_EQ(t.has(near.moves, column), t.oracle.move_reaches(t.board, column, near.bound + 1));
      if (!t.has(near.moves, column)) fired("dropped");
    }
  });
  expect_fired("dropped");
}

TEST_F(Shortcuts, ASettledOutlookIsATrueBound) {
  for_trials(10, [&](const auto& t) {
    for (int threshold = -t.best() - 1; threshold <= t.best() + 1; ++threshold) {
      const auto near = outlook(t.g, t.state, threshold);
      if (!near.settled) continue;
      fired(near.bound >= threshold ? "yes" : "no");
      EXPECT_TRUE(near.bound >= threshold || !t.oracle.reaches(t.board, near.bound + 1));
      for (int column = 0; near.bound >= threshold && column < t.board.width(); ++column) {
        EXPECT_TRUE(!t.has(near.moves, column) ||
                    t.oracle.move_reaches(t.board, column, near.bound));
      }
    }
  });
  expect_fired("yes");
  expect_fired("no");
}

TEST_F(Shortcuts, ASearchToTheHorizonIsExact) {
  for_trials(20, [&](const auto& t) {
    for (int threshold = -t.best(); threshold <= t.best(); ++threshold) {
      const auto near = outlook(t.g, t.state, threshold);
      if (near.settled || horizon(t.g.cells, t.state.ply, threshold) > 8) continue;
      const auto move = search_to_horizon(t.g, t.state, threshold, near.moves);
      fired(move != 0 ? "yes" : "no");
      EXPECT_EQ(move != 0, t.oracle.reaches(t.board, threshold)) << threshold;
      for (int column = 0; column < t.board.width(); ++column) {
        EXPECT_TRUE(!t.has(move, column) || t.oracle.move_reaches(t.board, column, threshold));
      }
    }
  });
  expect_fired("yes");
  expect_fired("no");
}

TEST_F(Shortcuts, NoWinInThreeIsRuledOut) {
  for_trials(300, [&]<class C>(const Trial<C>& t) {
    const int score = win_score(t.g.cells, t.state.ply + 3);
    if (C::kLine != kUsualLine || score <= 0 || outlook(t.g, t.state, score).settled) return;
    const bool wins = t.oracle.reaches(t.board, score);
    const bool may = may_win_in_three(Grid<C>(t.g), spread(t.state.mover), spread(t.state.filled),
                                      spread(t.state.mover_threats)) != 0;
    EXPECT_TRUE(may || !wins);
    if (wins) fired("wins");
    if (!may) fired("ruled out");
  });
  expect_fired("wins");
  expect_fired("ruled out");
}

TEST_F(Shortcuts, AFollowerWhoRefutesEveryLineDoesNotLose) {
  for_trials(100, [&](const auto& t) {
    if (lane(t.follow().unrefuted, 0) != 0) return;
    fired(t.kind());
    EXPECT_TRUE(t.follower_reaches(0));
  });
  expect_fired_for_both_players("");
}

TEST_F(Shortcuts, AFollowerWhoAlsoHasALineWins) {
  for_trials(150, [&](const auto& t) {
    const auto follow = t.follow();
    if (lane(follow.unrefuted, 0) != 0 || lane(follow.lines, 0) == 0) return;
    fired(t.kind());
    EXPECT_TRUE(t.follower_reaches(1));
  });
  expect_fired_for_both_players("");
}

TEST_F(Shortcuts, AFollowerWinsAsSoonAsPromised) {
  for_trials(150, [&]<class C>(const Trial<C>& t) {
    const auto follow = t.follow();
    if (lane(follow.unrefuted, 0) != 0 || lane(follow.lines, 0) == 0) return;
    for (int score = 2; score <= t.best(); ++score) {
      if (wins_in_time(Grid<C>(t.g), follow, score) == 0) continue;
      const bool by_rows = unplayed_cells(Grid<C, typename C::Bits>(t.g), lane(follow.threats, 0)) <
                           spare_cells(score);
      fired(by_rows ? "low line" : "threats");
      EXPECT_TRUE(t.follower_reaches(score)) << score;
    }
  });
  expect_fired("low line");
  expect_fired("threats");
}

TEST_F(Shortcuts, AFollowerWhoAnswersEverySingleReachesTheThreshold) {
  for_trials(200, [&]<class C>(const Trial<C>& t) {
    for (int score = 0; score <= t.best(); ++score) {
      if (!SinglesGame<C>(t.g, t.state, score, 1000).holds()) break;
      EXPECT_TRUE(t.follower_reaches(score)) << score;
      // Only what takes a search counts.
      if (SinglesGame<C>(t.g, t.state, score, 0).holds()) continue;
      fired(t.kind());
      fired("score " + std::to_string(std::min(score, 2)));
    }
  });
  expect_fired_for_both_players("");
  for (const char* score : {"score 0", "score 1", "score 2"}) expect_fired(score);
}

TEST_F(Shortcuts, NotesOfTheSinglesGameClaimNothingFalse) {
  for_trials(20, [&]<class C>(const Trial<C>& t) {
    // Positions a pair of moves apart share their notes, and so do all thresholds.
    const Hot<C> hot(t.g.shape, Weights{}, Isa::baseline);
    const auto notes = std::make_unique<SinglesNotes<C>>();
    const auto check = [&](const PlainBoard& board, const State<C>& state) {
      for (int score = 0; score <= t.best(); ++score) {
        const bool cached = SinglesGame<C>(t.g, state, score, 0, notes.get()).holds();
        if (!SinglesGame<C>(t.g, state, score, 1000, notes.get()).holds()) break;
        EXPECT_FALSE(t.oracle.reaches(board, 1 - score)) << board.moves() << " " << score;
        if (cached && !SinglesGame<C>(t.g, state, score, 0).holds()) fired("cached");
      }
    };
    const auto game = make_game(t.board.game_name());
    std::vector<PlainBoard> boards;
    for (int column = 0; column < t.board.width(); ++column) {
      PlainBoard later = t.board;
      for (int move = 0; move < 2 && later.has_room(column) && !later.finished(); ++move) {
        later.play(column);
      }
      if (later.ply() == t.board.ply() + 2 && !later.finished()) boards.push_back(later);
    }
    boards.insert(boards.begin() + (std::ssize(boards) / 2), t.board);
    for (const PlainBoard& board : boards) check(board, hot.load(position_of(*game, board)));
  });
  expect_fired("cached");
}

TEST_F(Shortcuts, TheSinglesGameClaimsNothingMoreWhenItsBudgetEnds) {
  for_trials(30, [&]<class C>(const Trial<C>& t) {
    const bool holds = SinglesGame<C>(t.g, t.state, 0, 1000).holds();
    for (int budget = 0; budget < 8; ++budget) {
      const bool hurried = SinglesGame<C>(t.g, t.state, 0, budget).holds();
      EXPECT_TRUE(holds || !hurried) << budget;
      if (holds && !hurried) fired("gave up");
    }
  });
  expect_fired("gave up");
}

}  // namespace
}  // namespace firstmove::testing
