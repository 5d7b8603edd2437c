// Checks a retrograde table against both engines on seeded positions, and times its look-ups.
//
//     firstmove_retro_check STORE GAME COUNT
//
// It takes the game's whole tables in turn. A position is some random moves on from a table's root.
#include <fmt/core.h>

#include <random>
#include <string>
#include <vector>

#include "bench/program.h"
#include "database/table_reader.h"
#include "jobs/cluster/clock.h"
#include "solver/board/placement.h"
#include "solver/core/error.h"
#include "solver/registry.h"
#include "solver/solve.h"
#include "storage/facts/disk_store.h"

namespace firstmove {
namespace {

/// Folded. It ends early only if every move would end the game.
Position wander(const Game& game, Position position, std::size_t plies, std::mt19937_64& random) {
  for (; plies > 0; --plies) {
    std::vector<Position> open;
    for (const Move move : game.legal_moves(position)) {
      if (Position child = game.play(position, move); !game.finished(child))
        open.push_back(std::move(child));
    }
    if (open.empty()) break;
    position = open[random() % open.size()];
  }
  return game.fold(position).position;
}

/// Returns how many of the table's facts an engine disputes.
std::size_t disputed(const Game& game, Engine engine, const std::vector<Fact>& facts,
                     Precision precision) {
  const auto solver = game.make_solver({.engine = engine});
  const auto search = [&](const Position& position) {
    return solve(game, *solver, position, precision).bounds;
  };
  std::size_t count = 0;
  for (const Fact& fact : facts) {
    bool agrees =
        fact.bounds.settles(precision) && !intersect(fact.bounds, search(fact.position)).empty();
    if (fact.move) {
      const Position child = game.play(fact.position, *fact.move);
      agrees = agrees &&
               across(turn_between(game, fact.position, child), search(child)).lo >= fact.bounds.lo;
    }
    count += agrees ? 0 : 1;
  }
  return count;
}

std::size_t check(const Game& game, const storage::TableEntry& table, std::size_t count) {
  std::mt19937_64 random(table.run);
  const int turns =
      retrograde::Layout(game, table.root).cells() / game.placement().value_or(Placement{}).turn;
  std::vector<Position> positions(count);
  for (Position& position : positions)
    position = wander(game, table.root, random() % (turns + 1), random);

  database::TableReader reader(game, table);
  const auto board = [&](const Position& position) {
    return game.diagram(position).value_or(Diagram{});
  };
  auto start = jobs::Clock::now();
  for (const Position& position : positions) reader.result(board(position));
  const double value = jobs::seconds_since(start);
  std::vector<Fact> facts;
  facts.reserve(count);
  start = jobs::Clock::now();
  for (const Position& position : positions)
    facts.push_back(reader.fact(position, board(position)).value_or(Fact{position}));
  const double with_move = jobs::seconds_since(start);

  const std::size_t by_ab = disputed(game, Engine::alpha_beta, facts, table.precision);
  const std::size_t by_pn = disputed(game, Engine::proof_number, facts, table.precision);
  const double micro = 1e6 / static_cast<double>(count);
  fmt::print("| {} | {} | {} | {} | {} | {} | {:.1f} µs | {:.1f} µs |\n", game.name(),
             game.moves_to(table.root), table.precision == Precision::exact ? "exact" : "value",
             count, by_ab, by_pn, value * micro, with_move * micro);
  return by_ab + by_pn;
}

}  // namespace

bool run_benchmark(const std::vector<std::string>& words) {
  if (words.size() != 4) throw InputError("usage: firstmove_retro_check STORE GAME COUNT");
  const auto game = make_game(words[2]);
  fmt::print(
      "| Game | Root | Table | Positions | `ab` disputes | `pn` disputes | Look-up | With its move "
      "|\n");
  fmt::print("| --- | --- | --- | --- | --- | --- | --- | --- |\n");
  std::size_t faults = 0;
  for (const storage::TableEntry& table : storage::DiskStore(words[1], game->name()).tables()) {
    if (table.whole) faults += check(*game, table, std::stoul(words[3]));
  }
  return faults == 0;
}

}  // namespace firstmove
