#include "solver/search_oracle.h"

#include <algorithm>
#include <deque>
#include <unordered_set>
#include <utility>

#include "solver/back_up.h"
#include "solver/solve.h"

namespace firstmove {

std::vector<Answer> SearchOracle::answer(std::span<const Position> positions, Precision precision) {
  std::vector<Answer> answers;
  answers.reserve(positions.size());
  for (const Position& position : positions) {
    Answer& answer = answers.emplace_back(Answer{solve(position, precision)});
    answer.nodes = answer.fact.work;
  }
  return answers;
}

std::vector<Answer> SearchOracle::decide(std::span<const Question> questions) {
  std::vector<Answer> answers;
  answers.reserve(questions.size());
  for (const Question& question : questions) {
    Answer& answer = answers.emplace_back(Answer{look_up(question.position)});
    for (const Work budget : {short_search(), kUnlimitedWork}) {
      if (answer.fact.bounds.settles(question.threshold) || stop_.requested()) break;
      if (budget == kUnlimitedWork) teach(question.position);
      const SearchResult found =
          searchers_.front()->search(question, {.budget = budget, .stop = stop_});
      answer.nodes += found.work;
      merge_into(answer.fact, {.bounds = found.bounds, .move = found.move});
    }
  }
  return answers;
}

Fact SearchOracle::solve(const Position& position, Precision precision) {
  Fact fact = bare_fact(game_, position);
  if (!settle_at_once(fact, precision)) search(fact, precision);
  return fact;
}

Interval SearchOracle::solve_move(const Position& position, Move move, Precision precision) {
  Fact child = bare_fact(game_, game_.play(position, move));
  const Turn turn = turn_between(game_, position, child.position);
  if (!settle_at_once(child, precision)) {
    const Fact parent = look_up(position);
    const Interval implied{parent.move == move ? parent.bounds.lo : kLowestScore, parent.bounds.hi};
    merge_into(child, {.bounds = across(turn, implied)});
    search(child, precision);
  }
  return across(turn, child.bounds);
}

bool SearchOracle::settle_at_once(Fact& fact, Precision precision) {
  if (fact.bounds.settles(precision) || !known_) return fact.bounds.settles(precision);
  // Most late positions take less time to solve than to look up, so 30 microseconds of search
  // come first, unless the last position was known.
  constexpr Work kFirstTriesPerSecond = 32768;
  if (const Work budget = game_.work_per_second() / kFirstTriesPerSecond;
      !last_was_known_ && budget > 0 && !stop_.requested()) {
    firstmove::solve(searchers_.first(1), fact, precision, {.budget = budget, .stop = stop_});
    if (fact.bounds.settles(precision)) return true;
  }
  merge_into(fact, look_up(fact.position));
  last_was_known_ = fact.bounds.settles(precision);
  return last_was_known_;
}

void SearchOracle::search(Fact& fact, Precision precision) {
  if (fact.bounds.settles(precision) || stop_.requested()) return;
  firstmove::solve(searchers_.first(1), fact, precision, {.budget = short_search(), .stop = stop_});
  if (fact.bounds.settles(precision) || stop_.requested()) return;
  teach(fact.position);
  firstmove::solve(searchers_, fact, precision, {.stop = stop_});
}

Fact SearchOracle::look_up(const Position& position) const {
  Fact fact = bare_fact(game_, position);
  if (!known_ || fact.bounds.exact()) return fact;
  const Folded image = game_.fold(position);
  if (std::optional<Fact> known = known_(image.position))
    merge_into(fact, unfolded(game_, *std::move(known), position, image.symmetry));
  return fact;
}

// About half a millisecond.
Work SearchOracle::short_search() const {
  return std::max<Work>(1, game_.work_per_second() / 2048);
}

void SearchOracle::teach(const Position& position) {
  // About a millisecond of look-ups. The nearest positions save the most, so they come first.
  constexpr std::size_t kMostLookUps = 1024;
  if (!known_) return;
  std::unordered_set<Position> seen;
  for (std::deque<Position> open{position}; !open.empty() && seen.size() < kMostLookUps;
       open.pop_front()) {
    if (game_.wide(open.front())) continue;
    for (const Move move : game_.legal_moves(open.front())) {
      Position child = game_.play(open.front(), move);
      if (game_.finished(child) || !seen.insert(child).second) continue;
      const Fact fact = look_up(child);
      if (fact.bounds == game_.limits(child)) continue;
      // Its work keeps it in the table.
      searchers_.front()->learn(
          {.position = child, .bounds = fact.bounds, .work = game_.work_per_second()});
      if (!fact.bounds.exact()) open.push_back(std::move(child));
    }
  }
}

}  // namespace firstmove
