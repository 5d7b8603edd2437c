// The threat search, the zones and the prover, against searches that try everything.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "solver/back_up.h"
#include "solver/games/connect/connect.h"
#include "solver/games/connect/proof/follow.h"
#include "solver/games/connect/proof/prover.h"
#include "solver/games/connect/proof/replay.h"
#include "solver/solve.h"
#include "tests/support/plain_connect.h"

namespace firstmove::connect {
namespace {

using testing::PlainConnect;
using testing::random_state;
using testing::state_after;
using testing::state_with;
using testing::stones_of;

struct Bench {
  explicit Bench(Shape shape = {}) : rules(shape) {}

  StrategyPtr prove(const State& state, Side attacker, int levels) {
    Board board(rules.geometry(), state.stones);
    StrategyPtr strategy;
    for (int level = 0; !strategy && level <= levels; ++level) {
      strategy = prover.prove(board, attacker, state.mover, state.left, level);
    }
    return strategy;
  }

  ThreatSearch::Outcome force(const State& state) {
    Board board(rules.geometry(), state.stones);
    return threats.search(board, state.mover, state.left, kUnlimitedWork, meter);
  }

  std::optional<Zone> zone_of(const State& state, Side attacker,
                              const WinningStrategy& strategy) const {
    Board board(rules.geometry(), state.stones);
    Replay replay(board, attacker);
    Zone zone;
    const bool wins = state.mover == attacker ? replay.attack(strategy, state.left, &zone)
                                              : replay.defend(strategy, state.left, &zone);
    return wins ? std::optional(zone) : std::nullopt;
  }

  Cell any_empty(const State& state) {
    const std::vector<int> cells = PlainConnect(rules.shape(), state).empty_cells();
    return cells[random() % cells.size()];
  }

  Rules rules;
  Memory memory{16 * kMebibyte};
  Meter meter;
  Prover prover{memory, meter};
  ThreatSearch threats{FreeStone::anywhere};
  std::mt19937_64 random{7};
};

/// The engines with no prover. outright_test.cpp holds them to the plain search.
class FullWidth {
 public:
  explicit FullWidth(const Rules& rules)
      : rules_(rules), game_(make_game_with(rules.shape(), {.prover = false})) {}

  Winner winner(const State& state) {
    Fact fact = bare_fact(*game_, rules_.encode(state));
    solve({&searcher_, 1}, fact, Precision::value);
    return winner_of(fact.bounds, state.mover);
  }

 private:
  const Rules& rules_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<Solver> solver_ = game_->make_solver({.memory = 32 * kMebibyte});
  std::unique_ptr<Searcher> searcher_ = solver_->make_searcher();
};

bool has_null_move(const WinningStrategy& strategy, int p) {
  return !strategy.all_blocks && std::ranges::any_of(strategy.cases, [&](const Case& each) {
    return each.reply.size() < p;
  });
}

struct ProverBoard {
  Shape shape;
  int empty;
};

class ConnectProver : public ::testing::TestWithParam<ProverBoard> {};

TEST_P(ConnectProver, ItsWinsAndTheirZonesHoldInAFullWidthSearch) {
  Bench bench(GetParam().shape);
  FullWidth truth(bench.rules);
  int wins = 0;
  int zoned = 0;
  int survived = 0;
  for (int round = 0; round < 1200; ++round) {
    const State state = random_state(bench.rules, GetParam().empty - (round % 4), bench.random);
    for (const Side side : {Side::first, Side::second}) {
      const StrategyPtr strategy = bench.prove(state, side, 6);
      if (!strategy) continue;
      ++wins;
      zoned += has_null_move(*strategy, bench.rules.shape().p) ? 1 : 0;
      ASSERT_EQ(truth.winner(state), winner_for(side)) << round;
      if (side == state.mover) {
        ASSERT_EQ(truth.winner(bench.rules.play(state, turn_of(bench.rules, state, *strategy))),
                  winner_for(side));
      }
      // The defender gets as many extra stones as the zone allows.
      const Zone zone = bench.zone_of(state, side, *strategy).value_or(Zone{});
      Cells extra{};
      for (int tries = 0; tries < 12; ++tries) {
        const Cells more = extra | only<Cells>(bench.any_empty(state));
        if (zone.survives(bench.rules.geometry(), more)) extra = more;
      }
      State worse = state;
      worse.stones[index(other(side))] |= extra;
      survived += count(extra);
      ASSERT_EQ(truth.winner(worse), winner_for(side)) << round;
    }
  }
  EXPECT_GT(wins, 150);
  EXPECT_GT(zoned, 10);
  EXPECT_GT(survived, 300);
}

/// A defender who answers at random, but blocks threats, often with what the zones must cover.
TEST_P(ConnectProver, AFollowedStrategyNeverLosesItsWay) {
  Bench bench(GetParam().shape);
  const Rules& rules = bench.rules;
  for (int round = 0; round < 600; ++round) {
    const State from = random_state(rules, GetParam().empty + 4, bench.random);
    const Side side = round % 2 == 0 ? from.mover : other(from.mover);
    const Witness witness{side, bench.prove(from, side, 5)};
    for (int game = 0; witness.strategy && game < 10; ++game) {
      std::vector<Cell> stones;
      State state = from;
      while (!state.over()) {
        const std::optional<Fact> fact = follow(rules, from, witness, stones);
        ASSERT_EQ(winner_of(fact.value_or(Fact{}).bounds, state.mover), winner_for(side)) << round;
        const Threats::Blocks blocks =
            Threats(Board(rules.geometry(), state.stones), side).blocks(state.left);
        Cell cell = bench.any_empty(state);
        if (state.mover == side) {
          cell = Stones(fact.value_or(Fact{}).move.value_or(Move{}))[0];
        } else if (!blocks.empty() && !blocks[0].empty()) {
          cell = blocks[static_cast<int>(bench.random() % blocks.size())][0];
        }
        ASSERT_TRUE(has(rules.empty(state), cell));
        stones.push_back(cell);
        state = rules.place(state, cell);
      }
      ASSERT_EQ(state.winner, side);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, ConnectProver,
                         ::testing::Values(ProverBoard{{6, 6, 5, 2, 1}, 27},
                                           ProverBoard{{7, 5, 5, 2, 2}, 26},
                                           ProverBoard{{5, 5, 4, 2, 1}, 19},
                                           ProverBoard{{6, 5, 4, 1, 1}, 22}),
                         [](const auto& each) { return std::to_string(each.index); });

/// Victory by double threats, with every pair of cells tried for both sides.
bool wins_by_double_threats(Board& board, Side side) {
  if (board.any_open(side, 2)) return true;
  const auto any_pair = [&](Side mover, const auto& test) {
    for (const Cell a : Each(board.empty())) {
      for (const Cell b : Each(board.empty())) {
        if (a >= b) continue;
        const Trial trial(board, mover, Stones{a, b});
        if (test()) return true;
      }
    }
    return false;
  };
  return any_pair(side, [&] {
    return !board.any_open(other(side), 2) && Threats(board, side).count() >= 2 &&
           !any_pair(other(side), [&] { return !wins_by_double_threats(board, side); });
  });
}

TEST(ConnectThreatSearch, FindsAWinJustWhenTryingEveryPairDoes) {
  std::array<int, 2> outcomes{};
  for (const ProverBoard& size :
       {ProverBoard{{7, 6, 5, 2, 1}, 28}, ProverBoard{{9, 7, 6, 2, 1}, 36}}) {
    Bench bench(size.shape);
    for (int round = 0; round < (size.shape.k == 5 ? 1000 : 200); ++round) {
      State state = random_state(bench.rules, size.empty, bench.random);
      state.left = 2;
      Board board(bench.rules.geometry(), state.stones);
      const bool wins = wins_by_double_threats(board, state.mover);
      const auto [strategy, exhausted] = bench.force(state);
      ASSERT_EQ(strategy != nullptr, wins) << round;
      ASSERT_TRUE(wins ? bench.zone_of(state, state.mover, *strategy).has_value() : exhausted);
      ++outcomes.at(wins ? 1 : 0);
    }
  }
  EXPECT_GT(std::ranges::min(outcomes), 200);
}

TEST(ConnectThreatSearch, ABlockThatMakesACounterThreatRefutesIt) {
  Bench bench;
  const std::string black = "i10 j10 k11 k12 l11 l12";
  const State calm = state_with(bench.rules, black, "k14 l14 k6 l6", Side::first);
  const StrategyPtr strategy = bench.force(calm).strategy;
  ASSERT_TRUE(strategy);
  const Zone zone = bench.zone_of(calm, Side::first, *strategy).value_or(Zone{});
  // Three white stones in line with a cell that the defender must take, and none on the carrier.
  int refuted = 0;
  bench.rules.geometry().each_road(bench.rules.geometry().all_roads, [&](int road) {
    const Cells cells = bench.rules.geometry().road_cells[road];
    Cells three = cells & ~zone.carrier & bench.rules.empty(calm);
    while (count(three) > 3) three = but_lowest(three);
    State sharp = calm;
    sharp.stones[1] |= three;
    if (bench.zone_of(sharp, Side::first, *strategy)) return;
    ++refuted;
    EXPECT_FALSE(zone.survives(bench.rules.geometry(), three));
  });
  EXPECT_GT(refuted, 0);
}

TEST(ConnectThreatSearch, ThreeThreatsLoseToADefenderWithAFour) {
  Bench bench;
  const std::string black = "f10 g10 h10 f3 g3 h3";
  EXPECT_TRUE(bench.force(state_with(bench.rules, black, "q5 q6 q7", Side::first)).strategy);
  const State late = state_with(bench.rules, black, "q5 q6 q7 q8", Side::first);
  EXPECT_FALSE(bench.force(late).strategy);
  const WinningStrategy greedy{.turn = stones_of({}, "i10 i3")};
  EXPECT_FALSE(bench.zone_of(late, Side::first, greedy));
}

TEST(ConnectZones, StrikingAgreesWithAskingAboutEachReply) {
  Bench bench;
  const State state = state_after(bench.rules, "j10 f6 g6 k11 l10");
  State passed = state;
  passed.mover = Side::first;
  const StrategyPtr strategy = bench.force(passed).strategy;
  ASSERT_TRUE(strategy);
  const Zone zone = bench.zone_of(passed, Side::first, *strategy).value_or(Zone{});
  const Board board(bench.rules.geometry(), state.stones);
  OpenReplies open(board, Threats().blocks(2), 2);
  open.strike({}, zone);
  std::set<Stones> listed;
  open.each([&](const Stones& reply) { listed.insert(reply); });
  for (const Stones& reply : bench.rules.turns(state)) {
    ASSERT_EQ(open.has(reply), !zone.survives(bench.rules.geometry(), reply.cells()));
    ASSERT_EQ(open.has(reply), listed.contains(reply));
  }
  EXPECT_LT(listed.size(), 20000);
}

/// Plays a witness against a defender who blocks when it must, on a plain board.
void expect_defeat(Bench& bench, const State& from, const Witness& witness, const Stones& reply) {
  std::vector<Cell> stones(reply.begin(), reply.end());
  State state = bench.rules.play(from, reply);
  PlainConnect plain = PlainConnect(bench.rules.shape(), from).after(reply);
  while (!plain.over()) {
    Stones turn;
    if (plain.mover == 'X') {
      turn =
          Stones(follow(bench.rules, from, witness, stones).value_or(Fact{}).move.value_or(Move{}));
      ASSERT_FALSE(turn.empty());
    } else {
      const Board board(bench.rules.geometry(), state.stones);
      const Threats::Blocks blocks = Threats(board, Side::first).blocks(2);
      turn = winning_stones(board, Side::second, 2);
      if (turn.empty() && !blocks.empty())
        turn = blocks[static_cast<int>(bench.random() % blocks.size())];
      while (turn.size() < 2) turn.add(bench.any_empty(state));
    }
    ASSERT_TRUE(within(turn.cells(), bench.rules.empty(state)));
    stones.insert(stones.end(), turn.begin(), turn.end());
    state = bench.rules.play(state, turn);
    plain = plain.after(turn);
  }
  ASSERT_EQ(plain.winner, 'X');
}

TEST(ConnectZones, OnTheFullBoardSampledRepliesThatWereNeverSearchedDoLose) {
  Bench bench;
  const Geometry& g = bench.rules.geometry();
  for (const char* line : {"j10 a1 s1 k11 l10", "j10 d4 e4 k11 l10"}) {
    const State state = state_after(bench.rules, line);
    const StrategyPtr strategy = bench.prove(state, Side::first, 12);
    ASSERT_TRUE(strategy) << line;
    const Witness witness = decode(g, encode(g, {Side::first, strategy}, {}), {});
    EXPECT_LT(strategy->cases.size(), 1000);
    for (int sample = 0; sample < 300; ++sample) {
      // Half of them have a stone near the centre, and half two stones in line.
      Stones reply{bench.any_empty(state)};
      while (reply.size() < 2) {
        const Cell second = bench.any_empty(state);
        const int x = g.shape.column(second);
        const int y = g.shape.row(second);
        if (sample % 2 == 0 ? std::abs(x - 10) + std::abs(y - 9) < 5 : y == g.shape.row(reply[0])) {
          reply.add(second);
        }
      }
      ASSERT_NO_FATAL_FAILURE(expect_defeat(bench, state, witness, reply)) << line << ' ' << sample;
    }
  }
}

TEST(ConnectReplay, AWitnessHoldsInEveryImageOfItsPosition) {
  Bench bench;
  const Geometry& g = bench.rules.geometry();
  const State state = state_after(bench.rules, "j10 a1 s1 k11 l10");
  const StrategyPtr strategy = bench.prove(state, Side::first, 8);
  ASSERT_TRUE(strategy);
  for (const Symmetry symmetry : g.symmetries) {
    const Witness image = decode(g, encode(g, {Side::first, strategy}, symmetry), {});
    EXPECT_TRUE(bench.zone_of(bench.rules.image(state, symmetry), Side::first, *image.strategy));
  }
}

TEST(ConnectReplay, RefusesAStrategyWithoutItsLastCaseOrInAnotherPlace) {
  Bench bench;
  const State state = state_after(bench.rules, "j10 a1 s1 k11 l10");
  const StrategyPtr strategy = bench.prove(state, Side::first, 8);
  ASSERT_TRUE(strategy);
  WinningStrategy fewer = *strategy;
  fewer.cases.pop_back();
  EXPECT_FALSE(bench.zone_of(state, Side::first, fewer));
  EXPECT_FALSE(bench.zone_of(state, Side::second, *strategy));
  EXPECT_FALSE(
      bench.zone_of(state_after(bench.rules, "j10 a1 k10 k11 l10"), Side::first, *strategy));
}

TEST(ConnectWitness, DamagedBytesNeverGiveAFalseWin) {
  Bench bench(Shape{6, 6, 5, 2, 1});
  FullWidth truth(bench.rules);
  const Geometry& g = bench.rules.geometry();
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    const State state = random_state(bench.rules, 27, bench.random);
    const StrategyPtr strategy = bench.prove(state, state.mover, 5);
    for (int change = 0; strategy && change < 20; ++change) {
      std::string bytes = encode(g, {state.mover, strategy}, {});
      bytes[bench.random() % bytes.size()] = static_cast<char>(bench.random() % 160);
      const Witness witness = decode(g, bytes, {});
      const auto fact = witness.strategy ? follow(bench.rules, state, witness, {}) : std::nullopt;
      refused += fact ? 0 : 1;
      if (!fact) continue;
      ASSERT_EQ(truth.winner(bench.rules.play(state, Stones(fact->move.value_or(Move{})))),
                winner_for(state.mover));
    }
  }
  EXPECT_GT(refused, 500);
}

/// Marks the position after every whole reply of a strategy, as another thread would.
void mark_busy(Board& board, const WinningStrategy& strategy, Memory& memory) {
  const Trial turn(board, Side::first, strategy.turn);
  for (const Case& each : strategy.cases) {
    if (strategy.all_blocks || each.reply.size() < 2) continue;
    const Trial reply(board, Side::second, each.reply);
    memory.busy.add(board.hash() ^ salt_of(Side::first, Side::first, 2));
    mark_busy(board, *each.then, memory);
  }
}

TEST(ConnectSearch, RepliesThatAnotherThreadIsBusyWithStillGetTheirCases) {
  constexpr int kLevels = 16;
  for (const char* moves : {"j10 a1 s1", "j10 a1 s1 k10", "j10 a1 s1 k11", "j10 a1 s1 l10"}) {
    Bench alone;
    const State state = state_after(alone.rules, moves);
    const StrategyPtr strategy = alone.prove(state, Side::first, kLevels);
    ASSERT_TRUE(strategy) << moves;

    Bench crowded;
    Board board(crowded.rules.geometry(), state.stones);
    mark_busy(board, *strategy, crowded.memory);
    crowded.meter.limit = 10 * alone.meter.nodes;
    Prover prover(crowded.memory, crowded.meter, true);
    StrategyPtr found;
    for (int level = 0; !found && level <= kLevels; ++level)
      found = prover.prove(board, Side::first, state.mover, state.left, level);
    EXPECT_TRUE(found) << moves;
  }
}

TEST(ConnectSearch, AWinThatIsHeardOfCountsOnlyIfItReplays) {
  Bench winner;
  const StrategyPtr strategy =
      winner.prove(state_after(winner.rules, "j10 a1 s1"), Side::first, 16);
  ASSERT_TRUE(strategy);

  Bench misled;
  const State state = state_after(misled.rules, "j10 i9 k11");
  const Board board(misled.rules.geometry(), state.stones);
  News news;
  news.add_proof(board.geometry(), board.hash() ^ salt_of(Side::first, Side::first, 2), strategy);
  SearchResult gossip;
  news.move_into(gossip);
  ASSERT_TRUE(News::hear(board.geometry(), gossip.entries, misled.memory));
  EXPECT_FALSE(misled.prove(state, Side::first, 4));
}

TEST(ConnectSearch, ShortSlicesLoseLittleWork) {
  const auto game = make_connect6("");
  const Question question{game->parse("j10 e6 h9", {}).position, kSlowestWin};
  const auto work_in_slices = [&](Work slice) {
    const auto solver = game->make_solver({.memory = 32 * kMebibyte});
    const auto searcher = solver->make_searcher();
    Work work = 0;
    for (bool open = true; open && work < 1'000'000;) {
      const SearchResult result = searcher->search(question, {.budget = slice});
      work += result.work;
      open = !result.bounds.settles(question.threshold);
    }
    return work;
  };
  EXPECT_LT(work_in_slices(2048), 2 * work_in_slices(kUnlimitedWork));
}

TEST(ConnectSearch, TwoStonesInLineFarAwayDoNotMakeWhiteTheFavourite) {
  const auto game = make_connect6("");
  const auto solver = game->make_solver({.memory = 32 * kMebibyte});
  const Question question{game->parse("j10 d8 f6", {}).position, kSlowestWin};
  EXPECT_EQ(solver->make_searcher()->search(question, {.budget = 1'000'000}).bounds.lo, kWin);
}

TEST(ConnectSearch, TwoThreadsProveAnOpeningTogether) {
  const auto game = make_connect6("");
  const auto solver = game->make_solver({.memory = 32 * kMebibyte, .shared = true});
  const Fact fact =
      solve(*game, *solver, game->parse("j10 a1 s1", {}).position, Precision::value, 2);
  EXPECT_EQ(fact.bounds, (Interval{kWin, kWin}));
}

}  // namespace
}  // namespace firstmove::connect
