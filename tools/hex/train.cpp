// Fits the network of solver/games/hex/network.h to lessons, and writes its weights as a header.
//
//     firstmove_hex_train EPOCHS < lessons.txt > solver/games/hex/fitted.h
//
// It starts from the weights that it was built with, or from random ones with a second argument.
#include <bit>
#include <cstdio>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <span>
#include <string>
#include <utility>

#include "solver/games/hex/geometry.h"
#include "solver/games/hex/kernel/expand.h"
#include "tools/descent.h"
#include "tools/hex/gradient.h"
#include "tools/hex/lesson.h"

namespace firstmove::hex::FIRSTMOVE_ISA {
namespace {

using Flat = std::array<float, kWeightCount>;

/// A lesson teaches nothing if its position needs no rating, or its move is not one to try.
void add_example(const Geometry<TwoWords>& g, const Lesson& lesson,
                 std::vector<Example>& examples) {
  const auto take = [&]<class Set>(const Field<Set>& field, const Description<Set>& description,
                                   auto& /*ratings*/) {
    Example example{.places = std::vector<Example::Place>(field.size),
                    .open = description.open,
                    .log_work = std::log(static_cast<float>(lesson.work))};
    for (int cell = 0; cell < field.size; ++cell) {
      Example::Place& place = example.places[cell];
      place.near = {description.near[0][cell], description.near[1][cell]};
      std::ranges::transform(description.inputs[cell], place.inputs.begin(), [](float x) {
        return static_cast<std::int8_t>(
            std::clamp(std::rint(x / Example::kInputUnit), -127.0F, 127.0F));
      });
      if (field.cell[cell] == lesson.move && has(example.open, cell)) example.move = cell;
    }
    if ((example.move < 0) == (lesson.move < 0)) examples.push_back(std::move(example));
    return Outlook{};
  };
  Node<TwoWords> node{};
  analyse(g, state_of<TwoWords>(lesson.board), node, take);
}

std::vector<Example> read_examples() {
  std::map<std::pair<int, int>, Layout<TwoWords>> layouts;
  std::vector<Example> examples;
  for (Lesson lesson; std::cin >> lesson;) {
    const auto layout =
        layouts.try_emplace({lesson.shape.width, lesson.shape.height}, lesson.shape, Knowledge{})
            .first;
    add_example(layout->second.geometry(), lesson, examples);
  }
  if (!std::cin.eof()) throw std::invalid_argument("a line of standard input is no lesson");
  return examples;
}

void report(const char* name, const Losses& losses) {
  std::fprintf(stderr, "%s: policy %.3f, first choice %.3f, odds %.3f, cost %.3f\n", name,
               losses.policy / losses.wins, losses.first_choices / losses.wins,
               losses.odds / losses.examples, losses.cost / losses.examples);
}

void fit(Weights& weights, std::vector<Example> examples, int epochs, std::mt19937_64& random) {
  constexpr std::size_t kBatch = 128;
  // Neighbouring lessons come from one search, so those held out are a block.
  const std::span held_out = std::span(examples).last(examples.size() / 30);
  const std::span taught = std::span(examples).first(examples.size() - held_out.size());
  const std::size_t batches = taught.size() / kBatch;
  const auto gradient = std::make_unique<Gradient>(weights);
  Losses losses;
  const Descent descent{.steps = epochs * batches, .rate = 0.003F, .decay = 0.02F};
  descend(weights, descent, [&](std::size_t step) {
    const std::size_t batch = step % batches;
    if (batch == 0) std::ranges::shuffle(taught, random);
    gradient->restart();
    for (const Example& example : taught.subspan(batch * kBatch, kBatch))
      gradient->add(example, losses);
    const Weights slope = gradient->sum();
    if (batch + 1 == batches) {
      report("taught", std::exchange(losses, {}));
      for (const Example& example : held_out) gradient->add(example, losses);
      report("  held out", std::exchange(losses, {}));
    }
    return slope;
  });
}

void write_header(const Weights& weights) {
  std::cout
      << "// The network's weights, in units of kWeightUnit, as firstmove_hex_train wrote them.\n"
         "#pragma once\n\n#include <array>\n#include <cstdint>\n\n"
         "#include \"solver/games/hex/network.h\"\n\nnamespace firstmove::hex {\n\n"
         "// clang-format off\n"
         "inline constexpr std::array<std::int16_t, kWeightCount> kFitted{";
  for (std::size_t at = 0; const float weight : std::bit_cast<Flat>(weights)) {
    std::cout << (at++ % kWidth == 0 ? "\n" : "") << std::lround(weight / kWeightUnit) << ',';
  }
  std::cout << "\n};\n// clang-format on\n\n}  // namespace firstmove::hex\n";
}

void train(int epochs, bool afresh) {
  std::mt19937_64 random(1);
  Flat start = std::bit_cast<Flat>(fitted_weights());
  if (afresh)
    std::ranges::generate(start, [&] { return std::normal_distribution(0.0F, 0.1F)(random); });
  const auto weights = std::make_unique<Weights>(std::bit_cast<Weights>(start));
  std::vector<Example> examples = read_examples();
  if (examples.empty()) throw std::invalid_argument("standard input has no lessons");
  std::cerr << examples.size() << " examples\n";
  fit(*weights, std::move(examples), epochs, random);
  write_header(*weights);
}

}  // namespace
}  // namespace firstmove::hex::FIRSTMOVE_ISA

int main(int count, char** arguments) try {
  if (count < 2 || count > 3) throw std::invalid_argument("usage: EPOCHS [afresh] < LESSONS");
  std::ios::sync_with_stdio(false);
  firstmove::hex::FIRSTMOVE_ISA::train(std::stoi(arguments[1]), count == 3);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "firstmove_hex_train: " << error.what() << '\n';
  return 2;
}
