// Implements GameSearch::make_solver and GameSearch::expand for a HotGame.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "solver/game_search.h"
#include "solver/search/alpha_beta.h"
#include "solver/search/proof_number.h"

namespace firstmove::search {

/// `usual` is GameSearch::usual_engine.
template <HotGame G>
std::unique_ptr<Solver> make_solver(const G& game, const SolverOptions& options, Engine usual) {
  if ((options.engine == Engine::automatic ? usual : options.engine) == Engine::proof_number) {
    return std::make_unique<ProofNumberSolver<G>>(game, options);
  }
  return std::make_unique<AlphaBetaSolver<G>>(game, options);
}

/// GameSearch::guide_model. `inputs` names what the game's `describe` lists, and must change with
/// it.
template <HasGuide G>
GuideModel guide_model(const G& game, const std::string& inputs) {
  return {inputs + "/" + guide::kNetworkName,
          guide::weight_count(game.describer().layout().inputs)};
}

/// GameSearch::expand, with the children in the order in which alpha-beta takes them.
template <HotGame G>
Expansion expand(const G& game, const Question& question, std::size_t count) {
  const auto state = game.load(question.position);
  const auto node = std::make_unique<typename G::Node>();
  game.expand(state, question.threshold, *node);
  Expansion expansion;
  expansion.bound = game.bound(*node);
  if (expansion.bound >= question.threshold) expansion.move = game.settling_move(*node);
  if (node->count == 0) return expansion;

  game.order(state, question.threshold, *node);
  std::vector<int> children(node->count);
  std::iota(children.begin(), children.end(), 0);
  std::ranges::sort(children, std::greater{},
                    [&](int child) { return std::pair(game.priority(*node, child), child); });
  children.resize(std::min(count, children.size()));
  for (const int child : children) expansion.moves.push_back(game.move(*node, child));
  return expansion;
}

}  // namespace firstmove::search
