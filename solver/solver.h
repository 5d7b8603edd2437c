// The run-time face of the search engines: ask a question with a budget, get a finding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/core/fact.h"
#include "solver/core/isa.h"
#include "solver/core/stop_token.h"

namespace firstmove {

enum class Engine : std::uint8_t { automatic, alpha_beta, proof_number };

/// Reads "auto", "ab" or "pn". Throws InputError.
Engine parse_engine(std::string_view name);

inline constexpr Work kUnlimitedWork = std::numeric_limits<Work>::max();
inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
/// The tables need this much to tell every two positions apart.
inline constexpr std::size_t kLeastMemory = 4 * kMebibyte;

struct SolverOptions {
  Engine engine = Engine::automatic;
  /// The most that the tables take. They start small and grow.
  std::size_t memory = 256 * kMebibyte;
  Isa isa = best_isa();
  /// Whether several threads will search at once, and so must keep out of each other's way.
  bool shared = false;
};

/// What one thread may spend on a question.
struct SearchLimits {
  Work budget = kUnlimitedWork;
  /// The search ends soon after this asks for it.
  StopToken stop{};
  /// A position that took this much work is reported, as a fact or as a lead.
  Work costly = kUnlimitedWork;
  /// Where earlier searches of this question left off. Their work counts towards `costly`.
  std::span<const Lead> leads{};
};

/// Guesses at the cost of answering yes (proof) and no (disproof). Only ratios mean anything.
struct ProofNumbers {
  double proof = 1;
  double disproof = 1;
};

/// Stands for a position that somebody is searching. It can change only the order of a search.
using Mark = std::uint64_t;

struct SearchResult {
  /// Settles the question, or says nothing if the search was cut short.
  Interval bounds{};
  /// Attains `bounds.lo`, if the answer is yes.
  std::optional<Move> move{};
  /// As in Fact.
  std::string witness{};
  Work work = 0;
  /// What is left, if the search was cut short.
  ProofNumbers left{};
  /// The costly positions below the question, as they stood on the board.
  std::vector<Fact> facts{};
  std::vector<Lead> leads{};
  /// Those of the costly positions that it was in, if it was cut short.
  std::vector<Mark> marks{};
};

/// One thread's means of search. Searchers of one solver that ask the same question at the same
/// time share its work; whichever returns first has the answer.
class Searcher {
 public:
  virtual ~Searcher() = default;

  /// The game must not be over in the question's position.
  virtual SearchResult search(const Question& question, const SearchLimits& search_limits) = 0;

  /// Puts a fact that was proven elsewhere into the table. The game must not be over in its
  /// position either: keys tell only unfinished positions apart.
  virtual void learn(const Fact& fact) = 0;

  /// Tells all the searchers of a shared solver that another solver has left some positions, and
  /// entered others. They turn to those last.
  virtual void avoid(std::span<const Mark> /*left*/, std::span<const Mark> /*entered*/) {}
};

/// An engine for one game, with the tables that its searchers share. It must outlive them.
class Solver {
 public:
  virtual ~Solver() = default;

  virtual std::unique_ptr<Searcher> make_searcher() = 0;
};

}  // namespace firstmove
