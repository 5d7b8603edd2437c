#include "database/lookup.h"

#include <fmt/core.h>

#include <utility>

#include "solver/back_up.h"
#include "solver/core/error.h"

namespace firstmove::database {
namespace {

void check(Interval known, const Fact& claim, std::string_view what) {
  if (!intersect(known, claim.bounds).empty()) return;
  throw Contradiction(fmt::format("it puts the score in {}, and by the store {} {}",
                                  text_of(claim.bounds), what, text_of(known)));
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
  const bool repeats = game.traits().repeats;
  std::vector<Fact> children;
  for (const Move move : game.legal_moves(position)) {
    Fact& child = children.emplace_back(look_up(game, source, game.play(position, move)));
    if (repeats && child.bounds.hi < kDraw && !leads_on(game, position, child.position))
      child.bounds.hi = kDraw;
  }
  return back_up(game, position, children);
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
  check(look_along(game, source, line).bounds, claim, "it is in");
  check_against_children(game, source, claim);
  if (!parent) return;
  const Interval at_most{.hi = look_up(game, source, *parent).bounds.hi};
  check(across(turn_between(game, *parent, claim.position), at_most), claim,
        "the position before gives");
}

void check_against_children(const Game& game, const storage::FactSource& source,
                            const Fact& claim) {
  check(infer(game, source, claim.position).bounds, claim, "the moves give");
  if (!claim.move) return;
  const Position child = game.play(claim.position, *claim.move);
  const Turn turn = turn_between(game, claim.position, child);
  check(across(turn, look_up(game, source, child).bounds), claim, "its best move gives");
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
