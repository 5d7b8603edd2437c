// A contradiction that can name the two facts behind it.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "solver/core/error.h"
#include "solver/core/fact.h"

namespace firstmove {

/// Two facts give one position scores that exclude each other.
class Disagreement : public Contradiction {
 public:
  Disagreement(const std::string& sentence, const Position& position, std::array<RunId, 2> runs)
      : Contradiction(sentence), position_(std::make_shared<Position>(position)), runs_(runs) {}
  /// `one` has the position, unless that is not known.
  Disagreement(const std::string& sentence, const Fact& one, const Fact& other)
      : Disagreement(sentence, one.position,
                     one.bounds.lo > other.bounds.hi ? std::array{one.lo_run, other.hi_run}
                                                     : std::array{one.hi_run, other.lo_run}) {}

  [[nodiscard]] const Position& position() const { return *position_; }
  /// The runs that proved the two bounds, in the order of the facts. Zero stands for the rules, or
  /// a search not yet stored.
  [[nodiscard]] std::array<RunId, 2> runs() const { return runs_; }

 private:
  /// Shared, as copying an exception must not throw.
  std::shared_ptr<const Position> position_;
  std::array<RunId, 2> runs_;
};

}  // namespace firstmove
