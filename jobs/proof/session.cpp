#include "jobs/proof/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "database/lookup.h"
#include "solver/core/error.h"

namespace firstmove::jobs {
namespace {

/// A large table is asked a part at a time, so that it too stops promptly.
constexpr std::size_t kOpenGoals = 1024;
constexpr std::size_t kOpenGoalsPerThread = 16;
constexpr std::size_t kTriedAtOnce = 32;
constexpr int kEventsPerStep = 64;
/// A write to the store takes longer than all the rest of the work on a result. So the results that
/// end no goal share one.
constexpr std::chrono::milliseconds kBetweenCommits{25};

}  // namespace

Session::Session(const Game& game, storage::FactStore& store, WorkerPool& pool,
                 SessionOptions options)
    : game_(game),
      store_(store),
      pool_(pool),
      options_(std::move(options)),
      budgets_(options_.budgets.value_or(Budgets::of(game))),
      coordinator_(game, store, budgets_, options_.recheck) {
  for (const WorkerPool::Member& member : pool.members()) coordinator_.add_worker(member.threads);
  if (options_.training && wants_guide(game, *options_.training))
    trainer_.emplace(pool, game, *options_.training);
}

Session::Round::Round(std::span<const Position> asked,
                      std::function<SolveTarget(std::size_t)> targets, Clock::time_point now)
    : positions(asked),
      target(std::move(targets)),
      answers(asked.size()),
      open(asked.size()),
      start(now) {
  std::iota(open.begin(), open.end(), 0);
}

std::vector<Answer> Session::answer(std::span<const Position> positions, Precision precision) {
  Round round(positions, [&](std::size_t /*number*/) { return precision; }, pool_.now());
  round.precision = precision;
  progress_.asked += positions.size();
  for (std::size_t at = 0; resumed_ && at < positions.size() && may_look_deeper(); ++at)
    backed_up(positions[at], precision);
  if (takes_turns(positions)) skim(round);
  return pursue_all(round);
}

std::vector<Answer> Session::pursue_all(Round& round) {
  if (takes_turns(round.positions)) {
    for (Work limit = std::max<Work>(1, budgets_.first_turn / Budgets::kTurnGrowth);
         round.open.size() > 1 && !stopped_ && !allowance_spent(); limit *= Budgets::kTurnGrowth) {
      pursue(round, limit);
    }
  }
  pursue(round, kUnlimitedWork);
  return std::move(round.answers);
}

// A position that is not solved in time must not keep the workers from the others.
bool Session::takes_turns(std::span<const Position> positions) {
  const auto endless = [&](const Position& position) {
    return !game_.finished(position) &&
           (game_.open_ended(position) || game_.out_of_reach(position));
  };
  return positions.size() > 1 &&
         (options_.stop.has_deadline() || std::ranges::any_of(positions, endless));
}

// The first are free. After those, they take a small share of the time that searches do.
bool Session::may_look_deeper() const {
  constexpr Work kFree = 50'000;
  constexpr Work kForEachSecond = 20'000;
  return !stopped_ &&
         wasted_look_ups_ < kFree + (progress_.nodes / game_.work_per_second() * kForEachSecond);
}

Fact Session::backed_up(const Position& position, Precision precision) {
  constexpr std::size_t kMostMovesToLookBelow = 128;
  Fact fact = known(position);
  if (!resumed_ || fact.bounds.settles(precision)) return fact;
  merge_into(fact, database::infer(game_, store_, position));
  if (!fact.bounds.settles(precision) && may_look_deeper()) {
    const std::size_t moves = game_.legal_moves(position).size();
    const bool wide = game_.wide(position);
    if (wide || moves <= kMostMovesToLookBelow)
      merge_into(fact, database::infer_deeply(game_, store_, position, precision));
    if (!fact.bounds.settles(precision)) wasted_look_ups_ += wide ? moves : moves * moves;
  }
  if (fact.bounds.settles(precision)) keep(folded(game_, fact));
  return fact;
}

std::vector<Fact> Session::try_each(std::span<const Position> positions, Precision precision,
                                    Work budget, bool cold) {
  std::vector<Fact> facts(positions.size());
  std::unordered_map<workers::TaskId, std::size_t> firsts;
  for (std::size_t sent = 0; (sent < positions.size() && !stopped_) || !firsts.empty();) {
    while (sent < positions.size() && firsts.size() < kBatchesPerThread * threads()) {
      const auto part = positions.subspan(sent, std::min(kTriedAtOnce, positions.size() - sent));
      firsts.emplace(coordinator_.submit_all({part.begin(), part.end()}, precision, budget, cold),
                     sent);
      sent += part.size();
    }
    for (workers::BatchResult& result : step(kPatience).solved) {
      std::size_t number = firsts.extract(result.id).mapped();
      for (auto& [fact, seconds] : result.solved) {
        if (fact.bounds.settles(precision)) keep(folded(game_, fact));
        facts[number++] = std::move(fact);
      }
    }
  }
  store_.commit();
  return facts;
}

void Session::skim(Round& round) {
  std::vector<std::size_t> numbers;
  std::vector<Position> untried;
  for (const std::size_t number : round.open) {
    const Position& position = round.positions[number];
    if (heed_stop() || allowance_spent()) return;
    if (known(position).bounds.settles(round.precision) ||
        store_.lead(game_.fold(position).position) != 0)
      continue;
    numbers.push_back(number);
    untried.push_back(position);
  }
  for (std::size_t at = 0;
       const Fact& fact : try_each(untried, round.precision, budgets_.instant, false))
    round.answers[numbers[at++]].nodes = fact.work;
}

std::vector<Answer> Session::decide(std::span<const Question> questions) {
  return decide(questions, false);
}

std::vector<Answer> Session::decide(std::span<const Question> questions, bool persist) {
  std::vector<Position> positions(questions.size());
  std::ranges::transform(questions, positions.begin(), &Question::position);
  Round round(
      positions, [&](std::size_t number) { return SolveTarget(questions[number].threshold); },
      pool_.now());
  progress_.asked += positions.size();
  if (persist) return pursue_all(round);
  const auto open_ended = [&](std::size_t number) { return game_.open_ended(positions[number]); };
  if (std::ranges::any_of(round.open, open_ended)) {
    pursue(round, budgets_.first_turn);
    // Here most of them are wins that only need a deeper look.
    if (game_.traits().repeats && !stopped_) pursue(round, game_.work_per_second());
    std::erase_if(round.open, open_ended);
  }
  pursue(round, kUnlimitedWork);
  return std::move(round.answers);
}

std::vector<bool> Session::instant(std::span<const Position> positions) {
  std::vector<bool> found;
  for (const Fact& fact : try_each(positions, Precision::value, budgets_.instant, true))
    found.push_back(fact.bounds.settles(Precision::value));
  return found;
}

Fact Session::glance(const Line& line) {
  Fact fact = database::look_along(game_, store_, line);
  if (fact.bounds.settles(Precision::value) || !game_.wide(line.position)) return fact;
  Round round(
      {&line.position, 1}, [](std::size_t /*number*/) { return Precision::value; }, pool_.now());
  const std::size_t answered = progress_.answered;
  pursue(round, Budgets::kTurnGrowth * budgets_.first_turn);
  progress_.answered = answered;
  merge_into(fact, round.answers.front().fact);
  return fact;
}

void Session::pursue(Round& round, Work limit) {
  const std::vector<std::size_t> open = std::exchange(round.open, {});
  const std::size_t window = std::max(kOpenGoals, kOpenGoalsPerThread * threads());
  // Goals are numbered in the order in which they are asked.
  GoalId first = 0;
  std::size_t asked = 0;
  std::size_t withdrawn = 0;
  // Cancelled jobs are waited for too: they bring facts, and their nodes count. So are cancelled
  // training and samples.
  for (std::size_t ended = 0;
       ended < open.size() || !coordinator_.idle() || progress_.in_training || sampling_;) {
    for (; asked < std::min(open.size(), ended + window); ++asked) {
      const std::size_t number = open[asked];
      const Work left = allowance_spent() ? 0 : limit;
      first = ask(round.positions[number], round.target(number), left) - asked;
    }
    for (; allowance_spent() && withdrawn < asked; ++withdrawn) withdraw(first + withdrawn);
    if (limit == kUnlimitedWork) steer_sampling(round, asked == open.size());
    for (Finish& finish : step(kPatience).finished) {
      const std::size_t number = open[finish.goal - first];
      Answer& answer = round.answers[number];
      answer = {std::move(finish.fact), answer.nodes + finish.nodes,
                seconds_in(pool_.now() - round.start)};
      ++ended;
      if (round.target(number).met_by(answer.fact.bounds)) {
        ++progress_.answered;
      } else if (limit != kUnlimitedWork) {
        round.open.push_back(number);
      }
    }
  }
  std::ranges::sort(round.open);
  estimate_.reset();
  sampled_at_ = 0;
  progress_.nodes_left.reset();
}

Fact Session::known(const Position& position) const {
  return database::look_up(game_, store_, position);
}

GoalId Session::ask(const Position& position, SolveTarget target, Work limit) {
  const GoalId goal = coordinator_.ask(position, target, limit);
  carry_out_commands();
  return goal;
}

void Session::withdraw(GoalId goal) {
  coordinator_.withdraw(goal);
  carry_out_commands();
}

void Session::keep(const Fact& fact) {
  coordinator_.learn(fact);
  carry_out_commands();
}

Session::Outcomes Session::step(std::chrono::microseconds patience, bool commit) {
  settle();
  if (!outcomes_.finished.empty() || !outcomes_.solved.empty()) patience = {};
  for (int count = 0; count < kEventsPerStep; ++count) {
    auto event = pool_.receive(std::exchange(patience, {}));
    if (!event) break;
    handle(*std::move(event));
    settle();
  }
  const bool ended = !outcomes_.finished.empty() || !outcomes_.solved.empty();
  if (commit && (ended || !coordinator_.has_goals() || pool_.now() >= next_commit_)) {
    store_.commit();
    next_commit_ = pool_.now() + kBetweenCommits;
  }
  progress_.nodes_left = nodes_left();
  if (options_.on_progress) options_.on_progress(progress_);
  return std::exchange(outcomes_, {});
}

void Session::handle(Event event) {
  if (trainer_ && trainer_->in_round()) trainer_->handle(event);
  take_sample(event);
  note_side_tasks(event.worker);
  const workers::Overloaded handle_one{
      [&](workers::JobResult& result) {
        progress_.nodes += result.work;
        if (trainer_) trainer_->schedule().add_search(result.work);
        coordinator_.receive(std::move(result));
      },
      [&](workers::BatchResult& result) {
        for (const auto& solved : result.solved) progress_.nodes += solved.fact.work;
        coordinator_.receive(std::move(result));
      },
      [&](Lost) { coordinator_.set_threads(event.worker, 0); },
      [&](Back) { coordinator_.set_threads(event.worker, pool_.members()[event.worker].threads); },
      [](auto&) {},
  };
  std::visit(handle_one, event.what);
  carry_out_commands();
}

void Session::note_side_tasks(int worker) {
  coordinator_.set_side_tasks(worker, (trainer_ ? trainer_->tasks_of(worker) : 0) +
                                          (sampling_ ? sampling_->tasks_of(worker) : 0));
  if (!trainer_) return;
  progress_.training = trainer_->work();
  progress_.in_training = trainer_->in_round();
}

void Session::compare(const Rechecked& recheck) {
  if (!intersect(recheck.claim.bounds, recheck.answer.bounds).empty()) {
    ++progress_.rechecked;
    return;
  }
  const std::string dispute =
      fmt::format("a recheck by rank {} on {} disputes a result of rank {} on {}, after '{}'",
                  recheck.checker, pool_.members()[recheck.checker].host, recheck.prover,
                  pool_.members()[recheck.prover].host, game_.moves_to(recheck.claim.position));
  try {
    store_.keep(recheck.claim);
    store_.keep(recheck.answer);
  } catch (const Contradiction& error) {
    throw Contradiction(fmt::format("{}: {}", dispute, error.what()));
  }
  throw Contradiction(dispute);
}

bool Session::heed_stop() {
  stopped_ = stopped_ || pool_.should_stop(options_.stop);
  return stopped_;
}

/// Ticks the coordinator until it has nothing more to do.
void Session::settle() {
  if (heed_stop()) coordinator_.stop();
  if (sampling_ && (stopped_ || !coordinator_.has_goals())) sampling_->cancel();
  for (bool more = true; more;) {
    steer_training();
    more = coordinator_.tick();
    carry_out_commands();
  }
}

void Session::carry_out_commands() {
  const workers::Overloaded carry_out{
      [&](Send& send) { pool_.send(send.worker, std::move(send.order)); },
      [&](Fact& fact) {
        store_.keep(fact);
        ++progress_.facts;
      },
      [&](Lead& lead) { store_.keep(lead); },
      [&](storage::Checkpoint& checkpoint) { store_.keep(checkpoint); },
      [&](Rechecked& recheck) { compare(recheck); },
      [&](Finish& finish) { outcomes_.finished.push_back(std::move(finish)); },
      [&](workers::BatchResult& result) { outcomes_.solved.push_back(std::move(result)); },
  };
  for (Command& command : coordinator_.take_commands()) std::visit(carry_out, command);
}

}  // namespace firstmove::jobs
