// Valid certificates are accepted, and no change to one gets a false claim accepted.
#include <gtest/gtest.h>

#include <algorithm>

#include "checker/part.h"
#include "solver/registry.h"
#include "tests/checker/proofs.h"

namespace firstmove::testing {
namespace {

struct Trial {
  const char* game;
  int empty;
};

constexpr std::array kTrials{Trial{"connect4:5x4", 12},
                             Trial{"connect4:6x5", 12},
                             Trial{"connect4:4x6", 14},
                             Trial{"connect4:5x4:k=3", 14},
                             Trial{"hex:4", 10},
                             Trial{"hex:5x4", 10},
                             Trial{"connect:4x4:k=3:p=1:q=1", 11},
                             Trial{"connect:5x4:k=4:p=1:q=1", 10},
                             Trial{"connect:5x5:k=4:p=2:q=1", 10},
                             Trial{"connect:5x5:k=5:p=3:q=2", 9}};

class Forgery : public ::testing::TestWithParam<Trial> {
 protected:
  [[nodiscard]] std::size_t below(std::size_t count) { return random() % count; }

  Statement true_statement(const Line& line) {
    return {line, truth.winner(certifier.board(line.position))};
  }

  Proof proof_of(const Statement& statement, std::size_t room) {
    return prove(*game, certifier, *searcher, statement, room);
  }

  /// A reply, a way or a case is dropped, a move changed, or a step made to rest on itself.
  void change_steps(Piece& part) {
    std::string& steps = part.steps;
    if (steps.empty()) return;
    const std::size_t at = below(steps.size());
    switch (below(6)) {
      case 0: steps.erase(at, 1 + below(6)); break;
      case 1: steps[at] = static_cast<char>(below(8 + rules.cells)); break;
      case 2: steps.replace(at, below(steps.size() - at + 1), 1, '\1'); break;
      case 3: steps.insert(at, steps.substr(below(steps.size()), 1 + below(6))); break;
      case 4:
        // A list gets shorter, and loses what follows.
        steps[at] = static_cast<char>(std::max(0, steps[at] - 1));
        steps.erase(at + 1, below(12));
        break;
      default:
        part.assumptions.push_back(part.claims.front());
        steps = rules.family == checker::Family::hex && below(2) == 0
                    ? numbers({3, 4, static_cast<int>(part.assumptions.size()) - 1})
                    : numbers({1});
    }
  }

  /// The statement changes, and the parts' claims and theses change to suit it.
  void change_statement(Statement& statement, Proof& proof) {
    if (below(2) == 0) {
      const Winner old = std::exchange(statement.winner, static_cast<Winner>(1 + below(3)));
      for (Piece& part : proof.parts) {
        if (old != Winner::draw && statement.winner != Winner::draw)
          part.target.prover = statement.winner == Winner::first ? Side::first : Side::second;
        part.target.must_win = statement.winner != Winner::draw;
      }
      if (old == Winner::draw || statement.winner != Winner::draw) return;
      for (Piece part : std::vector(proof.parts)) {
        part.target.prover = old == Winner::first ? Side::second : Side::first;
        proof.parts.push_back(part);
      }
      return;
    }
    const std::string old = certifier.board(statement.line.position);
    statement.line = sibling_of(statement.line);
    for (Piece& part : proof.parts)
      std::ranges::replace(part.claims, old, certifier.board(statement.line.position));
  }

  /// The same line, with another last move if there is one.
  Line sibling_of(const Line& line) {
    const std::size_t cut = rules.family == checker::Family::connect4
                                ? line.moves.size() - 1
                                : line.moves.find_last_of(' ');
    const Line parent = game->parse(line.moves.substr(0, cut), {});
    const std::vector<Move> moves = game->legal_moves(parent.position);
    const Move move = moves[below(moves.size())];
    return {game->play(parent.position, move), game->append(parent.moves, move)};
  }

  /// One cell changes. In Connect Four, no stone is left in the air.
  std::string neighbour_of(const std::string& board) {
    checker::Reader in(board);
    checker::Position position = rules.read_position(in);
    int cell = static_cast<int>(below(rules.cells));
    const std::size_t owner = below(3);
    if (rules.family == checker::Family::connect4) {
      const int free = rules.cell_for(position, cell % rules.width);
      const int top = (free < 0 ? rules.cells + (cell % rules.width) : free) - rules.width;
      if (owner == 2 && top < 0) return board;
      cell = owner == 2 ? top : std::min(cell, top + rules.width);
    }
    for (const std::size_t side : {0, 1}) position.stones.at(side)[cell] = side == owner;
    if (below(8) == 0) position.mover = 1 - position.mover;
    return rules.bytes_of(position);
  }

  bool accepts(const Piece& piece) const {
    try {
      const std::string bytes = piece.bytes();
      checker::Part(rules, bytes).check();
      return true;
    } catch (const checker::Fault&) {
      return false;
    }
  }

  std::unique_ptr<Game> game = make_game(GetParam().game);
  const Certifier& certifier = *game->certifier();
  checker::Rules rules = rules_of(*game);
  std::unique_ptr<Solver> solver = game->make_solver({.memory = 8 * kMebibyte});
  std::unique_ptr<Searcher> searcher = solver->make_searcher();
  BruteForce truth{*game};
  std::mt19937_64 random{8};
  Scratch folder;
};

TEST_P(Forgery, NoneOfAThousandChangedFilesProvesAFalseStatement) {
  int false_statements = 0;
  for (int original = 0; original < 50; ++original) {
    const Statement stated = true_statement(random_line(*game, GetParam().empty, random));
    const Proof valid = proof_of(stated, original % 2 == 0 ? 4 : kMebibyte);
    const checker::Verdict verdict = check(folder, valid.file());
    ASSERT_EQ(verdict.statements.size(), 1) << describe(verdict);
    ASSERT_EQ(verdict.statements[0].moves, stated.line.moves);
    ASSERT_EQ(verdict.game, game->name());
    for (int forgeries = 0; forgeries < 20;) {
      Statement statement = stated;
      Proof proof = valid;
      if (below(5) != 0) change_statement(statement, proof);
      for (std::size_t count = below(3); count > 0; --count)
        change_steps(proof.parts[below(proof.parts.size())]);
      proof.heading = heading_of(certifier, {&statement, 1});
      const std::string file = proof.file();
      if (file == valid.file()) continue;
      ++forgeries;
      const bool is_true = true_statement(statement.line).winner == statement.winner;
      false_statements += is_true ? 0 : 1;
      ASSERT_TRUE(check(folder, file).rejection || is_true) << statement.line.moves;
    }
  }
  EXPECT_GT(false_statements, 250);
}

// A forger's best chance: steps that are right for a position one stone away.
TEST_P(Forgery, StepsProveNothingFalseOfANeighbouringPosition) {
  int accepted = 0;
  int false_claims = 0;
  for (int original = 0; original < 150; ++original) {
    const Line line = random_line(*game, GetParam().empty - static_cast<int>(below(5)), random);
    for (const Piece& valid : proof_of(true_statement(line), 1).parts) {
      if (!valid.assumptions.empty()) continue;
      for (int tries = 0; tries < 24; ++tries) {
        Piece piece = valid;
        piece.claims[0] = neighbour_of(valid.claims[0]);
        piece.target.must_win = piece.target.must_win || below(4) == 0;
        if (below(4) == 0) change_steps(piece);
        const bool passes = accepts(piece);
        if (!passes && false_claims > 200) continue;
        const bool is_true = truth.holds(piece.target, piece.claims[0]);
        accepted += passes ? 1 : 0;
        false_claims += is_true ? 0 : 1;
        ASSERT_TRUE(is_true || !passes) << ::testing::PrintToString(piece.bytes());
      }
    }
  }
  EXPECT_GT(accepted, 200);
  EXPECT_GT(false_claims, 200);
}

INSTANTIATE_TEST_SUITE_P(Games, Forgery, ::testing::ValuesIn(kTrials));

class ScoreForgery : public Forgery {
 protected:
  Statement scored(const Line& line) {
    Statement statement = true_statement(line);
    int score = 0;
    while (statement.winner != Winner::draw &&
           truth.winner(certifier.board(line.position), score) == statement.winner)
      ++score;
    statement.score =
        Score{statement.winner == winner_for(game->to_move(line.position)) ? score : -score};
    return statement;
  }
};

TEST_P(ScoreForgery, OnlyTheTrueScoreIsAccepted) {
  for (int original = 0; original < 60; ++original) {
    const Statement stated = scored(random_line(*game, GetParam().empty, random));
    const Proof valid = proof_of(stated, original % 2 == 0 ? 4 : kMebibyte);
    const checker::Verdict verdict = check(folder, valid.file());
    ASSERT_EQ(verdict.statements.size(), 1) << describe(verdict);
    ASSERT_EQ(verdict.statements[0].score, stated.score->value());
    if (stated.winner == Winner::draw) continue;
    Proof old = valid;
    old.line = first_line_of({});
    ASSERT_TRUE(check(folder, old.file()).rejection);
    // The parts stay as they are, or their targets move with the score.
    for (const auto& [change, moved] : {std::pair{1, 0}, {1, 1}, {-1, 0}, {-1, -1}}) {
      Statement statement = stated;
      statement.score = Score{std::abs(stated.score->value()) + change};
      Proof proof = valid;
      proof.heading = heading_of(certifier, {&statement, 1});
      for (Piece& part : proof.parts) part.target.margin = std::max(0, part.target.margin + moved);
      ASSERT_TRUE(check(folder, proof.file()).rejection) << stated.line.moves;
    }
  }
}

// Follow-up play that wins, but perhaps not in time.
TEST_P(ScoreForgery, StepsProveNoMarginThatIsFalse) {
  const auto wins_by_follow_up = [](const Piece& piece) {
    return piece.target.must_win && piece.steps.starts_with(static_cast<char>(Step::follow_up));
  };
  int timed_follow_ups = 0;
  int false_claims = 0;
  for (int original = 0; original < 20'000 && (original < 200 || timed_follow_ups <= 10);
       ++original) {
    const Line line = random_line(*game, GetParam().empty - static_cast<int>(below(4)), random);
    std::vector<Piece> pieces = proof_of(true_statement(line), kMebibyte).parts;
    // Such wins are rare, so after the first positions only they are tried.
    if (original >= 200 && std::ranges::none_of(pieces, wins_by_follow_up)) continue;
    std::ranges::copy(proof_of(scored(line), kMebibyte).parts, std::back_inserter(pieces));
    for (Piece& piece : pieces) {
      if (below(2) == 0) piece.claims[0] = neighbour_of(piece.claims[0]);
      for (int& margin = piece.target.margin = 0; margin < 5; ++margin) {
        const bool is_true = truth.holds(piece.target, piece.claims[0]);
        const bool passes = accepts(piece);
        ASSERT_TRUE(is_true || !passes) << ::testing::PrintToString(piece.bytes());
        false_claims += is_true ? 0 : 1;
        timed_follow_ups += passes && margin > 0 && wins_by_follow_up(piece) ? 1 : 0;
      }
    }
  }
  EXPECT_GT(timed_follow_ups, 10);
  EXPECT_GT(false_claims, 500);
}

INSTANTIATE_TEST_SUITE_P(ConnectFour, ScoreForgery,
                         ::testing::ValuesIn(kTrials.begin(), kTrials.begin() + 4));

}  // namespace
}  // namespace firstmove::testing
