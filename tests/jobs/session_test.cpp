#include "jobs/proof/session.h"

#include <gtest/gtest.h>

#include "database/lookup.h"
#include "jobs/cluster/local_transport.h"
#include "jobs/proof/stream.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"
#include "storage/facts/memory_store.h"

namespace firstmove::jobs {
namespace {

class SessionThreads : public ::testing::Test {
 protected:
  Session open(const std::string& name, SessionOptions options = {}) {
    game = make_game(name);
    pool.set_up({.game = name, .threads = 3, .memory = kLeastMemory});
    return {*game, store, pool, std::move(options)};
  }

  /// Pushes as fast as the stream takes them.
  static std::vector<Answer> through(Stream& stream, const std::vector<Position>& positions) {
    std::vector<Answer> answers;
    for (auto next = positions.begin(); answers.size() < positions.size();) {
      while (next != positions.end() && !stream.full()) stream.push(*next++);
      stream.work(std::chrono::milliseconds(10));
      while (stream.ready() > 0) answers.push_back(stream.pop());
    }
    stream.close();
    return answers;
  }

  std::unique_ptr<Game> game;
  storage::MemoryStore store;
  LocalTransport transport;
  WorkerPool pool{transport};
};

TEST_F(SessionThreads, AStreamOfEasyAndHardPositionsIsAnsweredInOrderAndStored) {
  Session session = open("connect4:6x5");
  Sampler sampler(*game, 1);
  std::vector<Position> positions(3000);
  for (Position& position : positions) position = sampler.next(18, 24).position;
  positions[1000] = game->start();
  Stream stream(session, {.precision = Precision::exact, .keep_all = true});
  const std::vector<Answer> answers = through(stream, positions);

  const auto solver = game->make_solver({.memory = kLeastMemory});
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Interval expected = solve(*game, *solver, positions[index], Precision::exact).bounds;
    ASSERT_EQ(answers[index].fact.position, positions[index]);
    ASSERT_EQ(answers[index].fact.bounds, expected);
    ASSERT_EQ(database::look_up(*game, store, positions[index]).bounds, expected);
  }
  const Work nodes = session.progress().nodes;
  through(stream, positions);
  EXPECT_EQ(session.progress().nodes, nodes);
}

TEST_F(SessionThreads, AHardPositionAmongEasyOnesFollowsFromItsStoredChildren) {
  // No search could find this in time: an earlier run has shown that the first move wins.
  game = make_game("connect4:9x7");
  const Position child = game->parse("5", {}).position;
  store.keep(folded(*game, {child, {game->limits(child).lo, kDraw.below()}}));
  Session session = open("connect4:9x7");
  Stream stream(session, {.time_limit = std::chrono::milliseconds(1)});
  EXPECT_EQ(through(stream, {game->start()}).front().nodes, 0);

  const Position later = game->parse("515", {}).position;
  store.keep(folded(*game, {later, {game->limits(later).lo, kDraw.below()}}));
  through(stream, std::vector(5000, game->parse("4455", {}).position));
  const Answer answer = through(stream, {game->parse("51", {}).position}).front();
  EXPECT_GE(answer.fact.bounds.lo, kSlowestWin);
  // After so many easy positions, the quick search came first.
  EXPECT_GT(answer.nodes, 0);
}

TEST_F(SessionThreads, AStreamsTimeLimitIsForEachPosition) {
  Session session = open("connect4:9x7");
  const Position won = game->parse("121212", {}).position;
  Stream stream(session, {.time_limit = std::chrono::milliseconds(50)});
  const std::vector<Answer> answers = through(stream, {game->start(), won, game->start(), won});
  for (std::size_t index = 0; index < answers.size(); ++index) {
    EXPECT_EQ(answers[index].fact.bounds.settles(Precision::value), index % 2 == 1);
  }
}

TEST_F(SessionThreads, HardPositionsAreSetAsideAndTheirAnswersComeLate) {
  Session session = open("connect4:9x7");
  Stream stream(session, {});
  for (const char* moves : {"", "5", "55", "4", "121212"})
    stream.push(game->parse(moves, {}).position);
  while (stream.tried() < 5) stream.work(std::chrono::milliseconds(10));
  for (Stream::Ticket ticket = 0; ticket < 4; ++ticket) EXPECT_EQ(stream.set_aside(), ticket);
  ASSERT_EQ(stream.ready(), 1);
  EXPECT_GE(stream.pop().fact.bounds.lo, kSlowestWin);
  stream.end_time();
  for (std::size_t late = 0; late < 4; stream.work(std::chrono::milliseconds(10))) {
    for (const auto& [ticket, answer] : stream.take_late_answers()) {
      EXPECT_EQ(answer.fact.work, answer.nodes);
      ++late;
    }
  }
  stream.close();
}

TEST_F(SessionThreads, AStopKeepsTheWayBackAndLaterQuestionsAreNotSearched) {
  std::atomic<bool> stop = false;
  Session session =
      open("connect4:9x7", {.stop = stop, .on_progress = [&](const Progress& progress) {
                              stop = progress.nodes > 500'000;
                            }});
  const std::vector positions{game->start()};
  EXPECT_FALSE(
      session.answer(positions, Precision::value)[0].fact.bounds.settles(Precision::value));
  EXPECT_GT(store.lead(game->start()), 0);
  const Work nodes = session.progress().nodes;
  EXPECT_EQ(session.answer(positions, Precision::value).size(), 1);
  EXPECT_EQ(session.progress().nodes, nodes);
}

TEST_F(SessionThreads, AWorkersErrorIsThrownAsItWas) {
  EXPECT_THROW(pool.set_up({.game = "connect4", .engine = "magic"}), InputError);
}

}  // namespace
}  // namespace firstmove::jobs
