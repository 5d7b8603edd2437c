#include "workers/runtime/worker.h"

#include <algorithm>
#include <utility>

#include "workers/tasks/batch_task.h"
#include "workers/tasks/certificate_task.h"
#include "workers/tasks/job_search.h"
#include "workers/tasks/match_game.h"
#include "workers/tasks/sample_task.h"
#include "workers/tasks/training_task.h"

namespace firstmove::workers {

Worker::Worker(std::unique_ptr<Game> game, SolverOptions options, int threads,
               std::function<void(Report)> report, std::vector<Hint> hints)
    : game_(std::move(game)),
      options_(options),
      report_(std::move(report)),
      hints_(std::move(hints)),
      worker_threads_(threads) {
  options_.shared = options_.shared || threads > 1;
  solver_ = game_->make_solver(options_);
  try {
    for (WorkerThread& thread : worker_threads_)
      thread.thread = std::jthread([this, &thread] { serve(thread); });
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
    for (WorkerThread& thread : worker_threads_) thread.stop = true;
  }
  changed_.notify_all();
  for (WorkerThread& thread : worker_threads_) thread.thread = {};
}

void Worker::start(Job job) {
  const TaskId id = job.id;
  enqueue(std::make_shared<Task>(Task{.id = id, .order = std::move(job), .result = {.id = id}}));
}

void Worker::enqueue(std::shared_ptr<Task> task) {
  const std::scoped_lock lock(mutex_);
  queue_.push_back(std::move(task));
  const auto coming = std::ranges::count_if(
      worker_threads_, [](const WorkerThread& thread) { return !thread.task || thread.stop; });
  if (std::cmp_less(coming, queue_.size())) {
    const auto helper = std::ranges::find_if(worker_threads_, [](const WorkerThread& thread) {
      return thread.task && thread.helping && !thread.stop;
    });
    if (helper != worker_threads_.end()) helper->stop = true;
  }
  changed_.notify_one();
}

void Worker::cancel(TaskId id) {
  const std::scoped_lock lock(mutex_);
  for (const WorkerThread& thread : worker_threads_) {
    if (thread.task && thread.task->id == id) close(*thread.task);
  }
  for (const auto& task : queue_) {
    if (task->id == id) close(*task);
  }
}

void Worker::hear(GossipBatch gossip_batch) {
  const std::scoped_lock lock(mutex_);
  gossip_.hear(std::move(gossip_batch));
  changed_.notify_one();
}

void Worker::adopt(NewGuide new_guide) {
  const std::scoped_lock lock(mutex_);
  if (new_guide.version > guide_.version) std::swap(guide_, new_guide);
}

NewGuide Worker::held_guide() {
  const std::scoped_lock lock(mutex_);
  return guide_;
}

Solver& Worker::second_opinion() {
  std::call_once(second_made_,
                 [&] { second_ = game_->make_solver(for_rechecks(*game_, options_)); });
  return *second_;
}

void Worker::close(Task& task) {
  task.closed = true;
  for (WorkerThread& thread : worker_threads_) {
    if (thread.task.get() == &task) thread.stop = true;
  }
}

void Worker::serve(WorkerThread& thread) {
  try {
    const std::unique_ptr<Searcher> searcher = solver_->make_searcher();
    for (const Hint& hint : hints_) searcher->hint(hint.position, hint.move);
    std::unique_ptr<Searcher> rechecker;
    while (take_task(thread, *searcher)) {
      if (auto* batch = std::get_if<BatchTask>(&thread.task->order)) {
        report_(run_batch(*game_, searcher, options_, std::move(*batch), thread.stop,
                          held_guide().guide));
      } else if (const auto* sample = std::get_if<SampleTask>(&thread.task->order)) {
        report_(run_sample(*game_, options_, *sample, thread.stop, held_guide().guide));
      } else if (const auto* match_game = std::get_if<MatchGame>(&thread.task->order)) {
        report_(run_match_game(*game_, searcher, *match_game, thread.stop));
      } else if (const auto* certificate_task = std::get_if<CertificateTask>(&thread.task->order)) {
        report_(run_certificate_task(*game_, *searcher, *certificate_task, thread.stop));
      } else if (const auto* training = std::get_if<TrainingTask>(&thread.task->order)) {
        report_(run_training(*searcher, *training, held_guide(), thread.stop));
      } else if (std::get<Job>(thread.task->order).recheck) {
        if (!rechecker) rechecker = second_opinion().make_searcher();
        work_on_job(thread, *rechecker);
      } else {
        work_on_job(thread, *searcher);
      }
    }
  } catch (...) {
    report_(current_failure());
  }
}

bool Worker::take_task(WorkerThread& thread, Searcher& searcher) {
  std::unique_lock lock(mutex_);
  thread.task = nullptr;
  while (!shutting_down_ && queue_.empty() && !task_to_help()) {
    if (gossip_.has_news()) {
      lock.unlock();
      gossip_.teach(searcher);
      lock.lock();
    } else {
      changed_.wait(lock);
    }
  }
  if (shutting_down_) return false;
  thread.helping = queue_.empty();
  if (thread.helping) {
    thread.task = task_to_help();
  } else {
    thread.task = std::move(queue_.front());
    queue_.pop_front();
    if (std::holds_alternative<Job>(thread.task->order)) changed_.notify_all();
  }
  ++thread.task->threads;
  thread.stop = thread.task->closed;
  return true;
}

std::shared_ptr<Worker::Task> Worker::task_to_help() const {
  std::shared_ptr<Task> loneliest;
  for (const WorkerThread& thread : worker_threads_) {
    const auto& task = thread.task;
    const Job* job = task && !task->closed ? std::get_if<Job>(&task->order) : nullptr;
    if (job == nullptr || job->recheck || job->review) continue;
    if (!loneliest || task->threads < loneliest->threads) loneliest = task;
  }
  return loneliest;
}

void Worker::work_on_job(WorkerThread& thread, Searcher& searcher) {
  Task& task = *thread.task;
  const Job& job = std::get<Job>(task.order);
  JobSearch job_search(*game_, searcher, job, thread.helping);
  while (!job_search.done()) {
    if (job.slice != 0) gossip_.teach(searcher);
    GossipUpdate update = job_search.step(thread.stop, held_guide().guide);
    update.thread = static_cast<int>(&thread - worker_threads_.data());
    if (auto gossip_batch = gossip_.tell(update)) report_(*std::move(gossip_batch));
  }
  JobResult share = job_search.take_result();
  std::unique_lock lock(mutex_);
  // A helper that is called away leaves the job running.
  if (!thread.helping || job_search.answered()) close(task);
  add_share(task.result, std::move(share));
  if (--task.threads > 0) return;
  lock.unlock();
  report_(std::move(task.result));
}

}  // namespace firstmove::workers
