#include "library/firstmove.h"

#include <utility>

#include "analysis/verdict.h"
#include "database/lookup.h"
#include "database/stored_game.h"
#include "database/with_tables.h"
#include "input/rule_file/rule_file.h"
#include "jobs/cluster/local_transport.h"
#include "jobs/proof/session.h"
#include "solver/registry.h"
#include "storage/facts/disk_store.h"
#include "storage/facts/memory_store.h"

namespace firstmove {
namespace {

Analysis analysis_of(const Game& game, const analysis::Verdict& verdict) {
  const auto number = [&](const std::optional<Score>& score) {
    return score && verdict.scored ? std::optional<int>(score->value()) : std::nullopt;
  };
  Analysis told{verdict.line.moves,
                std::string(name_of(verdict.winner)),
                number(verdict.score),
                verdict.best ? game.move_text(*verdict.best) : "",
                {}};
  for (const analysis::MoveResult& result : verdict.results) {
    told.results.push_back(
        {game.move_text(result.move), std::string(name_of(result.winner)), number(result.score)});
  }
  return told;
}

}  // namespace

struct Store::State {
  std::unique_ptr<Game> game;
  std::filesystem::path folder;
  workers::Setup setup;
  jobs::LocalTransport transport;
  jobs::WorkerPool pool{transport};
  storage::MemoryStore nothing;
  std::unique_ptr<storage::DiskStore> disk;
  std::unique_ptr<database::StoreWithTables> facts;
  bool writing = false;

  void open(std::unique_ptr<storage::DiskStore> opened) {
    facts.reset();
    disk = std::move(opened);
    facts = std::make_unique<database::StoreWithTables>(*game, *disk);
  }
};

Store::Store(std::string_view game, std::filesystem::path folder, int threads, std::size_t memory)
    : state_(std::make_unique<State>()) {
  state_->game = input::is_rule_file(game) ? make_game(input::read_rule_file(game))
                                           : database::stored_game(folder, game);
  state_->folder = std::move(folder);
  state_->setup = {.game = state_->game->definition(), .threads = threads, .memory = memory};
}

Store::~Store() = default;

Analysis Store::solve(std::string_view moves, const SolveSettings& settings) {
  State& state = *state_;
  const Game& game = *state.game;
  const Line line = game.parse(moves, {});
  if (!state.writing) {
    state.pool.set_up(state.setup);
    state.open(std::make_unique<storage::DiskStore>(
        state.folder, game.name(),
        database::start_run(game, FIRSTMOVE_VERSION, "firstmove::Store")));
    state.writing = true;
  }
  jobs::SessionOptions options;
  if (settings.seconds)
    options.stop = StopToken().until(jobs::Clock::now() + jobs::duration_of(*settings.seconds));
  jobs::Session session(game, *state.facts, state.pool, options);
  const Precision precision = settings.exact ? Precision::exact : Precision::value;
  if (settings.all_moves) {
    return analysis_of(game, analysis::judge_all_moves(game, session, line, precision));
  }
  const Fact fact = analysis::ask(game, session, line.position, precision);
  return analysis_of(game, analysis::make_verdict(game, line, fact));
}

Analysis Store::query(std::string_view moves) {
  State& state = *state_;
  const Game& game = *state.game;
  const Line line = game.parse(moves, {});
  if (!state.writing &&
      (state.disk ? state.disk->outdated() : storage::holds_store(state.folder))) {
    state.open(std::make_unique<storage::DiskStore>(state.folder, game.name()));
  }
  const storage::FactSource* source = &state.nothing;
  if (state.facts) source = state.facts.get();
  std::vector<Fact> children;
  for (const Position& child : analysis::children_of(game, line.position)) {
    children.push_back(database::look_up(game, *source, child));
  }
  return analysis_of(game, analysis::make_verdict(
                               game, line, database::look_along(game, *source, line), children));
}

}  // namespace firstmove
