// Fits the weights of Connect6's two evaluators, and prints solver/games/connect/play/fitted.h.
//
//   firstmove_connect_fit ROUNDS
//
// Both get the same effort, and each plays only itself. A fit is ROUNDS rounds of simultaneous
// perturbation (SPSA), in which two nearby sets of weights play an opening with both colours, at a
// fixed number of nodes a turn. It ends near where it starts, so there are two: from a calm guess
// and from a sharp one. Their results play off. The outcome depends on nothing but ROUNDS.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>
#include <future>
#include <random>
#include <vector>

#include "solver/games/connect/play/pattern_evaluator.h"
#include "solver/games/connect/play/players.h"
#include "solver/games/connect/play/road_evaluator.h"

namespace firstmove::connect {
namespace {

constexpr Work kNodesATurn = 60;
/// A game that lasts longer counts as drawn.
constexpr int kMostTurns = 50;
/// In natural logarithms of the weights.
constexpr double kProbe = 0.3;
constexpr double kFirstStep = 0.03;
constexpr double kMostWeight = 8000;

/// The logarithms of the values, the point scores, the tempo and the defence.
using Logs = std::vector<double>;

Weights weights_of(const Logs& logs) {
  const auto whole = [&](std::size_t at) {
    return static_cast<int>(std::lround(std::min(std::exp(logs[at]), kMostWeight)));
  };
  const std::size_t classes = (logs.size() - 2) / 2;
  Weights weights{.tempo = whole(2 * classes), .defence = whole((2 * classes) + 1)};
  for (std::size_t at = 0; at < classes; ++at) {
    weights.value[at] = whole(at);
    weights.point[at] = whole(classes + at);
  }
  return weights;
}

/// 1 if Black wins, -1 if White does, and else 0.
template <class Evaluator>
int play(const Rules& rules, std::uint64_t seed, const std::array<Weights, 2>& sides) {
  State state = rules.start();
  for (const Cell cell : random_opening(rules, seed)) state = rules.place(state, cell);
  for (int turn = 0; turn < kMostTurns && !state.over(); ++turn) {
    state = rules.play(state, searched_turn<Evaluator>(rules, state, sides[index(state.mover)],
                                                       {.nodes = kNodesATurn}));
  }
  if (!state.winner) return 0;
  return state.winner == Side::first ? 1 : -1;
}

/// The wins of `one` less those of `two`, from an opening with both colours.
template <class Evaluator>
int lead_of(const Rules& rules, std::uint64_t seed, const Weights& one, const Weights& two) {
  return play<Evaluator>(rules, seed, {one, two}) - play<Evaluator>(rules, seed, {two, one});
}

template <class Evaluator>
Weights fit_from(const Rules& rules, Logs logs, int rounds) {
  std::mt19937_64 random(1);
  for (int round = 0; round < rounds; ++round) {
    Logs up = logs;
    Logs down = logs;
    for (std::size_t at = 0; at < logs.size(); ++at) {
      const double shift = random() % 2 == 0 ? kProbe : -kProbe;
      up[at] += shift;
      down[at] -= shift;
    }
    const int lead = lead_of<Evaluator>(rules, random(), weights_of(up), weights_of(down));
    const double step = kFirstStep * (1 - (0.9 * round / rounds)) * lead / 2;
    for (std::size_t at = 0; at < logs.size(); ++at) logs[at] += up[at] > down[at] ? step : -step;
  }
  return weights_of(logs);
}

/// The classes from `threats` on are threats. A sharp guess has them count far more, and so the
/// side to move.
template <class Evaluator>
Weights fit(const std::vector<double>& guess, std::size_t threats, int rounds) {
  const Rules rules(Shape{});
  Logs calm;
  for (int twice = 0; twice < 2; ++twice) {
    for (const double weight : guess) calm.push_back(std::log(weight));
  }
  calm.insert(calm.end(), 2, std::log(16));
  Logs sharp = calm;
  for (std::size_t at = threats; at < guess.size(); ++at) sharp[at] += std::log(12);
  sharp[2 * guess.size()] += std::log(6);
  const Weights one = fit_from<Evaluator>(rules, calm, rounds);
  const Weights two = fit_from<Evaluator>(rules, sharp, rounds);
  int lead = 0;
  for (int round = 0; round < rounds / 16; ++round)
    lead += lead_of<Evaluator>(rules, round, one, two);
  return lead > 0 ? one : two;
}

void print(std::string_view name, const Weights& weights) {
  fmt::print("inline constexpr Weights {}{{\n    {{{}}}, {{{}}}, {}, {}}};\n", name,
             fmt::join(weights.value, ", "), fmt::join(weights.point, ", "), weights.tempo,
             weights.defence);
}

}  // namespace
}  // namespace firstmove::connect

int main(int argc, char** argv) {
  using namespace firstmove::connect;
  const int rounds = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
  if (rounds <= 0) {
    fmt::print(stderr, "usage: firstmove_connect_fit ROUNDS\n");
    return 2;
  }
  // A stone more is worth three times as much, up to a threat, which will be blocked. A live shape
  // is worth two sleeping ones.
  auto road = std::async(fit<RoadEvaluator>, std::vector<double>{10, 30, 90, 90, 90}, 3, rounds);
  const Weights pattern = fit<PatternEvaluator>({30, 60, 90, 180, 90, 180, 90, 180}, 4, rounds);
  fmt::print(
      "// Written by `firstmove_connect_fit {}`.\n#pragma once\n\n"
      "#include \"solver/games/connect/play/weights.h\"\n\nnamespace firstmove::connect {{\n\n",
      rounds);
  print("kRoadWeights", road.get());
  print("kPatternWeights", pattern);
  fmt::print("\n}}  // namespace firstmove::connect\n");
}
