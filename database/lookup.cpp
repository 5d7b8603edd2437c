#include "database/lookup.h"

#include <fmt/core.h>

#include <utility>

#include "solver/back_up.h"
#include "solver/core/error.h"

namespace firstmove::database {
namespace {

std::optional<Disagreement> objection(const Fact& claim, const Fact& known, std::string_view what) {
  if (!intersect(known.bounds, claim.bounds).empty()) return std::nullopt;
  return Disagreement(fmt::format("it puts the score in {}, and by the store {} {}",
                                  text_of(claim.bounds), what, text_of(known.bounds)),
                      claim, known);
}

std::optional<Disagreement> objection_of_children(const Game& game,
                                                  const storage::FactSource& source,
                                                  const Fact& claim) {
  auto found = objection(claim, infer(game, source, claim.position), "the moves give");
  if (found || !claim.move) return found;
  const Position child = game.play(claim.position, *claim.move);
  const Turn turn = turn_between(game, claim.position, child);
  return objection(claim, across(turn, look_up(game, source, child)), "its best move gives");
}

void throw_if(const std::optional<Disagreement>& found) {
  if (found) throw Disagreement(*found);
}

/// `fact_of` gives a child's fact.
Fact infer_with(const Game& game, const Position& position, const auto& fact_of) {
  const bool repeats = game.traits().repeats;
  const std::vector<Move> moves = game.legal_moves(position);
  std::vector<Fact> children;
  children.reserve(moves.size());
  for (const Move move : moves) {
    Fact& child = children.emplace_back(fact_of(game.play(position, move)));
    if (repeats && child.bounds.hi < kDraw && !leads_on(game, position, child.position))
      child.bounds.hi = kDraw;
  }
  return back_up(game, position, children);
}

}  // namespace

Fact look_up(const Game& game, const storage::FactSource& source, const Position& position) {
  Fact fact = bare_fact(game, position);
  if (source.empty()) return fact;
  const Folded image = game.fold(position);
  if (auto stored = source.find(image.position)) {
    merge_into(fact, unfolded(game, *std::move(stored), position, image.symmetry));
  }
  return fact;
}

Fact infer(const Game& game, const storage::FactSource& source, const Position& position) {
  if (game.wide(position)) return bare_fact(game, position);
  return infer_with(game, position,
                    [&](const Position& child) { return look_up(game, source, child); });
}

Fact infer_deeply(const Game& game, const storage::FactSource& source, const Position& position,
                  Precision precision) {
  return infer_with(game, position, [&](const Position& child) {
    return look_up_or_infer(game, source, child, precision);
  });
}

Fact look_up_or_infer(const Game& game, const storage::FactSource& source, const Position& position,
                      Precision precision) {
  Fact fact = look_up(game, source, position);
  if (!fact.bounds.settles(precision)) merge_into(fact, infer(game, source, position));
  return fact;
}

Fact look_along(const Game& game, const storage::FactSource& source, const Line& line) {
  const auto stored = [&](const Position& position) { return look_up(game, source, position); };
  Fact fact = stored(line.position);
  if (fact.bounds.exact()) return fact;
  if (const auto covered = game.covered(line, stored)) merge_into(fact, *covered);
  return fact;
}

void check_claim(const Game& game, const storage::FactSource& source, const Line& line,
                 const std::optional<Position>& parent, const Fact& claim) {
  throw_if(objection(claim, look_along(game, source, line), "it is in"));
  check_against_children(game, source, claim);
  if (!parent) return;
  Fact at_most = look_up(game, source, *parent);
  at_most.bounds.lo = kLowestScore;
  throw_if(objection(claim, across(turn_between(game, *parent, claim.position), at_most),
                     "the position before gives"));
}

void check_against_children(const Game& game, const storage::FactSource& source,
                            const Fact& claim) {
  throw_if(objection_of_children(game, source, claim));
}

std::optional<Disagreement> objection_to(const Game& game, const storage::FactSource& source,
                                         const Fact& claim) {
  auto found = objection(claim, look_up(game, source, claim.position), "it is in");
  return found ? found : objection_of_children(game, source, claim);
}

std::vector<Answer> StoreOracle::answer(std::span<const Position> positions, Precision precision) {
  std::vector<Answer> answers;
  answers.reserve(positions.size());
  for (const Position& position : positions) {
    answers.push_back({look_up_or_infer(game_, source_, position, precision)});
  }
  return answers;
}

}  // namespace firstmove::database
