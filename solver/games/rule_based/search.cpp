#include "solver/games/rule_based/search.h"

#include "solver/games/rule_based/hot_joins.h"
#include "solver/games/rule_based/hot_sets.h"
#include "solver/search/engines.h"

namespace firstmove::rule_based {
namespace {

static_assert(search::HasProofSets<HotJoins<kMedium>> && search::HasProofSets<HotJoins<kLarge>>);

template <search::HotGame Hot>
class SearchOf final : public Search {
 public:
  SearchOf(const Placement& rules, int columns) : hot_(rules, columns) {}

  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    return search::expand(hot_, question, count);
  }

  [[nodiscard]] Move stubborn_move(const Position& position) const override {
    const auto node = std::make_unique<typename Hot::Node>();
    hot_.expand(hot_.load(position), kDraw, *node);
    return node->count == 0 ? hot_.settling_move(*node)
                            : expand({position, kDraw}, 1).moves.front();
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return search::make_solver(hot_, options, Engine::alpha_beta);
  }

  [[nodiscard]] GuideModel guide_model() const override {
    return search::guide_model(hot_, "sets-1");
  }

 private:
  Hot hot_;
};

}  // namespace

std::unique_ptr<Search> make_search(const Placement& rules, int columns) {
  const std::size_t cells = rules.below.size();
  if (!rules.goals[0].joins.empty() || !rules.goals[1].joins.empty()) {
    if (cells <= kMedium) return std::make_unique<SearchOf<HotJoins<kMedium>>>(rules, columns);
    return std::make_unique<SearchOf<HotJoins<kLarge>>>(rules, columns);
  }
  if (cells <= kSmall) return std::make_unique<SearchOf<HotSets<kSmall>>>(rules, columns);
  if (cells <= kMedium) return std::make_unique<SearchOf<HotSets<kMedium>>>(rules, columns);
  return std::make_unique<SearchOf<HotSets<kLarge>>>(rules, columns);
}

}  // namespace firstmove::rule_based
