// What a source of facts says about a position, with no search.
#pragma once

#include <vector>

#include "solver/core/disagreement.h"
#include "solver/game.h"
#include "solver/oracle.h"
#include "storage/facts/fact_store.h"

namespace firstmove::database {

/// The position's stored fact within the game's limits, in the position's own frame.
Fact look_up(const Game& game, const storage::FactSource& source, const Position& position);

/// What follows from the stored facts of the position's children alone. Nothing, if it is wide.
/// A win follows only from a move that `leads_on`.
Fact infer(const Game& game, const storage::FactSource& source, const Position& position);

/// The same for a wide position too, and with each child that falls short of the precision inferred
/// in turn, as `query` does.
Fact infer_deeply(const Game& game, const storage::FactSource& source, const Position& position,
                  Precision precision);

/// The stored fact, narrowed by those of its children if it falls short of the precision.
Fact look_up_or_infer(const Game& game, const storage::FactSource& source, const Position& position,
                      Precision precision);

/// The stored fact, narrowed by the witnesses of the positions on the way.
Fact look_along(const Game& game, const storage::FactSource& source, const Line& line);

/// Throws Contradiction if a claim about a line's end is excluded by the stored facts of that
/// position, of its children or of a parent, or by a witness on the way.
void check_claim(const Game& game, const storage::FactSource& source, const Line& line,
                 const std::optional<Position>& parent, const Fact& claim);

/// The part of that which needs no line: the children's facts alone.
void check_against_children(const Game& game, const storage::FactSource& source, const Fact& claim);

/// Why the stored facts of a position or of its children exclude a claim, if they do.
std::optional<Disagreement> objection_to(const Game& game, const storage::FactSource& source,
                                         const Fact& claim);

/// Answers from the store alone.
class StoreOracle final : public Oracle {
 public:
  StoreOracle(const Game& game, const storage::FactSource& source) : game_(game), source_(source) {}

  std::vector<Answer> answer(std::span<const Position> positions, Precision precision) override;
  Fact glance(const Line& line) override { return look_along(game_, source_, line); }

 private:
  const Game& game_;
  const storage::FactSource& source_;
};

}  // namespace firstmove::database
