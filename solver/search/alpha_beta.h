// Fail-soft alpha-beta with a null window: a depth-first search for a yes or a no.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/search/guided_searcher.h"

namespace firstmove::search {

/// Threads share a question as in ABDADA: all take a node's first child, and each puts off the
/// later children that another is busy with.
///
/// A depth-first search can spend very long in one subtree while a quick win lies in the next. So
/// where the game suggests probes, which are cheap questions that may settle this one, a second
/// searcher gives them half the work, or less with a guide.
///
/// With a guide, the order of a large subtree's moves comes from advice, and is reviewed each time
/// that the subtree's work has doubled.
template <HotGame G>
class AlphaBeta final : public GuidedSearcher<G> {
 public:
  explicit AlphaBeta(Shared<G>& shared, bool probes = true)
      : GuidedSearcher<G>(shared),
        game_(shared.game),
        path_(shared),
        prober_(probes ? std::make_unique<AlphaBeta>(shared, false) : nullptr) {}

  void learn(const Fact& fact) override { path_.learn(fact); }
  void copy(const Entries& entries) override { path_.copy(entries); }
  void avoid(std::span<const Mark> left, std::span<const Mark> entered) override {
    path_.avoid(left, entered);
  }

  SearchResult search(const Question& question, const SearchLimits& limits) override {
    AlphaBetaFrame& root = path_.begin(question, limits);
    root.advised = this->advises(limits);
    next_probe_ = prober_ ? 0 : kUnlimitedWork;
    return search_from(root);
  }

  SearchResult split(const Question& question, const Review& review,
                     const SearchLimits& limits) override {
    AlphaBetaFrame& root = path_.begin(question, review, limits);
    root.advised = this->advises(limits);
    next_probe_ = kUnlimitedWork;
    splitting_ = &review;
    SearchResult result = search_from(root);
    splitting_ = nullptr;
    result.split = {.branches = std::exchange(branches_, {}), .strikes = HasProofSets<G>};
    return result;
  }

 private:
  /// A child's priority above its number, so that the greatest ticket is the next to search.
  using Ticket = std::int32_t;
  static constexpr int kTicketBase = 1024;
  static constexpr Ticket kPutOff = kTicketBase << 16U;
  static_assert(G::kMaxChildren <= kTicketBase);
  static constexpr Work kFirstReview = 256;
  /// Another thread may change a bet, so with others a review is due after a quarter more work.
  static constexpr Work kReviewsWithOthers = 4;
  /// A guided search is so much smaller that the probes get only one part in this many.
  static constexpr Work kGuidedProbeShare = 8;

  struct AlphaBetaFrame : Frame<G> {
    /// The first `open` are still to be searched, and the next is being searched.
    std::array<Ticket, G::kMaxChildren> tickets;
    int open;
    /// With a guide, the work after which the choice of that child is reviewed.
    Work review_at;
  };

  SearchResult search_from(AlphaBetaFrame& root) {
    left_ = {};
    probes_ = {};
    const Score bound = visit(root);
    Move move{};
    if (!path_.stopped() && bound >= root.threshold) {
      move = root.node.count == 0 ? game_.settling_move(root.node) : game_.move(root.node, best_);
    }
    SearchResult result = path_.end(bound, move);
    result.left = left_;
    result.work += probes_.work;
    if (probes_.bounds.settles(root.threshold)) {
      result.bounds = probes_.bounds;
      result.move = probes_.move;
      result.witness = probes_.witness;
    }
    return result;
  }

  /// Returns a lower bound if the score reaches the frame's threshold, or else an upper bound.
  Score visit(AlphaBetaFrame& frame) {
    auto& node = frame.node;
    const Score threshold = frame.threshold;
    path_.enter(frame);

    // 1. Let the game's knowledge answer, or name the children that matter.
    game_.expand(frame.state, threshold, node);
    Score best = game_.bound(node);
    if (node.count == 0) {
      path_.note(frame, best);
      return best;
    }

    // 2. Order the children while their table entries load.
    for (int child = 0; child < node.count; ++child) {
      path_.table().prefetch(game_.child_key(node, child));
    }
    if (path_.poll_due()) {
      poll(frame);
      if (path_.abandoning()) return abandon(frame, 0, 0);
    }
    game_.order(frame.state, threshold, node);

    // 3. Look them all up: one may answer yes, and others need no search.
    int open = 0;
    for (int child = 0; child < node.count; ++child) {
      const Interval known = path_.look_up(frame, child);
      if (known.lo >= threshold) return settle(frame, known.lo, child);
      const bool refuted = known.hi < threshold;
      best = std::max(best, refuted ? known.hi : best);
      frame.tickets[open] = (game_.priority(node, child) * kTicketBase) + child;
      open += refuted ? 0 : 1;
    }

    if (splitting_ != nullptr) return list_branches(frame, open, best);

    // 4. Take advice, and try the game's expensive test on the rest.
    const bool eldest = frame.earlier == 0 || eldest_is_open(frame, open);
    const guide::Ranking ranking = frame.advised ? rank(frame, open) : guide::Ranking{};
    for (int index = 0; index < open; ++index) {
      const int child = frame.tickets[index] & (kTicketBase - 1);
      if ((ranking.advice.empty() || ranking.advice[index].promising) &&
          game_.attains(frame.state, threshold, node, child)) {
        return settle(frame, threshold, child);
      }
    }

    // 5. Search them, best first.
    return search_children(frame, open, best, eldest, ranking.bet);
  }

  /// All threads search the eldest child together. With `betting`, advice expects some child to
  /// answer yes, and each next best child counts as the eldest.
  [[gnu::always_inline]] Score search_children(AlphaBetaFrame& frame, int open, Score best,
                                               bool eldest, bool betting) {
    auto& node = frame.node;
    const Score threshold = frame.threshold;
    frame.review_at = kFirstReview;
    for (bool first = true; open > 0; first = false, eldest = false) {
      if (betting && !first) betting = rank(frame, open).bet;
      Ticket& ticket = *std::max_element(frame.tickets.begin(), frame.tickets.begin() + open);
      const int child = ticket & (kTicketBase - 1);
      if (!eldest && !betting && open > 1 && ticket >= -kPutOff / 2 &&
          path_.busy(game_.child_key(node, child))) {
        ticket -= kPutOff;
        continue;
      }
      frame.open = --open;
      std::swap(ticket, frame.tickets[open]);

      // The search of an elder child, or another thread, may have answered this one.
      const Interval known = eldest && !HasProofSets<G> ? Interval{} : path_.look_up(frame, child);
      Score score = known.bound_for(threshold);
      if (!known.settles(threshold)) {
        score = across(game_.turn(node, child), visit(path_.descend(frame, child)));
        if (path_.abandoning()) {
          if (!path_.returned_to(frame)) return abandon(frame, child, node.count - open - 1);
          // The child is open again, and a review has found a better bet.
          ++open;
          betting = true;
          continue;
        }
        path_.absorb(frame, child, score);
      }
      if (score >= threshold) return settle(frame, score, child);
      best = std::max(best, score);
    }
    return settle(frame, best, 0);
  }

  /// Ends the search with a list of the root's `count` open children, unless it can answer at once.
  [[gnu::noinline]] Score list_branches(AlphaBetaFrame& root, int count, Score best) {
    const auto child_at = [&](int at) { return root.tickets[at] & (kTicketBase - 1); };
    int open = 0;
    std::optional<guide::Current> bet;
    for (int at = 0; at < count; ++at) {
      const int child = child_at(at);
      if (struck(game_, root.node, child)) {
        best = std::max(best, game_.bound(root.node));
        continue;
      }
      if (game_.attains(root.state, root.threshold, root.node, child))
        return settle(root, root.threshold, child);
      if (game_.move(root.node, child) == splitting_->bet)
        bet = {static_cast<std::size_t>(open), 0};
      this->note_lead(path_, game_.child_key(root.node, child));
      root.tickets[open++] = root.tickets[at];
    }
    if (open == 0) return settle(root, best, 0);

    const guide::Ranking ranking = root.advised ? rank(root, open, bet) : guide::Ranking{};
    std::vector<int> order(open);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater{}, [&](int at) { return root.tickets[at]; });
    for (const int at : order) {
      // Without a guide, all that is known is that a better move takes longer to refute.
      Branch branch{game_.move(root.node, child_at(at)),
                    {1, 1 / static_cast<double>(1 + branches_.size())}};
      if (path_.guided() && !ranking.advice.empty()) {
        const guide::Rating& rating = ranking.advice[at].rating;
        branch.numbers = {guide::exp(rating.proof), guide::exp(rating.refutation)};
        branch.chance = rating.chance;
      }
      branches_.push_back(branch);
    }
    path_.stop();
    return best;
  }

  /// Whether the best child is still unrefuted. A search that returns to a frame must go on putting
  /// off the children that it put off before.
  [[nodiscard, gnu::noinline]] bool eldest_is_open(const AlphaBetaFrame& frame, int open) const {
    if (open == 0) return false;
    const Ticket first = *std::max_element(frame.tickets.begin(), frame.tickets.begin() + open);
    for (int child = 0; child < frame.node.count; ++child) {
      if ((game_.priority(frame.node, child) * kTicketBase) + child > first) return false;
    }
    return true;
  }

  void poll(AlphaBetaFrame& frame) {
    path_.poll(frame);
    if (path_.nodes() >= next_probe_ && !path_.abandoning()) probe();
    if (path_.guided() && !path_.abandoning()) review(frame);
  }

  /// Orders a frame's first `count` tickets by advice. A lone child needs none, but its own
  /// children may.
  [[gnu::noinline]] guide::Ranking rank(AlphaBetaFrame& frame, int count,
                                        std::optional<guide::Current> current = {}) {
    if (count <= 1) {
      if (count == 1) frame.advised_below[frame.tickets[0] & (kTicketBase - 1)] = true;
      return {};
    }
    std::array<int, G::kMaxChildren> children;
    for (int at = 0; at < count; ++at) children[at] = frame.tickets[at] & (kTicketBase - 1);
    const guide::Ranking ranking =
        this->advise(path_, frame, std::span(children).first(count), current);
    for (int at = 0; at < count; ++at)
      frame.tickets[at] = (ranking.advice[at].priority * kTicketBase) + children[at];
    return ranking;
  }

  /// Asks again about each frame whose work has doubled, and returns to the first whose bet
  /// changes.
  [[gnu::noinline]] void review(AlphaBetaFrame& top) {
    for (AlphaBetaFrame* frame = &path_.root(); frame != &top; ++frame) {
      const Work work = path_.work_in(*frame);
      if (work < frame->review_at || frame->open == 0) continue;
      frame->review_at = work + (path_.alone() ? work : work / kReviewsWithOthers);
      const auto current = frame->tickets.begin() + frame->open;
      if (rank(*frame, frame->open + 1,
               guide::Current{static_cast<std::size_t>(frame->open),
                              path_.nodes() - (frame + 1)->entered})
              .bet &&
          std::max_element(frame->tickets.begin(), current + 1) != current) {
        return path_.return_to(*frame);
      }
    }
  }

  /// Takes the probes in turn, until they have had as much work as the search. Those that earlier
  /// turns have answered cost a node each, as the table knows their children.
  [[gnu::noinline]] void probe() {
    const AlphaBetaFrame& root = path_.root();
    next_probe_ = 2 * path_.nodes();
    for (int number = 0; const auto asked = game_.probe(root.state, root.threshold, number);
         ++number) {
      const Work due = path_.nodes() / (path_.guided() ? kGuidedProbeShare : 1);
      const Work owed = due - std::min(due, probes_.work);
      const SearchResult result =
          prober_->search({game_.save(root.state), *asked}, path_.share(owed));
      probes_.work += result.work;
      path_.charge(result.work);
      if (result.bounds.settles(root.threshold)) {
        probes_.bounds = result.bounds;
        probes_.move = result.move;
        probes_.witness = result.witness;
        return path_.stop();
      }
      if (!result.bounds.settles(*asked)) return;
    }
    next_probe_ = kUnlimitedWork;
  }

  Score settle(AlphaBetaFrame& frame, Score bound, int child) {
    best_ = child;
    path_.settle(frame, bound, child);
    return bound;
  }

  /// Leaves a frame that is given up, and estimates the proof numbers. Move ordering is good, so a
  /// side that has had many moves refuted is probably losing, the more so the nearer those moves
  /// are to the root.
  [[gnu::noinline]] Score abandon(AlphaBetaFrame& frame, int child, int refuted) {
    this->note_open(path_, frame);
    if (path_.stopped()) {
      if (game_.turn(frame.node, child) == Turn::passes) std::swap(left_.proof, left_.disproof);
      constexpr double kFade = 0.9;
      left_.proof = 1 + (kFade * (left_.proof - 1)) + refuted;
      left_.disproof = 1 + (kFade * (left_.disproof - 1));
    }
    return path_.abandon(frame).value_or(Score{});
  }

  const G& game_;
  Path<G, AlphaBetaFrame> path_;
  /// The child that settled the last frame to be left.
  int best_ = 0;
  ProofNumbers left_;
  std::unique_ptr<AlphaBeta> prober_;
  /// The work of this search's probes, and their answer if it settles the question.
  SearchResult probes_;
  /// The node count at which the probes get their next turn.
  Work next_probe_ = 0;
  /// During a split.
  const Review* splitting_ = nullptr;
  std::vector<Branch> branches_;
};

template <HotGame G>
class AlphaBetaSolver final : public Solver {
 public:
  AlphaBetaSolver(const G& game, const SolverOptions& options)
      : shared_(game, options.memory, options) {}

  std::unique_ptr<Searcher> make_searcher() override {
    ++shared_.searchers;
    return std::make_unique<AlphaBeta<G>>(shared_);
  }

 private:
  Shared<G> shared_;
};

}  // namespace firstmove::search
