#include "jobs/proof/stream.h"

#include <algorithm>
#include <utility>

namespace firstmove::jobs {
namespace {

/// How far the stream runs on past one slow position.
constexpr std::size_t kWindow = std::size_t{1} << 16U;
/// Small enough that the positions in flight stay in the processor's cache.
constexpr std::size_t kLargestBatch = 512;
/// Where a batch task takes so many positions, searching one costs little more than looking up its
/// children in the store. Then only those that outlast the search have their children looked up.
constexpr std::size_t kBatchOfEasyPositions = 64;
/// An answer that took this fraction of a costly position's work is worth storing in any case.
constexpr Work kWorthKeeping = 16;

}  // namespace

bool Stream::full() const {
  return slots_.size() >= kWindow || unbatched_.size() >= kLargestBatch * session_.threads();
}

void Stream::push(Position position, bool sibling) {
  const Ticket ticket = first_ticket_ + slots_.size();
  const Ticket eldest = sibling && !slots_.empty() ? slots_.back().eldest : ticket;
  ++session_.progress_.asked;
  Slot& added = slots_.emplace_back(Slot{
      {store_empty_ ? Fact{.position = std::move(position)} : session_.known(position)}, eldest});
  if (!store_empty_ && batch_size_ < kBatchOfEasyPositions) back_up(added);
  if (added.answer.fact.bounds.settles(options_.precision)) {
    mark_done(ticket);
  } else {
    unbatched_.push_back(ticket);
  }
}

Answer Stream::pop() {
  Answer answer = std::move(slots_.front().answer);
  slots_.pop_front();
  ++first_ticket_;
  --ready_;
  return answer;
}

void Stream::work(std::chrono::microseconds patience) {
  pursue_hard_positions();
  send_batches();
  Session::Outcomes outcomes = session_.step(patience, false);
  for (workers::BatchResult& result : outcomes.solved) take(std::move(result));
  for (const Finish& finish : outcomes.finished) take(finish);
  // The workers get more before the caller turns to its output, and no answer goes out unstored.
  pursue_hard_positions();
  send_batches();
  session_.settle();
  session_.store_.commit();
  store_empty_ = session_.store_.empty();
}

void Stream::close() { session_.answer({}, options_.precision); }

void Stream::back_up(Slot& slot) {
  Fact& fact = slot.answer.fact;
  if (fact.bounds.settles(options_.precision) || std::exchange(slot.backed_up, true)) return;
  merge_into(fact, session_.backed_up(fact.position, options_.precision));
}

void Stream::mark_done(Ticket ticket) {
  slot(ticket).done = true;
  if (slot(ticket).answer.fact.bounds.settles(options_.precision)) ++session_.progress_.answered;
  while (ready_ < slots_.size() && slots_[ready_].done) ++ready_;
}

void Stream::send_batches() {
  if (session_.stopped()) {
    for (auto* queue : {&unbatched_, &hard_}) {
      for (const Ticket ticket : std::exchange(*queue, {})) {
        back_up(slot(ticket));
        mark_done(ticket);
      }
    }
  }
  while (!unbatched_.empty() && hard_.empty() &&
         batches_.size() < Session::kBatchesPerThread * session_.threads()) {
    const auto end =
        unbatched_.begin() + static_cast<std::ptrdiff_t>(std::min(batch_size_, unbatched_.size()));
    std::vector<Ticket> tickets(unbatched_.begin(), end);
    unbatched_.erase(unbatched_.begin(), end);
    std::vector<Position> positions;
    positions.reserve(tickets.size());
    for (const Ticket ticket : tickets) positions.push_back(slot(ticket).answer.fact.position);
    batches_.emplace(session_.coordinator_.submit(std::move(positions), options_.precision),
                     std::move(tickets));
  }
}

/// There are never more goals than threads, so a goal's time is spent on it and not in a queue.
void Stream::pursue_hard_positions() {
  const Clock::time_point now = session_.pool_.now();
  if (options_.time_limit) {
    for (const auto& [goal, pursuit] : goals_) {
      if (now - pursuit.clock >= *options_.time_limit) session_.withdraw(goal);
    }
  }
  while (!hard_.empty() && goals_.size() < session_.threads()) {
    const Ticket ticket = hard_.front();
    hard_.pop_front();
    const Ticket eldest = slot(ticket).eldest;
    if (std::exchange(pursued_eldest_, eldest) != eldest) pursued_since_ = now;
    goals_.emplace(session_.ask(slot(ticket).answer.fact.position, options_.precision),
                   Pursuit{ticket, now, pursued_since_});
  }
}

void Stream::take(workers::BatchResult result) {
  const std::vector<Ticket> tickets = std::move(batches_.extract(result.id).mapped());
  const std::size_t tried = result.solved.size();
  Work work = 0;
  for (std::size_t index = 0; index < tried; ++index) {
    const auto& [fact, seconds] = result.solved[index];
    Answer& answer = slot(tickets[index]).answer;
    // The store must also see a fact that contradicts it.
    const bool worth = options_.keep_all || fact.work >= session_.budgets_.costly / kWorthKeeping ||
                       intersect(answer.fact.bounds, fact.bounds).empty();
    if (worth && fact.bounds != session_.game_.limits(fact.position)) {
      session_.keep(folded(session_.game_, fact));
    }
    merge_into(answer.fact, fact);
    answer.nodes = fact.work;
    answer.seconds = seconds;
    work += fact.work;
    back_up(slot(tickets[index]));
    if (answer.fact.bounds.settles(options_.precision)) {
      mark_done(tickets[index]);
    } else {
      hard_.push_back(tickets[index]);
    }
  }
  unbatched_.insert(unbatched_.begin(), tickets.begin() + static_cast<std::ptrdiff_t>(tried),
                    tickets.end());
  // Aim for batch tasks that use about half of their budget.
  const Work fitting = tried * session_.budgets_.costly / std::max<Work>(work, 1);
  batch_size_ = std::clamp<std::size_t>(fitting, 1, std::min(2 * batch_size_, kLargestBatch));
}

void Stream::take(const Finish& finish) {
  const Pursuit pursuit = goals_.extract(finish.goal).mapped();
  Answer& answer = slot(pursuit.ticket).answer;
  merge_into(answer.fact, finish.fact);
  answer.nodes += finish.nodes;
  answer.seconds += seconds_in(session_.pool_.now() - pursuit.start);
  mark_done(pursuit.ticket);
}

}  // namespace firstmove::jobs
