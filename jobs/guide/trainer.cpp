#include "jobs/guide/trainer.h"

#include <algorithm>
#include <utility>

namespace firstmove::jobs {
namespace {

Work work_of(const GuidePtr& guide) { return guide ? guide->work : 0; }

TrainingOptions for_game(const Game& game, TrainingOptions options) {
  options.tuning.start_after *= game.guide_model().value_or(GuideModel{}).pays_after;
  return options;
}

}  // namespace

bool wants_guide(const Game& game, const TrainingOptions& options) {
  const std::optional<GuideModel> model = game.guide_model();
  return model && (model->pays || options.for_forecast);
}

std::vector<Question> value_questions(const Game& game, const Position& position, Interval bounds) {
  std::vector<Question> questions;
  if (!bounds.settles(kSlowestWin)) questions.push_back({position, kSlowestWin});
  if (game.traits().draws && !bounds.settles(kDraw)) questions.push_back({position, kDraw});
  return questions;
}

// The streams start at the guide's work, so that a later run does not repeat an earlier one's.
Trainer::Trainer(WorkerPool& pool, const Game& game, const TrainingOptions& options)
    : pool_(pool),
      seed_(options.seed),
      schedule_(for_game(game, options), game.work_per_second(), work_of(pool.guide())),
      next_stream_(work_of(pool.guide())) {}

// The lowest ranks come first. So the same threads train each time and keep their lessons, and rank
// 0's weights need no message.
void Trainer::begin(RoundPlan plan, const Questions& questions) {
  plan_ = plan;
  cancelled_ = false;
  for (int worker = 0; worker < pool_.size(); ++worker) {
    const int tasks = std::min(plan.tasks, pool_.members()[worker].threads);
    plan.tasks -= tasks;
    for (int task = 0; task < tasks; ++task) {
      const workers::TaskId id = pool_.new_task_id();
      running_.emplace(id, worker);
      pool_.send(worker, workers::TrainingTask{.id = id,
                                               .questions = questions(worker, task),
                                               .version = pool_.guide_version(),
                                               .budget = plan.budget,
                                               .seed = seed_,
                                               .stream = next_stream_++});
    }
  }
}

void Trainer::cancel() {
  if (std::exchange(cancelled_, true)) return;
  for (const auto& [id, worker] : running_) pool_.send(worker, workers::Cancel{id});
}

void Trainer::handle(const Event& event) {
  if (!in_round()) return;
  if (const auto* result = std::get_if<workers::TrainingResult>(&event.what)) {
    if (running_.erase(result->id) > 0 && work_of(result->guide) > work_of(pool_.guide()))
      trained_.emplace(result->id, result->guide);
  } else if (std::holds_alternative<Lost>(event.what)) {
    std::erase_if(running_, [&](const auto& task) { return task.second == event.worker; });
  }
  if (!in_round()) end_round();
}

int Trainer::tasks_of(int worker) const {
  return static_cast<int>(
      std::ranges::count_if(running_, [&](const auto& task) { return task.second == worker; }));
}

void Trainer::end_round() {
  const Work before = work_of(pool_.guide());
  Work most = 0;
  for (const auto& [id, guide] : trained_) most = std::max(most, guide->work - before);
  std::vector<GuidePtr> guides;
  for (auto& [id, guide] : std::exchange(trained_, {})) {
    // A task that was cancelled early would only pull the others back to the start.
    if (guide->work - before >= most / 2) guides.push_back(std::move(guide));
  }
  if (guides.empty()) {
    // Otherwise rounds that bring nothing would follow each other, with no search between them.
    schedule_.add_training(plan_.work());
    return;
  }
  pool_.set_guide(std::make_shared<const Guide>(joined(pool_.guide().get(), guides)));
  const Work added = work_of(pool_.guide()) - before;
  schedule_.add_training(added);
  work_ += added;
  ++rounds_;
}

void Trainer::train(std::span<const Question> questions, Work work, StopToken stop,
                    const std::function<void()>& on_wait) {
  // The tasks take the questions of a long batch in turn.
  constexpr std::size_t kMostInATask = 1024;
  std::size_t next = 0;
  const auto take_some = [&](int /*worker*/, int /*task*/) {
    std::vector<Question> some(std::min(questions.size(), kMostInATask));
    for (Question& question : some) question = questions[next++ % questions.size()];
    return some;
  };
  while (true) {
    if (pool_.should_stop(stop)) {
      work = 0;
      cancel();
    }
    if (!in_round()) {
      if (work == 0) return;
      RoundPlan plan = schedule_.next(pool_.threads());
      plan.budget = std::min(plan.budget, 1 + ((work - 1) / static_cast<Work>(plan.tasks)));
      work -= std::min(work, plan.work());
      begin(plan, take_some);
    }
    on_wait();
    if (const std::optional<Event> event = pool_.receive(kPatience)) handle(*event);
  }
}

}  // namespace firstmove::jobs
