// The search functions of a rule file's game, on whichever HotGame and size class suit its rules.
#pragma once

#include <cstddef>
#include <memory>

#include "solver/board/placement.h"
#include "solver/game_search.h"

namespace firstmove::rule_based {

/// Each function implements the function of GameSearch with the same name.
class Search {
 public:
  virtual ~Search() = default;

  [[nodiscard]] virtual Expansion expand(const Question& question, std::size_t count) const = 0;
  [[nodiscard]] virtual Move stubborn_move(const Position& position) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver(const SolverOptions& options) const = 0;
  [[nodiscard]] virtual GuideModel guide_model() const = 0;
};

/// `rules.symmetries` must be filled in. `columns` is the number of columns if moves are columns,
/// or else 0.
std::unique_ptr<Search> make_search(const Placement& rules, int columns);

}  // namespace firstmove::rule_based
