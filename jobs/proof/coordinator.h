// The coordinator: a state machine that turns goals into jobs, and results into facts and answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "jobs/outline/outline.h"
#include "jobs/proof/budgets.h"
#include "jobs/proof/proof_dag.h"
#include "jobs/proof/rechecks.h"
#include "jobs/proof/solve_target.h"
#include "workers/protocol/messages.h"

namespace firstmove::jobs {

/// A goal is a position to be solved as far as some SolveTarget.
using GoalId = std::uint64_t;

struct Send {
  WorkerId worker;
  workers::Order order;
};

/// The goal is solved, or given up. Its facts are in the store.
struct Finish {
  GoalId goal;
  /// In the frame of the position as it was asked.
  Fact fact;
  Work nodes;
};

/// A recheck has ended with an answer, which may exclude the claim.
struct Rechecked {
  Fact claim;
  WorkerId prover;
  Fact answer;
  WorkerId checker;
};

/// What the coordinator asks its driver to do. A Fact, a Lead or a Checkpoint is to be stored. A
/// BatchResult goes to whoever submitted the task.
using Command =
    std::variant<Send, Fact, Lead, storage::Checkpoint, Finish, Rechecked, workers::BatchResult>;

/// It has no clock, socket or thread, and only reads the store, so the same events always give the
/// same commands. Whoever drives it must carry out each event's commands before the next event.
class Coordinator {
 public:
  /// `recheck` is the share of the results to solve twice.
  Coordinator(const Game& game, const storage::FactSource& source, Budgets budgets,
              double recheck = 0);

  // Events.

  /// Workers are numbered from 0, in the order in which they are added.
  void add_worker(int threads);
  /// Sets a worker's threads. With zero, its work goes to other workers.
  void set_threads(WorkerId worker, int threads);
  /// Sets how many tasks of training and samples a worker has. Each keeps a thread from jobs and
  /// batch tasks.
  void set_side_tasks(WorkerId worker, int tasks);
  /// The goal is given up once the position has had `limit` work, that of earlier runs included.
  GoalId ask(const Position& position, SolveTarget target, Work limit = kUnlimitedWork);
  /// Gives up a goal, unless it is finished.
  void withdraw(GoalId id);
  /// Queues a batch task, and returns its id.
  workers::TaskId submit(std::vector<Position> positions, Precision precision);
  /// The same for a batch task that tries all its positions. A `cold` one gives each empty tables,
  /// and goes before any job.
  workers::TaskId submit_all(std::vector<Position> positions, Precision precision, Work budget_each,
                             bool cold);
  /// A result that is late or repeated only adds its facts.
  void receive(workers::JobResult result);
  void receive(workers::BatchResult result);
  /// Takes in a folded fact that was proven by other means.
  void learn(const Fact& fact);
  /// Cancels all work. Goals finish, as far as they are known, once the workers have reported.
  void stop();
  /// Until `resume`, it starts no search, and only reviews.
  void pause() { paused_ = true; }
  void resume();
  [[nodiscard]] bool paused() const { return paused_; }
  /// While it is paused: has a leaf of the outline split, with so much work at stake.
  void split(const Question& leaf, Work stake);
  /// Moves goals on and hands out work. Returns whether it has more to do before the next event.
  bool tick();

  std::vector<Command> take_commands();

  [[nodiscard]] bool idle() const {
    return goals_.empty() && running_.empty() && batches_.empty() && rechecks_.empty();
  }
  [[nodiscard]] bool working() const { return !running_.empty(); }
  /// Of the goals that are open, in the order in which they were asked.
  [[nodiscard]] Outline outline() const;
  [[nodiscard]] bool consistent() const { return dag_.consistent(); }
  [[nodiscard]] std::size_t open_questions() const { return dag_.size(); }

  // What training goes by.

  [[nodiscard]] bool has_goals() const { return !goals_.empty(); }
  /// The work so far on the question of the goal whose job ended last. It is zero if that question
  /// is answered, or may have been until the next tick.
  [[nodiscard]] Work work_on_last_question() const;
  /// The open questions of the first `most` goals that have been begun.
  [[nodiscard]] std::vector<Question> root_questions(std::size_t most) const;
  /// The open leaves that a worker is searching, or else the one that it searched last.
  [[nodiscard]] std::vector<Question> leaves_of(WorkerId worker) const;

 private:
  struct Goal {
    Position asked;
    Symmetry symmetry{};
    SolveTarget target = Precision::value;
    /// Folded.
    Fact fact;
    /// While it is active.
    std::optional<Question> question{};
    /// The worker that began it, and whose table will help with its later questions.
    std::optional<WorkerId> home{};
    Work nodes = 0;
    /// The goal is given up after this many nodes.
    Work node_limit = kUnlimitedWork;
    /// The work on its question, that of earlier runs included.
    Work question_work = 0;
    /// Whether workers have joined the search of its question.
    bool joined = false;
  };

  struct WorkerState {
    int threads = 0;
    int jobs = 0;
    /// Those of its jobs that search for a goal, in all and by goal.
    int searches = 0;
    std::unordered_map<GoalId, int> searches_for{};
    int batches = 0;
    int side_tasks = 0;
    /// How many more searches it should have.
    int hunger = 0;
    /// The last goal that it began. The next in order is probably a relative.
    std::optional<GoalId> last_goal{};
    /// The goals that the worker has lately worked for, the latest first.
    std::deque<GoalId> goals{};
    /// The path down the DAG to the last job that the worker finished.
    Trail trail{};
    std::optional<Question> last_leaf{};
  };

  struct Running {
    WorkerId worker = 0;
    /// Set if the task is a job for a goal.
    std::optional<Question> question{};
    GoalId goal = 0;
    Trail trail{};
    /// Whether it is a review, and whether that will split a leaf.
    bool reviews = false;
    bool splitting = false;
    /// Whether it searches a question that another job has.
    bool joins = false;
    /// Otherwise one of these two is set.
    std::optional<workers::BatchTask> batch{};
    std::optional<Recheck> recheck{};
  };

  struct Choice {
    GoalId goal;
    ProofNode* node;
    double need;
    Trail trail;
  };

  // Goals (coordinator.cpp).
  void review(GoalId id);
  void finish(GoalId id);
  void drop_question(GoalId id, Goal& goal);
  void end_job(Running& job, const workers::JobResult& result);
  void regrant(ProofNode& node, const workers::JobResult& result);
  void publish_news();

  // Handing out work (dispatch.cpp).
  bool dispatch();
  bool employ(WorkerId worker);
  bool employ_for_recheck(WorkerId worker);
  /// Whether a worker's threads would do better to help with its searches for a goal than to begin
  /// another.
  [[nodiscard]] bool has_enough_of(WorkerId worker, GoalId id) const;
  [[nodiscard]] ProofNode* root_of(GoalId id) const;
  /// The goal with the best opening of a kind, and what that is worth.
  [[nodiscard]] std::pair<double, GoalId> best_opening(Opening kind) const;
  [[nodiscard]] Choice choose(WorkerId worker, GoalId id, Opening kind) const;
  [[nodiscard]] std::optional<Choice> choose_own(WorkerId worker) const;
  [[nodiscard]] std::optional<Choice> choose_any(WorkerId worker);
  bool join(WorkerId worker);
  void begin_goal(WorkerId worker);
  bool must_split(WorkerId worker, const Choice& choice);
  void assign(WorkerId worker, Choice choice);
  void preempt(const Choice& choice);
  void start_review(WorkerId worker, ProofNode& node);
  [[nodiscard]] workers::Job job_for(WorkerId worker, const ProofNode& node);
  [[nodiscard]] Work budget_for(const ProofNode& leaf, const Goal& goal) const;
  void hand_out_batches();
  void start(workers::TaskId id, Running running, workers::Order order);
  /// Takes a task off the running list. Nothing if it is not there.
  std::optional<Running> end(workers::TaskId id);
  /// Adds `change` to the counts that a running task belongs to.
  void count(const Running& running, int change);
  /// Puts a worker on the list that fits its free threads.
  void refile(WorkerId worker);
  void note_goal(WorkerId worker, GoalId id);

  const Game& game_;
  const storage::FactSource& source_;
  Budgets budgets_;
  ProofDag dag_;
  Rechecks rechecks_;

  std::unordered_map<GoalId, Goal> goals_;
  /// Goals that no worker has begun, those that have a question, and those with new facts.
  std::set<GoalId> waiting_;
  std::set<GoalId> active_;
  std::set<GoalId> touched_;
  std::unordered_multimap<Position, GoalId> active_at_;

  std::vector<WorkerState> workers_;
  int threads_ = 0;
  /// The workers that have a spare thread: those with nothing to do, those that should have more
  /// jobs, and the others. The latest to join a list stands last, since its table is the warmest.
  std::array<std::vector<WorkerId>, 3> spare_;
  /// The sum over the workers.
  int hunger_ = 0;
  std::map<workers::TaskId, Running> running_;
  /// The running reviews that will split a leaf.
  int splitting_ = 0;
  std::deque<workers::BatchTask> batches_;

  /// The goal whose job ended last, until it gets another question.
  std::optional<GoalId> last_searched_;
  GoalId next_goal_ = 0;
  workers::TaskId next_job_ = 1;
  bool stopping_ = false;
  bool paused_ = false;
  /// The questions that were split during a pause, though no goal has come to them yet.
  std::vector<Question> asked_ahead_;
  std::vector<Command> commands_;
};

}  // namespace firstmove::jobs
