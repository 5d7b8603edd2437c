#include "jobs/cluster/local_transport.h"

#include <utility>

#include "solver/registry.h"
#include "storage/runs/run.h"
#include "workers/tasks/job_search.h"

namespace firstmove::jobs {

void LocalTransport::send(int /*worker*/, workers::Order order) {
  std::visit(workers::Overloaded{
                 [&](const workers::Setup& setup) { set_up(setup); },
                 [&](workers::Job& job) { worker_->start(std::move(job)); },
                 [&](workers::SampleTask& sample) { worker_->start(std::move(sample)); },
                 [&](workers::BatchTask& batch) { worker_->start(std::move(batch)); },
                 [&](workers::MatchGame& match_game) { worker_->start(std::move(match_game)); },
                 [&](workers::RetroTask& task) { retro_.start(std::move(task)); },
                 [&](workers::CertificateTask& part) { worker_->start(std::move(part)); },
                 [&](workers::NewGuide& new_guide) { worker_->adopt(std::move(new_guide)); },
                 [&](workers::TrainingTask& training) { worker_->start(std::move(training)); },
                 [&](const workers::Cancel& cancel) {
                   worker_->cancel(cancel.id);
                   retro_.cancel(cancel.id);
                 },
                 [&](workers::GossipBatch& gossip_batch) {
                   if (worker_ && gossip_batch.round == setup_.round)
                     worker_->hear(std::move(gossip_batch));
                 },
                 [](const workers::GossipNeighbours&) {},
                 [&](const workers::Shutdown&) {
                   retro_.dismiss();
                   worker_.reset();
                 },
             },
             order);
}

void LocalTransport::set_up(const workers::Setup& setup) {
  try {
    const Share share = share_of(measure_resources(), neighbours_, setup.threads, setup.memory);
    const SolverOptions options{.engine = parse_engine(setup.engine),
                                .memory = share.memory,
                                .isa = parse_isa(setup.isa),
                                .shared = !alone_};
    worker_.reset();
    retro_.set_up(setup.game, options, share.threads);
    setup_ = setup;
    next_beat_ = Clock::now();
    std::unique_ptr<Game> game = make_game(setup.game);
    const SolverOptions own = setup.guided ? workers::for_a_guide(*game, options) : options;
    worker_ = std::make_unique<workers::Worker>(
        std::move(game), own, share.threads,
        [this, round = setup.round](workers::Report report) {
          if (auto* gossip_batch = std::get_if<workers::GossipBatch>(&report))
            gossip_batch->round = round;
          post(std::move(report));
        },
        setup.hints);
    post(workers::Ready{share.threads, setup.round, storage::host_name()});
  } catch (...) {
    post(workers::current_failure());
  }
}

void LocalTransport::post(workers::Report report) {
  {
    const std::scoped_lock lock(mutex_);
    reports_.push_back(std::move(report));
  }
  posted_.notify_one();
}

void LocalTransport::post_parcel(workers::Parcel parcel) {
  {
    const std::scoped_lock lock(mutex_);
    parcels_.push_back(std::move(parcel));
  }
  posted_.notify_one();
}

std::vector<workers::Parcel> LocalTransport::take_parcels() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(parcels_, {});
}

std::optional<Letter> LocalTransport::receive(std::chrono::microseconds patience) {
  if (const Clock::time_point now = Clock::now(); now >= next_beat_) {
    next_beat_ = now + duration_of(setup_.beat_seconds());
    return Letter{0, workers::Heartbeat{processor_seconds(CLOCK_PROCESS_CPUTIME_ID)}};
  }
  std::unique_lock lock(mutex_);
  if (patience.count() > 0)
    posted_.wait_for(lock, patience, [&] { return !reports_.empty() || !parcels_.empty(); });
  if (reports_.empty()) return std::nullopt;
  Letter letter{0, std::move(reports_.front())};
  reports_.pop_front();
  return letter;
}

}  // namespace firstmove::jobs
