// Drives the coordinator: connects it to the worker pool, the database and a clock.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "jobs/cluster/clock.h"
#include "jobs/cluster/worker_pool.h"
#include "jobs/guide/trainer.h"
#include "jobs/outline/sampling.h"
#include "jobs/proof/coordinator.h"
#include "solver/oracle.h"

namespace firstmove::jobs {

struct Progress {
  /// Positions asked about, and those of them that are answered as well as was asked.
  std::size_t asked = 0;
  std::size_t answered = 0;
  Work nodes = 0;
  /// Facts that this run has passed to the store.
  std::size_t facts = 0;
  /// Results that a second engine has confirmed.
  std::size_t rechecked = 0;
  /// An estimate for the positions that are being solved, once they have taken a while.
  std::optional<storage::Range> nodes_left{};
  /// The work that this run has put into a guide, which is no part of `nodes`, and whether a round
  /// of training is going on.
  Work training = 0;
  bool in_training = false;
};

/// What is left of a position.
struct Survey {
  Outline outline;
  /// For one thread with ample memory. Nothing, if that cannot be told.
  std::optional<storage::Range> nodes_left{};
};

struct SessionOptions {
  StopToken stop{};
  /// Called many times a second while work goes on.
  std::function<void(const Progress&)> on_progress{};
  /// The share of the results to solve again.
  double recheck = 0;
  /// Positions that have taken so long are sampled, for `nodes_left`.
  Clock::duration estimate_after = std::chrono::seconds(20);
  /// Replaces the game's usual budgets.
  std::optional<Budgets> budgets{};
  /// If set, long questions train the pool's guide. Searches use that guide in any case.
  std::optional<TrainingOptions> training{};
};

/// An oracle that searches. Once it is stopped, it still answers, but from the store alone.
class Session final : public Oracle {
 public:
  /// The worker pool must have been set up for the game.
  Session(const Game& game, storage::FactStore& store, WorkerPool& pool,
          SessionOptions options = {});

  std::vector<Answer> answer(std::span<const Position> positions, Precision precision) override;
  std::vector<Answer> decide(std::span<const Question> questions) override;
  /// With `persist`, it does not give up an open-ended question after a short search.
  std::vector<Answer> decide(std::span<const Question> questions, bool persist);
  bool takes_turns(std::span<const Position> positions) override;
  /// Stores the values that it finds. Once stopped, it says no for every position.
  std::vector<bool> instant(std::span<const Position> positions) override;
  /// A wide position is searched for about half a second.
  Fact glance(const Line& line) override;

  /// Tries each position for `budget` nodes, many to a message, and keeps what that settles. With
  /// `cold`, each gets empty tables, so that its fact's work is its true cost.
  std::vector<Fact> try_each(std::span<const Position> positions, Precision precision, Work budget,
                             bool cold);

  /// Splits what is left of a position's value into about that many leaves, and solves a sample of
  /// those. That takes about `effort` work, with the training of a guide if there is need. A leaf
  /// with over `largest` of the work is split in any case.
  Survey survey(const Position& position, Work effort, std::size_t leaves, double largest = 1);
  /// The nodes that `answer` would take, from a search and a survey of about `effort` work.
  /// Nothing, if that cannot be told.
  std::optional<storage::Range> estimate(std::span<const Position> positions, Precision precision,
                                         Work effort);
  /// The same for the rows of a batch, which share little and may differ vastly in cost.
  std::optional<storage::Range> estimate_unrelated(std::span<const Position> positions,
                                                   Precision precision, Work effort);
  /// The nodes a second of one thread in the searches of those estimates, if they took long enough.
  [[nodiscard]] std::optional<double> measured_rate() const;
  /// Whether the invariants of the coordinator's graph hold.
  [[nodiscard]] bool consistent() const { return coordinator_.consistent(); }
  /// Of the positions that are being solved.
  [[nodiscard]] Outline outline() const { return coordinator_.outline(); }

  /// What the store has on a position, with no search.
  [[nodiscard]] Fact known(const Position& position) const;

  /// Lets the session spend about this many more nodes. After that it answers from the store alone,
  /// until the next call.
  void allow(Work nodes) { last_node_ = progress_.nodes + std::min(nodes, kUnlimitedWork / 2); }
  /// Whether the nodes of the last `allow` are spent.
  [[nodiscard]] bool allowance_spent() const { return progress_.nodes >= last_node_; }
  [[nodiscard]] const Budgets& budgets() const { return budgets_; }

  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] bool stopped() const { return stopped_; }
  /// Looks at the signals and the clock, and returns `stopped`.
  bool heed_stop();

 private:
  /// A stream asks a little at a time, through the calls below.
  friend class Stream;

  [[nodiscard]] std::size_t threads() const { return pool_.threads(); }

  /// The most batch tasks that are queued or running for each thread.
  static constexpr std::size_t kBatchesPerThread = 3;

  /// The goals and batch tasks that have ended.
  struct Outcomes {
    std::vector<Finish> finished;
    std::vector<workers::BatchResult> solved;
  };

  /// Some positions that were asked together.
  struct Round {
    Round(std::span<const Position> asked, std::function<SolveTarget(std::size_t)> targets,
          Clock::time_point now);

    std::span<const Position> positions;
    /// Gives the target for a position's index.
    std::function<SolveTarget(std::size_t)> target;
    std::vector<Answer> answers;
    /// The indexes of the positions that are still to be solved.
    std::vector<std::size_t> open;
    Clock::time_point start{};
    /// For `skim`.
    Precision precision = Precision::value;
  };

  /// The stored fact, narrowed by what earlier runs have stored below it, as `query` would. What
  /// that adds is kept.
  Fact backed_up(const Position& position, Precision precision);
  [[nodiscard]] bool may_look_deeper() const;
  /// Does so for the positions of a round that have had no search yet.
  void skim(Round& round);
  /// Pursues each open position up to `limit` work. Those that the limit cuts short stay open.
  void pursue(Round& round, Work limit);

  /// Pursues them to the end, in turns if there is need.
  std::vector<Answer> pursue_all(Round& round);

  GoalId ask(const Position& position, SolveTarget target, Work limit = kUnlimitedWork);
  void withdraw(GoalId goal);
  void keep(const Fact& fact);
  /// Hands out work, and waits for reports if nothing has ended. What it returns is committed,
  /// unless the caller sees to that.
  Outcomes step(std::chrono::microseconds patience, bool commit = true);

  // Estimates (survey.cpp).
  /// Splits and samples what is left of the goals, and then gives them up.
  Survey survey_goals(const std::vector<GoalId>& goals, Work effort, std::size_t leaves,
                      double largest = 1);
  [[nodiscard]] bool can_estimate(const Position& position) const;
  /// Begins none if a leaf is open-ended or out of reach.
  void begin_sampling(const Outline& outline, Work budget);
  /// Begins the next estimate of a long round, if it is due.
  void steer_sampling(const Round& round, bool all_asked);
  void take_sample(const Event& event);
  [[nodiscard]] std::optional<storage::Range> nodes_left() const;

  // Training (guide_training.cpp).
  /// Begins a round that is due, or cancels one that is no longer wanted.
  void steer_training();
  [[nodiscard]] std::vector<Question> questions_to_train() const;

  void handle(Event event);
  /// Tells the coordinator of a worker's training and samples.
  void note_side_tasks(int worker);
  void compare(const Rechecked& recheck);
  void settle();
  void carry_out_commands();

  const Game& game_;
  storage::FactStore& store_;
  WorkerPool& pool_;
  SessionOptions options_;
  Budgets budgets_;
  Coordinator coordinator_;
  std::optional<Trainer> trainer_;
  bool stopped_ = false;
  Work last_node_ = kUnlimitedWork;
  /// Whether the store already had facts at the start.
  bool resumed_ = !store_.empty();
  /// The look-ups below children that have settled nothing.
  Work wasted_look_ups_ = 0;
  Progress progress_;
  Outcomes outcomes_;
  Clock::time_point next_commit_{};
  std::optional<Sampling> sampling_;
  /// The latest estimate, and this run's nodes when it was begun.
  std::optional<storage::Range> estimate_;
  Work sampled_at_ = 0;
  /// The searches that `estimate` has made, and their seconds on all threads.
  Work timed_nodes_ = 0;
  double timed_seconds_ = 0;
};

}  // namespace firstmove::jobs
