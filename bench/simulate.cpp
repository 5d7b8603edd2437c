// Solves one position on simulated clusters, and on one plain thread with as much table memory.
//
//     firstmove_simulate GAME MOVES MEGABYTES STORE WORKERS...
//     firstmove_simulate rush STORE
//
// MEGABYTES is for all the tables together. STORE is a folder that it makes and removes. It prints
// a line of JSON for the plain solver, and one for each cluster. A count of 1 among WORKERS stands
// for the plain solver, and NODES/SECONDS for a run of it that was made before.
//
// `rush` times the coordinator and the store alone, on jobs that take no time.
#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "bench/program.h"
#include "jobs/cluster/simulator.h"
#include "jobs/proof/session.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/sample.h"
#include "solver/solve.h"
#include "storage/facts/disk_store.h"

namespace firstmove {
namespace {

struct Plain {
  Work nodes = 0;
  double seconds = 0;
};

struct Problem {
  std::unique_ptr<Game> game;
  Position position;
  std::size_t memory;
  std::filesystem::path store;
};

Plain solve_plainly(const Problem& problem) {
  const Game& game = *problem.game;
  const double start = jobs::processor_seconds(CLOCK_THREAD_CPUTIME_ID);
  const Fact fact = solve(game, *game.make_solver({.memory = problem.memory}), problem.position,
                          Precision::value);
  const Plain plain{fact.work, jobs::processor_seconds(CLOCK_THREAD_CPUTIME_ID) - start};
  fmt::print(R"({{"workers":1,"winner":"{}","nodes":{},"seconds":{:.3f}}})"
             "\n",
             name_of(winner_of(fact.bounds, game.to_move(fact.position))), plain.nodes,
             plain.seconds);
  return plain;
}

void simulate(const Problem& problem, const Plain& plain, int workers) {
  // With its sending, receiving and decoding. bench/cluster.py holds the outcome against real
  // ranks.
  constexpr double kSecondsPerFact = 5e-7;
  const Game& game = *problem.game;
  const double node = plain.seconds / static_cast<double>(plain.nodes);
  storage::DiskStore store(problem.store, game.name(), storage::start_run("", "simulate"));
  jobs::Simulator cluster(
      game, workers,
      {.node = node, .fact = std::max(kSecondsPerFact, node / 8), .real_coordinator = true});
  jobs::WorkerPool pool(cluster);
  pool.set_up({.game = game.name(), .memory = problem.memory / workers});
  jobs::Session session(game, store, pool, {.estimate_after = jobs::Clock::duration::max()});
  const Answer answer = session.answer({&problem.position, 1}, Precision::value).front();
  const jobs::Simulator::Tally& tally = cluster.tally();
  fmt::print(
      R"({{"workers":{},"winner":"{}","nodes":{},"seconds":{:.3f},"gain":{:.2f},"busy":{:.3f},)"
      R"("learning":{:.3f},"results":{},"facts":{},"coordinator_seconds":{:.3f}}})"
      "\n",
      workers, name_of(winner_of(answer.fact.bounds, game.to_move(problem.position))),
      session.progress().nodes, answer.seconds, plain.seconds / answer.seconds,
      tally.busy_seconds / workers / answer.seconds,
      1 - (static_cast<double>(session.progress().nodes) * node / tally.busy_seconds),
      tally.results, session.progress().facts, tally.coordinator_seconds);
}

void rush(const std::filesystem::path& folder) {
  constexpr int kWorkers = 64;
  const auto game = make_game("connect4");
  Sampler sampler(*game, 1);
  std::vector<Position> positions(100'000);
  for (Position& position : positions) position = sampler.next(26, 30).position;
  {
    storage::DiskStore store(folder, game->name(), storage::start_run("", "simulate"));
    jobs::Simulator cluster(*game, kWorkers, {.real_coordinator = true});
    jobs::WorkerPool pool(cluster);
    pool.set_up({.game = game->name()});
    jobs::Session(*game, store, pool).answer(positions, Precision::value);
    fmt::print(R"({{"results":{},"coordinator_seconds":{:.3f}}})"
               "\n",
               cluster.tally().results, cluster.tally().coordinator_seconds);
  }
  std::filesystem::remove_all(folder);
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& words) {
  const bool rushes = words.size() == 3 && words[1] == "rush";
  if (!rushes && words.size() < 6)
    throw InputError(
        "usage: firstmove_simulate GAME MOVES MEGABYTES STORE WORKERS... | rush STORE");
  if (std::filesystem::exists(words[rushes ? 2 : 4]))
    throw InputError("STORE must not be there yet");
  if (rushes) {
    rush(words[2]);
    return true;
  }
  Problem problem{make_game(words[1]), {}, std::stoull(words[3]) * kMebibyte, words[4]};
  problem.position = problem.game->parse(words[2], {}).position;
  Plain plain;
  for (const std::string& word : std::span(words).subspan(5)) {
    if (const std::size_t slash = word.find('/'); slash != std::string::npos) {
      plain = {std::stoull(word), std::stod(word.substr(slash + 1))};
      continue;
    }
    if (plain.nodes == 0) plain = solve_plainly(problem);
    std::fflush(stdout);
    if (const int workers = std::stoi(word); workers > 1) simulate(problem, plain, workers);
    std::fflush(stdout);
    std::filesystem::remove_all(problem.store);
  }
  return true;
}

}  // namespace firstmove
