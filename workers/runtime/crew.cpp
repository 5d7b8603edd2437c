#include "workers/runtime/crew.h"

#include <algorithm>
#include <utility>

#include "workers/tasks/job_search.h"

namespace firstmove::workers {

void Crew::add(Task task) {
  const TaskId id = std::visit([](const auto& order) { return order.id; }, task);
  const Job* job = std::get_if<Job>(&task);
  const bool alone = job == nullptr || job->recheck;
  const bool searches = !alone && !job->review;
  queue_.push_back(
      std::make_shared<Assignment>(Assignment{id, std::move(task), alone, {.id = id}}));
  if (searches) share_out();

  const auto coming =
      std::ranges::count_if(hands_, [](const Hand& hand) { return !hand.work || hand.stop; });
  if (std::cmp_greater_equal(coming, queue_.size())) return;
  if (Hand& helper = *std::ranges::max_element(hands_, {}, crowd_of); crowd_of(helper) > 0)
    call_away(helper);
}

int Crew::crowd_of(const Hand& hand) {
  return hand.work && hand.helping && !hand.stop ? hand.work->staying : 0;
}

void Crew::call_away(Hand& helper) {
  helper.stop = true;
  --helper.work->staying;
}

void Crew::share_out() {
  const std::size_t tasks = queue_.size() + std::ranges::count_if(hands_, [](const Hand& hand) {
                              return hand.work && !hand.helping && !hand.stop;
                            });
  const auto fair = static_cast<int>((hands_.size() + tasks - 1) / tasks);
  for (Hand& hand : hands_) {
    if (crowd_of(hand) > fair) call_away(hand);
  }
}

void Crew::cancel(TaskId id) {
  for (const Hand& hand : hands_) {
    if (hand.work && hand.work->id == id) close(*hand.work);
  }
  for (const auto& work : queue_) {
    if (work->id == id) close(*work);
  }
}

void Crew::stop_all() {
  for (Hand& hand : hands_) hand.stop = true;
}

void Crew::close(Assignment& work) {
  work.closed = true;
  for (Hand& hand : hands_) {
    if (hand.work.get() == &work) hand.stop = true;
  }
}

const std::shared_ptr<Crew::Assignment>* Crew::loneliest() const {
  const std::shared_ptr<Assignment>* found = nullptr;
  for (const Hand& hand : hands_) {
    if (!hand.work || hand.work->closed || hand.work->alone) continue;
    if (found == nullptr || hand.work->staying < (*found)->staying) found = &hand.work;
  }
  return found;
}

Crew::Task& Crew::take(int thread) {
  Hand& hand = hands_[thread];
  hand.helping = queue_.empty();
  if (hand.helping) {
    hand.work = *loneliest();
  } else {
    hand.work = std::move(queue_.front());
    queue_.pop_front();
  }
  ++hand.work->threads;
  ++hand.work->staying;
  hand.stop = hand.work->closed;
  return hand.work->task;
}

std::optional<JobResult> Crew::hand_in(int thread, JobResult share, bool answered) {
  Assignment& work = *hands_[thread].work;
  // A helper that is called away leaves the job running.
  if (!helping(thread) || answered) close(work);
  if (helping(thread)) {
    // Helpers only add to a review's look ahead. Once one of them is through, that is complete.
    share.split = {};
    work.alone = work.alone || !hands_[thread].stop;
  }
  add_share(work.result, std::move(share));
  if (--work.threads > 0) return std::nullopt;
  return std::move(work.result);
}

}  // namespace firstmove::workers
