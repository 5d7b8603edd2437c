// Each condition of the format, broken by hand, and files that are no certificates.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zstd.h>

#include "checker/part.h"
#include "solver/registry.h"
#include "tests/checker/proofs.h"
#include "workers/tasks/certificate_task.h"

namespace firstmove::testing {
namespace {

using ::testing::HasSubstr;

constexpr ProofTarget kFirstWins{Side::first, true};
constexpr ProofTarget kFirstHolds{Side::first, false};
constexpr ProofTarget kSecondHolds{Side::second, false};

/// The cells go row by row from a1, and spaces are skipped.
std::string board(std::string cells, char mover, int left = 1) {
  std::erase(cells, ' ');
  return board_bytes(
      mover == 'X' ? Side::first : Side::second, left, static_cast<int>(cells.size()),
      [&](Side side, int cell) { return cells[cell] == (side == Side::first ? 'X' : 'O'); });
}

/// Empty if the part is accepted.
std::string fault(const std::vector<int>& game, ProofTarget target, const std::string& claim,
                  const std::vector<int>& steps, const std::vector<std::string>& assumed = {}) {
  const std::string heading = numbers(game);
  checker::Reader in(heading);
  const checker::Rules rules(in);
  const std::string bytes = Piece{target, {claim}, assumed, numbers(steps)}.bytes();
  try {
    checker::Part(rules, bytes).check();
    return "";
  } catch (const checker::Fault& error) {
    return error.what();
  }
}

TEST(Steps, MovesRepliesAndKnownPositions) {
  const std::vector game{2, 3, 3, 3, 1, 1};
  const std::string fork = board("XX. XOO .O.", 'O');
  EXPECT_EQ(fault(game, kFirstWins, fork, {0, 14, 10, 10}), "");
  EXPECT_THAT(fault(game, kFirstWins, fork, {0, 14, 10}), HasSubstr("end too soon"));
  EXPECT_THAT(fault(game, kFirstWins, fork, {0, 14, 10, 10, 0}), HasSubstr("more after"));
  EXPECT_THAT(fault(game, kFirstWins, fork, {0, 10}), HasSubstr("cannot be made"));
  EXPECT_THAT(fault(game, kFirstWins, fork, {0, 16, 0}), HasSubstr("opponent has won"));
  EXPECT_THAT(fault(game, kFirstWins, fork, {10}), HasSubstr("does not suit"));
  EXPECT_THAT(fault(game, kFirstWins, fork, {1}), HasSubstr("neither proven nor assumed"));
  EXPECT_THAT(fault(game, kFirstWins, fork, {1}, {fork}), HasSubstr("no later than a claim"));
  // The assumption is mirrored about the diagonal.
  EXPECT_EQ(fault(game, kFirstWins, fork, {0, 1, 10, 10}, {board("XX. XOO OO.", 'X')}), "");
  const std::string last = board("XOX XOO OX.", 'X');
  EXPECT_EQ(fault(game, kFirstHolds, last, {16}), "");
  EXPECT_THAT(fault(game, kFirstWins, last, {16}), HasSubstr("drawn"));
  EXPECT_THAT(fault(game, kFirstWins, board("XXX OO. ...", 'O'), {0}), HasSubstr("finished game"));
}

TEST(Steps, FollowUpPlay) {
  const std::vector game{0, 4, 4, 4};
  const std::string open = board("XO.. OX.. .... ....", 'X');
  EXPECT_THAT(fault(game, kSecondHolds, open, {2, 0, 0}), HasSubstr("line from a3 to d3"));
  const std::string shut = board("XOXO XOOX OX.. XO..", 'X');
  EXPECT_EQ(fault(game, kSecondHolds, shut, {2, 0, 0}), "");
  EXPECT_THAT(fault(game, {Side::second, true}, shut, {2, 0, 0}), HasSubstr("makes no line"));
  EXPECT_THAT(fault(game, kSecondHolds, shut, {2, 0, 1}), HasSubstr("no single"));
  EXPECT_THAT(fault(game, kSecondHolds, shut, {2, 1, 10, 0}), HasSubstr("not in the air"));
  EXPECT_THAT(fault(game, kSecondHolds, shut, {2, 1, 14, 0}), HasSubstr("no threat"));
  EXPECT_THAT(fault(game, kSecondHolds, board("XOXO XOOX OXX. XO..", 'X'), {2, 0, 0}),
              HasSubstr("without a partner"));
  // The single a3 lies two below the stop a5.
  EXPECT_THAT(
      fault({0, 3, 6, 3}, kFirstHolds, board("OOX XXO .OX .X. ... ...", 'O'), {2, 1, 12, 1, 0}),
      HasSubstr("stop is given up"));
}

TEST(Steps, HexConnections) {
  const std::vector game{1, 2, 2};
  // From the top to a2, by a1 or by b1.
  const std::vector<int> bridge{3, 1, 2, 0, 0, 4, 3, 1, 3, 6, 1, 0, 4, 3, 2, 3, 6};
  EXPECT_EQ(fault(game, kFirstWins, board(".. X.", 'O'), bridge), "");
  EXPECT_THAT(fault(game, kFirstWins, board("O. X.", 'O'), bridge), HasSubstr("opponent's a1"));
  EXPECT_THAT(fault(game, kFirstWins, board(".. .X", 'O'), bridge), HasSubstr("stone at a2"));
  const std::string position = board(".. X.", 'O');
  EXPECT_THAT(fault(game, kFirstWins, position, {3, 1, 1, 0, 0, 4, 3, 1, 3, 6}),
              HasSubstr("no answer"));
  EXPECT_THAT(fault(game, kFirstWins, position, {3, 0, 4, 2, 3, 6}), HasSubstr("gap"));
  // The path is at the top edge, and the lemma that should go on from there begins at a2.
  EXPECT_THAT(fault(game, kFirstWins, position, {3, 0, 4, 1, 0, 0, 2, 1, 6}), HasSubstr("gap"));
  EXPECT_THAT(fault(game, kFirstWins, position, {3, 0, 2, 1, 6}), HasSubstr("join the edges"));
  EXPECT_THAT(fault(game, kFirstWins, position, {3, 1, 2, 0, 0, 4, 3, 1, 3, 6, 1, 0, 4, 1, 2}),
              HasSubstr("different ends"));
  EXPECT_THAT(fault(game, kFirstWins, position, {3, 3, 0}), HasSubstr("out of range"));
  EXPECT_EQ(fault(game, kFirstWins, position, {3, 2, 0, 1, 0, 0, 4, 3, 1, 3, 6}), "");
  EXPECT_THAT(fault(game, kFirstWins, board(".. .X", 'O'), {3, 2, 0, 1, 0, 0, 4, 3, 2, 4, 6}),
              HasSubstr("cannot do without"));
  EXPECT_THAT(fault(game, kFirstWins, position, {3, 4, 0}, {board("O. X.", 'X')}),
              HasSubstr("prover to move"));
  // Two bridges from b2 and back share their cells, and so count for nothing.
  std::vector<int> twice{3, 0, 4, 2, 0};
  twice.insert(twice.end(), bridge.begin() + 1, bridge.end());
  twice.insert(twice.end(), {0, 3, 2});
  EXPECT_THAT(fault(game, kFirstWins, position, twice), HasSubstr("stone at a1"));
  std::vector<int> deep{3};
  for (int depth = 0; depth < 2000; ++depth) deep.insert(deep.end(), {0, 4, 1, 0});
  EXPECT_THAT(fault(game, kFirstWins, position, deep), HasSubstr("too deep"));
}

TEST(Steps, Zones) {
  const std::vector game{2, 5, 3, 4, 1, 1};
  EXPECT_EQ(fault(game, kFirstWins, board(".XXX. ..... O.O..", 'O'), {4, 0}), "");
  EXPECT_THAT(fault(game, kFirstWins, board(".XXX. ..... O.OO.", 'O'), {4, 0}),
              HasSubstr("road first"));
  EXPECT_THAT(fault(game, kFirstWins, board(".XXXO ..... O.O..", 'O'), {4, 0}),
              HasSubstr("no answer"));
  EXPECT_THAT(fault(game, kFirstWins, board(".XX.. ..... O.O..", 'X'), {4, 0}),
              HasSubstr("cannot complete"));
  EXPECT_THAT(fault(game, kFirstWins, board(".XX.. ..... O.O..", 'X'), {4, 3, 10, 0}),
              HasSubstr("taken"));
  // A null move, answered in the first row, and the replies there, answered in the second.
  const std::vector<int> plan{4, 1, 3, 3, 0, 2, 0, 3, 8, 0, 2, 3, 3, 8, 0, 2, 4, 3, 8, 0, 0};
  EXPECT_EQ(fault(game, kFirstWins, board(".XX.. .XX.. O....", 'O'), plan), "");
  // Now a stone in the last row makes a threat, so the null move does not stand for it.
  EXPECT_THAT(fault(game, kFirstWins, board(".XX.. .XX.. O.O..", 'O'), plan),
              HasSubstr("no answer"));
  EXPECT_THAT(fault(game, kFirstWins, board(".XX.. .XX.. O....", 'O'), {4, 1, 3, 3, 0, 0}),
              HasSubstr("no answer"));
  EXPECT_THAT(fault(game, kFirstHolds, board(".XX.. ..... O.O..", 'X'), {4, 1}),
              HasSubstr("may be drawn"));
}

TEST(Steps, PairingsAndPotential) {
  const std::vector game{2, 3, 3, 3, 1, 1};
  const std::string position = board("..X .O. ...", 'X');
  EXPECT_EQ(fault(game, kSecondHolds, board("X.O .O. ...", 'X'), {5, 2, 3, 6, 7, 8}), "");
  EXPECT_THAT(fault(game, kSecondHolds, position, {5, 2, 0, 1, 5, 8}), HasSubstr("no group"));
  EXPECT_THAT(fault(game, kSecondHolds, position, {5, 2, 0, 1, 0, 3}), HasSubstr("taken"));
  EXPECT_THAT(
      fault({2, 3, 3, 3, 1, 2}, kSecondHolds, board("X.O .O. ...", 'X', 2), {5, 2, 3, 6, 7, 8}),
      HasSubstr("too long"));
  EXPECT_EQ(fault(game, kSecondHolds, board("X.O .O. ...", 'X'), {6}), "");
  EXPECT_THAT(fault(game, kSecondHolds, position, {6}), HasSubstr("too high"));
  EXPECT_THAT(fault(game, {Side::second, true}, board("X.O .O. ...", 'X'), {6}),
              HasSubstr("does not win"));
}

class Files : public ::testing::Test {
 protected:
  [[nodiscard]] std::string said_of(const std::string& file) const {
    return describe(check(folder, file));
  }

  std::unique_ptr<Game> game = make_game("connect4:5x4");
  std::unique_ptr<Solver> solver = game->make_solver({.memory = kLeastMemory});
  Proof proof = prove(*game, *game->certifier(), *solver->make_searcher(),
                      {game->parse("1", {}), Winner::second}, 30);
  Scratch folder;
};

TEST_F(Files, EveryCutAndEveryChangedByteIsRefusedOrHarmless) {
  const std::string file = proof.file();
  const std::string proven = "Proven: connect4:5x4, after 1: the second player wins.\n";
  ASSERT_EQ(said_of(file), proven);
  for (std::size_t at = 0; at < file.size(); ++at) {
    EXPECT_THAT(said_of(file.substr(0, at)), HasSubstr("Rejected"));
    std::string garbled = file;
    garbled[at] = static_cast<char>(garbled[at] ^ (1 << (at % 8)));
    EXPECT_THAT(said_of(garbled), ::testing::AnyOf(HasSubstr("Rejected"), proven));
  }
  EXPECT_THAT(said_of(file + "x"), HasSubstr("more after the last part"));
}

TEST_F(Files, TheCauseIsNamed) {
  const std::string line = first_line_of({});
  EXPECT_THAT(said_of("moves,winner\n"), HasSubstr("not a certificate"));
  EXPECT_THAT(said_of("firstmove certificate 3\n"), HasSubstr("version"));
  EXPECT_THAT(said_of(line + "\xff\xff\xff\xff"), HasSubstr("larger than 64 MiB"));
  EXPECT_THAT(said_of(line + workers::block_of(std::string(checker::kLargestBlock + 1, '\0'))),
              HasSubstr("would unpack"));
  EXPECT_THAT(said_of(Proof{numbers({1, 25, 25})}.file()), HasSubstr("height is out of range"));
  EXPECT_THAT(said_of(Proof{proof.heading}.file()), HasSubstr("no part claims the stated result"));
  EXPECT_THAT(said_of(Proof{numbers({0, 5, 4, 4, 1, 7, 0, 1, 0, 1, 0, 1, 0, 1})}.file()),
              HasSubstr("misjudged"));
  ASSERT_GT(proof.parts.size(), 1);
  proof.parts.pop_back();
  EXPECT_THAT(said_of(proof.file()), HasSubstr("assumes a position that no part claims"));
  EXPECT_THROW(checker::verify(folder / "missing", 1), checker::Unreadable);
}

TEST_F(Files, AHugeScoreDoesNotPassForASmallOne) {
  const std::string position = board(std::string("XO").append(17, '.') + "XO" +
                                         std::string(17, '.') + "XO" + std::string(321, '.'),
                                     'X');
  const auto stating = [&](int score) {
    return said_of(Proof{numbers({0, 19, 19, 4, 1, 6, 0, 1, 0, 1, 0, 1, 3 * (1 + score)}),
                         {{{Side::first, true, (score - 1) % 256}, {position}, {}, numbers({8})}},
                         "firstmove certificate 2\n"}
                       .file());
  };
  EXPECT_THAT(stating(178), HasSubstr("wins, with the score +178"));
  EXPECT_THAT(stating(257), HasSubstr("higher than any win"));
}

TEST_F(Files, AFaultInALaterPartIsTracedFromTheStartWithAnyNumberOfThreads) {
  Piece& last = proof.parts.back();
  last.steps = numbers({7});
  write_file(folder / "broken", proof.file());
  for (const int threads : {1, 3}) {
    const auto rejection =
        checker::verify(folder / "broken", threads).rejection.value_or(checker::Rejection{});
    EXPECT_EQ(rejection.part, proof.parts.size());
    const Position there = game->parse(rejection.moves.value_or(""), {}).position;
    EXPECT_EQ(game->certifier()->board(game->fold(there).position), last.claims.front());
  }
}

/// As tightly as zstd packs it, which `prove` does not always do.
std::string tight_block(std::string_view contents) {
  std::string frame(ZSTD_compressBound(contents.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), contents.data(), contents.size(), 3));
  std::string block;
  for (const unsigned shift : {0, 8, 16, 24}) block += static_cast<char>(frame.size() >> shift);
  return block + frame;
}

std::string tight_file(const Proof& proof) {
  std::string file = first_line_of({}) +
                     tight_block(proof.heading + numbers({static_cast<int>(proof.parts.size())}));
  for (const Piece& part : proof.parts) file += tight_block(part.bytes());
  return file;
}

/// A true proof that nobody makes 15 in a row on 19x19, which claims the empty board many times.
Proof draw_with_claims(int claims) {
  const auto empty_board = board_bytes(Side::first, 1, 361, [](Side, int) { return false; });
  Proof proof{numbers({2, 19, 19, 15, 1, 1, 1, 0, 2})};
  proof.parts.push_back({{Side::first, false}, {empty_board}, {}, numbers({8, 6})});
  Piece second{{Side::second, false}};
  for (int claim = 0; claim < claims; ++claim) {
    second.claims.push_back(empty_board);
    // After each reply, the prover takes the first free cell, and the potential is low.
    second.steps += numbers({0, 9, 6});
    for (int reply = 1; reply < 361; ++reply) second.steps += numbers({8, 6});
  }
  proof.parts.push_back(std::move(second));
  return proof;
}

TEST(WorkLimit, RefusesASmallFileThatRepeatsValidSteps) {
  const Scratch folder;
  EXPECT_FALSE(check(folder, tight_file(draw_with_claims(10))).rejection);
  const std::string file = tight_file(draw_with_claims(1200));
  ASSERT_LT(file.size(), 400);
  EXPECT_THAT(describe(check(folder, file)), HasSubstr("more work to check"));
}

TEST(WorkLimit, AllowsTheSameStepsAsProvePacksThem) {
  const Scratch folder;
  EXPECT_FALSE(check(folder, draw_with_claims(1200).file()).rejection);
}

TEST(WorkLimit, CountsTheStatementsToo) {
  // Black fills the upper rows of a Hex board, and White the lower rows but for one column.
  std::vector<int> statement{300};
  for (int cell = 0; cell < 150; ++cell)
    statement.insert(statement.end(), {cell, 360 - cell - (cell / 18)});
  statement.push_back(0);
  Proof proof{numbers({1, 19, 19, 60'000})};
  const std::string bytes = numbers(statement);
  for (int count = 0; count < 60'000; ++count) proof.heading += bytes;
  const Scratch folder;
  EXPECT_THAT(describe(check(folder, tight_file(proof))), HasSubstr("more work"));
}

}  // namespace
}  // namespace firstmove::testing
