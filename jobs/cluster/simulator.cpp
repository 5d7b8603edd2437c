#include "jobs/cluster/simulator.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>

#include "jobs/cluster/relay.h"
#include "workers/protocol/wire.h"
#include "workers/runtime/gossip.h"
#include "workers/tasks/batch_task.h"
#include "workers/tasks/job_search.h"
#include "workers/tasks/training_task.h"

namespace firstmove::jobs {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

}  // namespace

struct Simulator::Rank {
  struct Task {
    workers::TaskId id;
    std::variant<workers::Job, workers::BatchTask, workers::TrainingTask> order;
    bool cancelled = false;
  };

  Rank(int number, int ranks) : relay(number, ranks) {}

  Searcher& searcher_for(const Game& game, const workers::Job& job) {
    if (!job.recheck) return *searcher;
    if (!second) {
      second = game.make_solver(workers::for_rechecks(game, options));
      rechecker = second->make_searcher();
    }
    return *rechecker;
  }

  Relay relay;
  workers::Gossip gossip;
  workers::NewGuide guide;
  SolverOptions options;
  std::uint32_t round = 0;
  std::unique_ptr<Solver> solver;
  std::unique_ptr<Searcher> searcher;
  std::unique_ptr<Solver> second;
  std::unique_ptr<Searcher> rechecker;
  std::deque<Task> tasks;
  /// For the first of them.
  std::optional<workers::JobSearch> job_search;
  bool working = false;
  bool gossip_planned = false;
  double hangs_until = 0;
  double busy_seconds = 0;
};

Simulator::Simulator(const Game& game, int workers, Costs costs, Mishaps mishaps)
    : game_(game), costs_(costs), mishaps_(mishaps), random_(mishaps.seed) {
  for (int rank = 0; rank < workers; ++rank)
    ranks_.push_back(std::make_unique<Rank>(rank, workers));
  processor_mark_ = processor_seconds(CLOCK_THREAD_CPUTIME_ID);
}

Simulator::~Simulator() = default;

Clock::time_point Simulator::now() const {
  return Clock::time_point(duration_of(coordinator_time_));
}

double Simulator::chance() { return std::ldexp(static_cast<double>(random_() >> 11U), -53); }

void Simulator::at(double time, int rank, std::function<void()> action) {
  if (time < kNever) agenda_.emplace(time, std::pair(rank, std::move(action)));
}

void Simulator::transmit(double time, int rank, const std::function<void()>& arrive) {
  const bool twice = chance() < mishaps_.repeat;
  tally_.repeats += twice ? 1 : 0;
  for (int copies = twice ? 2 : 1; copies > 0; --copies)
    at(time + costs_.delay + (chance() * mishaps_.jitter), rank, arrive);
}

void Simulator::charge_coordinator() {
  if (!costs_.real_coordinator) return;
  const double mark = processor_seconds(CLOCK_THREAD_CPUTIME_ID);
  const double seconds = mark - std::exchange(processor_mark_, mark);
  coordinator_time_ += seconds;
  tally_.coordinator_seconds += seconds;
}

void Simulator::send(int worker, workers::Order order) {
  std::string bytes = workers::encode(order);
  charge_coordinator();
  coordinator_time_ += costs_.message;
  tally_.coordinator_seconds += costs_.message;
  transmit(coordinator_time_, worker, [this, worker, bytes = std::move(bytes)] {
    obey(worker, 0, workers::decode_order(bytes));
  });
}

std::optional<Letter> Simulator::receive(std::chrono::microseconds patience) {
  charge_coordinator();
  const double end = coordinator_time_ + seconds_in(patience);
  // The workers catch up with the coordinator, and then go on until one of them has news for it.
  while (!agenda_.empty() && agenda_.begin()->first <= (mail_.empty() ? end : coordinator_time_)) {
    auto event = agenda_.extract(agenda_.begin());
    auto& [rank, action] = event.mapped();
    time_ = event.key();
    if (time_ < ranks_[rank]->hangs_until) {
      at(ranks_[rank]->hangs_until, rank, std::move(action));
    } else {
      action();
    }
  }
  if (costs_.real_coordinator) processor_mark_ = processor_seconds(CLOCK_THREAD_CPUTIME_ID);
  if (mail_.empty()) {
    coordinator_time_ = end;
    return std::nullopt;
  }
  const auto letter = mail_.extract(mail_.begin());
  coordinator_time_ = std::max(coordinator_time_, letter.key()) + costs_.message;
  tally_.coordinator_seconds += costs_.message;
  return Letter{letter.mapped().first, workers::decode_report(letter.mapped().second)};
}

void Simulator::report(double time, int rank, const workers::Report& report) {
  transmit(time, 0, [this, rank, bytes = workers::encode(report)] {
    mail_.emplace(time_, std::pair(rank, bytes));
  });
}

void Simulator::obey(int rank, int sender, workers::Order order) {
  Rank& state = *ranks_[rank];
  const workers::Overloaded obey_one{
      [&](workers::Setup& setup) { set_up(rank, setup); },
      [&](workers::Job& job) { state.tasks.push_back({job.id, job}); },
      [&](workers::BatchTask& batch) { state.tasks.push_back({batch.id, batch}); },
      [&](workers::TrainingTask& training) { state.tasks.push_back({training.id, training}); },
      [&](workers::NewGuide& new_guide) {
        if (new_guide.version > state.guide.version) state.guide = std::move(new_guide);
      },
      [&](workers::Cancel& cancel) {
        for (Rank::Task& task : state.tasks)
          task.cancelled = task.cancelled || task.id == cancel.id;
      },
      [&](workers::GossipBatch& gossip_batch) {
        state.relay.pass_on(sender, gossip_batch);
        plan_gossip(rank);
        if (state.solver && gossip_batch.round == state.round)
          state.gossip.hear(std::move(gossip_batch));
      },
      [&](workers::GossipNeighbours& neighbours) {
        state.relay.set_neighbours(neighbours.workers);
      },
      [](auto&) {},
  };
  std::visit(obey_one, order);
  if (!state.working && state.solver) work(rank);
}

void Simulator::set_up(int rank, const workers::Setup& setup) {
  Rank& state = *ranks_[rank];
  if (state.solver) return;
  state.round = setup.round;
  state.options = {.engine = parse_engine(setup.engine),
                   .memory = std::max(setup.memory, kLeastMemory),
                   .shared = workers() > 1};
  state.solver = game_.make_solver(state.options);
  state.searcher = state.solver->make_searcher();
  for (const workers::Hint& hint : setup.hints) state.searcher->hint(hint.position, hint.move);
  report(time_, rank, workers::Ready{1, setup.round, "simulated"});
  beat(rank, setup.beat_seconds());
}

void Simulator::beat(int rank, double interval) {
  report(time_, rank, workers::Heartbeat{ranks_[rank]->busy_seconds});
  at(time_ + interval, rank, [this, rank, interval] { beat(rank, interval); });
}

void Simulator::work(int rank) {
  Rank& state = *ranks_[rank];
  const std::size_t learned = state.gossip.teach(*state.searcher);
  tally_.facts_learned += learned;
  state.working = !state.tasks.empty();
  if (!state.working) return;
  if (rank != 0 && chance() < mishaps_.hang + mishaps_.death) {
    const bool dies = chance() * (mishaps_.hang + mishaps_.death) < mishaps_.death;
    state.hangs_until = dies ? kNever : time_ + (chance() * mishaps_.longest_hang);
    ++tally_.hangs;
    at(state.hangs_until, rank, [this, rank] { work(rank); });
    return;
  }
  const double start = time_;
  time_ += static_cast<double>(learned) * costs_.fact;
  const auto& order = state.tasks.front().order;
  double end = time_;
  if (std::holds_alternative<workers::Job>(order)) {
    end += work_on_job(rank);
  } else if (std::holds_alternative<workers::BatchTask>(order)) {
    end += work_on_batch(rank);
  } else {
    end += work_on_training(rank);
  }
  time_ = start;
  state.busy_seconds += end - start;
  tally_.busy_seconds += end - start;
  at(end, rank, [this, rank] { work(rank); });
}

// A slice is searched at its start, but nobody hears of it before its end. It is not cut short by
// a cancellation, as a real one is.
double Simulator::work_on_job(int rank) {
  Rank& state = *ranks_[rank];
  const Rank::Task& task = state.tasks.front();
  const auto& job = std::get<workers::Job>(task.order);
  double seconds = state.job_search ? 0 : static_cast<double>(job.known_facts.size()) * costs_.fact;
  workers::JobSearch& job_search =
      state.job_search ? *state.job_search
                       : state.job_search.emplace(game_, state.searcher_for(game_, job), job);
  const Work before = job_search.work();
  const std::atomic<bool> stop = task.cancelled;
  const workers::GossipUpdate update = job_search.step(stop, state.guide.guide);
  seconds += static_cast<double>(job_search.work() - before) * costs_.node;
  seconds += static_cast<double>(update.facts.size() + job.leads.size()) * costs_.fact;
  if (auto gossip_batch = state.gossip.tell(update)) {
    gossip_batch->round = state.round;
    at(time_ + seconds, rank, [this, rank, post = *std::move(gossip_batch)] {
      ranks_[rank]->relay.send(post);
      plan_gossip(rank);
    });
  }
  if (job_search.done()) {
    ++tally_.results;
    report(time_ + seconds, rank, job_search.take_result());
    state.job_search.reset();
    state.tasks.pop_front();
  }
  return seconds;
}

double Simulator::work_on_batch(int rank) {
  Rank& state = *ranks_[rank];
  Rank::Task task = std::move(state.tasks.front());
  state.tasks.pop_front();
  const std::atomic<bool> stop = task.cancelled;
  workers::BatchResult result = workers::run_batch(
      game_, state.searcher, state.options, std::get<workers::BatchTask>(std::move(task.order)),
      stop, state.guide.guide);
  double seconds = 0;
  for (workers::BatchAnswer& answer : result.solved) {
    answer.seconds = static_cast<double>(answer.fact.work) * costs_.node;
    seconds += answer.seconds;
  }
  ++tally_.results;
  report(time_ + seconds, rank, result);
  return seconds;
}

double Simulator::work_on_training(int rank) {
  Rank& state = *ranks_[rank];
  const Rank::Task task = std::move(state.tasks.front());
  state.tasks.pop_front();
  const auto& training = std::get<workers::TrainingTask>(task.order);
  const std::atomic<bool> stop = task.cancelled;
  const workers::TrainingResult result =
      workers::run_training(*state.searcher, training, state.guide, stop);
  const double seconds = result.guide ? static_cast<double>(training.budget) * costs_.node : 0;
  ++tally_.results;
  report(time_ + seconds, rank, result);
  return seconds;
}

void Simulator::plan_gossip(int rank) {
  Rank& state = *ranks_[rank];
  if (!state.relay.has_post() || std::exchange(state.gossip_planned, true)) return;
  at(time_ + Relay::kPauseSeconds, rank, [this, rank] {
    ranks_[rank]->gossip_planned = false;
    for (auto& [neighbour, gossip_batch] : ranks_[rank]->relay.take_post()) {
      transmit(time_, neighbour, [this, rank, to = neighbour, post = std::move(gossip_batch)] {
        obey(to, rank, post);
      });
    }
  });
}

}  // namespace firstmove::jobs
