// One part of a certificate, and the steps that prove its claims. docs/certificate-format.md
// defines each step, and proves it sound.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "checker/rules.h"

namespace firstmove::checker {

/// These bound the memory and the stack that a part can take.
inline constexpr int kMostListed = 1 << 18;
inline constexpr int kMostRemembered = 1 << 20;
inline constexpr int kDeepest = 1000;

/// In a line of moves: a stone that may lie anywhere.
inline constexpr int kAnywhere = -1;

/// That one side wins, or at least does not lose.
struct ProofTarget {
  int prover = 0;
  bool must_win = true;
  /// In Connect Four: the game is cut off as a draw once no more than so many cells are empty.
  int spare = 0;
};

/// A Hex connection: with `stones`, the prover joins the `ends` by answering within `carrier`.
struct Lemma {
  Cells stones;
  Cells carrier;
  std::pair<int, int> ends;
};

/// A part proves its target for each claim, given that the target holds for each assumption.
class Part {
 public:
  /// Reads all but the steps. The bytes must outlast it. `work_limit` limits its work.
  Part(const Rules& game, std::string_view bytes, std::uint64_t work_limit = UINT64_MAX);

  /// Throws Fault.
  void check();

  /// The position, or an image of it, must be assumed or proven already.
  void rely_on(const Position& position);
  void count_passes(int passes = 1) { in.spend(passes * rules.pass()); }
  [[nodiscard]] int read_cell() { return in.number(0, rules.cells - 1, "a cell"); }

  const Rules& rules;
  Reader in;
  ProofTarget target;
  std::vector<Position> claims;
  std::vector<Position> assumptions;
  std::vector<Lemma> lemmas;

  /// Where the check is: in which claim, and after which stones.
  std::size_t claim = 0;
  std::vector<int> line;
  /// To find the way to an assumption: the check stops there, and notes the symmetry that it took.
  std::optional<Position> sought;
  const std::vector<int>* found_by = nullptr;

 private:
  struct Hash {
    std::size_t operator()(const Position& position) const {
      const std::hash<Cells> hash;
      return (3 * hash(position.stones[0])) + hash(position.stones[1]);
    }
  };

  [[nodiscard]] bool cut_off(const Position& position) const {
    return std::cmp_less_equal(rules.empty(position).count(), target.spare);
  }
  void check_step(const Position& position);
  void check_after(const Position& position, int cell);

  std::unordered_set<Position, Hash> known_;
};

/// The steps that end a line. The opponent is to move, except perhaps at a zone.
void check_follow_up(Part& part, const Position& position);
void check_connection(Part& part, const Position& position);
void check_zone(Part& part, const Position& position);
void check_pairing(Part& part, const Position& position);
void check_potential(Part& part, const Position& position);

}  // namespace firstmove::checker
