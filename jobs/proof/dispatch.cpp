// How the coordinator hands out work: which worker gets which question, and when one is split.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "jobs/proof/coordinator.h"
#include "jobs/proof/known_facts.h"

namespace firstmove::jobs {
namespace {

/// A leaf with this need is as good as any.
constexpr double kSafe = 0.75;
/// With less need, a leaf is not taken while a split is on its way, or is not taken at all.
constexpr double kBetterThanWaiting = 0.4;
constexpr double kBetterThanNothing = 0.05;
/// The threads that one split is expected to employ.
constexpr int kThreadsPerSplit = 3;
/// So many threads of a worker share one search better than they take several.
constexpr int kThreadsPerSearch = 16;
constexpr Work kThreadsInACrowd = 64;
/// A node of a guided search takes so many times longer, and so is sooner worth gossiping.
constexpr double kWorthOfGuidedNode = 4;
/// For the outline, a leaf is split once it has had this part of its root's work.
constexpr Work kLeavesOfARoot = 8;
/// A leaf is expected to take at least so many times its guessed cost.
constexpr double kWorkPerGuess = 8;
/// A review may take this part of the work that has come to be at stake since the last.
constexpr Work kStakePerReview = 16;

int searches_wanted(int threads) { return (threads + kThreadsPerSearch - 1) / kThreadsPerSearch; }

}  // namespace

/// Takes one step, and returns whether there was one to take. Every worker gets a first job before
/// any gets a second, since a worker's threads can share one job but workers cannot.
bool Coordinator::dispatch() {
  for (const std::vector<WorkerId>& spare : spare_) {
    for (auto worker = spare.rbegin(); worker != spare.rend() && !rechecks_.empty(); ++worker) {
      if (employ_for_recheck(*worker)) return true;
    }
  }
  if (!batches_.empty() && batches_.front().cold) hand_out_batches();
  // What one worker cannot find, no other can.
  const auto* const spare =
      std::ranges::find_if(spare_, [](const auto& workers) { return !workers.empty(); });
  if (spare != spare_.end() && employ(spare->back())) return true;
  hand_out_batches();
  return false;
}

bool Coordinator::employ_for_recheck(WorkerId worker) {
  std::optional<Recheck> recheck = rechecks_.take(worker, workers_[worker].threads == threads_);
  if (!recheck) return false;
  workers::Job job = recheck->job;
  job.id = next_job_++;
  const workers::TaskId id = job.id;
  start(id, {.worker = worker, .recheck = std::move(recheck)}, std::move(job));
  return true;
}

bool Coordinator::employ(WorkerId worker) {
  // The worker that made a node's last review has that look ahead still.
  if (ProofNode* due = dag_.next_due([&](const ProofNode& node) {
        return !node.home || node.home == worker || workers_[*node.home].threads == 0;
      })) {
    start_review(worker, *due);
    return true;
  }
  std::optional<Choice> choice = paused_ ? std::nullopt : choose_own(worker);
  if (!choice && !waiting_.empty()) {
    begin_goal(worker);
    return true;
  }
  if (!choice && !paused_) choice = choose_any(worker);
  if (!choice) return !paused_ && join(worker);
  choice->node->goal = choice->goal;
  if (must_split(worker, *choice)) {
    start_review(worker, *choice->node);
  } else {
    assign(worker, *std::move(choice));
  }
  return true;
}

bool Coordinator::has_enough_of(WorkerId worker, GoalId id) const {
  const WorkerState& state = workers_[worker];
  const auto searches = state.searches_for.find(id);
  return searches != state.searches_for.end() && searches->second >= searches_wanted(state.threads);
}

ProofNode* Coordinator::root_of(GoalId id) const {
  const auto goal = goals_.find(id);
  if (goal == goals_.end()) return nullptr;
  const std::optional<Question>& question = goal->second.question;
  return question ? dag_.find(*question) : nullptr;
}

std::pair<double, GoalId> Coordinator::best_opening(Opening kind) const {
  std::pair<double, GoalId> best{};
  for (const GoalId id : active_) {
    const ProofNode* root = root_of(id);
    if (root != nullptr && root->worth(kind) > best.first) best = {root->worth(kind), id};
    if (best.first == 1) break;
  }
  return best;
}

Coordinator::Choice Coordinator::choose(WorkerId worker, GoalId id, Opening kind) const {
  Trail trail = workers_[worker].trail;
  const auto [node, need] = ProofDag::most_needed(*root_of(id), kind, worker, trail);
  return {id, node, need, std::move(trail)};
}

std::optional<Coordinator::Choice> Coordinator::choose_own(WorkerId worker) const {
  for (const GoalId id : workers_[worker].goals) {
    const ProofNode* root = root_of(id);
    if (root == nullptr || root->worth(Opening::free) < kSafe || has_enough_of(worker, id))
      continue;
    Choice choice = choose(worker, id, Opening::free);
    if (choice.node->home == worker || waiting_.empty()) return choice;
  }
  return std::nullopt;
}

/// Where a split is worth more than any free leaf, it preempts a job and the worker waits for that.
std::optional<Coordinator::Choice> Coordinator::choose_any(WorkerId worker) {
  const auto [free, goal] = best_opening(Opening::free);
  // A spare thread does better to help its neighbours than to guess.
  if (workers_[worker].hunger == 0 && (free < kSafe || has_enough_of(worker, goal)))
    return std::nullopt;
  if (batches_.empty()) {
    auto split = best_opening(Opening::split);
    for (; split.first > free && splitting_ * kThreadsPerSplit < hunger_;
         split = best_opening(Opening::split)) {
      preempt(choose(worker, split.second, Opening::split));
    }
    if (splitting_ * kThreadsPerSplit >= hunger_ && free < kBetterThanWaiting) return std::nullopt;
  }
  if (free < kBetterThanNothing) return std::nullopt;
  return choose(worker, goal, Opening::free);
}

/// Where a goal's question cannot be split, an idle worker searches it too. Gossip then spreads the
/// workers over its tree, as a shared table does threads. It joins the goal that has had least
/// work.
bool Coordinator::join(WorkerId worker) {
  const WorkerState& state = workers_[worker];
  if (state.hunger == 0 || state.searches > 0 || !batches_.empty()) return false;
  std::optional<GoalId> best;
  for (const GoalId id : active_) {
    const ProofNode* root = root_of(id);
    if (root != nullptr && root->whole && (!best || goals_.at(id).nodes < goals_.at(*best).nodes))
      best = id;
  }
  if (!best) return false;
  const ProofNode& root = *root_of(*best);
  Goal& goal = goals_.at(*best);
  goal.joined = true;
  workers::Job job = job_for(worker, root);
  job.budget = budget_for(root, goal);
  job.leads = root.leads;
  const workers::TaskId id = job.id;
  start(id, {.worker = worker, .question = root.question, .goal = *best, .joins = true},
        std::move(job));
  return true;
}

/// Goals are asked in an order in which relatives stand together, so each worker keeps to its own
/// stretch of them.
void Coordinator::begin_goal(WorkerId worker) {
  std::optional<GoalId>& last = workers_[worker].last_goal;
  auto next = last ? waiting_.upper_bound(*last) : waiting_.end();
  if (next == waiting_.end()) {
    next = std::next(waiting_.begin(),
                     static_cast<std::ptrdiff_t>(waiting_.size() * worker / workers_.size()));
  }
  const GoalId id = *next;
  last = id;
  waiting_.erase(next);
  goals_.at(id).home = worker;
  note_goal(worker, id);
  review(id);
  publish_news();
}

void Coordinator::note_goal(WorkerId worker, GoalId id) {
  std::deque<GoalId>& goals = workers_[worker].goals;
  std::erase_if(goals, [&](GoalId other) { return other == id || !goals_.contains(other); });
  goals.push_front(id);
  if (std::cmp_greater(goals.size(), 2 * workers_[worker].threads)) goals.pop_back();
}

/// A leaf is split if it has grown too large for the outline, or if giving it out whole would leave
/// another thread with nothing better.
bool Coordinator::must_split(WorkerId worker, const Choice& choice) {
  ProofNode& leaf = *choice.node;
  const double worth = choice.need * leaf.worth_of_split(budgets_.costly);
  if (worth == 0) return false;
  if (leaf.work >= std::max(budgets_.outlined, root_of(choice.goal)->work / kLeavesOfARoot) &&
      !game_.open_ended(leaf.reached))
    return true;
  const int others = hunger_ - std::min(1, workers_[worker].hunger);
  if (!waiting_.empty() || !batches_.empty() || splitting_ * kThreadsPerSplit >= others)
    return false;
  leaf.in_review = false;
  leaf.job = next_job_;
  dag_.refresh(leaf);
  const bool best = worth >= best_opening(Opening::free).first;
  leaf.job.reset();
  dag_.refresh(leaf);
  return best;
}

workers::Job Coordinator::job_for(WorkerId worker, const ProofNode& node) {
  // The coordinator's own work must not grow with the cluster.
  const Work crowd = 1 + (threads_ / kThreadsInACrowd);
  workers::Job job{.id = next_job_++,
                   .question = {node.reached, node.question.threshold},
                   .costly = budgets_.costly * crowd};
  // Open-ended questions share little, unless the workers search the same one.
  if (workers_[worker].threads < threads_ && budgets_.slice != 0 &&
      (node.whole || !game_.open_ended(node.reached))) {
    const double each =
        budgets_.notable_per_thread / (node.source == Source::guide ? kWorthOfGuidedNode : 1);
    const auto notable = static_cast<Work>(std::lround(each * threads_));
    job.notable = std::min(notable, job.costly);
    job.slice = budgets_.slice;
  }
  return job;
}

Work Coordinator::budget_for(const ProofNode& leaf, const Goal& goal) const {
  const Work allowed = goal.node_limit - std::min(goal.node_limit, goal.nodes);
  return std::min(leaf.budget, std::max(budgets_.costly, allowed));
}

void Coordinator::assign(WorkerId worker, Choice choice) {
  ProofNode& leaf = *choice.node;
  workers::Job job = job_for(worker, leaf);
  job.budget = budget_for(leaf, goals_.at(choice.goal));
  // Known facts are the costliest part of the coordinator's work, and a worker keeps them for a
  // while.
  if (leaf.home != worker || leaf.work >= leaf.known_facts_due) {
    // Gossip updates have told the worker most of what the known facts of a small question would.
    const Work limits =
        job.slice == 0 ? leaf.budget : std::min(leaf.budget, leaf.work / workers_.size());
    const Work first = job.slice == 0 || leaf.work > 0 ? 1 : 0;
    add_known_facts(game_, source_, first + (limits / budgets_.per_lookup), job);
    leaf.known_facts_due = leaf.work + std::min(leaf.work, 4 * budgets_.longest * workers_.size());
  } else {
    job.leads = leaf.leads;
  }
  for (const ProofNode::Answered& answered : leaf.answered)
    job.known_facts.push_back(answered.fact);
  leaf.job = job.id;
  leaf.in_review = false;
  leaf.home = worker;
  dag_.refresh(leaf);
  const workers::TaskId id = job.id;
  start(id,
        {.worker = worker,
         .question = leaf.question,
         .goal = choice.goal,
         .trail = std::move(choice.trail)},
        std::move(job));
}

void Coordinator::start_review(WorkerId worker, ProofNode& node) {
  workers::Job job = job_for(worker, node);
  Review& review = job.review.emplace();
  // A restored node keeps the bet of its earlier run, so there is no need to look ahead again.
  if (!node.earlier_bet) {
    const auto guess = static_cast<Work>(std::min(kWorkPerGuess * node.guessed_cost(), 1e15));
    review.stake = std::max({node.work, node.stake, node.least_stake, guess, Work{1}});
    job.budget = (review.stake - std::exchange(node.stake, review.stake)) / kStakePerReview;
  }
  for (const ProofNode::Answered& answered : node.answered)
    review.answered.push_back(answered.fact);
  if (!node.edges.empty()) review.bet = node.bet().move;
  job.leads.push_back({node.reached, node.work});
  for (const ProofNode::Edge& edge : node.edges) {
    if (edge.child->work > 0) job.leads.push_back({edge.child->reached, edge.child->work});
  }
  node.job = job.id;
  node.in_review = true;
  node.due = Due::no;
  if (!node.split) node.home = worker;
  dag_.refresh(node);
  const workers::TaskId id = job.id;
  start(id,
        {.worker = worker,
         .question = node.question,
         .goal = node.goal,
         .reviews = true,
         .splitting = !node.split},
        std::move(job));
}

/// So that a thread need not wait for a long job to end before its question is split. The review
/// follows the job on its worker, whose tables know the most about it.
void Coordinator::preempt(const Choice& choice) {
  const workers::TaskId id = choice.node->job.value_or(0);
  const WorkerId worker = running_.at(id).worker;
  commands_.emplace_back(Send{worker, workers::Cancel{id}});
  start_review(worker, *choice.node);
}

/// A thread without a job gets a batch task, and a second to go on with while it reports the first.
void Coordinator::hand_out_batches() {
  const auto room = [](const WorkerState& state) {
    return (2 * (state.threads - state.jobs - state.side_tasks)) - state.batches;
  };
  while (!batches_.empty() && !workers_.empty()) {
    const auto roomiest = std::ranges::max_element(workers_, {}, room);
    if (room(*roomiest) <= 0) return;
    workers::BatchTask batch = std::move(batches_.front());
    batches_.pop_front();
    Running running{.worker = static_cast<WorkerId>(roomiest - workers_.begin()), .batch = batch};
    const workers::TaskId id = batch.id;
    start(id, std::move(running), std::move(batch));
  }
}

void Coordinator::start(workers::TaskId id, Running running, workers::Order order) {
  count(running, 1);
  commands_.emplace_back(Send{running.worker, std::move(order)});
  running_.emplace(id, std::move(running));
}

std::optional<Coordinator::Running> Coordinator::end(workers::TaskId id) {
  auto entry = running_.extract(id);
  if (!entry) return std::nullopt;
  count(entry.mapped(), -1);
  return std::move(entry.mapped());
}

void Coordinator::count(const Running& running, int change) {
  WorkerState& state = workers_[running.worker];
  (running.batch ? state.batches : state.jobs) += change;
  splitting_ += running.splitting ? change : 0;
  if (running.question && !running.reviews) {
    state.searches += change;
    state.searches_for[running.goal] += change;
    if (state.searches_for[running.goal] == 0) state.searches_for.erase(running.goal);
  }
  refile(running.worker);
}

void Coordinator::refile(WorkerId worker) {
  WorkerState& state = workers_[worker];
  for (std::vector<WorkerId>& spare : spare_) std::erase(spare, worker);
  const int threads = state.threads - state.side_tasks;
  const int wanted = std::min(searches_wanted(threads) - state.searches, threads - state.jobs);
  const int hunger = state.batches > 0 ? 0 : std::max(0, wanted);
  hunger_ += hunger - std::exchange(state.hunger, hunger);
  if (state.jobs >= threads) return;
  spare_.at(hunger == 0 ? 2 : std::min(1, state.jobs)).push_back(worker);
}

}  // namespace firstmove::jobs
