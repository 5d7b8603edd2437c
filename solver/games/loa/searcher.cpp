#include "solver/games/loa/searcher.h"

#include <algorithm>
#include <mutex>

#include "solver/games/loa/closure.h"
#include "solver/games/loa/deepening.h"

namespace firstmove::loa {
namespace {

/// A small position that takes longer is solved with all that can follow it.
constexpr Plies kPliesBeforeClosure = 7;

SearchResult exactly(Score score, Move move) { return {.bounds = {score, score}, .move = move}; }

struct Shared {
  Shared(const Rules& of, const SolverOptions& options)
      : rules(of), horizons(options.memory, options.shared), closure(of) {}

  const Rules& rules;
  Horizons horizons;
  std::mutex closure_mutex;
  Closure closure;
};

class LoaSearcher final : public Searcher {
 public:
  explicit LoaSearcher(Shared& shared) : shared_(shared), rules_(shared.rules) {}

  SearchResult search(const Question& question, const SearchLimits& limits) override {
    const Pieces pieces = rules_.pieces(question.position);
    const bool small = is_small(rules_.variant(), pieces);
    Deepening deepening(rules_, shared_.horizons, limits);
    SearchResult result = deepen(deepening, pieces, question.threshold,
                                 small ? kPliesBeforeClosure : Deepening::kMostPlies);
    result.work = deepening.work();
    if (!small || result.bounds.settles(question.threshold) || deepening.spent()) return result;
    return close(pieces, limits, result.work);
  }

  /// A fact has no distance, and without one it could lead the search to a win that is no quickest.
  void learn(const Fact& /*fact*/) override {}

 private:
  SearchResult deepen(Deepening& search, Pieces pieces, Score threshold, Plies most) const {
    const MoveList moves = rules_.moves(pieces);
    const auto draws = [&](Move move) { return rules_.outcome(after(pieces, move)) == kDraw; };
    const Move* const draw = std::ranges::find_if(moves, draws);
    if (draw != moves.end() && threshold <= kDraw) return {.bounds = {.lo = kDraw}, .move = *draw};
    Move longest = *moves.begin();
    for (Plies plies = 1; plies <= most; plies += 2) {
      const std::optional<Move> win = search.win(pieces, plies);
      if (search.spent()) break;
      if (win) return exactly(kWin, *win);
      if (draw != moves.end()) {
        const bool may_win = std::ranges::any_of(moves, [&](Move move) {
          return !draws(move) && search.holds(pieces, move, plies + 1);
        });
        if (!may_win && !search.spent()) return exactly(kDraw, *draw);
        continue;
      }
      const std::optional<Move> defence = search.defence(pieces, plies + 1);
      if (search.spent()) break;
      if (!defence) return exactly(kLoss, longest);
      longest = *defence;
    }
    return {};
  }

  [[nodiscard]] SearchResult close(Pieces pieces, const SearchLimits& limits, Work work) const {
    do {
      const std::scoped_lock lock(shared_.closure_mutex);
      std::optional<Closure::Solution> found = shared_.closure.solution(pieces);
      if (!found) {
        work += shared_.closure.advance(pieces);
        found = shared_.closure.solution(pieces);
      }
      if (!found) continue;
      Score score = kDraw;
      if (found->plies) score = *found->plies % 2 == 1 ? kWin : kLoss;
      return {.bounds = {score, score}, .move = found->move, .work = work};
    } while (work < limits.budget && !limits.stop.requested());
    return {.work = work};
  }

  Shared& shared_;
  const Rules& rules_;
};

class LoaSolver final : public Solver {
 public:
  LoaSolver(const Rules& rules, const SolverOptions& options) : shared_(rules, options) {}

  std::unique_ptr<Searcher> make_searcher() override {
    return std::make_unique<LoaSearcher>(shared_);
  }

 private:
  Shared shared_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const Rules& rules, const SolverOptions& options) {
  return std::make_unique<LoaSolver>(rules, options);
}

}  // namespace firstmove::loa
