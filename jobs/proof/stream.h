// Solves any number of positions in bounded memory, the cheap ones first.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "jobs/proof/session.h"

namespace firstmove::jobs {

struct StreamOptions {
  Precision precision = Precision::value;
  /// The limit for each position.
  std::optional<Clock::duration> time_limit{};
  /// Whether to store even the answers that take less time to find than to store.
  bool keep_all = false;
  /// Without this, the caller must commit the `store` before it shows an answer.
  bool commits = true;
};

/// Most positions of a batch take less time than a message does. So each gets a quick try, in a
/// batch task with a small budget. A position that outlasts its try is *hard*. Hard positions wait
/// for the tries of the others, and then take turns as goals, each turn longer than the last.
///
/// An answer's `fact.work` includes the work of earlier runs. While a stream lives, nothing else
/// may ask its session.
class Stream {
 public:
  /// A position's place in the stream.
  using Ticket = std::uint64_t;

  Stream(Session& session, StreamOptions options) : session_(session), options_(options) {}

  /// The caller should take answers before it pushes more.
  [[nodiscard]] bool full() const;
  /// Whether every position has been popped or set aside.
  [[nodiscard]] bool empty() const { return slots_.empty(); }
  /// Whether some position still awaits its quick try.
  [[nodiscard]] bool trying() const { return !unbatched_.empty() || !batches_.empty(); }
  /// A `sibling` shares its time limit with the position before it.
  void push(Position position, bool sibling = false);

  /// Acts as if the time of every position were up.
  void end_time() { options_.time_limit = Clock::duration::zero(); }

  /// Sends out what was pushed, and waits a while for answers.
  void work(std::chrono::microseconds patience);

  /// How many of the oldest positions are answered.
  [[nodiscard]] std::size_t ready() const { return ready_; }
  /// How many of the oldest positions are answered or hard.
  [[nodiscard]] std::size_t tried() const { return tried_; }
  /// Takes the oldest answer, which must be ready.
  Answer pop();
  /// Takes the oldest position, which must be hard, out of the order. Its answer comes late.
  Ticket set_aside();
  std::vector<std::pair<Ticket, Answer>> take_late_answers() { return std::exchange(late_, {}); }

  [[nodiscard]] storage::FactStore& store() { return session_.store_; }
  /// Once all is answered, waits for the facts of the jobs that were cancelled.
  void close();

 private:
  enum class State : std::uint8_t { untried, hard, done };

  struct Slot {
    Answer answer;
    /// The ticket of the first of its siblings.
    Ticket eldest = 0;
    bool backed_up = false;
    State state = State::untried;
  };

  struct Hard {
    Answer answer;
    Ticket eldest = 0;
    /// The work of earlier runs.
    Work earlier = 0;
  };

  /// A hard position's next turn ends once the position has had `limit` work.
  struct Turn {
    Work limit = 0;
    Ticket ticket = 0;

    friend auto operator<=>(const Turn&, const Turn&) = default;
  };

  struct Pursuit {
    Turn turn;
    Clock::time_point start;
  };

  /// The time of some hard siblings. It runs while any of them has its turn.
  struct Family {
    std::size_t open = 0;
    std::size_t pursued = 0;
    Clock::duration spent{};
    Clock::time_point since{};
  };

  Slot& slot(Ticket ticket) { return slots_[ticket - first_ticket_]; }
  [[nodiscard]] Ticket next_ticket() const { return first_ticket_ + slots_.size(); }
  void drop_oldest();
  void set_state(Slot& slot, State state);
  /// Narrows an open answer by what the store has below its position, once.
  void back_up(Slot& slot);

  // Quick tries.
  void send_batches();
  void take(workers::BatchResult result);
  void keep(Fact fact);

  // Turns.
  [[nodiscard]] Work first_limit() const;
  void add_hard(Ticket ticket, Work earlier);
  [[nodiscard]] bool out_of_time(Ticket ticket, Clock::time_point now) const;
  [[nodiscard]] bool may_begin(Turn turn) const;
  void end_turns(Clock::time_point now);
  void begin_turns(Clock::time_point now);
  void take(const Finish& finish);
  void finish_hard(Ticket ticket);

  Session& session_;
  StreamOptions options_;
  /// As of the last `work`. To ask for each position would take a lock.
  bool store_empty_ = session_.store_.empty();
  std::deque<Slot> slots_;
  Ticket first_ticket_ = 0;
  std::size_t ready_ = 0;
  std::size_t tried_ = 0;
  /// Whether a position was pushed since the last `work`, so that more are likely to follow.
  bool flowing_ = false;

  /// An unanswered position is in one of these four. It may go back and forth between the last two.
  std::deque<Ticket> unbatched_;
  std::unordered_map<workers::TaskId, std::vector<Ticket>> batches_;
  std::set<Turn> turns_;
  std::map<GoalId, Pursuit> goals_;

  std::size_t batch_size_ = 1;
  /// When a batch task last ended, or was sent while no other was out.
  Clock::time_point batch_moved_;
  std::unordered_map<Ticket, Hard> hard_;
  /// By the eldest's ticket.
  std::unordered_map<Ticket, Family> families_;
  std::vector<std::pair<Ticket, Answer>> late_;
};

}  // namespace firstmove::jobs
