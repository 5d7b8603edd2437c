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

std::uint64_t check_facts(const Game& game, const std::filesystem::path& folder,
                          const std::function<void(const std::string&)>& on_fault) {
  constexpr std::size_t kMostFaults = 20;
  Database source(game, folder);
  std::uint64_t facts = 0;
  std::uint64_t wrong = 0;
  const auto check = [&](std::string_view /*game*/, const Fact& fact) {
    ++facts;
    try {
      check_one(game, source, fact);
    } catch (const Contradiction& error) {
      if (++wrong > kMostFaults) return;
      const std::string fault = fmt::format(
          "the fact of run {} about '{}' cannot stand: {}", std::max(fact.lo_run, fact.hi_run),
          game.finished(fact.position) ? "a finished game" : game.moves_to(fact.position),
          error.what());
      on_fault(fault);
      const auto* const evidence = dynamic_cast<const Disagreement*>(&error);
      source.record(Disagreement(
          fault, fact.position,
          evidence != nullptr ? evidence->runs() : std::array{fact.lo_run, fact.hi_run}));
    }
  };
  each_fact(source.snapshot().disk()->key_values(), storage::Record::fact, game.name(), check);
  if (wrong > kMostFaults) on_fault(fmt::format("and so on, for {} facts in all", wrong));
  return facts;
}

}  // namespace firstmove::database
