// Depth-first proof-number search, with the 1+epsilon trick and in bounded memory.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "solver/search/guided_searcher.h"
#include "solver/search/kept_nodes.h"
#include "solver/search/numbers_table.h"

namespace firstmove::search {

/// Answers are kept apart from numbers. A question is answered only by the game's knowledge, a
/// proven bound or its children's answers, never by a number that reached zero or infinity. So
/// transpositions, which inflate the numbers, and lost entries can cost time but not soundness.
///
/// A frame holds its children's numbers, so the search advances even if the table keeps nothing.
/// Threads spread out by treating a child that another is busy with as harder than it is. They take
/// each other's numbers from the table, and climb back to the root now and then to do so on their
/// whole path.
template <HotGame G>
class ProofNumberSearch final : public GuidedSearcher<G> {
 public:
  using Numbers = NumbersTable<G::kKeyWords>;

  ProofNumberSearch(Shared<G>& shared, GrowingTable<Numbers>& numbers)
      : GuidedSearcher<G>(shared),
        game_(shared.game),
        path_(shared),
        all_numbers_(numbers),
        numbers_(numbers.current()) {}

  void learn(const Fact& fact) override { path_.learn(fact); }
  void copy(const Entries& entries) override { path_.copy(entries); }
  void avoid(std::span<const Mark> left, std::span<const Mark> entered) override {
    path_.avoid(left, entered);
  }

  SearchResult search(const Question& question, const SearchLimits& limits) override {
    return search_from(path_.begin(question, limits), limits, kNoLimit);
  }

  SearchResult split(const Question& question, const Review& review,
                     const SearchLimits& limits) override {
    ProofFrame& root = path_.begin(question, review, limits);
    // With a limit of zero, a visit only lists and weighs the candidates.
    SearchResult result = search_from(root, limits, 0);
    if (result.bounds.settles(question.threshold) || limits.stop.requested()) return result;
    result.split = {.best_first = true, .strikes = HasProofSets<G>};
    for (const Candidate& each : std::span(root.candidates).first(root.open)) {
      result.split.branches.push_back({.move = game_.move(root.node, each.child),
                                       .numbers = real(each.numbers),
                                       .handicap = each.handicap});
    }
    return result;
  }

 private:
  static constexpr std::uint32_t kMaxNumber = Numbers::kMaxNumber;
  /// Above every number, so that a search whose numbers are at their ceiling goes on depth-first.
  static constexpr std::uint32_t kNoLimit = kMaxNumber + 1;
  /// The search stays in a child until it is 1 + 1/kEpsilonDivisor times as hard as the next best.
  /// Where nodes are kept, returning to a child costs little.
  static constexpr std::uint32_t kEpsilonDivisor = HasExpensiveNodes<G> ? 4 : 1;

  /// The handicap of a child that is out of focus. If such children were excluded, children in
  /// focus that are hard to refute could hold up the search.
  static constexpr float kOutOfFocus = 8;
  /// With expensive nodes, a question counts as hopeless if a yes looks this many times harder than
  /// a no.
  static constexpr std::uint32_t kHopeless = 10;

  /// Between its climbs to the root, a thread takes so many polls, and this part of its search so
  /// far. The second lets it advance even if the table forgets all that it did.
  static constexpr Work kPollsPerClimb = 24;
  static constexpr Work kMostClimbs = 64;

  /// Proof and disproof numbers, or limits on them.
  using Pair = FirstNumbers;

  struct Result {
    /// The fail-soft bound, once the question is answered.
    std::optional<Score> bound;
    Pair numbers;
  };

  /// An unanswered child, with its numbers for the side that moves to it.
  struct Candidate {
    int child;
    Pair numbers;
    Work work;
    /// The factor on its proof number.
    float handicap = 1;

    [[nodiscard]] std::uint32_t cost() const {
      return static_cast<std::uint32_t>(
          std::min(static_cast<float>(numbers.proof) * handicap, float{kMaxNumber}));
    }

    /// The least proof number at which the candidate's cost reaches `limit`. The limit must exceed
    /// the present cost.
    [[nodiscard]] std::uint32_t limit_for(std::uint32_t limit) const {
      if (limit == kNoLimit) return kNoLimit;
      const auto least =
          static_cast<std::uint32_t>(std::ceil(static_cast<float>(limit) / handicap));
      return std::max(least, numbers.proof + 1);
    }
  };

  struct ProofFrame : Frame<G> {
    std::array<Candidate, G::kMaxChildren> candidates;
    int open = 0;
    /// The most that any refuted move scores.
    Score refuted;
  };

  static Pair seen_across(Turn turn, Pair pair) {
    return turn == Turn::stays ? pair : Pair{pair.disproof, pair.proof};
  }

  static ProofNumbers real(Pair pair) {
    return {static_cast<double>(pair.proof), static_cast<double>(pair.disproof)};
  }

  SearchResult search_from(ProofFrame& root, const SearchLimits& limits, std::uint32_t limit) {
    root.advised = this->advises(limits);
    numbers_ = all_numbers_.current();
    plan_climb();
    const Result result = visit(root, {limit, limit});
    Move move{};
    if (result.bound && *result.bound >= root.threshold) {
      move = root.node.count == 0 ? game_.settling_move(root.node) : game_.move(root.node, best_);
    }
    if (!result.bound) path_.stop();
    SearchResult found = path_.end(result.bound.value_or(Score{}), move);
    found.left = real(result.numbers);
    return found;
  }

  void plan_climb() {
    const Work stay =
        (kPollsPerClimb * G::kPollInterval) + game_.max_depth() + (path_.nodes() / kMostClimbs);
    next_climb_ = path_.alone() ? kUnlimitedWork : path_.nodes() + stay;
  }

  /// Searches until the question is answered or one of its numbers reaches its limit.
  Result visit(ProofFrame& frame, Pair limits) {
    auto& node = frame.node;
    path_.enter(frame);
    const bool kept = kept_.restore(frame);
    if (!kept) game_.expand(frame.state, frame.threshold, node);
    frame.refuted = game_.bound(node);
    if (node.count == 0) {
      path_.note(frame, frame.refuted);
      return {frame.refuted, {}};
    }

    for (int child = 0; child < node.count; ++child) {
      path_.table().prefetch(game_.child_key(node, child));
      numbers_.prefetch(game_.child_key(node, child));
    }
    if (path_.poll_due()) numbers_ = path_.grown(all_numbers_, path_.poll(frame));
    if (!kept) game_.order(frame.state, frame.threshold, node);
    list_candidates(frame);
    weigh_candidates(frame);

    int advised_on = 0;
    for (bool fresh = frame.earlier == 0; !path_.abandoning(); fresh = false) {
      if (const auto answer = collect_answers(frame)) return *answer;
      if (frame.advised && std::exchange(advised_on, frame.open) != frame.open) take_advice(frame);
      if (const auto answer = fresh ? ask_game(frame) : std::nullopt) return *answer;
      if (!path_.alone()) take_others_numbers(frame);
      if (path_.is_root(frame)) plan_climb();
      const Pair numbers = numbers_of(frame);
      if (numbers.proof >= limits.proof || numbers.disproof >= limits.disproof ||
          path_.nodes() >= next_climb_) {
        return suspend(frame, numbers);
      }
      if (const auto answer = search_best(frame, numbers, limits)) return *answer;
    }
    const Pair numbers = numbers_of(frame);
    remember(frame, numbers);
    this->note_open(path_, frame);
    return {path_.abandon(frame), numbers};
  }

  void list_candidates(ProofFrame& frame) const {
    const auto& node = frame.node;
    frame.open = node.count;
    for (int child = 0; child < node.count; ++child) {
      const std::optional<Candidate> known = stored(frame, child);
      frame.candidates[child] =
          known ? *known
                : Candidate{child,
                            seen_across(game_.turn(node, child), game_.first_numbers(node, child)),
                            0};
    }
    if constexpr (HasExpensiveNodes<G>) {
      std::ranges::sort(std::span(frame.candidates).first(frame.open), std::greater{},
                        [&](const Candidate& each) {
                          return std::pair(game_.priority(node, each.child), each.child);
                        });
    }
  }

  /// The table's entry for a child, with its numbers for the side that moves to it.
  [[nodiscard]] std::optional<Candidate> stored(const ProofFrame& frame, int child) const {
    const Turn turn = game_.turn(frame.node, child);
    const auto entry =
        numbers_.find(game_.child_key(frame.node, child), child_threshold(turn, frame.threshold));
    if (!entry) return std::nullopt;
    return Candidate{child, seen_across(turn, {entry->proof, entry->disproof}), entry->work};
  }

  void take_others_numbers(ProofFrame& frame) const {
    for (Candidate& candidate : std::span(frame.candidates).first(frame.open)) {
      const std::optional<Candidate> known = stored(frame, candidate.child);
      // If a number were rounded down to below a limit, the search would enter the child for ever.
      if (known && (known->numbers.proof != Numbers::rounded(candidate.numbers.proof) ||
                    known->numbers.disproof != Numbers::rounded(candidate.numbers.disproof)))
        candidate.numbers = known->numbers;
    }
  }

  /// Sets the game's handicaps. Each refutation brings another candidate into focus.
  void weigh_candidates(ProofFrame& frame) const {
    if constexpr (HasExpensiveNodes<G>) {
      if (frame.advised) return;
      for (int index = 0, focus = game_.focus(frame.open); index < frame.open; ++index) {
        Candidate& candidate = frame.candidates[index];
        candidate.handicap =
            game_.handicap(frame.node, candidate.child) * (index < focus ? 1 : kOutOfFocus);
      }
    }
  }

  /// Sorts the candidates by advice, and handicaps each by how far it falls behind the best.
  [[gnu::noinline]] void take_advice(ProofFrame& frame) {
    constexpr float kPower = 0.5F;
    constexpr float kMostBehind = 12;
    const std::span candidates = std::span(frame.candidates).first(frame.open);
    std::array<int, G::kMaxChildren> children;
    std::ranges::transform(candidates, children.begin(), &Candidate::child);
    const auto advice = this->advise(path_, frame, std::span(children).first(frame.open)).advice;
    if (advice.empty()) return;
    const int best = std::ranges::max(advice, {}, &guide::Advice::priority).priority;
    for (int index = 0; index < frame.open; ++index) {
      const auto behind = static_cast<float>(best - advice[index].priority) / guide::kPriorityScale;
      candidates[index].handicap = guide::exp(kPower * std::min(behind, kMostBehind));
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::handicap);
  }

  /// Drops the candidates that the table refutes. Returns the answer, if that settles the question.
  std::optional<Result> collect_answers(ProofFrame& frame) {
    for (int index = frame.open - 1; index >= 0; --index) {
      const int child = frame.candidates[index].child;
      const Interval known = path_.look_up(frame, child);
      if (known.lo >= frame.threshold) return settle(frame, known.lo, child);
      if (known.hi < frame.threshold) refute(frame, index, known.hi);
    }
    for (int index = frame.open - 1; index >= 0; --index) {
      if (struck(game_, frame.node, frame.candidates[index].child)) {
        refute(frame, index, game_.bound(frame.node));
      }
    }
    if (frame.open == 0) return settle(frame, frame.refuted, 0);
    weigh_candidates(frame);
    return std::nullopt;
  }

  /// Returns the answer, if the game's `attains` proves a yes.
  std::optional<Result> ask_game(ProofFrame& frame) {
    for (int index = 0; index < frame.open; ++index) {
      const int child = frame.candidates[index].child;
      if (game_.attains(frame.state, frame.threshold, frame.node, child)) {
        return settle(frame, frame.threshold, child);
      }
    }
    return std::nullopt;
  }

  static void refute(ProofFrame& frame, int index, Score bound) {
    frame.refuted = std::max(frame.refuted, bound);
    std::shift_left(frame.candidates.begin() + index, frame.candidates.begin() + frame.open--, 1);
  }

  /// One move proves a yes, and a no needs every move disproved.
  static Pair numbers_of(const ProofFrame& frame) {
    Pair numbers{kMaxNumber, 0};
    for (int index = 0; index < frame.open; ++index) {
      const Pair child = frame.candidates[index].numbers;
      numbers.proof = std::min(numbers.proof, frame.candidates[index].cost());
      numbers.disproof = std::min(numbers.disproof + child.disproof, kMaxNumber);
    }
    return numbers;
  }

  /// A candidate, and the proof number at which the search must leave it.
  struct Choice {
    int index = 0;
    std::uint32_t limit = kNoLimit;
  };

  [[nodiscard]] bool is_busy(const ProofFrame& frame, int index) const {
    return path_.busy(game_.child_key(frame.node, frame.candidates[index].child));
  }

  [[nodiscard]] Choice most_promising(const ProofFrame& frame, std::uint32_t limit) const {
    int best = 0;
    std::uint32_t least = 2 * kNoLimit;
    std::uint32_t rival = least;
    for (int index = 0; index < frame.open; ++index) {
      std::uint32_t cost = frame.candidates[index].cost();
      if (cost >= limit) continue;
      if (is_busy(frame, index)) cost += cost / 4;
      if (cost < least) best = index;
      rival = std::min(rival, std::max(cost, least));
      least = std::min(least, cost);
    }
    return {best, frame.candidates[best].limit_for(
                      std::min(limit, rival + (rival / kEpsilonDivisor) + 1))};
  }

  /// Where all candidates will have to be refuted, switching among them wastes work, because each
  /// refutation may strike out later ones. So they are searched in order, each to its end or until
  /// a no looks as hard as a yes.
  [[nodiscard]] Choice next_in_order(const ProofFrame& frame) const {
    for (int index = 0; index < frame.open; ++index) {
      if (!is_busy(frame, index)) return {index};
    }
    return {};
  }

  /// Searches the best candidate for a while. Returns the answer, if that proves a yes.
  std::optional<Result> search_best(ProofFrame& frame, Pair numbers, Pair limits) {
    const bool hopeless = HasExpensiveNodes<G> && numbers.proof / kHopeless > numbers.disproof;
    if (hopeless) limits.disproof = std::min(limits.disproof, numbers.proof);
    const auto [best, limit] =
        hopeless ? next_in_order(frame) : most_promising(frame, limits.proof);
    Candidate& candidate = frame.candidates[best];
    const Pair child_limits{limit,
                            limits.disproof == kNoLimit
                                ? kNoLimit
                                : limits.disproof - numbers.disproof + candidate.numbers.disproof};

    const Turn turn = game_.turn(frame.node, candidate.child);
    ProofFrame& next = path_.descend(frame, candidate.child);
    next.earlier = std::max(next.earlier, candidate.work);
    const Result result = visit(next, seen_across(turn, child_limits));
    if (!result.bound) {
      candidate.numbers = seen_across(turn, result.numbers);
      candidate.work = path_.work_in(next);
      return std::nullopt;
    }
    const Score score = across(turn, *result.bound);
    path_.absorb(frame, candidate.child, score);
    if (score >= frame.threshold) return settle(frame, score, candidate.child);
    refute(frame, best, score);
    return std::nullopt;
  }

  Result settle(ProofFrame& frame, Score bound, int child) {
    best_ = child;
    if (frame.earlier != 0) numbers_.forget(frame.key);
    path_.settle(frame, bound, child);
    return {bound, {}};
  }

  /// Leaves a frame unsolved. The frame is reported as a lead each time its work has doubled.
  Result suspend(ProofFrame& frame, Pair numbers) {
    remember(frame, numbers);
    path_.leave(frame);
    const Work work = path_.work_in(frame);
    if (work >= path_.costly() && std::bit_width(work) > std::bit_width(frame.earlier)) {
      path_.report_lead(frame);
    }
    return {std::nullopt, numbers};
  }

  void remember(const ProofFrame& frame, Pair numbers) {
    kept_.keep(frame);
    numbers_.store(frame.key, frame.threshold,
                   {numbers.proof, numbers.disproof, path_.work_in(frame)});
  }

  const G& game_;
  Path<G, ProofFrame> path_;
  GrowingTable<Numbers>& all_numbers_;
  Numbers numbers_;
  KeptNodes<G> kept_;
  /// The child that settled the last frame to be left.
  int best_ = 0;
  /// The node count at which it leaves all frames but the root.
  Work next_climb_ = 0;
};

template <HotGame G>
class ProofNumberSolver final : public Solver {
 public:
  ProofNumberSolver(const G& game, const SolverOptions& options)
      : shared_(game, for_bounds(options), options),
        numbers_(options.memory - for_bounds(options), kNodesPerSlot<G>) {}

  std::unique_ptr<Searcher> make_searcher() override {
    ++shared_.searchers;
    return std::make_unique<ProofNumberSearch<G>>(shared_, numbers_);
  }

 private:
  static std::size_t for_bounds(const SolverOptions& options) {
    return options.memory / (HasProofSets<G> ? 2 : 4);
  }

  Shared<G> shared_;
  GrowingTable<NumbersTable<G::kKeyWords>> numbers_;
};

}  // namespace firstmove::search
