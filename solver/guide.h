// A guide is a small network that guesses which moves answer a question, and at what cost. Its
// guesses decide only where a search spends its time, and never enter a fact.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/core/aligned.h"
#include "solver/core/fact.h"

namespace firstmove {

/// What a game's guides are like.
struct GuideModel {
  /// Names the network's inputs and layers. It changes whenever weights would mean something else.
  std::string name;
  std::size_t weights = 0;
  /// Whether training is known to save more time than it takes, so that it may start unasked.
  bool pays = false;
  /// How long a question must have taken for that to be likely, in the game's seconds.
  double pays_after = 1;
};

/// The weights of a guide, at one point of its training.
class Guide {
 public:
  /// All the weights are zero.
  explicit Guide(std::size_t size) : blocks_((size + kBlock - 1) / kBlock), size_(size) {}

  [[nodiscard]] std::span<float> weights() {
    return {reinterpret_cast<float*>(blocks_.data()), size_};
  }
  [[nodiscard]] std::span<const float> weights() const {
    return {reinterpret_cast<const float*>(blocks_.data()), size_};
  }

  /// The training that it has had, as the nodes that a search would take in the same time.
  Work work = 0;

 private:
  /// The weights start on a cache line, because vector code reads them.
  static constexpr std::size_t kBlock = 16;
  struct alignas(kBlock * sizeof(float)) Block {
    std::array<float, kBlock> weights{};
  };

  AlignedVector<Block> blocks_;
  std::size_t size_;
};

using GuidePtr = std::shared_ptr<const Guide>;

/// Joins guides that were trained side by side from `start`, which is null if they began untrained.
/// There must be at least one. The result depends on their order only by rounding.
Guide joined(const Guide* start, std::span<const GuidePtr> trained);

/// A guess at the answer to a question.
struct Guess {
  /// The chance of a yes.
  double chance = 0.5;
  /// The move that is likeliest to give a yes.
  std::optional<Move> move{};
  Work work = 0;
};

}  // namespace firstmove
