#include "library/firstmove.h"

#include <utility>

#include "analysis/known.h"
#include "database/database.h"
#include "database/stored_game.h"
#include "input/rule_file/rule_file.h"
#include "jobs/cluster/local_transport.h"
#include "jobs/proof/session.h"
#include "library/analysis_of.h"
#include "solver/registry.h"

namespace firstmove {
namespace {

/// An easy position takes less time to solve than a long search takes to set up.
std::optional<analysis::Verdict> quick_verdict(const Game& game, jobs::Session& session,
                                               const Line& line, Precision precision) {
  Fact fact = session.known(line.position);
  if (!fact.bounds.settles(precision) && !session.heed_stop()) {
    const Work budget = session.budgets().instant;
    merge_into(fact, session.try_each({&line.position, 1}, precision, budget, false).front());
  }
  analysis::Verdict verdict = analysis::make_verdict(game, line, fact);
  if (!fact.bounds.settles(precision) || !verdict.best) return std::nullopt;
  return verdict;
}

}  // namespace

struct Store::State {
  std::unique_ptr<Game> game;
  std::filesystem::path folder;
  workers::Setup setup;
  jobs::LocalTransport transport;
  jobs::WorkerPool pool{transport};
  std::optional<database::Database> database;
};

Store::Store(std::string_view game, std::filesystem::path folder, int threads, std::size_t memory)
    : state_(std::make_unique<State>()) {
  state_->game = input::is_rule_file(game) ? make_game(input::read_rule_file(game))
                                           : database::stored_game(folder, game);
  state_->folder = std::move(folder);
  state_->setup = {.game = state_->game->definition(), .threads = threads, .memory = memory};
}

Store::~Store() = default;

std::string Store::game() const { return state_->game->name(); }

Analysis Store::solve(std::string_view moves, const SolveSettings& settings) {
  State& state = *state_;
  const Game& game = *state.game;
  const Line line = game.parse(moves, {});
  if (!state.database || !state.database->writing() || state.database->snapshot().outdated()) {
    state.pool.set_up(state.setup);
    state.database.reset();
    state.database.emplace(game, state.folder,
                           database::start_run(game, FIRSTMOVE_VERSION, "firstmove::Store"));
  }
  state.database->expect_more_look_ups();
  jobs::SessionOptions options;
  if (settings.seconds)
    options.stop = StopToken().until(jobs::Clock::now() + jobs::duration_of(*settings.seconds));
  options.stop = options.stop.or_when(&settings.interrupted);
  const Precision precision = settings.exact ? Precision::exact : Precision::value;
  return analysis_of(game, state.database->guard([&] {
    if (!settings.all_moves) {
      jobs::Session session(game, *state.database, state.pool, options);
      if (auto verdict = quick_verdict(game, session, line, precision)) return *std::move(verdict);
    }
    options.training.emplace();
    jobs::Session session(game, *state.database, state.pool, options);
    if (settings.all_moves) return analysis::judge_all_moves(game, session, line, precision);
    return analysis::make_verdict(game, line,
                                  analysis::ask(game, session, line.position, precision));
  }));
}

Analysis Store::query(std::string_view moves) {
  State& state = *state_;
  const Game& game = *state.game;
  const Line line = game.parse(moves, {});
  if (!state.database || state.database->snapshot().outdated())
    state.database.emplace(game, state.folder);
  database::Database& database = *state.database;
  database.expect_more_look_ups();
  return analysis_of(game, database.guard([&] {
    return analysis::known_verdict(game, database, line, {}).verdict;
  }));
}

}  // namespace firstmove
