// The one training loop. It walks down the proof that the guide expects, solves the end of the walk
// by a small search, and on the way back teaches each move what the moves below it turned out to be.
#pragma once

#include <cstddef>
#include <vector>

#include "solver/guide/rater.h"
#include "solver/solver.h"

namespace firstmove::guide {

/// One thread's training. It keeps its latest lessons from spell to spell.
class Trainer {
 public:
  /// It keeps `bytes` of lessons.
  Trainer(Rater& rater, std::size_t bytes) : rater_(rater), game_(rater.game), bytes_(bytes) {}

  /// `focus` are questions below those of the training, where a search is now.
  GuidePtr train(const Training& training, std::span<const Question> focus);

 private:
  /// A node on the walk.
  struct Step {
    Score threshold;
    int role;
    float odds;
    /// Its moves in `ratings_`, and the inputs of the chosen move in `inputs_`.
    std::size_t first_rating;
    std::size_t first_input;
    std::size_t chosen;
    Turn turn;
  };

  /// A lesson in `kept_inputs_`.
  struct Kept {
    Rating target;
    float odds;
    std::uint16_t role;
    std::uint16_t count;
  };

  void walk(const Question& question);
  [[nodiscard]] std::size_t choose(std::span<const Rating> ratings);
  void teach(const Lesson& lesson);
  [[nodiscard]] Chunk* state(std::size_t depth);

  Rater& rater_;
  GameView& game_;
  std::size_t bytes_;
  Random random_{0};
  std::span<float> weights_;
  float rate_ = 0;
  /// Spent in this spell.
  double nanoseconds_ = 0;

  std::vector<Step> steps_;
  std::vector<Chunk> states_;
  std::vector<Rating> ratings_;
  std::vector<Input> inputs_;

  std::vector<Kept> kept_;
  std::vector<Input> kept_inputs_;
  std::size_t lessons_ = 0;
  std::vector<float> counts_, scales_;
};

}  // namespace firstmove::guide
