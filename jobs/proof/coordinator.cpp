// The coordinator's events, and the life of a goal. dispatch.cpp hands out the work.
#include "jobs/proof/coordinator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "database/lookup.h"
#include "jobs/proof/outline_tracer.h"

namespace firstmove::jobs {
namespace {

/// A guide may give any numbers at all. One that is not a number would leave a leaf with no need,
/// and so with no worker.
double within(double guess, double least, double most) {
  return std::isnan(guess) ? least : std::clamp(guess, least, most);
}

ProofNumbers tamed(ProofNumbers numbers) {
  return {within(numbers.proof, 1e-6, 1e18), within(numbers.disproof, 1e-6, 1e18)};
}

Split tamed(Split split) {
  for (Branch& branch : split.branches) {
    branch.numbers = tamed(branch.numbers);
    branch.handicap = within(branch.handicap, 1, 1e9);
    if (branch.chance) branch.chance = within(*branch.chance, 0, 1);
  }
  return split;
}

}  // namespace

Coordinator::Coordinator(const Game& game, const storage::FactSource& source, Budgets budgets,
                         double recheck)
    : game_(game),
      source_(source),
      budgets_(budgets),
      dag_(game, source, budgets),
      rechecks_(game, budgets, recheck) {}

void Coordinator::add_worker(int threads) {
  workers_.emplace_back();
  set_threads(static_cast<WorkerId>(workers_.size() - 1), threads);
}

void Coordinator::set_threads(WorkerId worker, int threads) {
  threads_ += threads - std::exchange(workers_[worker].threads, threads);
  refile(worker);
  std::vector<workers::TaskId> orphans;
  for (const auto& [id, job] : running_) {
    if (threads == 0 && job.worker == worker) orphans.push_back(id);
  }
  for (const workers::TaskId id : orphans) {
    Running job = end(id).value_or(Running{});
    if (job.batch) batches_.push_front(*std::move(job.batch));
    ProofNode* node = job.question ? dag_.find(*job.question) : nullptr;
    if (node == nullptr || node->job != id) continue;
    node->job.reset();
    if (node->in_review) dag_.call_review(*node, Due::urgent);
    dag_.refresh(*node);
  }
}

void Coordinator::set_side_tasks(WorkerId worker, int tasks) {
  if (std::exchange(workers_[worker].side_tasks, tasks) != tasks) refile(worker);
}

GoalId Coordinator::ask(const Position& position, SolveTarget target, Work limit) {
  const GoalId id = next_goal_++;
  const Folded image = game_.fold(position);
  Fact fact = database::look_up(game_, source_, image.position);
  const Work node_limit =
      limit == kUnlimitedWork ? limit : limit - std::min(limit, source_.lead(image.position));
  const bool ends = target.met_by(fact.bounds) || stopping_ || node_limit == 0;
  // What follows from the children goes through the store, like any other news, and the next tick
  // looks at it. So it is kept, and so is a contradiction.
  if (!ends) {
    const Fact inferred = database::infer(game_, source_, image.position);
    const Interval both = intersect(fact.bounds, inferred.bounds);
    if (both != fact.bounds) learn(inferred);
    (target.met_by(both) ? touched_ : waiting_).insert(id);
  }
  goals_.emplace(id, Goal{position, image.symmetry, target, std::move(fact)})
      .first->second.node_limit = node_limit;
  if (ends) finish(id);
  return id;
}

void Coordinator::withdraw(GoalId id) {
  if (!goals_.contains(id)) return;
  Goal& goal = goals_.at(id);
  merge_into(goal.fact, database::look_up(game_, source_, goal.fact.position));
  finish(id);
  publish_news();
}

workers::TaskId Coordinator::submit(std::vector<Position> positions, Precision precision) {
  batches_.push_back({.id = next_job_++,
                      .precision = precision,
                      .positions = std::move(positions),
                      .budget_each = budgets_.costly,
                      .budget = 2 * budgets_.costly});
  return batches_.back().id;
}

workers::TaskId Coordinator::submit_all(std::vector<Position> positions, Precision precision,
                                        Work budget_each, bool cold) {
  batches_.push_back({.id = next_job_++,
                      .precision = precision,
                      .positions = std::move(positions),
                      .budget_each = budget_each,
                      .budget = kUnlimitedWork,
                      .cold = cold});
  return batches_.back().id;
}

void Coordinator::receive(workers::JobResult result) {
  std::optional<Running> job = end(result.id);
  if (job && job->recheck) {
    for (Fact& answer : result.facts) {
      commands_.emplace_back(
          Rechecked{job->recheck->claim, job->recheck->prover, std::move(answer), job->worker});
    }
    return;
  }
  if (job) end_job(*job, result);
  for (const Lead& lead : result.leads)
    commands_.emplace_back(Lead{game_.fold(lead.position).position, lead.work});
  for (const Fact& fact : result.facts) dag_.learn(fact);
  publish_news();
}

void Coordinator::end_job(Running& job, const workers::JobResult& result) {
  if (!job.reviews) {
    workers_[job.worker].trail = std::move(job.trail);
    workers_[job.worker].last_leaf = job.question;
  }
  if (const auto goal = goals_.find(job.goal); goal != goals_.end()) {
    note_goal(job.worker, job.goal);
    goal->second.nodes += result.work;
    goal->second.question_work += result.work;
    last_searched_ = job.goal;
    if (goal->second.nodes >= goal->second.node_limit) touched_.insert(job.goal);
  }
  for (const Fact& fact : result.facts) rechecks_.consider(fact, job.worker);
  ProofNode* node = job.question ? dag_.find(*job.question) : nullptr;
  if (node == nullptr) return;
  dag_.count(*node, result.id, result.work);
  if (node->job != result.id) return;
  node->job.reset();
  const auto answers = [&](const Fact& fact) {
    return fact.position == node->question.position &&
           fact.bounds.settles(node->question.threshold);
  };
  if (std::ranges::any_of(result.facts, answers)) return;
  if (!job.reviews) {
    regrant(*node, result);
  } else if (stopping_) {
    // The review was cut short, and its checkpoint must stay as it is.
    dag_.call_review(*node, Due::urgent);
  } else {
    dag_.apply(*node, tamed(result.split));
  }
}

void Coordinator::regrant(ProofNode& node, const workers::JobResult& result) {
  if (result.work > 0) {
    // Each guess is one glimpse of a search, so it is averaged with those before.
    node.numbers = tamed(result.left);
    node.lean = std::sqrt(node.lean * std::sqrt(node.numbers.proof / node.numbers.disproof));
    node.leads = result.leads;
  }
  // A small table may forget all that a job did. So a job that stored nothing new gets more,
  // without limit, and every question ends.
  const auto is_news = [&](const Fact& fact) {
    const auto known = source_.find(fact.position);
    return !known || intersect(known->bounds, fact.bounds) != known->bounds;
  };
  node.budget *= 2;
  if (node.budget > budgets_.longest && std::ranges::any_of(result.facts, is_news))
    node.budget = budgets_.longest;
  dag_.checkpoint(node);
  dag_.refresh(node);
}

void Coordinator::receive(workers::BatchResult result) {
  const std::optional<Running> batch = end(result.id);
  if (!batch) return;
  for (const workers::BatchAnswer& solved : result.solved)
    rechecks_.consider(solved.fact, batch->worker);
  commands_.emplace_back(std::move(result));
}

void Coordinator::learn(const Fact& fact) {
  dag_.learn(fact);
  publish_news();
}

void Coordinator::stop() {
  if (std::exchange(stopping_, true)) return;
  for (const auto& [id, job] : running_)
    commands_.emplace_back(Send{job.worker, workers::Cancel{id}});
}

void Coordinator::resume() {
  paused_ = false;
  for (const Question& question : std::exchange(asked_ahead_, {})) dag_.release(question);
  publish_news();
}

void Coordinator::split(const Question& leaf, Work stake) {
  const Question question{game_.fold(leaf.position).position, leaf.threshold};
  ProofNode* node = dag_.find(question);
  if (node == nullptr) node = &dag_.hold(asked_ahead_.emplace_back(question));
  node->least_stake = stake;
  dag_.call_review(*node, Due::urgent);
}

Outline Coordinator::outline() const {
  OutlineTracer tracer(game_);
  std::set<GoalId> open = active_;
  open.insert(waiting_.begin(), waiting_.end());
  Winner bet = Winner::unknown;
  bool whole = true;
  for (const GoalId id : open) {
    const Goal& goal = goals_.at(id);
    Interval bounds = goal.fact.bounds;
    // The questions that an exact score takes after the value's are too uncertain to list.
    while (!goal.target.met_by(bounds) &&
           (bounds == goal.fact.bounds || !bounds.settles(Precision::value))) {
      const Score threshold = goal.target.next(bounds);
      const ProofNode* node = dag_.find({goal.fact.position, threshold});
      const bool yes = node != nullptr ? node->expects_yes() : threshold <= kDraw;
      tracer.add_root({goal.asked, threshold}, yes, node);
      const Score no = threshold == kSlowestWin && !game_.traits().draws ? kDraw : threshold;
      bounds = intersect(bounds, yes ? Interval{.lo = threshold} : Interval{.hi = no.below()});
    }
    whole = whole && goal.target.met_by(intersect(bounds, game_.limits(goal.asked)));
    bet = winner_of(bounds, game_.to_move(goal.asked));
  }
  Outline outline = tracer.take();
  outline.whole = whole;
  if (open.size() == 1) outline.bet = bet;
  return outline;
}

bool Coordinator::tick() {
  if (!touched_.empty()) {
    for (const GoalId id : std::exchange(touched_, {})) review(id);
    publish_news();
    return true;
  }
  if (!stopping_) return dispatch();
  rechecks_.clear();
  for (const auto& batch : std::exchange(batches_, {})) {
    commands_.emplace_back(workers::BatchResult{.id = batch.id});
  }
  while (running_.empty() && !goals_.empty()) withdraw(goals_.begin()->first);
  return false;
}

std::vector<Command> Coordinator::take_commands() { return std::exchange(commands_, {}); }

Work Coordinator::work_on_last_question() const {
  if (!last_searched_ || !touched_.empty()) return 0;
  return goals_.at(*last_searched_).question_work;
}

std::vector<Question> Coordinator::root_questions(std::size_t most) const {
  std::vector<Question> questions;
  for (auto id = active_.begin(); id != active_.end() && questions.size() < most; ++id) {
    if (const ProofNode* root = root_of(*id)) questions.push_back(root->question);
  }
  return questions;
}

std::vector<Question> Coordinator::leaves_of(WorkerId worker) const {
  std::vector<Question> leaves;
  const auto add = [&](const std::optional<Question>& leaf) {
    if (leaf && dag_.find(*leaf) != nullptr) leaves.push_back(*leaf);
  };
  for (const auto& [id, job] : running_) {
    if (job.worker == worker) add(job.question);
  }
  if (leaves.empty()) add(workers_[worker].last_leaf);
  return leaves;
}

/// Finishes a goal, or makes sure that it has an open question.
void Coordinator::review(GoalId id) {
  Goal& goal = goals_.at(id);
  merge_into(goal.fact, database::look_up(game_, source_, goal.fact.position));
  if (goal.target.met_by(goal.fact.bounds) || goal.nodes >= goal.node_limit) {
    finish(id);
    return;
  }
  if (goal.question && dag_.find(*goal.question) != nullptr) return;
  drop_question(id, goal);
  goal.question = Question{goal.fact.position, goal.target.next(goal.fact.bounds)};
  ProofNode& root = dag_.hold(*goal.question);
  active_.insert(id);
  active_at_.emplace(goal.fact.position, id);
  root.goal = id;
  if (!root.home) root.home = goal.home;
  goal.question_work = root.work;
}

void Coordinator::finish(GoalId id) {
  Goal goal = std::move(goals_.extract(id).mapped());
  drop_question(id, goal);
  waiting_.erase(id);
  touched_.erase(id);
  commands_.emplace_back(Finish{
      id, unfolded(game_, std::move(goal.fact), std::move(goal.asked), goal.symmetry), goal.nodes});
}

void Coordinator::drop_question(GoalId id, Goal& goal) {
  if (last_searched_ == id) last_searched_.reset();
  if (!goal.question) return;
  for (auto job = running_.begin(); goal.joined && job != running_.end(); ++job) {
    if (job->second.joins && job->second.goal == id)
      commands_.emplace_back(Send{job->second.worker, workers::Cancel{job->first}});
  }
  goal.joined = false;
  dag_.release(*goal.question);
  goal.question.reset();
  active_.erase(id);
  const auto [first, end] = active_at_.equal_range(goal.fact.position);
  active_at_.erase(std::find_if(first, end, [&](const auto& entry) { return entry.second == id; }));
}

void Coordinator::publish_news() {
  ProofDag::News news = dag_.take_news();
  for (Fact& fact : news.facts) {
    for (auto [entry, end] = active_at_.equal_range(fact.position); entry != end; ++entry) {
      touched_.insert(entry->second);
    }
    fact.bounds = intersect(fact.bounds, game_.limits(fact.position));
    commands_.emplace_back(std::move(fact));
  }
  for (storage::Checkpoint& checkpoint : news.checkpoints) {
    // No search leaves a lead at a question that is split.
    if (checkpoint.yielded > 0)
      commands_.emplace_back(
          Lead{checkpoint.question.position, std::max<Work>(1, checkpoint.work)});
    commands_.emplace_back(std::move(checkpoint));
  }
  for (const workers::TaskId id : news.needless)
    commands_.emplace_back(Send{running_.at(id).worker, workers::Cancel{id}});
}

}  // namespace firstmove::jobs
