// Drives the coordinator with real searches and separate tables, in a seeded order and with no
// threads, and keeps a record of what it did.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <vector>

#include "jobs/proof/coordinator.h"
#include "storage/facts/memory_store.h"
#include "workers/tasks/job_search.h"

namespace firstmove::testing {

class Simulation {
 public:
  Simulation(const Game& game, storage::FactStore& store, jobs::Budgets budgets, int workers,
             std::uint64_t seed, int threads = 1, Engine engine = Engine::automatic)
      : coordinator(game, store, budgets), game_(game), store_(store), random_(seed) {
    for (int worker = 0; worker < workers; ++worker) {
      coordinator.add_worker(threads);
      solvers_.push_back(game.make_solver({.engine = engine, .memory = kLeastMemory}));
      searchers_.push_back(solvers_.back()->make_searcher());
    }
  }

  jobs::GoalId ask(const Position& position, Precision precision) {
    const jobs::GoalId goal = coordinator.ask(position, precision);
    carry_out();
    return goal;
  }

  /// Lets the coordinator act, and then one job end. Returns false if none is running.
  bool step() {
    settle();
    if (running.empty()) return false;
    const auto next = std::next(running.begin(), static_cast<long>(random_() % running.size()));
    const auto [worker, job] = running.extract(next).mapped();
    const std::atomic<bool> stop = cancelled.contains(job.id);
    workers::JobSearch search(game_, *searchers_[worker], job);
    while (!search.done()) search.step(stop);
    const workers::JobResult result = search.take_result();
    nodes += result.work;
    for (int times = repeat_results ? 2 : 1; times > 0; --times) {
      coordinator.receive(result);
      carry_out();
    }
    return true;
  }

  void run() {
    while (step()) {
    }
  }

  void settle() {
    carry_out();
    for (bool more = true; more; carry_out()) more = coordinator.tick();
  }

  struct Assignment {
    jobs::WorkerId worker;
    workers::Job job;
  };

  jobs::Coordinator coordinator;
  bool repeat_results = false;

  std::map<workers::TaskId, Assignment> running;
  std::vector<Assignment> assigned;
  std::set<workers::TaskId> cancelled;
  std::vector<Fact> kept;
  std::map<jobs::GoalId, Fact> answers;
  Work nodes = 0;

 private:
  void carry_out() {
    EXPECT_TRUE(coordinator.consistent());
    const workers::Overloaded obey{
        [&](const jobs::Send& send) {
          if (const auto* job = std::get_if<workers::Job>(&send.order)) {
            running[job->id] = assigned.emplace_back(Assignment{send.worker, *job});
          } else {
            cancelled.insert(std::get<workers::Cancel>(send.order).id);
          }
        },
        [&](const Fact& fact) { store_.keep(kept.emplace_back(fact)); },
        [&](const Lead& lead) { store_.keep(lead); },
        [&](const jobs::Finish& finish) { answers[finish.goal] = finish.fact; },
        [](const auto&) {},
    };
    for (const jobs::Command& command : coordinator.take_commands()) std::visit(obey, command);
  }

  const Game& game_;
  storage::FactStore& store_;
  std::mt19937_64 random_;
  std::vector<std::unique_ptr<Solver>> solvers_;
  std::vector<std::unique_ptr<Searcher>> searchers_;
};

}  // namespace firstmove::testing
