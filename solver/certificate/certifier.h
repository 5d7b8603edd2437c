// The interface through which a game writes a certificate, in the format of
// docs/certificate-format.md. No code here need be trusted, because checker/ verifies every step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "solver/core/proof_target.h"
#include "solver/game.h"

namespace firstmove {

inline constexpr std::size_t kMostStatements = std::size_t{1} << 16U;

/// What one part of a certificate is to prove.
struct PartRequest {
  ProofTarget target{};
  /// The positions to prove, all with the same number of empty cells. The part takes as many as it
  /// has room for, and at least one.
  std::vector<Position> claims{};
  /// Facts from the store, about folded positions.
  std::vector<Fact> known_facts{};
  /// Once the part has `room` bytes of steps, or has searched `budget` nodes, it leaves the
  /// remaining positions to other parts.
  std::size_t room = 0;
  Work budget = kUnlimitedWork;
  /// How hard to look for a small proof, where the certifier `plans`. Zero for not at all.
  int breadth = 0;
};

struct Part {
  std::string bytes{};
  /// How many of the request's claims the part proves, counted from the first.
  std::size_t claims = 0;
  /// The positions that the part assumes. Other parts must prove them.
  std::vector<Position> assumptions{};
  Work work = 0;
};

enum class Step : std::uint8_t {
  replies = 0,
  known = 1,
  follow_up = 2,
  connection = 3,
  zone = 4,
  pairing = 5,
  potential = 6,
  /// The move's number is added to this code.
  move = 8
};

/// A part that is being written.
class Draft {
 public:
  /// Writes one part, or returns nothing if it is stopped. Throws Contradiction if the searcher
  /// refutes the target.
  static std::optional<Part> write(const Game& game, const Certifier& certifier, Searcher& searcher,
                                   const PartRequest& request, StopToken stop);

  [[nodiscard]] ProofTarget target() const { return request_.target; }
  [[nodiscard]] int breadth() const { return request_.breadth; }
  /// The next position to prove, or null when the part is done.
  const Position* next_claim();

  void put(int number);
  void put(Step step, int move = 0) { put(static_cast<int>(step) + move); }
  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  [[nodiscard]] std::size_t room() const { return request_.room; }
  /// Whether the part is out of room or budget, so that the remaining positions must be assumed.
  /// `more` counts bytes that are yet to be written.
  [[nodiscard]] bool spent(std::size_t more = 0) const;

  /// Lists a position as an assumption, and returns its number. It must have fewer empty cells than
  /// the claims.
  int assume(const Position& position);
  /// Assumes a position for the step `known`, in the symmetric image that other parts would choose.
  void assume_an_image(const Position& position);

  /// A fact that shows the target to hold in a position, from the known facts or a search. It has a
  /// move if the prover is to move.
  Fact advice(const Position& position);
  /// Whether the target holds in a position.
  bool holds(const Position& position);

 private:
  struct Stopped {};

  Draft(const Game& game, Searcher& searcher, const PartRequest& request, StopToken stop);

  /// Answers the target's question, with a move if the answer is yes.
  Fact answer(const Position& position);
  [[nodiscard]] bool bears_out(const Fact& fact) const;

  const Game& game_;
  Searcher& searcher_;
  const PartRequest& request_;
  StopToken stop_;
  std::unordered_map<Position, const Fact*> known_facts_;
  std::unordered_map<Position, int> assumed_;
  std::string steps_;
  Part part_;
};

/// Writes one game's proofs. It is immutable, so threads may share it.
class Certifier {
 public:
  virtual ~Certifier() = default;

  /// The numbers that stand for the game, and for a line's moves.
  [[nodiscard]] virtual std::vector<int> rules() const = 0;
  [[nodiscard]] virtual std::vector<int> moves(const Line& line) const = 0;
  /// The position, encoded by `board_bytes`.
  [[nodiscard]] virtual std::string board(const Position& position) const = 0;
  [[nodiscard]] virtual int empty_cells(const Position& position) const = 0;
  /// Whether it heeds a request's `breadth`.
  [[nodiscard]] virtual bool plans() const { return false; }
  /// Writes the steps that prove each of the draft's claims.
  virtual void prove(Draft& draft) const = 0;
};

/// Encodes a position for a certificate. `has(side, cell)` takes the certificate's cell numbers.
std::string board_bytes(Side mover, int left, int cells, const std::function<bool(Side, int)>& has);

/// The folded position, or the position itself if folding would exchange the sides. A certificate
/// has no symmetry that exchanges sides.
Position plainest_image(const GameRules& game, const Position& position);

struct Statement {
  Line line;
  Winner winner = Winner::unknown;
  /// For the side to move, if it is stated too.
  std::optional<Score> score{};
};

/// What parts must claim of a statement's position.
std::vector<ProofTarget> targets_of(const Game& game, const Statement& statement);

/// A certificate's first line. It names the oldest version that can hold the statements, so that
/// older checkers go on working.
std::string first_line_of(std::span<const Statement> statements);

/// The contents of a certificate's first block, all but the number of parts at its end.
std::string heading_of(const Certifier& certifier, std::span<const Statement> statements);

void put_varint(std::string& out, std::size_t number);

}  // namespace firstmove
