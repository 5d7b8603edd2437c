#include "solver/games/connect/play/players.h"

#include <random>
#include <string>

#include "solver/core/error.h"
#include "solver/games/connect/play/fitted.h"
#include "solver/games/connect/play/pattern_evaluator.h"
#include "solver/games/connect/play/road_evaluator.h"
#include "solver/games/connect/play/threat_player.h"

namespace firstmove::connect {
namespace {

template <class Evaluator>
class SearchPlayer final : public Player {
 public:
  SearchPlayer(const Rules& rules, const Weights& weights) : rules_(rules), weights_(weights) {
    // Any tables are made now, and not on the clock.
    [[maybe_unused]] const Evaluator evaluator(weights);
  }

  Move choose(const Position& position, double seconds) override {
    return searched_turn<Evaluator>(rules_, rules_.decode(position), weights_, Horizon::in(seconds))
        .move();
  }

 private:
  const Rules& rules_;
  Weights weights_;
};

}  // namespace

std::unique_ptr<Player> make_player(const Rules& rules, std::string_view name) {
  if (name == "road") return std::make_unique<SearchPlayer<RoadEvaluator>>(rules, kRoadWeights);
  if (name == "pattern") {
    return std::make_unique<SearchPlayer<PatternEvaluator>>(rules, kPatternWeights);
  }
  if (name == "road+threats") return make_threat_player(rules);
  throw InputError(
      "unknown player '" + std::string(name) +
      "' (choose from perfect, errs:RATE, random, road, pattern, road+threats, or engine:PATH)");
}

std::vector<Cell> random_opening(const Rules& rules, std::uint64_t seed) {
  // Farther out, a stone of White's is so weak that Black has a proven win.
  constexpr int kReach = 2;
  constexpr std::size_t kStones = 5;
  const Shape& shape = rules.shape();
  std::vector<Cell> cells{shape.at(shape.width / 2, shape.height / 2)};
  for (Cell cell = 0; cell < shape.cells(); ++cell) {
    if (cell != cells[0] && std::abs(shape.column(cell) - (shape.width / 2)) <= kReach &&
        std::abs(shape.row(cell) - (shape.height / 2)) <= kReach) {
      cells.push_back(cell);
    }
  }
  std::mt19937_64 random(seed);
  for (std::size_t at = 1; at < std::min(kStones, cells.size()); ++at) {
    std::swap(cells[at], cells[at + (random() % (cells.size() - at))]);
  }
  cells.resize(std::min(kStones, cells.size()));
  return cells;
}

}  // namespace firstmove::connect
