// The search functions of Hex, in the size class that suits the board.
#pragma once

#include <cstddef>
#include <memory>

#include "solver/game_search.h"
#include "solver/games/hex/knowledge.h"
#include "solver/games/hex/rules.h"

namespace firstmove::hex {

inline constexpr Score kWin = kSlowestWin;
inline constexpr Score kLoss = across(Turn::passes, kWin);
inline constexpr Engine kUsualEngine = Engine::proof_number;

/// As in GameSearch.
constexpr Work work_per_second(int cells) { return Work{1} << (cells <= 64 ? 14U : 13U); }

/// Each function implements the function of GameSearch with the same name.
class Search {
 public:
  virtual ~Search() = default;

  [[nodiscard]] virtual Expansion expand(const Question& question, std::size_t count) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver(const SolverOptions& options) const = 0;
  [[nodiscard]] virtual GuideModel guide_model() const = 0;
};

std::unique_ptr<Search> make_search(Shape shape, Knowledge knowledge = {});

}  // namespace firstmove::hex
