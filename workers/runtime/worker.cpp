#include "workers/runtime/worker.h"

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
      crew_(threads) {
  options_.shared = options_.shared || threads > 1;
  solver_ = game_->make_solver(options_);
  try {
    for (int thread = 0; thread < threads; ++thread)
      threads_.emplace_back([this, thread] { serve(thread); });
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
    crew_.stop_all();
  }
  changed_.notify_all();
  threads_.clear();
}

void Worker::start(Crew::Task task) {
  const std::scoped_lock lock(mutex_);
  crew_.add(std::move(task));
  changed_.notify_one();
}

void Worker::cancel(TaskId id) {
  const std::scoped_lock lock(mutex_);
  crew_.cancel(id);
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

void Worker::serve(int thread) {
  try {
    const std::unique_ptr<Searcher> searcher = solver_->make_searcher();
    for (const Hint& hint : hints_) searcher->hint(hint.position, hint.move);
    std::unique_ptr<Searcher> rechecker;
    const std::atomic<bool>& stop = crew_.stop(thread);
    const Overloaded work_on{
        [&](BatchTask& batch) {
          report_(
              run_batch(*game_, searcher, options_, std::move(batch), stop, held_guide().guide));
        },
        [&](SampleTask& sample) {
          report_(run_sample(*game_, options_, sample, stop, held_guide().guide));
        },
        [&](MatchGame& match_game) { report_(run_match_game(*game_, searcher, match_game, stop)); },
        [&](CertificateTask& part) {
          report_(run_certificate_task(*game_, *searcher, part, stop));
        },
        [&](TrainingTask& training) {
          report_(run_training(*searcher, training, held_guide(), stop));
        },
        [&](Job& job) {
          if (job.recheck && !rechecker) rechecker = second_opinion().make_searcher();
          work_on_job(thread, job, job.recheck ? *rechecker : *searcher);
        },
    };
    while (Crew::Task* task = take_task(thread, *searcher)) std::visit(work_on, *task);
  } catch (...) {
    report_(current_failure());
  }
}

Crew::Task* Worker::take_task(int thread, Searcher& searcher) {
  std::unique_lock lock(mutex_);
  crew_.release(thread);
  while (!shutting_down_ && !crew_.has_work()) {
    if (gossip_.has_news()) {
      lock.unlock();
      gossip_.teach(searcher);
      lock.lock();
    } else {
      changed_.wait(lock);
    }
  }
  if (shutting_down_) return nullptr;
  Crew::Task& task = crew_.take(thread);
  if (!crew_.helping(thread) && std::holds_alternative<Job>(task)) changed_.notify_all();
  return &task;
}

void Worker::work_on_job(int thread, const Job& job, Searcher& searcher) {
  JobSearch job_search(*game_, searcher, job, crew_.helping(thread));
  while (!job_search.done()) {
    if (job.slice != 0) gossip_.teach(searcher);
    GossipUpdate update = job_search.step(crew_.stop(thread), held_guide().guide);
    update.thread = thread;
    if (auto gossip_batch = gossip_.tell(update)) report_(*std::move(gossip_batch));
  }
  JobResult share = job_search.take_result();
  std::unique_lock lock(mutex_);
  std::optional<JobResult> result = crew_.hand_in(thread, std::move(share), job_search.answered());
  lock.unlock();
  if (result) report_(*std::move(result));
}

}  // namespace firstmove::workers
