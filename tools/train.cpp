// Fits the networks that order Connect Four's moves to the samples of label.cpp.
//
//     firstmove_train < samples > fitted.h
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <iostream>
#include <map>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "solver/core/error.h"
#include "solver/core/uniform.h"
#include "solver/games/connect4/hot.h"
#include "tools/descent.h"
#include "tools/search_budget.h"

namespace firstmove::connect4 {
namespace {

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

void fit(Model& model, const std::vector<const Sample*>& samples, float rate,
         std::mt19937_64& random) {
  constexpr int kBatch = 64;
  if (samples.empty()) return;
  descend(model, {.steps = 8000, .rate = rate, .decay = 0.05F}, [&](std::size_t /*step*/) {
    Model slope{};
    for (int drawn = 0; drawn < kBatch; ++drawn)
      add_slope(model, *samples[random() % samples.size()], slope);
    return slope;
  });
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
  fit(common, of_roles(0, used, 0, 0), 0.01F, random);

  fmt::print(
      "// The weights that order moves. Printed by `firstmove_train`: see tools/train.cpp.\n"
      "#pragma once\n\n#include \"solver/games/connect4/weights.h\"\n\n"
      "namespace firstmove::connect4 {{\n\n// clang-format off\n"
      "inline constexpr Weights kFittedWeights{{{{\n");
  double loss = 0;
  for (int role = 0; role < kRoles; ++role) {
    Model model = common;
    fit(model, of_roles(0, used, kRoles - 1, role), 0.003F, random);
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

int main() try {
  firstmove::connect4::train_all(std::cin);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\nUsage: firstmove_train < samples > fitted.h\n";
  return 2;
}
