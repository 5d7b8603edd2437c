#include "jobs/book/book_maker.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_set>
#include <utility>

namespace firstmove::jobs {
namespace {

/// The positions that are asked together, for each thread. A kill loses their measurements.
constexpr std::size_t kMeasuredAtOnce = 512;
constexpr std::size_t kSolvedAtOnce = 32;

enum class Expense : std::uint8_t { unknown, cheap, costly };

/// The folded, unfinished positions of one ply that are worth examining.
struct Layer {
  std::vector<Position> positions;
  /// So many of them, at the front, follow from a costly position.
  std::size_t after_costly = 0;
};

class BookMaker {
 public:
  BookMaker(const Game& game, Session& session, storage::CostLog& costs,
            const BookSettings& settings)
      : game_(game), session_(session), costs_(costs), settings_(settings) {}

  BookContents make(const Position& root) {
    BookContents contents;
    std::vector<std::vector<Position>> costly;
    walk(root, [&](const std::vector<Position>& layer, int ply) {
      measure(layer, ply);
      if (session_.heed_stop()) return false;
      costly.push_back(those(layer, Expense::costly));
      contents.plies.push_back({layer.size(), costly.back().size()});
      return ply != settings_.plies;
    });
    contents.complete = !session_.stopped();
    for (; !costly.empty(); costly.pop_back())
      contents.complete = solve(costly.back(), costly.size() - 1) && contents.complete;

    // This walk has no limit of plies. It also takes in the costly steps of the proofs, and what a
    // deeper run has left in the store.
    walk(root, [&](const std::vector<Position>& layer, int /*ply*/) {
      for (const Position& position : those(layer, Expense::costly)) {
        Fact fact = session_.known(position);
        if (fact.bounds != game_.limits(position)) contents.facts.push_back(std::move(fact));
      }
      return true;
    });
    return contents;
  }

 private:
  [[nodiscard]] Expense expense_of(const Position& position) const {
    const std::optional<storage::Cost> cost = costs_.find(position);
    if (cost && cost->solved)
      return cost->nodes > settings_.nodes ? Expense::costly : Expense::cheap;
    // A search with the help of full tables took that long, so one without would hardly be quicker.
    if ((cost && cost->nodes >= settings_.nodes) || session_.known(position).work > settings_.nodes)
      return Expense::costly;
    return Expense::unknown;
  }

  [[nodiscard]] std::vector<Position> those(const std::vector<Position>& positions,
                                            Expense expense) const {
    std::vector<Position> chosen;
    std::ranges::copy_if(positions, std::back_inserter(chosen),
                         [&](const Position& each) { return expense_of(each) == expense; });
    return chosen;
  }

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
        const Expense expense = expense_of(position);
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

  /// Gives the positions to `work` a part at a time, until the session is stopped.
  void in_parts(const std::string& stage, std::span<const Position> positions,
                std::size_t per_thread, const auto& work) {
    const std::size_t at_once = per_thread * settings_.threads;
    for (std::size_t done = 0; done < positions.size() && !session_.heed_stop(); done += at_once) {
      if (settings_.on_progress) settings_.on_progress(stage, done, positions.size());
      work(positions.subspan(done, std::min(at_once, positions.size() - done)));
    }
  }

  void measure(const std::vector<Position>& layer, int ply) {
    const auto measure_part = [&](std::span<const Position> part) {
      const std::vector<Fact> facts =
          session_.try_each(part, settings_.precision, settings_.nodes, true);
      std::vector<std::pair<Position, storage::Cost>> costs;
      for (std::size_t number = 0; number < part.size(); ++number) {
        if (facts[number].bounds.settles(settings_.precision)) {
          costs.push_back({part[number], {facts[number].work, true}});
        } else if (!session_.stopped() || facts[number].work >= settings_.nodes) {
          costs.push_back({part[number], {settings_.nodes, false}});
        }
      }
      costs_.add(costs);
    };
    in_parts(fmt::format("measuring ply {}", ply), those(layer, Expense::unknown), kMeasuredAtOnce,
             measure_part);
  }

  /// Returns whether all are solved.
  bool solve(const std::vector<Position>& positions, std::size_t ply) {
    const auto solved = [&](const Position& position) {
      return session_.known(position).bounds.settles(settings_.precision);
    };
    std::vector<Position> open;
    std::ranges::remove_copy_if(positions, std::back_inserter(open), solved);
    in_parts(fmt::format("solving ply {}", ply), open, kSolvedAtOnce,
             [&](std::span<const Position> part) { session_.answer(part, settings_.precision); });
    return std::ranges::all_of(open, solved);
  }

  const Game& game_;
  Session& session_;
  storage::CostLog& costs_;
  const BookSettings& settings_;
};

}  // namespace

BookContents make_book(const Game& game, Session& session, storage::CostLog& costs,
                       const Position& root, const BookSettings& settings) {
  return BookMaker(game, session, costs, settings).make(root);
}

}  // namespace firstmove::jobs
