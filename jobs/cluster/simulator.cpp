#include "jobs/cluster/simulator.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>

#include "jobs/cluster/relay.h"
#include "solver/core/uniform.h"
#include "workers/protocol/wire.h"
#include "workers/runtime/gossip.h"
#include "workers/tasks/batch_task.h"
#include "workers/tasks/job_search.h"
#include "workers/tasks/sample_task.h"
#include "workers/tasks/training_task.h"

namespace firstmove::jobs {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

}  // namespace

struct Simulator::Thread {
  struct Task {
    workers::TaskId id;
    std::variant<workers::Job, workers::SampleTask, workers::BatchTask, workers::TrainingTask>
        order;
    bool cancelled = false;
  };

  int number;
  std::unique_ptr<Searcher> searcher;
  std::unique_ptr<Searcher> rechecker{};
  std::unique_ptr<Task> task{};
  std::unique_ptr<workers::JobSearch> job_search{};
  /// Where its last slice ended.
  std::vector<Mark> marks{};
  bool working = false;
};

/// What a step of a thread's work comes to.
struct Simulator::Outcome {
  Work nodes = 0;
  std::size_t facts = 0;
  std::optional<workers::GossipBatch> gossip{};
  /// If the task has ended.
  std::optional<workers::Report> result{};
};

struct Simulator::Rank {
  Rank(int number, int ranks) : relay(number, ranks) {}

  Searcher& searcher_for(const Game& game, Thread& thread, const workers::Job& job) {
    if (!job.recheck) return *thread.searcher;
    if (!second) second = game.make_solver(workers::for_rechecks(game, options));
    if (!thread.rechecker) thread.rechecker = second->make_searcher();
    return *thread.rechecker;
  }

  Relay relay;
  workers::Gossip gossip;
  workers::NewGuide guide;
  SolverOptions options;
  std::uint32_t round = 0;
  std::unique_ptr<Solver> solver;
  std::unique_ptr<Solver> second;
  std::deque<Thread> threads;
  std::deque<Thread::Task> queue;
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

double Simulator::chance() { return uniform(random_); }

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
  if (!costs_.measured) return;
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
  if (costs_.measured) processor_mark_ = processor_seconds(CLOCK_THREAD_CPUTIME_ID);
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
      [&](workers::Job& job) { state.queue.push_back({job.id, job}); },
      [&](workers::SampleTask& sample) { state.queue.push_back({sample.id, sample}); },
      [&](workers::BatchTask& batch) { state.queue.push_back({batch.id, batch}); },
      [&](workers::TrainingTask& training) { state.queue.push_back({training.id, training}); },
      [&](workers::NewGuide& new_guide) {
        if (new_guide.version > state.guide.version) state.guide = std::move(new_guide);
      },
      [&](workers::Cancel& cancel) {
        for (Thread::Task& task : state.queue) task.cancelled |= task.id == cancel.id;
        for (Thread& thread : state.threads) {
          if (thread.task) thread.task->cancelled |= thread.task->id == cancel.id;
        }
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
  wake(rank);
}

void Simulator::set_up(int rank, const workers::Setup& setup) {
  Rank& state = *ranks_[rank];
  if (state.solver) return;
  state.round = setup.round;
  state.options = {.engine = parse_engine(setup.engine),
                   .memory = std::max(setup.memory, kLeastMemory),
                   .shared = workers() > 1 || setup.threads > 1};
  state.solver = game_.make_solver(state.options);
  const int threads = std::max(1, setup.threads);
  for (int thread = 0; thread < threads; ++thread) {
    Searcher& searcher =
        *state.threads.emplace_back(Thread{thread, state.solver->make_searcher()}).searcher;
    for (const workers::Hint& hint : setup.hints) searcher.hint(hint.position, hint.move);
  }
  report(time_, rank, workers::Ready{threads, setup.round, "simulated"});
  beat(rank, setup.beat_seconds());
}

void Simulator::beat(int rank, double interval) {
  report(time_, rank, workers::Heartbeat{ranks_[rank]->busy_seconds});
  at(time_ + interval, rank, [this, rank, interval] { beat(rank, interval); });
}

void Simulator::wake(int rank) {
  Rank& state = *ranks_[rank];
  for (int thread = 0; std::cmp_less(thread, state.threads.size()); ++thread) {
    if (state.threads[thread].working) continue;
    if (state.queue.empty() && !state.gossip.has_news()) return;
    work(rank, thread);
  }
}

// A step is done at its start, but no other rank hears of it before its end. A slice is not cut
// short by a cancellation, as a real one is.
void Simulator::work(int rank, int thread) {
  Rank& state = *ranks_[rank];
  Thread& own = state.threads[thread];
  const double mark = costs_.measured ? processor_seconds(CLOCK_THREAD_CPUTIME_ID) : 0;
  const std::size_t learned = state.gossip.teach(*own.searcher);
  tally_.facts_learned += learned;
  if (!own.task && !state.queue.empty()) {
    own.task = std::make_unique<Thread::Task>(std::move(state.queue.front()));
    state.queue.pop_front();
  }
  own.working = own.task != nullptr;
  if (!own.working) return;
  const auto go_on = [this, rank, thread] { work(rank, thread); };
  if (rank != 0 && chance() < mishaps_.hang + mishaps_.death) {
    const bool dies = chance() * (mishaps_.hang + mishaps_.death) < mishaps_.death;
    state.hangs_until = dies ? kNever : time_ + (chance() * mishaps_.longest_hang);
    ++tally_.hangs;
    at(state.hangs_until, rank, go_on);
    return;
  }

  Outcome outcome = work_on(rank, own);
  const double seconds = costs_.measured
                             ? processor_seconds(CLOCK_THREAD_CPUTIME_ID) - mark
                             : (static_cast<double>(outcome.nodes) * costs_.node) +
                                   (static_cast<double>(learned + outcome.facts) * costs_.fact);
  state.busy_seconds += seconds;
  tally_.busy_seconds += seconds;
  if (outcome.gossip) {
    outcome.gossip->round = state.round;
    at(time_ + seconds, rank, [this, rank, post = *std::move(outcome.gossip)] {
      ranks_[rank]->relay.send(post);
      plan_gossip(rank);
    });
  }
  if (outcome.result) {
    ++tally_.results;
    report(time_ + seconds, rank, *outcome.result);
    own.job_search.reset();
    own.task.reset();
  }
  at(time_ + seconds, rank, go_on);
}

Simulator::Outcome Simulator::work_on(int rank, Thread& thread) {
  const Rank& state = *ranks_[rank];
  const std::atomic<bool> stop = thread.task->cancelled;
  const workers::Overloaded work_on_one{
      [&](const workers::Job& /*job*/) { return work_on_job(rank, thread); },
      [&](const workers::SampleTask& sample) {
        const workers::SampleResult result =
            workers::run_sample(game_, state.options, sample, stop, state.guide.guide);
        return Outcome{.nodes = result.steps.empty() ? 0 : sample.budget, .result = result};
      },
      [&](const workers::BatchTask& batch) {
        workers::BatchResult result = workers::run_batch(game_, thread.searcher, state.options,
                                                         batch, stop, state.guide.guide);
        Work nodes = 0;
        for (workers::BatchAnswer& answer : result.solved) {
          answer.seconds = static_cast<double>(answer.fact.work) * costs_.node;
          nodes += answer.fact.work;
        }
        return Outcome{.nodes = nodes, .result = std::move(result)};
      },
      [&](const workers::TrainingTask& training) {
        const workers::TrainingResult result =
            workers::run_training(*thread.searcher, training, state.guide, stop);
        return Outcome{.nodes = result.guide ? training.budget : 0, .result = result};
      },
  };
  return std::visit(work_on_one, thread.task->order);
}

Simulator::Outcome Simulator::work_on_job(int rank, Thread& thread) {
  Rank& state = *ranks_[rank];
  auto& job = std::get<workers::Job>(thread.task->order);
  Outcome outcome;
  Searcher& searcher = state.searcher_for(game_, thread, job);
  if (!thread.job_search) {
    // The threads of a host take turns, so they need slices even where there is no gossip.
    if (job.slice == 0 && state.threads.size() > 1 && !game_.open_ended(job.question.position)) {
      job.notable = kUnlimitedWork;
      job.slice = costs_.turn;
    }
    thread.job_search = std::make_unique<workers::JobSearch>(game_, searcher, job);
    outcome.facts = job.known_facts.size();
  }
  const Work before = thread.job_search->work();
  const std::atomic<bool> stop = thread.task->cancelled;
  searcher.avoid(thread.marks, {});
  workers::GossipUpdate update = thread.job_search->step(stop, state.guide.guide);
  thread.marks = update.marks;
  searcher.avoid({}, thread.marks);
  update.thread = thread.number;
  outcome.nodes = thread.job_search->work() - before;
  outcome.facts += job.leads.size();
  if (workers() > 1) outcome.gossip = state.gossip.tell(update);
  if (thread.job_search->done()) outcome.result = thread.job_search->take_result();
  return outcome;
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
