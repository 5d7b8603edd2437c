// Whatever answers for positions: the store alone, or the coordinator with its workers.
#pragma once

#include <span>
#include <vector>

#include "solver/game.h"

namespace firstmove {

/// What is known of a position, in that position's own frame, and what this run spent on it.
struct Answer {
  Fact fact;
  Work nodes = 0;
  double seconds = 0;
};

class Oracle {
 public:
  virtual ~Oracle() = default;

  /// One answer for each position, in order. An answer may fall short of the precision.
  virtual std::vector<Answer> answer(std::span<const Position> positions, Precision precision) = 0;

  /// Whether `answer` would give these positions turns that grow, the cheapest answers first,
  /// because it may be stopped before all are solved.
  virtual bool takes_turns(std::span<const Position> /*positions*/) { return false; }

  /// The same as `answer` for questions, each of which may cost half as much as a value. An
  /// open-ended one gets only a moment.
  virtual std::vector<Answer> decide(std::span<const Question> questions) {
    std::vector<Position> positions;
    positions.reserve(questions.size());
    for (const Question& question : questions) positions.push_back(question.position);
    return answer(positions, Precision::exact);
  }

  /// Whether a search that knows nothing finds each position's value in an instant.
  virtual std::vector<bool> instant(std::span<const Position> positions) {
    return std::vector<bool>(positions.size());
  }

  /// What is known of the position at a line's end, with little or no search. That includes what
  /// the witnesses along the line prove.
  virtual Fact glance(const Line& line) { return {.position = line.position}; }
};

/// The value of a line's end, by a glance if that will do.
inline Fact follow_or_solve(Oracle& oracle, const Line& line) {
  Fact fact = oracle.glance(line);
  if (fact.bounds.settles(Precision::value)) return fact;
  merge_into(fact, oracle.answer({&line.position, 1}, Precision::value).front().fact);
  return fact;
}

}  // namespace firstmove
