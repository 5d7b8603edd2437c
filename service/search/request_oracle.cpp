#include "service/search/request_oracle.h"

#include <fmt/core.h>

#include "database/lookup.h"
#include "jobs/proof/session.h"
#include "service/api/limits.h"

namespace firstmove::service {

RequestOracle::RequestOracle(std::shared_ptr<database::SharedDatabase> shared, SearchQueue& queue,
                             double seconds, StopToken stop)
    : shared_(std::move(shared)),
      queue_(queue),
      seconds_(seconds),
      stop_(stop),
      look_ups_end_(start_ + kTimeToLookUp) {}

RequestOracle::~RequestOracle() = default;

std::string RequestOracle::record(const Contradiction& contradiction) {
  std::string sentence = database_.record(contradiction);
  shared_->forget();
  return sentence;
}

bool RequestOracle::may_search() const {
  return search_ends_ ? jobs::Clock::now() < *search_ends_ && !stop_.requested() : seconds_ > 0;
}

bool RequestOracle::begin_search() {
  if (!may_search()) {
    // The next in the queue need not wait while the answer is written.
    session_.reset();
    ticket_.reset();
    return false;
  }
  if (search_ends_) return true;
  jobs::WorkerPool& pool = ticket_.emplace(queue_, stop_).pool_for(game());
  search_ends_ = jobs::Clock::now() + jobs::duration_of(seconds_);
  look_ups_end_ = *search_ends_ + kTimeToLookUp;
  const auto count_nodes = [this](const jobs::Progress& progress) { nodes_ = progress.nodes; };
  session_ = std::make_unique<jobs::Session>(
      game(), database_, pool,
      jobs::SessionOptions{
          .stop = stop_.until(*search_ends_), .on_progress = count_nodes, .training = training_});
  return true;
}

void RequestOracle::train_for_forecasts() {
  if (training_) training_->for_forecast = training_->at_once = true;
}

void RequestOracle::add_forecasts(std::span<analysis::Verdict* const> verdicts) {
  // Someone is waiting, and will ask again.
  constexpr double kEffort = 0.15;
  if (seconds_ <= 0 || stop_.requested() || forecasting_ >= kTimeToForecast) return;
  const jobs::Clock::time_point start = jobs::Clock::now();
  if (!ticket_) ticket_.emplace(queue_, stop_);
  if (!forecaster_) {
    const workers::Setup& setup = queue_.settings().search;
    forecaster_.emplace(game(), analysis::ForecastOptions{
                                    .engine = setup.engine, .isa = setup.isa, .effort = kEffort});
  }
  forecaster_->add_to(verdicts, ticket_->pool_for(game()).guide(), [&](const Position& each) {
    return database::look_up(game(), database_, each);
  });
  const jobs::Clock::duration taken = jobs::Clock::now() - start;
  forecasting_ += taken;
  look_ups_end_ += taken;
}

void RequestOracle::check_time() const {
  if (jobs::Clock::now() < look_ups_end_) return;
  throw Refusal(413, fmt::format("looking all this up takes more than {} seconds; ask for less",
                                 kTimeToLookUp.count()));
}

template <class Ask>
std::vector<Answer> RequestOracle::search(const Ask& ask) {
  std::vector<Answer> answers;
  try {
    answers = ask(*session_);
  } catch (...) {
    session_.reset();
    if (ticket_) ticket_->dismiss_pool();
    throw;
  }
  // A session keeps what it has searched for, but not all that it has inferred.
  for (const Answer& answer : answers) {
    const Fact& fact = answer.fact;
    if (fact.bounds != game().limits(fact.position)) database_.keep(folded(game(), fact));
  }
  return answers;
}

std::vector<Answer> RequestOracle::answer(std::span<const Position> positions,
                                          Precision precision) {
  std::vector<Answer> answers;
  for (const Position& position : positions) {
    check_time();
    answers.push_back({database::look_up_or_infer(game(), database_, position, precision)});
    if (!answers.back().fact.bounds.settles(precision) && begin_search())
      return search([&](jobs::Session& session) { return session.answer(positions, precision); });
  }
  return answers;
}

std::vector<Answer> RequestOracle::decide(std::span<const Question> questions) {
  std::vector<Answer> answers;
  for (const auto& [position, threshold] : questions) {
    check_time();
    Fact& fact = answers.emplace_back(Answer{database::look_up(game(), database_, position)}).fact;
    if (!fact.bounds.settles(threshold))
      merge_into(fact, database::infer(game(), database_, position));
    if (!fact.bounds.settles(threshold) && begin_search())
      return search([&](jobs::Session& session) { return session.decide(questions); });
  }
  return answers;
}

Fact RequestOracle::glance(const Line& line) {
  check_time();
  Fact fact = database::look_along(game(), database_, line);
  if (fact.bounds.settles(Precision::value) || !game().wide(line.position) || !begin_search())
    return fact;
  const auto ask = [&](jobs::Session& session) {
    return std::vector{Answer{session.glance(line)}};
  };
  return search(ask).front().fact;
}

}  // namespace firstmove::service
