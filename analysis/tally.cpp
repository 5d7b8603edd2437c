#include "analysis/tally.h"

#include <algorithm>
#include <unordered_set>

#include "solver/core/disagreement.h"

namespace firstmove::analysis {
namespace {

std::vector<Move> likely_moves(const Game& game, const Question& question, std::size_t count) {
  Expansion expansion = game.expand(question, count);
  if (expansion.move) expansion.moves.insert(expansion.moves.begin(), *expansion.move);
  return std::move(expansion.moves);
}

}  // namespace

Tally tally_all(const Game& game, Question question) {
  std::vector<Move> moves = game.legal_moves(question.position);
  return {std::move(question), std::move(moves)};
}

Tally tally_likeliest(const Game& game, Question question) {
  constexpr std::size_t kOrdered = 64;
  Tally tally = tally_all(game, std::move(question));
  if (tally.moves.empty()) return tally;
  auto rest = tally.moves.begin();
  for (const Move move : likely_moves(game, tally.question, kOrdered)) {
    const auto at =
        std::find(rest, tally.moves.end(), game.as_listed(tally.question.position, move));
    if (at != tally.moves.end()) std::rotate(rest++, at, at + 1);
  }
  return tally;
}

Tally tally_few(const Game& game, Question question, Move proven, const std::vector<Move>& wanted) {
  constexpr std::size_t kFew = 3;
  Tally tally{.question = std::move(question), .moves = {}, .asked = 1, .keeping = {proven}};
  std::unordered_set<Move> listed;
  const auto add = [&](Move move) {
    if (listed.insert(game.as_listed(tally.question.position, move)).second) {
      tally.moves.push_back(move);
    }
  };
  add(proven);
  std::ranges::for_each(wanted, add);
  for (const Move move : likely_moves(game, tally.question, kFew)) {
    if (tally.moves.size() < kFew) add(move);
  }
  return tally;
}

void Poll::add(Tally& tally, std::size_t count) {
  const auto& [position, threshold] = tally.question;
  for (; count > 0 && !tally.complete(); --count) {
    const Move move = tally.moves[tally.asked++];
    Position child = game_.play(position, move);
    const Turn turn = turn_between(game_, position, child);
    questions_.push_back({std::move(child), child_threshold(turn, threshold)});
    askers_.emplace_back(&tally, move);
  }
}

void Poll::add_some(Tally& tally) { add(tally, std::max<std::size_t>(2, tally.asked)); }

bool Poll::run(Oracle& oracle) {
  if (questions_.empty()) return false;
  const std::vector<Answer> answers = oracle.decide(std::exchange(questions_, {}));
  for (std::size_t index = 0; const auto& [tally, move] : std::exchange(askers_, {})) {
    const auto& [position, threshold] = tally->question;
    const Fact& child = answers[index++].fact;
    const Interval score = across(turn_between(game_, position, child.position), child.bounds);
    if (score.lo >= threshold) tally->keeping.push_back(move);
    if (!score.settles(threshold)) tally->unknown.push_back(move);
  }
  return true;
}

void find_move(const Game& game, Oracle& oracle, Fact& fact) {
  if (fact.move || fact.bounds.lo == game.limits(fact.position).lo) return;
  if (game.open_ended(fact.position)) return;
  Tally tally = tally_likeliest(game, {fact.position, fact.bounds.lo});
  Poll poll(game);
  do {
    if (tally.keeping.empty()) poll.add(tally, 1);
  } while (poll.run(oracle));
  check_some_move_keeps(tally);
  if (!tally.keeping.empty()) fact.move = tally.keeping.front();
}

void check_some_move_keeps(const Tally& tally) {
  if (tally.moves.empty() || !tally.complete() || !tally.unknown.empty() || !tally.keeping.empty())
    return;
  throw Disagreement("a position is proven to score at least " +
                         std::to_string(tally.question.threshold.value()) +
                         ", but none of its moves does",
                     tally.question.position, {});
}

bool has_only_move(const Game& game, const Tally& tally) {
  return tally.unknown.empty() && tally.keeping.size() == 1 && tally.moves.size() > 1 &&
         game.places(tally.question.position, tally.keeping.front()).size() == 1;
}

}  // namespace firstmove::analysis
