// The interface of the search engines: ask a question with a budget, and get a result.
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

#include "solver/core/aligned.h"
#include "solver/core/fact.h"
#include "solver/core/isa.h"
#include "solver/core/split.h"
#include "solver/core/stop_token.h"
#include "solver/guide.h"

namespace firstmove {

enum class Engine : std::uint8_t { automatic, alpha_beta, proof_number };

/// Reads "auto", "ab" or "pn". Throws InputError.
Engine parse_engine(std::string_view name);

inline constexpr Work kUnlimitedWork = std::numeric_limits<Work>::max();
inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
/// With less memory, a transposition table could not tell all positions apart.
inline constexpr std::size_t kLeastMemory = 4 * kMebibyte;

struct SolverOptions {
  Engine engine = Engine::automatic;
  /// The most bytes that the transposition tables take. They start small and grow.
  std::size_t memory = 256 * kMebibyte;
  Isa isa = best_isa();
  /// Whether several threads will search at once.
  bool shared = false;
  /// Further bytes for a guide's look ahead, which the threads share out.
  std::size_t look_memory = 0;
};

/// What one thread may spend on a question.
struct SearchLimits {
  Work budget = kUnlimitedWork;
  /// The search ends soon after this token requests a stop.
  StopToken stop{};
  /// A position is costly once it has taken this much work. The result lists the costly positions,
  /// as facts if they are solved and as leads if they are not.
  Work costly = kUnlimitedWork;
  /// The result has the table's entries of the positions that took this much work.
  Work notable = kUnlimitedWork;
  /// Where earlier searches of this question left off. Their work counts towards `costly`.
  std::span<const Lead> leads{};
  /// Orders the moves where subtrees are large, unless it is null. Its weights may be any at all,
  /// but their number must be that of the game's GuideModel.
  GuidePtr guide{};
};

/// One thread's spell of training.
struct Training {
  /// What the guide is trained for. The game must not be over in their positions.
  std::span<const Question> questions;
  /// The guide that it goes on from, or null.
  GuidePtr start{};
  Work budget = 0;
  /// Guides that begin with the same seed begin alike, so that they can be joined.
  std::uint64_t seed = 0;
  /// Tells apart the spells that run side by side.
  std::uint64_t stream = 0;
  StopToken stop{};
};

/// The hash of a position that some thread is searching. Marks change only the order of a search.
using Mark = std::uint64_t;

/// Entries of a transposition table, in words that only the solvers of the same game and build
/// read. They cost far less to pass on than facts.
using Entries = std::vector<std::uint64_t>;

struct SearchResult {
  /// Settles the question, or says nothing if the search was cut short.
  Interval bounds{};
  /// Attains `bounds.lo`, if the answer is yes.
  std::optional<Move> move{};
  /// See Fact::witness.
  std::string witness{};
  Work work = 0;
  /// The estimated work that remains, if the search was cut short.
  ProofNumbers left{};
  /// The costly positions below the question. They are not folded.
  std::vector<Fact> facts{};
  std::vector<Lead> leads{};
  /// The costly positions that the search was inside when it was cut short.
  std::vector<Mark> marks{};
  Entries entries{};
  /// From Searcher::split.
  Split split{};
};

/// Searches on one thread. Searchers of one solver that ask the same question at the same time
/// share the work, and the first to return has the answer.
class Searcher {
 public:
  virtual ~Searcher() = default;

  /// The game must not be over in the question's position.
  virtual SearchResult search(const Question& question, const SearchLimits& limits) = 0;

  /// Answers the question if that takes no more than its answered branches, and otherwise lists the
  /// open ones. The leads of `limits` say what work those have had, and the budget is for looking
  /// ahead. It lists none if it is stopped, or if the engine cannot share out its questions.
  virtual SearchResult split(const Question& /*question*/, const Review& /*review*/,
                             const SearchLimits& /*limits*/) {
    return {};
  }

  /// Puts a fact that was proven elsewhere into the transposition table. The game must not be over
  /// in the fact's position, because keys tell only unfinished positions apart.
  virtual void learn(const Fact& fact) = 0;

  /// The same for another solver's entries.
  virtual void copy(const Entries& /*entries*/) {}

  /// Tells the searchers of a shared solver which positions another solver has left and entered.
  /// They search the entered positions last.
  virtual void avoid(std::span<const Mark> /*left*/, std::span<const Mark> /*entered*/) {}

  /// Makes this searcher's later searches try a legal move first.
  virtual void hint(const Position& /*position*/, Move /*move*/) {}

  /// Trains a guide. Its `work` grows by about the budget, or by less if it is stopped. Gives null
  /// if the game has no GuideModel.
  virtual GuidePtr train(const Training& /*training*/) { return nullptr; }

  /// Looks ahead with the guide of `limits`, for their budget. Gives nothing if the game has no
  /// GuideModel. The game must not be over in the question's position.
  virtual std::optional<Guess> guess(const Question& /*question*/, const SearchLimits& /*limits*/) {
    return std::nullopt;
  }
};

/// An engine for one game, with the tables that its searchers share. It must outlive its searchers.
class Solver : public Aligned {
 public:
  virtual ~Solver() = default;

  virtual std::unique_ptr<Searcher> make_searcher() = 0;
};

}  // namespace firstmove
