#include "database/fact_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "database/database.h"
#include "database/lookup.h"
#include "solver/core/error.h"
#include "storage/admin/listing.h"

namespace firstmove::database {
namespace {

/// Throws Contradiction.
void check_one(const Game& game, const storage::FactSource& source, const Fact& fact) {
  const Position& position = fact.position;
  if (game.fold(position).position != position) throw Contradiction("it is not folded");
  if (fact.move && !game.wide(position) &&
      std::ranges::count(game.legal_moves(position), game.as_listed(position, *fact.move)) == 0) {
    throw Contradiction("its best move is not legal");
  }
  // This holds it against the limits and the tables.
  look_up(game, source, position);
  check_against_children(game, source, fact);
}

}  // namespace

FactCheck check_facts(const Game& game, const std::filesystem::path& folder) {
  constexpr std::size_t kMostFaults = 20;
  Database source(game, folder);
  FactCheck check;
  storage::each_fact(
      source.snapshot().disk()->key_values(), storage::Record::fact, game.name(),
      [&](auto /*game*/, const Fact& fact) {
        ++check.facts;
        try {
          check_one(game, source, fact);
        } catch (const Contradiction& error) {
          if (++check.wrong > kMostFaults) return;
          check.faults.push_back(fmt::format(
              "the fact of run {} about '{}' cannot stand: {}", std::max(fact.lo_run, fact.hi_run),
              game.finished(fact.position) ? "a finished game" : game.moves_to(fact.position),
              error.what()));
          const auto* const evidence = dynamic_cast<const Disagreement*>(&error);
          source.record(Disagreement(
              check.faults.back(), fact.position,
              evidence != nullptr ? evidence->runs() : std::array{fact.lo_run, fact.hi_run}));
        }
      });
  return check;
}

}  // namespace firstmove::database
