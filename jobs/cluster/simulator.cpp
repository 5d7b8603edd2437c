#include "jobs/cluster/simulator.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>

#include "jobs/cluster/coroutine.h"
#include "jobs/cluster/relay.h"
#include "solver/core/uniform.h"
#include "workers/protocol/wire.h"
#include "workers/runtime/crew.h"
#include "workers/runtime/gossip.h"
#include "workers/tasks/batch_task.h"
#include "workers/tasks/job_search.h"
#include "workers/tasks/sample_task.h"
#include "workers/tasks/training_task.h"

namespace firstmove::jobs {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

}  // namespace

/// What a step of a thread's work comes to.
struct Simulator::Outcome {
  Work nodes = 0;
  std::size_t facts = 0;
  std::optional<workers::GossipBatch> gossip{};
  /// If the task has ended, and is no job.
  std::optional<workers::Report> result{};
};

struct Simulator::Thread {
  Thread(int place, std::unique_ptr<Searcher> own) : number(place), searcher(std::move(own)) {}

  int number;
  std::unique_ptr<Searcher> searcher;
  std::unique_ptr<Searcher> rechecker;
  workers::Crew::Task* task = nullptr;
  std::unique_ptr<workers::JobSearch> job_search;
  Outcome outcome;
  /// The seconds of its present turn, and those of the earlier turns of its step.
  double turn = 0;
  double earlier_turns = 0;
  /// When its turn began, by its processor time and by the wall clock.
  double mark = 0;
  Clock::time_point began;
  /// Called at each of its search's polls. It never asks for a stop.
  std::function<bool()> on_poll;
  Coroutine step;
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
  workers::Crew crew{0};
  std::deque<Thread> threads;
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

Simulator::~Simulator() {
  for (const auto& rank : ranks_) {
    rank->crew.stop_all();
    rank->threads.clear();
  }
}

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
      [&](workers::Job& job) { state.crew.add(std::move(job)); },
      [&](workers::SampleTask& sample) { state.crew.add(sample); },
      [&](workers::BatchTask& batch) { state.crew.add(batch); },
      [&](workers::TrainingTask& training) { state.crew.add(training); },
      [&](workers::NewGuide& new_guide) {
        if (new_guide.version > state.guide.version) state.guide = std::move(new_guide);
      },
      [&](workers::Cancel& cancel) { state.crew.cancel(cancel.id); },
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
  if (setup.guided) state.options = workers::for_a_guide(game_, state.options);
  state.solver = game_.make_solver(state.options);
  const int threads = std::max(1, setup.threads);
  state.crew = workers::Crew(threads);
  for (int thread = 0; thread < threads; ++thread) {
    Thread& own = state.threads.emplace_back(thread, state.solver->make_searcher());
    for (const workers::Hint& hint : setup.hints) own.searcher->hint(hint.position, hint.move);
    if (threads == 1) continue;
    own.on_poll = [this, &own] {
      own.turn = costs_.measured ? seconds_since(own.began) : own.turn + costs_.node;
      if (own.turn >= costs_.turn) {
        end_turn(own);
        own.step.pause();
        begin_turn(own);
      }
      return false;
    };
  }
  report(time_, rank, workers::Ready{threads, setup.round, "simulated"});
  beat(rank, setup.beat_seconds());
}

void Simulator::beat(int rank, double interval) {
  report(time_, rank, workers::Heartbeat{ranks_[rank]->busy_seconds});
  at(time_ + interval, rank, [this, rank, interval] { beat(rank, interval); });
}

void Simulator::wake(int rank) {
  const Rank& state = *ranks_[rank];
  for (const Thread& thread : state.threads) {
    if (thread.task != nullptr) continue;
    if (!state.crew.has_work() && !state.gossip.has_news()) return;
    work(rank, thread.number);
  }
}

void Simulator::begin_turn(Thread& thread) const {
  thread.turn = 0;
  if (!costs_.measured) return;
  thread.mark = processor_seconds(CLOCK_THREAD_CPUTIME_ID);
  thread.began = Clock::now();
}

void Simulator::end_turn(Thread& thread) const {
  if (costs_.measured) thread.turn = processor_seconds(CLOCK_THREAD_CPUTIME_ID) - thread.mark;
}

// A turn is done at its start, but no other rank hears of it before its end. A host's only thread
// takes a whole step in one turn, which a cancellation does not cut short.
void Simulator::work(int rank, int thread) {
  Rank& state = *ranks_[rank];
  Thread& own = state.threads[thread];
  const auto go_on = [this, rank, thread] { work(rank, thread); };
  if (own.task == nullptr) {
    if (!state.crew.has_work()) {
      tally_.facts_learned += state.gossip.teach(*own.searcher);
      return;
    }
    own.task = &state.crew.take(thread);
  }
  if (!own.step.unfinished() && rank != 0 && chance() < mishaps_.hang + mishaps_.death) {
    const bool dies = chance() * (mishaps_.hang + mishaps_.death) < mishaps_.death;
    // Another of its threads may have died at this same moment.
    state.hangs_until =
        std::max(state.hangs_until, dies ? kNever : time_ + (chance() * mishaps_.longest_hang));
    ++tally_.hangs;
    at(state.hangs_until, rank, go_on);
    return;
  }

  const auto step = [this, rank, &state, &own] {
    begin_turn(own);
    own.earlier_turns = 0;
    const std::size_t learned = state.gossip.teach(*own.searcher);
    tally_.facts_learned += learned;
    own.outcome = work_on(rank, own);
    const double whole = (static_cast<double>(own.outcome.nodes) * costs_.node) +
                         (static_cast<double>(learned + own.outcome.facts) * costs_.fact);
    own.turn = std::max(0.0, whole - own.earlier_turns);
    end_turn(own);
  };
  if (state.threads.size() == 1) {
    step();
  } else {
    if (!own.step.unfinished()) own.step.start(step);
    own.step.resume();
  }
  own.earlier_turns += own.turn;
  state.busy_seconds += own.turn;
  tally_.busy_seconds += own.turn;
  if (own.step.unfinished()) {
    at(time_ + own.turn, rank, go_on);
    return;
  }
  at(time_ + own.turn, rank, [this, rank, &own] {
    end_step(rank, own);
    work(rank, own.number);
    wake(rank);
  });
}

void Simulator::end_step(int rank, Thread& thread) {
  Rank& state = *ranks_[rank];
  Outcome outcome = std::move(thread.outcome);
  if (outcome.gossip) {
    outcome.gossip->round = state.round;
    state.relay.send(*std::move(outcome.gossip));
    plan_gossip(rank);
  }
  if (const auto& search = thread.job_search) {
    if (!search->done()) return;
    outcome.result = state.crew.hand_in(thread.number, search->take_result(), search->answered());
  }
  if (outcome.result) {
    ++tally_.results;
    report(time_, rank, *outcome.result);
  }
  thread.job_search.reset();
  thread.task = nullptr;
  state.crew.release(thread.number);
}

Simulator::Outcome Simulator::work_on(int rank, Thread& thread) {
  const Rank& state = *ranks_[rank];
  const StopToken stop = StopToken(state.crew.stop(thread.number)).or_when(&thread.on_poll);
  const workers::Overloaded work_on_one{
      [&](const workers::Job& job) { return work_on_job(rank, thread, job, stop); },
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
      [](const auto& /*other*/) { return Outcome{}; },
  };
  return std::visit(work_on_one, *thread.task);
}

Simulator::Outcome Simulator::work_on_job(int rank, Thread& thread, const workers::Job& job,
                                          StopToken stop) {
  Rank& state = *ranks_[rank];
  Outcome outcome;
  Searcher& searcher = state.searcher_for(game_, thread, job);
  if (!thread.job_search) {
    const bool helping = state.crew.helping(thread.number);
    thread.job_search = std::make_unique<workers::JobSearch>(game_, searcher, job, helping);
    outcome.facts = helping ? 0 : job.known_facts.size();
  }
  const Work before = thread.job_search->work();
  workers::GossipUpdate update = thread.job_search->step(stop, state.guide.guide);
  update.thread = thread.number;
  outcome.nodes = thread.job_search->work() - before;
  outcome.facts += job.leads.size();
  if (workers() > 1) outcome.gossip = state.gossip.tell(update);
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
