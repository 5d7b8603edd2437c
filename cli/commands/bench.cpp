#include <algorithm>
#include <array>

#include "cli/commands/commands.h"
#include "jobs/cluster/clock.h"
#include "jobs/cluster/resource_limits.h"
#include "report/formats/json.h"
#include "solver/back_up.h"
#include "solver/sample.h"
#include "solver/solve.h"

namespace firstmove::cli {
namespace {

/// Seeded positions for each size class, for about a second's search each.
struct Suite {
  const char* game;
  int positions;
  int plies;
  Precision precision;
};

constexpr std::array kSuites{
    Suite{"connect4:7x6", 100, 8, Precision::value},
    Suite{"connect4:7x6", 100, 12, Precision::exact},
    Suite{"connect4:9x5", 40, 14, Precision::value},
    Suite{"connect4:10x6", 40, 26, Precision::value},
    Suite{"connect4:7x6:k=5", 20, 18, Precision::value},
    Suite{"hex:7", 40, 3, Precision::value},
    Suite{"hex:9", 20, 16, Precision::value},
    Suite{"connect6:8x7", 10, 5, Precision::value},
};

/// The node count depends on the size of the table, so this default is not the machine's.
constexpr std::size_t kUsualMemory = 64 * kMebibyte;

Work run_suite(const Suite& suite, const Game& game, const SolverOptions& settings, int threads) {
  const auto solver = game.make_solver(settings);
  std::vector<std::unique_ptr<Searcher>> searchers(threads);
  std::ranges::generate(searchers, [&] { return solver->make_searcher(); });
  Sampler sampler(game, 1);
  Work nodes = 0;
  for (int index = 0; index < suite.positions; ++index) {
    Fact fact = bare_fact(game, sampler.next(suite.plies, suite.plies).position);
    firstmove::solve(searchers, fact, suite.precision);
    nodes += fact.work;
  }
  return nodes;
}

/// Trains a guide on one thread, and returns the nodes of a search with it.
Work run_guided(const SolverOptions& settings) {
  constexpr Work kTraining = 1'000'000;
  const auto game = make_game("connect4:8x4");
  const auto solver = game->make_solver(settings);
  const auto searcher = solver->make_searcher();
  const Question question{game->start(), kDraw};
  const GuidePtr guide =
      searcher->train({.questions = {&question, 1}, .budget = kTraining, .seed = 1});
  return searcher->search(question, {.guide = guide}).work;
}

std::uint64_t rate(Work nodes, double seconds) {
  return static_cast<std::uint64_t>(static_cast<double>(nodes) / seconds);
}

struct Bench final : Command {
  SearchOptions search;

  Bench() : Command("bench", "Search speed, and a node count that shows any change in the search") {
    search.add_engine(options);
  }

  ExitCode run(jobs::WorkerPool& /*pool*/) override {
    using report::Format;
    const workers::Setup& setup = search.setup;
    const jobs::Share share =
        jobs::share_of(jobs::measure_resources(), {}, std::max(1, setup.threads),
                       setup.memory != 0 ? setup.memory : kUsualMemory);
    const SolverOptions solver{.engine = parse_engine(setup.engine),
                               .memory = share.memory,
                               .isa = parse_isa(setup.isa),
                               .shared = share.threads > 1};
    const Output output = open_output();

    report::Sheet sheet{{"game", "plies", "asked", "nodes", "seconds", "nodes_per_second"}};
    Work all_nodes = 0;
    double all_seconds = 0;
    for (const Suite& suite : kSuites) {
      const auto start = jobs::Clock::now();
      const Work nodes = run_suite(suite, *make_game(suite.game), solver, share.threads);
      const double seconds = jobs::seconds_since(start);
      sheet.rows.push_back({suite.game, static_cast<std::uint64_t>(suite.plies),
                            suite.precision == Precision::exact ? "exact" : "value", nodes, seconds,
                            rate(nodes, seconds)});
      all_nodes += nodes;
      all_seconds += seconds;
    }

    const Work guided_nodes = run_guided(solver);
    const Format format = output.style().format;
    if (format == Format::csv) {
      output.write(write_sheet(sheet, format));
    } else if (format == Format::json) {
      output.write(report::json_line({{"isa", name_of(solver.isa)},
                                      {"threads", share.threads},
                                      {"suites", json_of(sheet)},
                                      {"nodes", all_nodes},
                                      {"guided_nodes", guided_nodes},
                                      {"seconds", report::rounded(all_seconds, 3)},
                                      {"nodes_per_second", rate(all_nodes, all_seconds)}}));
    } else {
      output.write(fmt::format(
          "{}\n{} nodes a second, with {} on {}.\n", write_sheet(sheet, format),
          report::grouped(rate(all_nodes, all_seconds)), name_of(solver.isa),
          share.threads == 1 ? fmt::format("one thread. Signature: {}.\nSignature with a guide: {}",
                                           all_nodes, guided_nodes)
                             : fmt::format("{} threads", share.threads)));
    }
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<Bench>(); }

}  // namespace firstmove::cli
