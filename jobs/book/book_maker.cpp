#include "jobs/book/book_maker.h"

#include <unordered_set>
#include <utility>

namespace firstmove::jobs {
namespace {

/// The folded, unfinished positions of one ply that are worth examining.
struct Layer {
  std::vector<Position> positions;
  /// So many of them, at the front, follow from a costly position.
  std::size_t after_costly = 0;
};

class BookMaker {
 public:
  explicit BookMaker(const BookWork& work)
      : work_(work), game_(work.game), session_(work.session) {}

  BookContents make(const Position& root) {
    BookContents contents;
    std::vector<std::vector<Position>> costly;
    walk(root, [&](const std::vector<Position>& layer, int ply) {
      work_.measure(layer, ply);
      if (session_.heed_stop()) return false;
      costly.push_back(work_.those(layer, Expense::costly));
      contents.plies.push_back({layer.size(), costly.back().size()});
      return ply != work_.settings.plies;
    });
    contents.complete = !session_.stopped();
    for (; !costly.empty(); costly.pop_back())
      contents.complete = work_.solve(costly.back(), costly.size() - 1) && contents.complete;

    // This walk has no limit of plies. It also takes in the costly steps of the proofs, and what a
    // deeper run has left in the store.
    walk(root, [&](const std::vector<Position>& layer, int /*ply*/) {
      for (const Position& position : work_.those(layer, Expense::costly)) {
        Fact fact = session_.known(position);
        if (fact.bounds != game_.limits(position)) contents.facts.push_back(std::move(fact));
      }
      return true;
    });
    return contents;
  }

 private:
  /// Gives `visit` each layer with its ply, until it returns false or there are no more.
  void walk(const Position& root, const auto& visit) const {
    if (game_.finished(root)) return;
    Layer layer{{game_.fold(root).position}, 1};
    std::unordered_set<Position> seen{layer.positions.front()};
    for (int ply = 0; !layer.positions.empty() && visit(layer.positions, ply); ++ply) {
      Layer next;
      std::vector<Position> quick_wins;
      for (std::size_t number = 0; number < layer.positions.size(); ++number) {
        const Position& position = layer.positions[number];
        const Expense expense = work_.expense_of(position);
        if (expense == Expense::costly) {
          add_children(position, seen, next);
        } else if (expense == Expense::cheap && number < layer.after_costly &&
                   session_.known(position).bounds.lo > kDraw) {
          quick_wins.push_back(position);
        }
      }
      next.after_costly = next.positions.size();
      // A player may miss a quick win, and the position is then as hard as it was before.
      for (const Position& position : quick_wins) add_children(position, seen, next);
      layer = std::move(next);
    }
  }

  void add_children(const Position& position, std::unordered_set<Position>& seen,
                    Layer& layer) const {
    if (game_.wide(position)) return;
    for (const Move move : game_.legal_moves(position)) {
      Position child = game_.fold(game_.play(position, move)).position;
      if (!game_.finished(child) && seen.insert(child).second)
        layer.positions.push_back(std::move(child));
    }
  }

  const BookWork& work_;
  const Game& game_;
  Session& session_;
};

}  // namespace

BookContents make_book(const BookWork& work, const Position& root) {
  return BookMaker(work).make(root);
}

}  // namespace firstmove::jobs
