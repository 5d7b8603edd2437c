// How a session shares its workers between the search and the training of its guide.
#include <algorithm>

#include "jobs/proof/session.h"

namespace firstmove::jobs {
namespace {

/// Puts a question at the end, unless it is there already.
void add_question(std::vector<Question>& questions, const Question& question) {
  if (std::ranges::find(questions, question) == questions.end()) questions.push_back(question);
}

}  // namespace

// A round begins between a job's result and the next job, and a thread that trains gets no job. So
// on one thread every job starts with the same guide in every run.
void Session::steer_training() {
  if (!trainer_) return;
  if (trainer_->in_round()) {
    if (stopped_ || !coordinator_.has_goals()) trainer_->cancel();
    return;
  }
  if (stopped_ || coordinator_.paused()) return;
  const std::optional<RoundPlan> plan =
      trainer_->schedule().due(coordinator_.work_on_last_question(), pool_.threads());
  if (!plan) return;
  const std::vector<Question> roots = questions_to_train();
  if (roots.empty()) return;
  trainer_->begin(*plan, [&](int worker, int task) {
    const std::vector<Question> leaves = coordinator_.leaves_of(worker);
    std::vector<Question> questions;
    if (!leaves.empty()) questions.push_back(leaves[task % leaves.size()]);
    for (const Question& root : roots) add_question(questions, root);
    return questions;
  });
  for (int worker = 0; worker < pool_.size(); ++worker) note_side_tasks(worker);
}

std::vector<Question> Session::questions_to_train() const {
  constexpr std::size_t kMostGoals = 256;
  std::vector<Question> questions;
  for (const Question& root : coordinator_.root_questions(kMostGoals)) {
    add_question(questions, root);
    if (!options_.training || !options_.training->for_forecast) continue;
    for (const Question& other : value_questions(game_, root.position, known(root.position).bounds))
      add_question(questions, other);
  }
  return questions;
}

}  // namespace firstmove::jobs
