// Solves one position on simulated clusters.
//
//     firstmove_simulate GAME MOVES GUIDE MEGABYTES STORE SHAPES...
//
// GUIDE is a file from `train`, or `off`. MEGABYTES is for all the tables together. STORE is a
// folder that it makes and removes. A shape is HOSTSxTHREADS, or `plain` for the bare solver on one
// thread. It prints a line of JSON for each.
#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/program.h"
#include "jobs/cluster/simulator.h"
#include "jobs/guide/guide_files.h"
#include "jobs/proof/session.h"
#include "solver/back_up.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "storage/facts/disk_store.h"
#include "workers/tasks/job_search.h"

namespace firstmove {
namespace {

struct Problem {
  std::unique_ptr<Game> game;
  Position position;
  GuidePtr guide;
  std::size_t memory;
  std::filesystem::path store;
};

void solve_plainly(const Problem& problem) {
  const Game& game = *problem.game;
  const double start = jobs::processor_seconds(CLOCK_THREAD_CPUTIME_ID);
  const SolverOptions options{.memory = problem.memory};
  const auto solver =
      game.make_solver(problem.guide ? workers::for_a_guide(game, options) : options);
  const auto searcher = solver->make_searcher();
  Fact fact = bare_fact(game, problem.position);
  solve({&searcher, 1}, fact, Precision::value, {.guide = problem.guide});
  fmt::print(R"({{"hosts":1,"threads":1,"winner":"{}","nodes":{},"seconds":{:.3f}}})"
             "\n",
             name_of(winner_of(fact.bounds, game.to_move(fact.position))), fact.work,
             jobs::processor_seconds(CLOCK_THREAD_CPUTIME_ID) - start);
}

void simulate(const Problem& problem, int hosts, int threads) {
  const Game& game = *problem.game;
  storage::DiskStore store(problem.store, game.name(), storage::start_run("", "simulate"));
  jobs::Simulator cluster(game, hosts, {.measured = true});
  jobs::WorkerPool pool(cluster);
  pool.set_up({.game = game.name(),
               .threads = threads,
               .memory = problem.memory / hosts,
               .guided = problem.guide != nullptr});
  if (problem.guide) pool.set_guide(problem.guide);
  jobs::Session session(game, store, pool, {.estimate_after = jobs::Clock::duration::max()});
  const Answer answer = session.answer({&problem.position, 1}, Precision::value).front();
  const jobs::Simulator::Tally& tally = cluster.tally();
  fmt::print(R"({{"hosts":{},"threads":{},"winner":"{}","nodes":{},"seconds":{:.3f},"busy":{:.3f},)"
             R"("results":{},"facts":{},"coordinator_seconds":{:.3f}}})"
             "\n",
             hosts, threads, name_of(winner_of(answer.fact.bounds, game.to_move(problem.position))),
             session.progress().nodes, answer.seconds,
             tally.busy_seconds / (hosts * threads) / answer.seconds, tally.results,
             session.progress().facts, tally.coordinator_seconds);
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& words) {
  if (words.size() < 7)
    throw InputError("usage: firstmove_simulate GAME MOVES GUIDE MEGABYTES STORE SHAPES...");
  if (std::filesystem::exists(words[5])) throw InputError("STORE must not be there yet");
  Problem problem{make_game(words[1]), {}, {}, std::stoull(words[4]) * kMebibyte, words[5]};
  problem.position = problem.game->parse(words[2], {}).position;
  if (words[3] != "off")
    problem.guide =
        jobs::checked_guide(*problem.game, jobs::read_guide(words[3], nullptr), words[3]);
  for (const std::string& shape : std::span(words).subspan(6)) {
    if (shape == "plain") {
      solve_plainly(problem);
    } else {
      simulate(problem, std::stoi(shape), std::stoi(shape.substr(shape.find('x') + 1)));
    }
    std::fflush(stdout);
    std::filesystem::remove_all(problem.store);
  }
  return true;
}

}  // namespace firstmove
