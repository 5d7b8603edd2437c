// Certificates in memory, for tests to make, change and check.
#pragma once

#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "checker/rules.h"
#include "checker/verify.h"
#include "solver/certificate/certifier.h"
#include "tests/support/scratch.h"

namespace firstmove::testing {

/// The contents of a part, cut at the seams.
struct Piece {
  ProofTarget target{};
  std::vector<std::string> claims{};
  std::vector<std::string> assumptions{};
  std::string steps{};

  [[nodiscard]] std::string bytes() const;
};

struct Proof {
  /// Without the number of parts.
  std::string heading;
  std::vector<Piece> parts{};
  std::string line = first_line_of({});

  [[nodiscard]] std::string file() const;
};

std::string numbers(const std::vector<int>& list);

/// Writes the parts for one statement, in turn.
Proof prove(const Game& game, const Certifier& certifier, Searcher& searcher,
            const Statement& statement, std::size_t room);

checker::Verdict check(const Scratch& folder, const std::string& file);

/// An unfinished line with at most so many empty cells, in which no move was a win at once to miss.
Line random_line(const Game& game, int empty, std::mt19937_64& random);

checker::Rules rules_of(const Game& game);

/// Tries every stone everywhere, on a grid of characters. It shares no code with checker/ or
/// solver/.
class BruteForce {
 public:
  explicit BruteForce(const Game& game);

  /// Of a position as a certificate has it. A win counts only if its score is above `margin`.
  Winner winner(std::string_view board, int margin = 0);
  bool holds(ProofTarget target, std::string_view board);

 private:
  bool wins(char side, char mover, int left);
  [[nodiscard]] char at(int x, int y) const;
  [[nodiscard]] bool has_row(char side) const;
  [[nodiscard]] bool has_chain(char side) const;

  int kind_, width_, height_, k_, p_;
  int spare_ = 0;
  std::string cells_;
  std::unordered_map<std::string, bool> known_;
};

}  // namespace firstmove::testing
