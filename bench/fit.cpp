// Fits the networks that order Connect Four's moves, on positions that it generates itself.
//
//     firstmove_fit label SEED COUNT > samples    measures what each move costs to prove
//     firstmove_fit train < samples               prints the table in fitted.h
//
// Costs depend on the ordering that is compiled in, so a second round with new labels gains more.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <exception>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "solver/error.h"
#include "solver/games/connect4/connect4.h"
#include "solver/games/connect4/hot.h"
#include "solver/sample.h"
#include "solver/solve.h"

namespace firstmove::connect4 {
namespace {

/// The standard distributions differ between libraries, and this does not.
double uniform(std::mt19937_64& random) { return static_cast<double>(random() >> 11U) * 0x1p-53; }

// Labelling.

/// Taken in turn, so the usual board has half of the games.
constexpr std::array kBoards{":7x6", ":6x7", ":7x6", ":8x5", ":7x6", ":9x4", ":7x6",
                             ":7x7", ":7x6", ":8x6", ":7x6", ":9x5", ":7x6", ":10x6"};
constexpr int kLeastPlies = 8;
constexpr Work kSearchBudget = 300'000;

/// A search from an empty table, so that no move profits from its siblings.
Finding search_afresh(const Game& game, const Question& question, const Effort& effort) {
  return game.make_solver({.memory = 16 * kMebibyte})->make_searcher()->search(question, effort);
}

/// Prints a question whose answer is yes: the board, the position in hexadecimal, the threshold,
/// and for each move its column, its work and whether that proved it.
bool label(const Game& game, const char* board, const Question& question) {
  const std::vector<Move> moves = game.expand(question, 0, kMaxBits).moves;
  if (moves.size() < 2) return false;
  std::string line = fmt::format("{} ", board);
  for (const char byte : question.position.bytes) {
    line += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  }
  line += fmt::format(" {}", question.threshold.value());
  const Score asked = child_threshold(Turn::passes, question.threshold);
  Work budget = kSearchBudget;
  bool any = false;
  for (const Move move : moves) {
    const Finding finding =
        search_afresh(game, {game.play(question.position, move), asked}, {.budget = budget});
    const bool proven = finding.bounds.hi < asked;
    // It matters little by how much a move is far worse than the best.
    if (proven) budget = std::min(budget, (4 * finding.work) + 100);
    any = any || proven;
    line += fmt::format(" {} {} {:d}", static_cast<int>(move), finding.work, proven);
  }
  if (any) fmt::print("{}\n", line);
  return any;
}

/// Solves a position, and labels some of the nodes that its searches visit. Returns how many.
///
/// Nodes are picked by their horizon and never by their work. The costly ones are mostly those that
/// today's ordering gets wrong, and a fit to them would learn to do the opposite.
int label_below(const Game& game, const char* board, const Position& root,
                std::mt19937_64& random) {
  const Shape shape = parse_shape(board);
  const Rules rules(shape);
  int labelled = 0;
  for (Interval bounds = game.limits(root); !bounds.exact();) {
    const Score threshold = next_threshold(bounds);
    const Finding finding =
        search_afresh(game, {root, threshold}, {.budget = kSearchBudget, .costly = 2});
    // Questions of distance are many and matter less. Far horizons are rare and matter more.
    const double rate = bounds.settles(Precision::value) ? 0.00003 : 0.00006;
    for (const Fact& fact : finding.facts) {
      if (!fact.move) continue;
      const Score asked = child_threshold(turn_between(game, root, fact.position), threshold);
      const int plies = horizon(shape.cells(), rules.decode(fact.position).ply, asked.value());
      if (uniform(random) > rate * std::pow(1.27, std::min(plies, 30))) continue;
      labelled += label(game, board, {fact.position, asked}) ? 1 : 0;
    }
    if (!finding.bounds.settles(threshold)) break;
    bounds = intersect(bounds, finding.bounds);
  }
  return labelled;
}

void label_all(std::uint64_t seed, int count) {
  std::mt19937_64 random(seed);
  for (std::size_t round = 0; count > 0; ++round) {
    const char* board = kBoards[round % kBoards.size()];
    const auto game = make_game(board);
    const int most = std::max(kLeastPlies + 4, parse_shape(board).cells() - 32);
    const Position root = Sampler(*game, random()).next(kLeastPlies, most).position;
    count -= label_below(*game, board, root, random);
  }
}

// Training.

using Inputs = std::array<float, kFeatures>;

struct Choice {
  Inputs inputs;
  /// From 0 to 1: how little is lost by trying this move first.
  float merit;
};

struct Sample {
  int role;
  /// How much the choice matters.
  float weight;
  std::vector<Choice> choices;
};

struct Cost {
  double work;
  bool proven;
};

Position from_hexadecimal(const std::string& text) {
  Position position;
  for (std::size_t digit = 0; digit < text.size(); digit += 2) {
    position.bytes += static_cast<char>(std::stoi(text.substr(digit, 2), nullptr, 16));
  }
  return position;
}

/// Features are the same in every size class, and this one holds every board.
using Describer = Hot<TwoWords>;

/// Gives nothing if today's rules settle the question, so that it has no moves to order.
std::optional<Sample> make_sample(const Describer& hot, int cells, const Position& position,
                                  Score threshold, const std::map<int, Cost>& costs) {
  const Describer::State state = hot.load(position);
  Describer::Node node;
  hot.expand(state, threshold, node);
  if (node.count < 2) return std::nullopt;
  double least = kSearchBudget;
  for (const auto& [column, cost] : costs) least = cost.proven ? std::min(least, cost.work) : least;

  const Features<TwoWords> features = hot.describe(state, threshold, node);
  Sample sample{role_of(cells - state.ply, threshold.value()),
                static_cast<float>(std::pow(least + 2, 0.25) / 2),
                {}};
  for (int child = 0; child < node.count; ++child) {
    const Cost cost = costs.at(static_cast<int>(hot.move(node, child)));
    // After a move that fails, the search goes on with another, and not always the best.
    const double work = cost.work + (cost.proven ? 0 : 1.5 * least);
    Choice& choice = sample.choices.emplace_back();
    choice.merit = static_cast<float>(std::pow((least + 2) / (work + 2), 1.5));
    for (int feature = 0; feature < kFeatures; ++feature) {
      choice.inputs[feature] = static_cast<float>(features[feature][child]);
    }
  }
  return sample;
}

std::vector<Sample> read_samples(std::istream& input) {
  std::map<std::string, Describer> describers;
  std::vector<Sample> samples;
  for (std::string line; std::getline(input, line);) {
    std::istringstream words(line);
    std::string board;
    std::string position;
    int threshold = 0;
    if (!(words >> board >> position >> threshold)) throw InputError("not a sample: " + line);
    std::map<int, Cost> costs;
    Cost cost{};
    for (int column = 0; words >> column >> cost.work >> cost.proven;) costs[column] = cost;
    const Shape shape = parse_shape(board);
    const Describer& hot =
        describers.try_emplace(board, shape, Weights{}, best_isa()).first->second;
    if (auto sample =
            make_sample(hot, shape.cells(), from_hexadecimal(position), Score{threshold}, costs)) {
      samples.push_back(*std::move(sample));
    }
  }
  if (samples.empty()) throw InputError("there are no samples");
  return samples;
}

/// Gives every feature mean 0 and deviation 1, which suits gradient descent.
struct Scaling {
  Inputs mean{};
  Inputs deviation{};
};

Scaling standardise(std::vector<Sample>& samples) {
  Scaling scaling;
  for (int feature = 0; feature < kFeatures; ++feature) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (const Sample& sample : samples) {
      for (const Choice& choice : sample.choices) {
        const double input = choice.inputs[feature];
        count += 1;
        sum += input;
        squares += input * input;
      }
    }
    const double mean = sum / count;
    scaling.mean[feature] = static_cast<float>(mean);
    scaling.deviation[feature] =
        static_cast<float>(std::sqrt((squares / count) - (mean * mean) + 0.1));
  }
  for (Sample& sample : samples) {
    for (Choice& choice : sample.choices) {
      for (int feature = 0; feature < kFeatures; ++feature) {
        choice.inputs[feature] -= scaling.mean[feature];
        choice.inputs[feature] /= scaling.deviation[feature];
      }
    }
  }
  return scaling;
}

/// A Network in floating point: a row for each feature, then the biases, then the outputs.
using Row = std::array<float, kHiddenUnits>;
using Model = std::array<Row, kFeatures + 2>;
constexpr int kBiases = kFeatures;
constexpr int kOutputs = kFeatures + 1;

void add_scaled(Row& to, const Row& row, float factor) {
#pragma GCC unroll 1
  for (int unit = 0; unit < kHiddenUnits; ++unit) to[unit] += factor * row[unit];
}

/// The model picks a move at random, with its priorities as logarithms of odds. Returns the loss,
/// which is minus the logarithm of the merit to be expected, and adds its slope to `slope`.
double add_slope(const Model& model, const Sample& sample, Model& slope) {
  std::array<Row, TwoWords::kLanes> hidden;
  std::array<double, TwoWords::kLanes> odds{};
  double all = 0;
  double merit = 0;
  for (std::size_t move = 0; move < sample.choices.size(); ++move) {
    Row sums = model[kBiases];
    for (int feature = 0; feature < kFeatures; ++feature) {
      add_scaled(sums, model[feature], sample.choices[move].inputs[feature]);
    }
    std::ranges::transform(sums, hidden[move].begin(),
                           [](float sum) { return std::max(sum, 0.F); });
    odds[move] = std::exp(
        std::inner_product(hidden[move].begin(), hidden[move].end(), model[kOutputs].begin(), 0.0));
    all += odds[move];
    merit += odds[move] * sample.choices[move].merit;
  }
  for (std::size_t move = 0; move < sample.choices.size(); ++move) {
    const Choice& choice = sample.choices[move];
    const auto push =
        static_cast<float>(sample.weight * odds[move] * ((1 / all) - (choice.merit / merit)));
    Row back{};
    for (int unit = 0; unit < kHiddenUnits; ++unit) {
      back[unit] = hidden[move][unit] > 0 ? push * model[kOutputs][unit] : 0;
    }
    add_scaled(slope[kOutputs], hidden[move], push);
    add_scaled(slope[kBiases], back, 1);
    for (int feature = 0; feature < kFeatures; ++feature) {
      add_scaled(slope[feature], back, choice.inputs[feature]);
    }
  }
  return sample.weight * std::log(all / merit);
}

/// Adam with weight decay, at a rate that falls to zero.
void descend(Model& model, const std::vector<const Sample*>& samples, int steps, float first_rate,
             std::mt19937_64& random) {
  constexpr int kBatch = 64;
  constexpr float kDecay = 0.05F;
  Model mean{};
  Model square{};
  for (int step = 0; step < steps && !samples.empty(); ++step) {
    Model slope{};
    for (int drawn = 0; drawn < kBatch; ++drawn) {
      add_slope(model, *samples[random() % samples.size()], slope);
    }
    const float rate = first_rate * static_cast<float>(steps - step) / static_cast<float>(steps);
    for (std::size_t row = 0; row < model.size(); ++row) {
      for (int unit = 0; unit < kHiddenUnits; ++unit) {
        const float now = slope[row][unit];
        mean[row][unit] += 0.1F * (now - mean[row][unit]);
        square[row][unit] += 0.01F * ((now * now) + 1e-6F - square[row][unit]);
        model[row][unit] -=
            rate * ((mean[row][unit] / std::sqrt(square[row][unit])) + (kDecay * model[row][unit]));
      }
    }
  }
}

void print_row(const Row& row, int scale, const char* before, const char* after) {
  std::array<long, kHiddenUnits> rounded{};
  std::ranges::transform(row, rounded.begin(), [&](float weight) {
    return std::lround(weight * static_cast<float>(scale));
  });
  fmt::print("{}{{{}}}{}\n", before, fmt::join(rounded, ","), after);
}

/// Prints a network that takes the features as they are counted.
void print_network(Model model, const Scaling& scaling) {
  for (int feature = 0; feature < kFeatures; ++feature) {
    // The biases must make up for the weights as they are rounded.
    for (float& weight : model[feature]) {
      weight = std::round(weight / scaling.deviation[feature] * kInputScale) / kInputScale;
    }
    add_scaled(model[kBiases], model[feature], -scaling.mean[feature]);
    print_row(model[feature], kInputScale, feature == 0 ? "  {{{" : "     ",
              feature + 1 == kFeatures ? "}}," : ",");
  }
  print_row(model[kBiases], kInputScale, "   ", ",");
  print_row(model[kOutputs], kOutputScale, "   ", "},");
}

/// Every role starts from one model of all samples, as some roles have few of their own. The last
/// twentieth of the samples is kept back to measure the loss.
void train_all(std::istream& input) {
  std::vector<Sample> samples = read_samples(input);
  const Scaling scaling = standardise(samples);
  const std::size_t used = samples.size() - (samples.size() / 20);
  const auto of_roles = [&](std::size_t first, std::size_t end, int mask, int role) {
    std::vector<const Sample*> chosen;
    for (std::size_t index = first; index < end; ++index) {
      if (((samples[index].role ^ role) & mask) == 0) chosen.push_back(&samples[index]);
    }
    return chosen;
  };
  std::mt19937_64 random(1);
  Model common{};
  for (Row& row : common) {
    for (float& weight : row) weight = static_cast<float>((uniform(random) - 0.5) / 3);
  }
  constexpr int kSteps = 8000;
  descend(common, of_roles(0, used, 0, 0), kSteps, 0.01F, random);

  fmt::print(
      "// The weights that order moves. Printed by `firstmove_fit train`: see bench/fit.cpp.\n"
      "#pragma once\n\n#include \"solver/games/connect4/weights.h\"\n\n"
      "namespace firstmove::connect4 {{\n\n// clang-format off\n"
      "inline constexpr Weights kFittedWeights{{{{\n");
  double loss = 0;
  for (int role = 0; role < kRoles; ++role) {
    Model model = common;
    descend(model, of_roles(0, used, kRoles - 1, role), kSteps, 0.003F, random);
    print_network(model, scaling);
    Model unused{};
    for (const Sample* sample : of_roles(used, samples.size(), kRoles - 1, role)) {
      loss += add_slope(model, *sample, unused);
    }
  }
  fmt::print("}}}};\n// clang-format on\n\n}}  // namespace firstmove::connect4\n");
  fmt::print(stderr, "{} samples, mean loss {:.4f} on those kept back\n", samples.size(),
             loss / static_cast<double>(samples.size() - used));
}

}  // namespace
}  // namespace firstmove::connect4

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 3 && words[0] == "label") {
    firstmove::connect4::label_all(std::stoull(words[1]), std::stoi(words[2]));
  } else if (words.size() == 1 && words[0] == "train") {
    firstmove::connect4::train_all(std::cin);
  } else {
    std::cerr << "usage: firstmove_fit label SEED COUNT > samples\n"
                 "       firstmove_fit train < samples\n";
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "firstmove_fit: " << error.what() << '\n';
  return 1;
}
