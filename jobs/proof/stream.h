// Solves any number of positions in bounded memory, and answers them in order.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "jobs/proof/session.h"

namespace firstmove::jobs {

struct StreamOptions {
  Precision precision = Precision::value;
  /// The limit for each position.
  std::optional<Clock::duration> time_limit{};
  /// Whether to store even the answers that take less time to find than to store.
  bool keep_all = false;
};

/// Most positions of a batch take less time than a message does. So they go to the workers in
/// batch tasks, each with a small budget, and only those that outlast it become goals.
///
/// While it lives, nothing else may ask its session.
class Stream {
 public:
  Stream(Session& session, StreamOptions options) : session_(session), options_(options) {}

  /// The caller should take answers before it pushes more.
  [[nodiscard]] bool full() const;
  [[nodiscard]] bool empty() const { return slots_.empty(); }
  /// A `sibling` shares its time limit with the position before it.
  void push(Position position, bool sibling = false);

  /// Acts as if the time of every position were up.
  void end_time() { options_.time_limit = Clock::duration::zero(); }

  /// Sends out what was pushed, and waits a while for answers.
  void work(std::chrono::microseconds patience);

  /// How many of the oldest positions are answered.
  [[nodiscard]] std::size_t ready() const { return ready_; }
  /// Takes the oldest answer, which must be ready.
  Answer pop();

  /// Once it is empty, waits for the facts of the jobs that were cancelled.
  void close();

 private:
  /// A position's place in the stream.
  using Ticket = std::uint64_t;

  struct Slot {
    Answer answer;
    /// The ticket of the first of its siblings.
    Ticket eldest = 0;
    bool backed_up = false;
    bool done = false;
  };

  struct Pursuit {
    Ticket ticket;
    Clock::time_point start;
    /// When it or one of its siblings was first pursued.
    Clock::time_point clock;
  };

  Slot& slot(Ticket ticket) { return slots_[ticket - first_ticket_]; }
  /// Narrows an open answer by what the store has below its position, once.
  void back_up(Slot& slot);
  void mark_done(Ticket ticket);
  void send_batches();
  void pursue_hard_positions();
  void take(workers::BatchResult result);
  void take(const Finish& finish);

  Session& session_;
  StreamOptions options_;
  /// As of the last `work`. To ask for each position would take a lock.
  bool store_empty_ = session_.store_.empty();
  std::deque<Slot> slots_;
  Ticket first_ticket_ = 0;
  std::size_t ready_ = 0;

  /// An unanswered position is in one of these four, and passes through them in this order.
  std::deque<Ticket> unbatched_;
  std::unordered_map<workers::TaskId, std::vector<Ticket>> batches_;
  std::deque<Ticket> hard_;
  std::map<GoalId, Pursuit> goals_;

  std::size_t batch_size_ = 1;
  /// The siblings that were last pursued, by their eldest, and when that began.
  std::optional<Ticket> pursued_eldest_;
  Clock::time_point pursued_since_;
};

}  // namespace firstmove::jobs
