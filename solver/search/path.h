// The line of play that one thread is searching, and the bookkeeping that both engines share:
// keeping to the budget, growing the table, telling other threads where this one is, and reporting
// facts.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "solver/guide/advisor.h"
#include "solver/search/bounds_table.h"
#include "solver/search/busy_set.h"
#include "solver/search/growing_table.h"
#include "solver/search/table_entry.h"
#include "solver/solver.h"

namespace firstmove::search {

/// What the threads of one solver share, whatever the engine.
template <HotGame G>
struct Shared {
  // NOLINTNEXTLINE(modernize-pass-by-value): a game may be large and over-aligned.
  Shared(const G& rules, std::size_t bytes, const SolverOptions& options)
      : game(rules),
        isa(options.isa),
        memory(options.memory),
        look_memory(options.look_memory),
        bounds(bytes, kNodesPerSlot<G>),
        busy(options.shared ? std::make_unique<BusySet>() : nullptr) {}

  /// A state of the game takes `chunks`.
  guide::Counsel& counsel(std::size_t chunks) {
    std::call_once(counsel_made_, [&] {
      // More threads fill the graph sooner, so it begins larger.
      const std::size_t least = room_for_guide(1) / 4 * 3;
      const std::size_t more =
          std::min(look_memory, (std::max<std::size_t>(1, searchers) - 1) * least);
      const guide::LookGraph::Room room{least + more, look_memory - more};
      counsel_ = std::make_unique<guide::Counsel>(chunks, room, searchers > 1);
    });
    return *counsel_;
  }

  [[nodiscard]] std::size_t room_for_lessons() const { return room_for_guide(searchers) / 4; }

  const G game;
  const Isa isa;
  const std::size_t memory;
  const std::size_t look_memory;
  std::atomic<std::size_t> searchers = 0;
  GrowingTable<BoundsTable<G>> bounds;
  const std::unique_ptr<BusySet> busy;

 private:
  /// The bytes for each of so many users. They come on top of the tables.
  [[nodiscard]] std::size_t room_for_guide(std::size_t users) const {
    constexpr std::size_t kMost = 128 * kMebibyte;
    return std::clamp(memory / 2 / std::max<std::size_t>(1, users), kLeastMemory, kMost);
  }

  std::once_flag counsel_made_;
  std::unique_ptr<guide::Counsel> counsel_;
};

template <HotGame G>
struct Frame {
  typename G::Node node;
  typename G::State state;
  Key<G::kKeyWords> key;
  Score threshold;
  /// The thread's node count on entry.
  Work entered = 0;
  /// The work that earlier searches spent on this position.
  Work earlier = 0;
  /// Whether the position is in the busy set.
  bool announced = false;
  /// Whether the order of its moves is worth asking advice on, and then the same for each child.
  bool advised = false;
  std::array<bool, G::kMaxChildren> advised_below;
  /// The proof of the frame's answer, once it has an answer.
  [[no_unique_address]] Key<kProofWords<G>> proof;
};

/// `F` is Frame<G>, with whatever the engine adds.
template <HotGame G, class F>
class Path {
 public:
  explicit Path(Shared<G>& shared)
      : shared_(shared), table_(shared.bounds.current()), frames_(shared.game.max_depth() + 1) {
    for (F& frame : frames_) thread_cache_.attach(frame.node);
  }

  [[nodiscard]] const BoundsTable<G>& table() const { return table_; }
  [[nodiscard]] Work nodes() const { return nodes_; }
  [[nodiscard]] Work costly() const { return limits_.costly; }
  [[nodiscard]] const F& root() const { return frames_.front(); }
  [[nodiscard]] F& root() { return frames_.front(); }
  [[nodiscard]] bool guided() const { return limits_.guide != nullptr; }
  [[nodiscard]] bool alone() const { return shared_.searchers == 1; }
  [[nodiscard]] bool is_root(const F& frame) const { return &frame == frames_.data(); }
  [[nodiscard]] Work work_in(const Frame<G>& frame) const {
    return nodes_ - frame.entered + frame.earlier;
  }

  /// The work that earlier searches have spent on a position, by the leads.
  [[nodiscard]] Work lead_work(const Key<G::kKeyWords>& key) const {
    const auto lead = std::ranges::lower_bound(leads_, key, {}, &KeyedLead::first);
    return lead != leads_.end() && lead->first == key ? lead->second : 0;
  }

  [[nodiscard]] bool busy(const Key<G::kKeyWords>& key) const {
    return shared_.busy && shared_.busy->contains(hash_of(key));
  }

  void learn(const Fact& fact) {
    table_ = shared_.bounds.current();
    const G& game = shared_.game;
    const auto state = game.load(fact.position);
    if constexpr (HasProofSets<G>) {
      table_.store(game.key(state), fact.bounds, fact.work, game.proof_in(state, fact.witness));
    } else {
      table_.store(game.key(state), fact.bounds, fact.work);
    }
  }

  void copy(const Entries& entries) {
    constexpr std::size_t kAhead = 8;
    const std::size_t count = entries.size() / Entry::kWords;
    const auto entry_at = [&](std::size_t at) { return Entry(&entries[at * Entry::kWords]); };
    // They fill the table as nodes do, and each is worth a slot.
    shared_.bounds.note(static_cast<Work>(std::max(1.0, kNodesPerSlot<G>)) * count);
    // No search may be going on, which would move the entries of an earlier level up.
    while (shared_.bounds.copy_some()) continue;
    table_ = shared_.bounds.current();
    for (std::size_t at = 0; at < count; ++at) {
      if (at + kAhead < count) table_.prefetch(entry_at(at + kAhead).key());
      const Entry entry = entry_at(at);
      if constexpr (HasProofSets<G>) {
        table_.store(entry.key(), entry.bounds(), entry.work(), entry.proof());
      } else {
        table_.store(entry.key(), entry.bounds(), entry.work());
      }
    }
  }

  void avoid(std::span<const Mark> left, std::span<const Mark> entered) const {
    if (!shared_.busy) return;
    for (const Mark mark : left) shared_.busy->remove(mark);
    for (const Mark mark : entered) shared_.busy->add(mark);
  }

  /// The bounds that the table and the siblings' proofs give a child, for the side that moves to
  /// it. If the table answers the child, the node absorbs its proof.
  [[nodiscard]] Interval look_up(F& frame, int child) const {
    const G& game = shared_.game;
    auto& node = frame.node;
    if constexpr (HasProofSets<G>) {
      if (game.struck(node, child)) return {.hi = game.bound(node)};
      Key<kProofWords<G>> proof;
      const Interval known =
          across(game.turn(node, child), table_.find(game.child_key(node, child), proof));
      if (known.settles(frame.threshold))
        game.absorb(node, child, proof, known.lo >= frame.threshold);
      return known;
    }
    return across(game.turn(node, child), table_.find(game.child_key(node, child)));
  }

  /// Gives a frame's node the proof of its child, which has just been answered.
  void absorb(F& frame, int child, Score score) const {
    if constexpr (HasProofSets<G>) {
      shared_.game.absorb(frame.node, child, (&frame + 1)->proof, score >= frame.threshold);
    }
  }

  /// Starts a search and returns its root.
  F& begin(const Question& question, const SearchLimits& limits) {
    limits_ = limits;
    nodes_ = 0;
    noted_ = 0;
    next_poll_ = std::min<Work>(G::kPollInterval, limits.budget);
    stopped_ = false;
    abandon_to_ = nullptr;
    table_ = shared_.bounds.current();
    leads_.clear();
    for (const Lead& lead : limits.leads) {
      leads_.emplace_back(shared_.game.key(shared_.game.load(lead.position)), lead.work);
    }
    std::ranges::sort(leads_);
    F& root = frames_.front();
    root.state = shared_.game.load(question.position);
    root.key = shared_.game.key(root.state);
    root.threshold = question.threshold;
    root.earlier = leads_.empty() ? 0 : std::max<Work>(1, lead_work(root.key));
    return root;
  }

  /// Starts a split, which searches only its root.
  F& begin(const Question& question, const Review& review, SearchLimits limits) {
    for (const Fact& fact : review.answered) learn(fact);
    limits.budget = std::max<Work>(limits.budget, 2);
    F& root = begin(question, limits);
    root.earlier = review.stake;
    return root;
  }

  /// Ends a search whose root gave `bound`, by `move` if it reaches the threshold.
  SearchResult end(Score bound, Move move) {
    unnoted_ += nodes_ - noted_;
    SearchResult result = std::exchange(result_, {});
    result.work = nodes_;
    if (!stopped_) {
      const Score threshold = frames_.front().threshold;
      result.bounds = interval_of(bound, threshold);
      if (bound >= threshold) result.move = move;
      result.witness = witness_of(frames_.front(), bound);
    }
    return result;
  }

  /// Sets up the frame below `frame` for one of its children.
  F& descend(F& frame, int child) {
    const G& game = shared_.game;
    F& next = *(&frame + 1);
    next.state = game.child(frame.state, frame.node, child);
    next.key = game.child_key(frame.node, child);
    next.threshold = child_threshold(game.turn(frame.node, child), frame.threshold);
    next.advised = frame.advised && frame.advised_below[child];
    next.earlier = frame.earlier == 0 || leads_.empty() ? 0 : lead_work(next.key);
    // A child's subtree is about as large as those of its earlier siblings. Threads that finish a
    // large sibling together must part here, because the next poll would come too late.
    if (shared_.busy && work_in(frame) >= kWorthAnnouncing) announce(next);
    return next;
  }

  /// Counts a node.
  void enter(F& frame) { frame.entered = nodes_++; }

  [[nodiscard]] bool poll_due() const { return nodes_ >= next_poll_; }

  /// Checks the limits and the other threads, after which the search may have to be abandoned.
  /// Returns the nodes since the last poll.
  [[gnu::noinline]] Work poll(F& top) {
    const Work fresh = nodes_ - std::exchange(noted_, nodes_) + std::exchange(unnoted_, 0);
    table_ = grown(shared_.bounds, fresh);
    if (nodes_ >= limits_.budget || stop_requested()) {
      stop();
    } else {
      next_poll_ = std::min(nodes_ + G::kPollInterval, limits_.budget);
      if (shared_.busy) meet_other_threads(top);
    }
    return fresh;
  }

  /// Ends the search without an answer.
  void stop() {
    stopped_ = true;
    abandon_to_ = frames_.data();
  }

  /// Limits for a side search: at most `work`, out of the remaining budget.
  [[nodiscard]] SearchLimits share(Work work) const {
    return {.budget = std::min(work, budget_left()), .stop = limits_.stop};
  }

  /// What a look ahead may use: the guide, and the budget that is left.
  [[nodiscard]] guide::Allowance allowance() const {
    return {limits_.guide.get(), budget_left(), limits_.stop};
  }

  /// Counts the nodes of a look ahead as the search's own.
  void count(Work nodes) { nodes_ += nodes; }

  /// Takes the work of a side search out of the budget.
  void charge(Work work) {
    limits_.budget -= std::min(limits_.budget, work);
    next_poll_ = std::min(next_poll_, limits_.budget);
  }

  /// The current level of a table, after `fresh` more nodes.
  template <class Table>
  Table grown(GrowingTable<Table>& table, Work fresh) const {
    table.note(fresh);
    while (!stop_requested() && table.copy_some()) {
    }
    return table.current();
  }

  /// Whether the search is unwinding, so that the results from deeper frames are invalid.
  [[nodiscard]] bool abandoning() const { return abandon_to_ != nullptr; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// Gives up the child that a frame is searching, but not the frame.
  void return_to(const F& frame) {
    abandon_to_ = &frame;
    returning_ = true;
  }

  /// Ends the unwinding if it was to return to this frame.
  bool returned_to(const F& frame) {
    if (!returning_ || &frame != abandon_to_) return false;
    abandon_to_ = nullptr;
    returning_ = false;
    return true;
  }

  /// Leaves a frame while unwinding. If the unwinding ends at this frame, returns the bound that
  /// another thread proved for it.
  [[gnu::noinline]] std::optional<Score> abandon(F& frame) {
    leave(frame);
    if (stopped_) {
      if (work_in(frame) >= limits_.costly) {
        report_lead(frame);
        result_.marks.push_back(hash_of(frame.key));
      }
      return std::nullopt;
    }
    if (&frame != abandon_to_) return std::nullopt;
    abandon_to_ = nullptr;
    return borrowed_;
  }

  /// Records a bound that the game found without search. The parent has just read this table entry,
  /// so it is in the cache.
  void note(F& frame, Score bound) {
    record(frame, bound, 0);
    leave(frame);
  }

  /// Leaves a frame whose question is answered by `bound`; if yes, by the move to `child`.
  void settle(F& frame, Score bound, int child) {
    const Work work = work_in(frame);
    record(frame, bound, work);
    leave(frame);
    if (work >= limits_.costly && !is_root(frame)) report_fact(frame, bound, child);
  }

  void leave(F& frame) {
    if (frame.announced) {
      shared_.busy->remove(hash_of(frame.key));
      frame.announced = false;
    }
  }

  void report_lead(const F& frame) {
    result_.leads.push_back({shared_.game.save(frame.state), work_in(frame)});
  }

 private:
  using Entry = TableEntry<G::kKeyWords, kProofWords<G>>;
  static constexpr Work kWorthAnnouncing = 32;

  void record(F& frame, Score bound, Work work) {
    if constexpr (HasProofSets<G>) {
      frame.proof = shared_.game.proof(frame.node);
      table_.store(frame.key, interval_of(bound, frame.threshold), work, frame.proof);
    } else {
      table_.store(frame.key, interval_of(bound, frame.threshold), work);
    }
    if (work >= limits_.notable) report_entry(frame, bound, work);
  }

  /// The table's bounds for a frame's own position. `frame.proof` is valid only if they settle the
  /// question.
  Interval look_up_own(F& frame) const {
    if constexpr (HasProofSets<G>) return table_.find(frame.key, frame.proof);
    return table_.find(frame.key);
  }

  [[nodiscard]] std::string witness_of(const F& frame, Score bound) const {
    if constexpr (HasProofSets<G>) return shared_.game.witness(frame.state, frame.proof, bound);
    return {};
  }

  void announce(F& frame) {
    if (!std::exchange(frame.announced, true)) shared_.busy->add(hash_of(frame.key));
  }

  [[nodiscard]] Work budget_left() const {
    return limits_.budget - std::min(limits_.budget, nodes_);
  }

  [[nodiscard]] bool stop_requested() const { return limits_.stop.requested(); }

  /// Adds the frames that lasted until a poll to the busy set, so cheap frames never touch its
  /// cache lines. A frame that another thread has answered is given up, except the root, because
  /// the table holds no move.
  void meet_other_threads(F& top) {
    for (F* frame = frames_.data() + 1; frame < &top; ++frame) {
      const Interval known = look_up_own(*frame);
      if (known.settles(frame->threshold)) {
        abandon_to_ = frame;
        borrowed_ = known.bound_for(frame->threshold);
        return;
      }
      announce(*frame);
    }
  }

  [[gnu::noinline]] void report_entry(const F& frame, Score bound, Work work) {
    Entry::append(result_.entries, frame.key, frame.proof, interval_of(bound, frame.threshold),
                  work);
  }

  /// A fact comes from the frame, which holds the real position. A key may have stones recoloured.
  [[gnu::noinline]] void report_fact(const F& frame, Score bound, int child) {
    Fact fact{.position = shared_.game.save(frame.state),
              .bounds = interval_of(bound, frame.threshold),
              .work = work_in(frame),
              .witness = witness_of(frame, bound)};
    if (bound >= frame.threshold) fact.move = shared_.game.move(frame.node, child);
    result_.facts.push_back(std::move(fact));
  }

  using KeyedLead = std::pair<Key<G::kKeyWords>, Work>;

  Shared<G>& shared_;
  BoundsTable<G> table_;
  Work nodes_ = 0;
  Work next_poll_ = 0;
  const F* abandon_to_ = nullptr;
  SearchLimits limits_;
  bool stopped_ = false;
  bool returning_ = false;
  Score borrowed_;
  /// The nodes of this search that are counted towards the table's growth, and the nodes of earlier
  /// searches that are not counted yet.
  Work noted_ = 0;
  Work unnoted_ = 0;
  AlignedVector<F> frames_;
  ThreadCacheOf<G> thread_cache_;
  std::vector<KeyedLead> leads_;
  SearchResult result_;
};

}  // namespace firstmove::search
