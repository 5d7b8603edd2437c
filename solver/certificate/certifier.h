// What a game does to write a certificate, in the format of docs/certificate-format.md. Nothing
// here need be trusted: checker/ takes no word for anything.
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

#include "solver/game.h"

namespace firstmove {

inline constexpr std::string_view kCertificateLine = "firstmove certificate 1\n";
inline constexpr std::size_t kMostStatements = std::size_t{1} << 16U;

/// That one side wins, or at least does not lose.
struct ProofTarget {
  Side prover = Side::first;
  bool must_win = true;

  /// The question that tells whether it holds. The answer must be yes for the prover to move, and
  /// no for its opponent.
  [[nodiscard]] Score threshold(Side to_move) const {
    return must_win == (to_move == prover) ? kSlowestWin : kDraw;
  }

  friend auto operator<=>(const ProofTarget&, const ProofTarget&) = default;
};

/// What one part of a certificate is to prove.
struct PartRequest {
  ProofTarget target{};
  /// They have equally many empty cells. The part takes as many as it has room for, at least one.
  std::vector<Position> claims{};
  /// Folded.
  std::vector<Fact> known_facts{};
  /// Once it has so many bytes of steps, or has had so much search, it leaves the rest to others.
  std::size_t room = 0;
  Work budget = kUnlimitedWork;
};

struct Part {
  std::string bytes{};
  /// So many of the brief's claims, from the first on.
  std::size_t claims = 0;
  /// Other parts must claim these.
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
  /// Plus the move.
  move = 8
};

/// A part that is being written.
class Draft {
 public:
  /// Nothing, if it is stopped. Throws Contradiction if the searcher denies the target.
  static std::optional<Part> write(const Game& game, const Certifier& certifier, Searcher& searcher,
                                   const PartRequest& request, StopToken stop);

  [[nodiscard]] ProofTarget target() const { return request_.target; }
  /// Null when the part is done.
  const Position* next_claim();

  void put(int number);
  void put(Step step, int move = 0) { put(static_cast<int>(step) + move); }
  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  [[nodiscard]] std::size_t room() const { return request_.room; }
  /// Whether to assume what is left. `more` is the bytes that are yet to be put.
  [[nodiscard]] bool spent(std::size_t more = 0) const;

  /// Lists a position as an assumption, and returns its number. It must have fewer empty cells than
  /// the claims.
  int assume(const Position& position);
  /// The same, as the step `known` needs it: in whichever image other parts would choose.
  void assume_an_image(const Position& position);

  /// A fact that bears the target out in a position, from the known facts or a search. It has a
  /// move if the prover is to move.
  Fact advice(const Position& position);

 private:
  struct Stopped {};

  Draft(const Game& game, Searcher& searcher, const PartRequest& request, StopToken stop);

  const Game& game_;
  Searcher& searcher_;
  const PartRequest& request_;
  StopToken stop_;
  std::unordered_map<Position, const Fact*> known_facts_;
  std::unordered_map<Position, int> assumed_;
  std::string steps_;
  Part part_;
};

/// It is immutable, so threads may share it.
class Certifier {
 public:
  virtual ~Certifier() = default;

  /// The numbers that stand for the game, and for a line's moves.
  [[nodiscard]] virtual std::vector<int> rules() const = 0;
  [[nodiscard]] virtual std::vector<int> moves(const Line& line) const = 0;
  /// From `board_bytes`.
  [[nodiscard]] virtual std::string board(const Position& position) const = 0;
  [[nodiscard]] virtual int empty_cells(const Position& position) const = 0;
  /// Puts the steps for each of the draft's claims.
  virtual void prove(Draft& draft) const = 0;
};

/// A position as a certificate has it. `has(side, cell)` takes the certificate's cell numbers.
std::string board_bytes(Side mover, int left, int cells, const std::function<bool(Side, int)>& has);

/// The folded position, unless that exchanges the sides, as no symmetry of a certificate does.
Position plainest_image(const Game& game, const Position& position);

struct Statement {
  Line line;
  Winner winner = Winner::unknown;
};

/// The contents of a certificate's first block, all but the number of parts at its end.
std::string heading_of(const Certifier& certifier, std::span<const Statement> statements);

void put_varint(std::string& out, std::size_t number);

}  // namespace firstmove
