#include "service/inquiry.h"

#include <fmt/core.h>

#include <algorithm>

#include "jobs/recall.h"
#include "jobs/session.h"
#include "service/limits.h"

namespace firstmove::service {

Inquiry::Inquiry(std::shared_ptr<Shelf> shelf, SearchQueue& queue, double seconds,
                 Interrupt give_up)
    : shelf_(std::move(shelf)),
      queue_(queue),
      seconds_(seconds),
      give_up_(std::move(give_up)),
      look_ups_end_(start_ + kTimeToLookUp) {}

Inquiry::~Inquiry() = default;

bool Inquiry::may_search() const {
  return search_ends_ ? jobs::Clock::now() < *search_ends_ && !give_up_() : seconds_ > 0;
}

bool Inquiry::begin_search() {
  if (!may_search()) {
    // The next in the queue need not wait while the answer is written.
    session_.reset();
    ticket_.reset();
    return false;
  }
  if (search_ends_) return true;
  jobs::Crew& crew = ticket_.emplace(queue_, give_up_).crew_for(game());
  search_ends_ = jobs::Clock::now() + jobs::duration_of(seconds_);
  look_ups_end_ = *search_ends_ + kTimeToLookUp;
  const auto watch = [this](const jobs::Progress& progress) {
    nodes_ = progress.nodes;
    if (give_up_()) stop_ = true;
  };
  session_ = std::make_unique<jobs::Session>(
      game(), view_, crew,
      jobs::SessionOptions{.deadline = search_ends_, .stop = &stop_, .on_progress = watch});
  return true;
}

void Inquiry::check_time() const {
  if (jobs::Clock::now() < look_ups_end_) return;
  throw Refusal(413, fmt::format("looking all this up takes more than {} seconds; ask for less",
                                 kTimeToLookUp.count()));
}

template <class Ask>
std::vector<Answer> Inquiry::search(const Ask& ask) {
  std::vector<Answer> answers;
  try {
    answers = ask(*session_);
  } catch (...) {
    session_.reset();
    if (ticket_) ticket_->dismiss_crew();
    throw;
  }
  // A session keeps what it has searched for, but not all that it has inferred.
  for (const Answer& answer : answers) {
    const Fact& fact = answer.fact;
    if (fact.bounds != game().limits(fact.position)) view_.keep(folded(game(), fact));
  }
  return answers;
}

std::vector<Answer> Inquiry::answer(std::span<const Position> positions, Precision precision) {
  std::vector<Answer> answers;
  for (const Position& position : positions) {
    check_time();
    const Fact& fact =
        answers.emplace_back(Answer{jobs::recall(game(), view_, position, precision)}).fact;
    if (!fact.bounds.settles(precision) && begin_search())
      return search([&](jobs::Session& session) { return session.answer(positions, precision); });
  }
  return answers;
}

std::vector<Answer> Inquiry::decide(std::span<const Question> questions) {
  std::vector<Answer> answers;
  for (const auto& [position, threshold] : questions) {
    check_time();
    Fact& fact = answers.emplace_back(Answer{jobs::look_up(game(), view_, position)}).fact;
    if (!fact.bounds.settles(threshold)) merge_into(fact, jobs::infer(game(), view_, position));
    if (!fact.bounds.settles(threshold) && begin_search())
      return search([&](jobs::Session& session) { return session.decide(questions); });
  }
  return answers;
}

Fact Inquiry::glance(const Line& line) {
  check_time();
  Fact fact = jobs::look_along(game(), view_, line);
  if (fact.bounds.settles(Precision::value) || !game().wide(line.position) || !begin_search())
    return fact;
  const auto ask = [&](jobs::Session& session) {
    return std::vector{Answer{session.glance(line)}};
  };
  return search(ask).front().fact;
}

}  // namespace firstmove::service
