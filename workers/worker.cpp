#include "workers/worker.h"

#include <algorithm>
#include <utility>

#include "workers/bout.h"
#include "workers/commission.h"
#include "workers/errand.h"
#include "workers/sweep.h"

namespace firstmove::workers {

Worker::Worker(std::unique_ptr<Game> game, SolverOptions options, int threads,
               std::function<void(Report)> report)
    : game_(std::move(game)), options_(options), report_(std::move(report)), seats_(threads) {
  options_.shared = options_.shared || threads > 1;
  solver_ = game_->make_solver(options_);
  try {
    for (Seat& seat : seats_) seat.thread = std::jthread([this, &seat] { serve(seat); });
  } catch (...) {
    dismiss();
    throw;
  }
}

Worker::~Worker() { dismiss(); }

void Worker::dismiss() {
  {
    const std::scoped_lock lock(mutex_);
    shutting_down_ = true;
    for (Seat& seat : seats_) seat.stop = true;
  }
  changed_.notify_all();
  for (Seat& seat : seats_) seat.thread = {};
}

void Worker::start(Job job) {
  const JobId id = job.id;
  enqueue(std::make_shared<Task>(Task{.id = id, .order = std::move(job), .result = {.id = id}}));
}

void Worker::enqueue(std::shared_ptr<Task> task) {
  const std::scoped_lock lock(mutex_);
  queue_.push_back(std::move(task));
  const auto coming =
      std::ranges::count_if(seats_, [](const Seat& seat) { return !seat.task || seat.stop; });
  if (std::cmp_less(coming, queue_.size())) {
    const auto helper = std::ranges::find_if(
        seats_, [](const Seat& seat) { return seat.task && seat.helping && !seat.stop; });
    if (helper != seats_.end()) helper->stop = true;
  }
  changed_.notify_one();
}

void Worker::cancel(JobId id) {
  const std::scoped_lock lock(mutex_);
  for (const Seat& seat : seats_) {
    if (seat.task && seat.task->id == id) close(*seat.task);
  }
  for (const auto& task : queue_) {
    if (task->id == id) close(*task);
  }
}

void Worker::hear(Circular circular) {
  const std::scoped_lock lock(mutex_);
  grapevine_.hear(std::move(circular));
  changed_.notify_one();
}

Solver& Worker::second_opinion() {
  std::call_once(second_made_,
                 [&] { second_ = game_->make_solver(for_rechecks(*game_, options_)); });
  return *second_;
}

void Worker::close(Task& task) {
  task.closed = true;
  for (Seat& seat : seats_) {
    if (seat.task.get() == &task) seat.stop = true;
  }
}

void Worker::serve(Seat& seat) {
  try {
    const std::unique_ptr<Searcher> searcher = solver_->make_searcher();
    ShardRunner shards(*game_, options_.isa, held_);
    std::unique_ptr<Searcher> rechecker;
    while (take_task(seat, *searcher)) {
      if (auto* sweep = std::get_if<Sweep>(&seat.task->order)) {
        report_(run_sweep(*game_, searcher, options_, std::move(*sweep), seat.stop));
      } else if (const auto* bout = std::get_if<Bout>(&seat.task->order)) {
        report_(run_bout(*game_, *bout, seat.stop));
      } else if (const auto* shard = std::get_if<Shard>(&seat.task->order)) {
        report_(shards.run(*shard));
      } else if (const auto* commission = std::get_if<Commission>(&seat.task->order)) {
        report_(run_commission(*game_, *searcher, *commission, seat.stop));
      } else if (std::get<Job>(seat.task->order).recheck) {
        if (!rechecker) rechecker = second_opinion().make_searcher();
        work_on_job(seat, *rechecker);
      } else {
        work_on_job(seat, *searcher);
      }
    }
  } catch (...) {
    report_(current_failure());
  }
}

bool Worker::take_task(Seat& seat, Searcher& searcher) {
  std::unique_lock lock(mutex_);
  seat.task = nullptr;
  while (!shutting_down_ && queue_.empty() && !task_to_help()) {
    if (grapevine_.has_news()) {
      lock.unlock();
      grapevine_.teach(searcher);
      lock.lock();
    } else {
      changed_.wait(lock);
    }
  }
  if (shutting_down_) return false;
  seat.helping = queue_.empty();
  if (seat.helping) {
    seat.task = task_to_help();
  } else {
    seat.task = std::move(queue_.front());
    queue_.pop_front();
    if (std::holds_alternative<Job>(seat.task->order)) changed_.notify_all();
  }
  ++seat.task->threads;
  seat.stop = seat.task->closed;
  return true;
}

std::shared_ptr<Worker::Task> Worker::task_to_help() const {
  std::shared_ptr<Task> loneliest;
  for (const Seat& seat : seats_) {
    const auto& task = seat.task;
    const Job* job = task && !task->closed ? std::get_if<Job>(&task->order) : nullptr;
    if (job == nullptr || job->recheck) continue;
    if (!loneliest || task->threads < loneliest->threads) loneliest = task;
  }
  return loneliest;
}

void Worker::work_on_job(Seat& seat, Searcher& searcher) {
  Task& task = *seat.task;
  const Job& job = std::get<Job>(task.order);
  Errand errand(*game_, searcher, job, seat.helping);
  while (!errand.done()) {
    if (job.slice != 0) grapevine_.teach(searcher);
    Tidings tidings = errand.step(seat.stop);
    tidings.seat = static_cast<int>(&seat - seats_.data());
    if (auto circular = grapevine_.tell(tidings)) report_(*std::move(circular));
  }
  JobResult share = errand.take_result();
  std::unique_lock lock(mutex_);
  // A helper that is called away leaves the job running.
  if (!seat.helping || errand.answered()) close(task);
  add_share(task.result, std::move(share));
  if (--task.threads > 0) return;
  lock.unlock();
  report_(std::move(task.result));
}

}  // namespace firstmove::workers
