// The one training loop. It walks down the proof that the guide expects until the rules answer, and
// on the way back teaches each move what the moves below it have turned out to be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/guide/rater.h"
#include "solver/solver.h"

namespace firstmove::guide {

/// One thread's training.
class Trainer {
 public:
  /// It keeps up to `bytes` of its latest lessons, also from spell to spell.
  Trainer(Rater& rater, std::size_t bytes);

  /// `focus` are questions below those of the training, where a search is now.
  GuidePtr train(const Training& training, std::span<const Question> focus);

 private:
  /// A node on the walk.
  struct Step {
    int role;
    /// Where its moves begin in `ratings_`, and the inputs of the chosen move in `inputs_`.
    std::size_t first_rating;
    std::size_t first_input;
    std::size_t chosen;
    Turn turn;
    float odds;
  };

  /// Fills `steps_`, and returns the answer to the question after the last step.
  GameView::Answer descend(const Question& question);
  [[nodiscard]] std::size_t choose(std::span<const Rating> ratings);
  /// Teaches and empties `steps_`.
  void back_up(GameView::Answer end);
  /// Learns a lesson, and some earlier ones again.
  void teach(const Lesson& lesson);

  Rater& rater_;
  GameView& game_;
  /// The inputs that a kept lesson has room for.
  std::size_t room_;
  std::size_t most_kept_;
  std::size_t replays_;

  // These are of the current spell.
  Random random_{0};
  std::span<float> weights_;
  float rate_ = 0;
  /// An estimate of the time so far, from counts alone.
  double nanoseconds_ = 0;

  std::vector<Step> steps_;
  std::vector<Chunk> state_;
  std::vector<Rating> ratings_;
  std::vector<Input> inputs_;

  /// They point into `kept_inputs_`, which is reserved whole so that it never moves.
  std::vector<Lesson> kept_;
  std::vector<Input> kept_inputs_;
  std::size_t lessons_ = 0;
};

}  // namespace firstmove::guide
