// `firstmove book`, and the commands that answer from books.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "solver/registry.h"
#include "solver/solve.h"
#include "storage/books/book.h"
#include "tests/support/program.h"

namespace firstmove::testing {
namespace {

using ::testing::HasSubstr;

Words make_book(const std::string& nodes) {
  return {"book", "connect4:5x4", "--exact", "--nodes", nodes, "--out", "b.book", "--json"};
}

Fact solved_from_nothing(const Game& game, const Position& position) {
  return solve(game, *game.make_solver({.memory = kLeastMemory}), position, Precision::exact);
}

TEST(BookCommand, HoldsTrueFactsAndEveryCostlyChildOfThem) {
  const Scratch folder;
  const auto game = make_game("connect4:5x4");
  const Outcome outcome = run(folder, make_book("600"), "", 2);
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const storage::Book book(folder / "b.book");
  EXPECT_EQ(outcome.json()["entries"], book.size());
  ASSERT_GT(book.size(), 10);
  for (const Fact& fact : book.facts()) {
    EXPECT_EQ(fact.bounds, solved_from_nothing(*game, fact.position).bounds);
    for (const Move move : game->legal_moves(fact.position)) {
      const Position child = game->fold(game->play(fact.position, move)).position;
      const Fact truth = solved_from_nothing(*game, child);
      EXPECT_TRUE(truth.work <= 600 || book.find(child)) << game->moves_to(child);
      EXPECT_TRUE(move != fact.move || across(Turn::passes, truth.bounds) == fact.bounds);
    }
  }
}

TEST(BookCommand, TakesInWholePliesWithTheirBestMoves) {
  const Scratch folder;
  const auto game = make_game("connect4:5x4");
  const Words command = make_book("100") + Words{"--plies", "7", "--whole", "--threads", "1"};
  EXPECT_EQ(run(folder, command + Words{"--time-limit", "0"}).code, 3);
  const Outcome outcome = run(folder, command, "", 2);
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const storage::Book book(folder / "b.book");
  const auto solver = game->make_solver({.memory = kLeastMemory});
  const auto truth = [&](const Position& position) {
    return solve(*game, *solver, position, Precision::exact).bounds;
  };
  for (const Fact& fact : book.facts()) {
    ASSERT_EQ(fact.bounds, truth(fact.position));
    const Position child = game->play(fact.position, fact.move.value_or(Move{99}));
    ASSERT_EQ(across(Turn::passes, truth(child)), fact.bounds);
  }

  std::mt19937_64 random(1);
  int costly = 0;
  int missed = 0;
  int left_out = 0;
  for (int round = 0; round < 200; ++round) {
    Position position = game->parse("", {}).position;
    for (int ply = 0; ply <= 7 && !game->finished(position); ++ply) {
      const Position folded = game->fold(position).position;
      const bool is_costly = solved_from_nothing(*game, folded).work > 100;
      costly += is_costly ? 1 : 0;
      if (!book.find(folded)) ++(is_costly ? missed : left_out);
      const std::vector<Move> moves = game->legal_moves(position);
      position = game->play(position, moves[random() % moves.size()]);
    }
  }
  EXPECT_LT(50 * missed, costly);
  EXPECT_GT(left_out, 0);

  const std::string bytes = read_file(folder / "b.book");
  EXPECT_EQ(run(folder, command).json()["nodes"], 0);
  EXPECT_EQ(read_file(folder / "b.book"), bytes);
  EXPECT_THAT(run(folder, make_book("9") + Words{"--whole"}).err, HasSubstr("needs --plies"));
  EXPECT_THAT(run(folder, {"book", "loa:4", "--plies", "1", "--whole", "--out", "l.book"}).err,
              HasSubstr("positions repeat"));
}

TEST(BookCommand, GoesOnFromItsStoreToALowerLimit) {
  const Scratch folder;
  const Outcome stopped = run(folder, make_book("2000") + Words{"--time-limit", "0"});
  EXPECT_EQ(stopped.code, 3);
  EXPECT_EQ(stopped.json()["status"], "unfinished");

  const auto coarse = run(folder, make_book("2000") + Words{"--plies", "1"}).json();
  const auto fine = run(folder, make_book("800")).json();
  EXPECT_GT(fine["entries"], coarse["entries"]);
  const std::string bytes = read_file(folder / "b.book");
  EXPECT_EQ(run(folder, make_book("800")).json()["nodes"], 0);
  EXPECT_EQ(read_file(folder / "b.book"), bytes);

  // A stopped run on another store must not put a stub in its place.
  std::filesystem::remove_all(folder / "firstmove.db");
  EXPECT_EQ(run(folder, make_book("800") + Words{"--time-limit", "0"}).code, 3);
  EXPECT_EQ(read_file(folder / "b.book"), bytes);
}

TEST(BookCommand, IsUsedOnlyOnRequestAndSaysSo) {
  const Scratch folder;
  write_file(folder / "job.toml",
             "version = 1\ndb = 'made'\n[[task]]\ncommand = 'book'\ngame = 'connect4:5x4'\n"
             "exact = true\nnodes = 100\nplies = 1\nout = 'b.book'\n");
  ASSERT_EQ(run(folder, {"run", "job.toml"}).code, 0);
  const Words question{"connect4:5x4", "--exact", "--all-moves", "--json"};
  const auto searched = run(folder, Words{"solve"} + question).json();
  EXPECT_FALSE(searched.contains("known_by"));
  EXPECT_EQ(run(folder, Words{"query"} + question).code, 3);
  for (const char* command : {"solve", "query"}) {
    const auto answer = run(folder, Words{command} + question + Words{"--book", "b.book"}).json();
    EXPECT_EQ(answer["known_by"], "book");
    EXPECT_EQ(answer["nodes"], 0);
    EXPECT_EQ(results_known_by(answer, "book"), searched["results"]);
  }
  const Words batch{"solve", "connect4:5x4", "--batch", "-", "--json", "--book", "b.book"};
  const auto rows = run(folder, batch, "5\n123321\n").json_lines();
  EXPECT_EQ(rows.at(0)["known_by"], "book");
  EXPECT_FALSE(rows.at(1).contains("known_by"));

  const auto refused = [&](const Words& words, const std::string& why) {
    const Outcome outcome = run(folder, words + Words{"--book", "b.book"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(why));
  };
  refused({"solve", "connect4:4x5"}, "is of connect4:5x4");
  refused({"solve", "connect4:5x4", "--out", "b.book"}, "b.book");
  write_file(folder / "b.book", read_file(folder / "b.book") + "\r\n");
  refused({"query", "connect4:5x4"}, "'b.book' is damaged");
  refused({"serve", "--port", "0"}, "'b.book' is damaged");
}

}  // namespace
}  // namespace firstmove::testing
