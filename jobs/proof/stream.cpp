#include "jobs/proof/stream.h"

#include <algorithm>
#include <utility>

namespace firstmove::jobs {
namespace {

/// The most positions in the order, and the most hard positions.
constexpr std::size_t kWindow = std::size_t{1} << 16U;
/// A hard position has its first turn once so many others have followed it, so that a long batch
/// does not hold back all its output until its end.
constexpr Stream::Ticket kLongestWait = Stream::Ticket{1} << 18U;
/// Quick tries wait no longer than this for a turn to end.
constexpr std::chrono::seconds kLongestHoldUp{1};
/// Small enough that the positions in flight stay in the processor's cache.
constexpr std::size_t kLargestBatch = 512;
/// Where a batch task takes so many positions, searching one costs little more than looking up its
/// children in the store. Then only those that outlast the search have their children looked up.
constexpr std::size_t kBatchOfEasyPositions = 64;
/// An answer that took this fraction of a costly position's work is worth storing in any case.
constexpr Work kWorthKeeping = 16;

}  // namespace

bool Stream::full() const {
  return slots_.size() >= kWindow || hard_.size() >= kWindow ||
         unbatched_.size() >= kLargestBatch * session_.threads();
}

void Stream::push(Position position, bool sibling) {
  const Ticket ticket = next_ticket();
  const Ticket eldest = sibling && !slots_.empty() ? slots_.back().eldest : ticket;
  ++session_.progress_.asked;
  flowing_ = true;
  Slot& added = slots_.emplace_back(Slot{
      {store_empty_ ? Fact{.position = std::move(position)} : session_.known(position)}, eldest});
  if (!store_empty_ && batch_size_ < kBatchOfEasyPositions) back_up(added);
  if (added.answer.fact.bounds.settles(options_.precision)) {
    set_state(added, State::done);
  } else {
    unbatched_.push_back(ticket);
  }
}

Answer Stream::pop() {
  Answer answer = std::move(slots_.front().answer);
  --ready_;
  drop_oldest();
  return answer;
}

Stream::Ticket Stream::set_aside() {
  drop_oldest();
  while (ready_ < tried_ && slots_[ready_].state == State::done) ++ready_;
  return first_ticket_ - 1;
}

void Stream::drop_oldest() {
  slots_.pop_front();
  ++first_ticket_;
  --tried_;
}

void Stream::work(std::chrono::microseconds patience) {
  const auto hand_out = [&] {
    send_batches();
    if (hard_.empty()) return;
    const Clock::time_point now = session_.pool_.now();
    end_turns(now);
    begin_turns(now);
  };
  const std::size_t answered = ready_ + late_.size();
  hand_out();
  if (ready_ + late_.size() > answered) patience = {};
  Session::Outcomes outcomes = session_.step(patience, false);
  for (workers::BatchResult& result : outcomes.solved) take(std::move(result));
  for (const Finish& finish : outcomes.finished) take(finish);
  // The workers get more before the caller turns to its output.
  hand_out();
  session_.settle();
  if (options_.commits) store().commit();
  store().expect_more_look_ups();
  store_empty_ = store().empty();
  flowing_ = false;
}

void Stream::close() { session_.answer({}, options_.precision); }

void Stream::back_up(Slot& slot) {
  Fact& fact = slot.answer.fact;
  if (fact.bounds.settles(options_.precision) || std::exchange(slot.backed_up, true)) return;
  merge_into(fact, session_.backed_up(fact.position, options_.precision));
}

void Stream::set_state(Slot& slot, State state) {
  slot.state = state;
  if (state == State::done && slot.answer.fact.bounds.settles(options_.precision))
    ++session_.progress_.answered;
  for (auto next = slots_.begin() + static_cast<std::ptrdiff_t>(tried_);
       next != slots_.end() && next->state != State::untried; ++next)
    ++tried_;
  while (ready_ < tried_ && slots_[ready_].state == State::done) ++ready_;
}

void Stream::send_batches() {
  if (session_.stopped()) {
    for (const Ticket ticket : std::exchange(unbatched_, {})) {
      back_up(slot(ticket));
      set_state(slot(ticket), State::done);
    }
  }
  while (!unbatched_.empty() && batches_.size() < Session::kBatchesPerThread * session_.threads()) {
    const auto end =
        unbatched_.begin() + static_cast<std::ptrdiff_t>(std::min(batch_size_, unbatched_.size()));
    std::vector<Ticket> tickets(unbatched_.begin(), end);
    unbatched_.erase(unbatched_.begin(), end);
    std::vector<Position> positions;
    positions.reserve(tickets.size());
    for (const Ticket ticket : tickets) positions.push_back(slot(ticket).answer.fact.position);
    if (batches_.empty()) batch_moved_ = session_.pool_.now();
    batches_.emplace(session_.coordinator_.submit(std::move(positions), options_.precision),
                     std::move(tickets));
  }
}

void Stream::take(workers::BatchResult result) {
  const std::vector<Ticket> tickets = std::move(batches_.extract(result.id).mapped());
  const std::size_t tried = result.solved.size();
  batch_moved_ = session_.pool_.now();
  Work work = 0;
  for (std::size_t index = 0; index < tried; ++index) {
    auto& [fact, seconds] = result.solved[index];
    Slot& taken = slot(tickets[index]);
    Answer& answer = taken.answer;
    const bool settled = fact.bounds.settles(options_.precision);
    // A new fact would end the position's lead.
    const Work earlier =
        settled ? 0 : answer.fact.work + store().lead(session_.game_.fold(fact.position).position);
    // The store must also see a fact that contradicts it.
    const bool worth = options_.keep_all || fact.work >= session_.budgets_.costly / kWorthKeeping ||
                       intersect(answer.fact.bounds, fact.bounds).empty();
    if (worth && fact.bounds != session_.game_.limits(fact.position)) keep(fact);
    merge_into(answer.fact, fact);
    answer.nodes = fact.work;
    answer.seconds = seconds;
    work += fact.work;
    back_up(taken);
    if (answer.fact.bounds.settles(options_.precision)) {
      set_state(taken, State::done);
    } else {
      add_hard(tickets[index], earlier);
    }
  }
  unbatched_.insert(unbatched_.begin(), tickets.begin() + static_cast<std::ptrdiff_t>(tried),
                    tickets.end());
  // Aim for batch tasks that use about half of their budget.
  const Work fitting = tried * session_.budgets_.costly / std::max<Work>(work, 1);
  batch_size_ = std::clamp<std::size_t>(fitting, 1, std::min(2 * batch_size_, kLargestBatch));
}

void Stream::keep(Fact fact) {
  fact = folded(session_.game_, std::move(fact));
  if (!goals_.empty()) {
    session_.keep(fact);
    return;
  }
  // With no goal, the coordinator has no use for the fact.
  store().keep(fact);
  ++session_.progress_.facts;
}

// Most rows of a usual test set then need no second turn, for which a table may have forgotten
// the first.
Work Stream::first_limit() const { return Budgets::kTurnGrowth * session_.budgets_.first_turn; }

void Stream::add_hard(Ticket ticket, Work earlier) {
  Slot& added = slot(ticket);
  hard_.emplace(ticket, Hard{std::move(added.answer), added.eldest, earlier});
  ++families_[added.eldest].open;
  turns_.insert({first_limit(), ticket});
  set_state(added, State::hard);
}

bool Stream::out_of_time(Ticket ticket, Clock::time_point now) const {
  if (!options_.time_limit) return false;
  const Family& family = families_.at(hard_.at(ticket).eldest);
  const Clock::duration running = family.pursued > 0 ? now - family.since : Clock::duration{};
  return family.spent + running >= *options_.time_limit;
}

bool Stream::may_begin(Turn turn) const {
  return (!trying() && !flowing_) ||
         (turn.limit == first_limit() && next_ticket() - turn.ticket > kLongestWait);
}

void Stream::end_turns(Clock::time_point now) {
  const bool held_up = !batches_.empty() && now - batch_moved_ >= kLongestHoldUp;
  for (const auto& [goal, pursuit] : goals_) {
    if (out_of_time(pursuit.turn.ticket, now) || (held_up && now - pursuit.start >= kLongestHoldUp))
      session_.withdraw(goal);
  }
}

/// There are never more goals than threads, so a goal's time is spent on it and not in a queue.
void Stream::begin_turns(Clock::time_point now) {
  while (!turns_.empty()) {
    const Turn turn = *turns_.begin();
    const bool over = session_.stopped() || out_of_time(turn.ticket, now);
    if (!over && (goals_.size() >= session_.threads() || !may_begin(turn))) return;
    turns_.erase(turns_.begin());
    if (over) {
      finish_hard(turn.ticket);
      continue;
    }
    const Hard& hard = hard_.at(turn.ticket);
    Family& family = families_.at(hard.eldest);
    if (family.pursued++ == 0) family.since = now;
    // A turn need not end if no position waits for a thread.
    const bool alone = hard_.size() <= session_.threads() && !trying() && !flowing_;
    goals_.emplace(session_.ask(hard.answer.fact.position, options_.precision,
                                alone ? kUnlimitedWork : turn.limit),
                   Pursuit{turn, now});
  }
}

void Stream::take(const Finish& finish) {
  const auto [turn, start] = goals_.extract(finish.goal).mapped();
  const Clock::time_point now = session_.pool_.now();
  Hard& hard = hard_.at(turn.ticket);
  merge_into(hard.answer.fact, finish.fact);
  hard.answer.nodes += finish.nodes;
  hard.answer.seconds += seconds_in(now - start);
  Family& family = families_.at(hard.eldest);
  if (--family.pursued == 0) family.spent += now - family.since;
  if (hard.answer.fact.bounds.settles(options_.precision) || out_of_time(turn.ticket, now)) {
    finish_hard(turn.ticket);
  } else {
    turns_.insert(
        {std::min(turn.limit, kUnlimitedWork / Budgets::kTurnGrowth) * Budgets::kTurnGrowth,
         turn.ticket});
  }
}

void Stream::finish_hard(Ticket ticket) {
  auto [answer, eldest, earlier] = std::move(hard_.extract(ticket).mapped());
  if (--families_.at(eldest).open == 0) families_.erase(eldest);
  Fact& fact = answer.fact;
  fact.work = std::max(fact.work, earlier + answer.nodes);
  const bool settled = fact.bounds.settles(options_.precision);
  // The store has the work of only one of the proof's questions.
  if (settled) store().note_work(session_.game_.fold(fact.position).position, fact.work);
  if (ticket >= first_ticket_) {
    slot(ticket).answer = std::move(answer);
    set_state(slot(ticket), State::done);
  } else {
    session_.progress_.answered += settled ? 1 : 0;
    late_.emplace_back(ticket, std::move(answer));
  }
}

}  // namespace firstmove::jobs
