#include "solver/games/hex/search.h"

#include "solver/games/hex/hot.h"
#include "solver/search/engines.h"

namespace firstmove::hex {
namespace {

template <class B>
class SearchIn final : public Search {
 public:
  SearchIn(Shape shape, Knowledge knowledge) : hot_(shape, knowledge, best_isa()) {}

  [[nodiscard]] Expansion expand(const Question& question, std::size_t count) const override {
    if (count > 0) return search::expand(hot_, question, count);
    const auto node = std::make_unique<Node<B>>();
    hot_.seek_win(hot_.load(question.position), *node);
    Expansion expansion;
    expansion.bound = hot_.bound(*node);
    if (expansion.bound >= question.threshold) expansion.move = hot_.settling_move(*node);
    return expansion;
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return search::make_solver(hot_.on(options.isa), options, kUsualEngine);
  }

  [[nodiscard]] GuideModel guide_model() const override {
    return search::guide_model(hot_, "triangles-1");
  }

 private:
  static_assert(search::HasProofSets<Hot<B>> && search::HasExpensiveNodes<Hot<B>>);

  Hot<B> hot_;
};

}  // namespace

std::unique_ptr<Search> make_search(Shape shape, Knowledge knowledge) {
  if (shape.cells() <= kCellsIn<OneWord>)
    return std::make_unique<SearchIn<OneWord>>(shape, knowledge);
  if (shape.cells() > kCellsIn<TwoWords>)
    return std::make_unique<SearchIn<SixWords>>(shape, knowledge);
  return std::make_unique<SearchIn<TwoWords>>(shape, knowledge);
}

}  // namespace firstmove::hex
