#include "solver/guide/trainer.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace firstmove::guide {
namespace {

// These were tuned as those of advisor.cpp were. None of them is critical.

/// The learning rate falls with the square root of the training so far, from this many seconds on.
constexpr float kFirstRate = 0.006F;
constexpr float kSecondsAtFirstRate = 3;
/// The share of the walks that begin where a search is, if there is one.
constexpr float kFocus = 0.5F;
/// How often a walk takes any move at all, and else how far it strays from the best: for the side
/// that expects to win, and for the other.
constexpr float kWinnerWhim = 0.1F;
constexpr float kLoserWhim = 0.3F;
constexpr float kWinnerHeat = 0.45F;
constexpr float kLoserHeat = 0.6F;
constexpr float kCaution = 2;
/// How far a walk's result replaces the rating of its move, as lambda does in TD learning.
constexpr float kTrust = 0.8F;
/// Several doubtful moves give a slightly better chance than the best of them alone.
constexpr float kIndependence = 0.05F;
/// The refutations of n moves cost this power of n, as they share work through transpositions.
constexpr float kSeparateness = 0.85F;
/// With each lesson, an earlier one is learnt again, so that one walk does not push the others out.
/// Where a node takes several times kWorthAReplay nanoseconds, as many more are, up to a limit.
constexpr float kWorthAReplay = 2000;
constexpr std::size_t kMostReplays = 8;

Guide untrained(std::size_t inputs, std::uint64_t seed) {
  Guide guide(weight_count(inputs));
  Random random(seed);
  const auto scatter = [&](std::span<float> weights, float most) {
    for (float& weight : weights) weight = most * ((2 * random.uniform()) - 1);
  };
  scatter(guide.weights().subspan(weight_count(0)), 0.03F);
  for (Head& head : *reinterpret_cast<Heads*>(guide.weights().data())) {
    head.bias.weights.fill(0.3F);
    for (auto& row : head.hidden) scatter(row, 0.2F);
    head.hidden_bias.fill(0.1F);
    for (auto& row : head.outputs) scatter(row, 0.3F);
  }
  return guide;
}

/// The rating of a question, from those of its moves.
Rating rating_of(std::span<const Rating> moves) {
  const Rating best =
      std::ranges::max(moves, {}, [](const Rating& move) { return merit_of(move, kCaution); });
  const float likeliest = std::ranges::max(moves, {}, &Rating::chance).chance;
  const float dearest = std::ranges::max(moves, {}, &Rating::refutation).refutation;
  float all_fail = 1;
  float refutations = 0;
  for (const Rating& move : moves) {
    all_fail *= 1 - move.chance;
    refutations += exp(move.refutation - dearest);
  }
  return {likeliest + (kIndependence * (1 - all_fail - likeliest)), best.proof,
          dearest + (kSeparateness * log(refutations))};
}

/// The rating of the move into a question.
Rating across(Turn turn, const Rating& rating) {
  return turn == Turn::stays ? rating : Rating{1 - rating.chance, rating.refutation, rating.proof};
}

}  // namespace

Trainer::Trainer(Rater& rater, std::size_t bytes)
    : rater_(rater),
      game_(rater.game),
      room_(game_.layout.most_common + game_.layout.most_changed),
      most_kept_(bytes / (sizeof(Lesson) + (sizeof(Input) * room_))),
      replays_(std::min(kMostReplays, 1 + static_cast<std::size_t>(game_.layout.tuning.expansion /
                                                                   kWorthAReplay))),
      state_(game_.chunks) {}

GuidePtr Trainer::train(const Training& training, std::span<const Question> focus) {
  Guide guide = training.start ? *training.start : untrained(game_.layout.inputs, training.seed);
  weights_ = guide.weights();
  random_ = Random(Random(training.seed).next() + (Random(guide.work).next() ^ training.stream));
  const double per_node = game_.layout.tuning.unit;
  const double before = static_cast<double>(guide.work) * per_node;
  const double whole =
      training.questions.empty() ? 0 : static_cast<double>(training.budget) * per_node;

  // The result is the mean of the weights after the later parts of the spell. It has less noise
  // than the last weights.
  constexpr int kParts = 16;
  constexpr int kFirstTaken = 5;
  const auto mean = std::make_shared<Guide>(weights_.size());
  float taken = 0;
  nanoseconds_ = 0;
  for (int part = 1; part <= kParts; ++part) {
    const auto seconds = static_cast<float>((before + nanoseconds_) * 1e-9);
    rate_ = kFirstRate / std::sqrt(1 + (seconds / kSecondsAtFirstRate));
    while (nanoseconds_ < whole * part / kParts && !training.stop.requested()) {
      const bool focused = !focus.empty() && random_.uniform() < kFocus;
      const std::span<const Question> questions = focused ? focus : training.questions;
      back_up(descend(questions[random_.below(questions.size())]));
    }
    const bool stopped = training.stop.requested();
    if (part < kFirstTaken && !stopped) continue;
    const float share = 1 / ++taken;
    for (std::size_t at = 0; float& weight : mean->weights())
      weight += share * (weights_[at++] - weight);
    if (stopped) break;
  }
  mean->work = guide.work + static_cast<Work>(nanoseconds_ / per_node);
  return mean;
}

GameView::Answer Trainer::descend(const Question& question) {
  game_.load(question.position, state_.data());
  for (Score threshold = question.threshold;;) {
    nanoseconds_ += game_.layout.tuning.expansion;
    if (const auto answer = game_.expand(state_.data(), threshold)) return *answer;
    const std::span<const Rating> ratings = rater_.rate(weights_);
    nanoseconds_ += rater_.nanoseconds();
    const std::size_t chosen = choose(ratings);
    const OpenMove& move = game_.moves[chosen];
    const Batch& batch = game_.inputs.batch();
    steps_.push_back({batch.role, ratings_.size(), inputs_.size(), chosen, move.turn,
                      batch.changes[chosen].odds});
    ratings_.insert(ratings_.end(), ratings.begin(), ratings.end());
    game_.inputs.append_child(static_cast<int>(chosen), inputs_);
    // The test is expensive, so it is tried about as often as the move may win.
    if (random_.uniform() < ratings[chosen].chance && game_.attains(move))
      return {.yes = move.turn == Turn::stays, .remembered = false};
    game_.play(state_.data(), move.cell, state_.data());
    threshold = child_threshold(move.turn, threshold);
  }
}

/// The side that expects to win tends to its best move, and the other side to its dearest.
std::size_t Trainer::choose(std::span<const Rating> ratings) {
  const bool winning = random_.uniform() < std::ranges::max(ratings, {}, &Rating::chance).chance;
  if (random_.uniform() < (winning ? kWinnerWhim : kLoserWhim))
    return random_.below(ratings.size());
  std::pair<float, std::size_t> best{-1e9F, 0};
  for (std::size_t at = 0; at < ratings.size(); ++at) {
    const float worth = winning ? merit_of(ratings[at], kCaution) / kWinnerHeat
                                : ratings[at].refutation / kLoserHeat;
    // With Gumbel noise, the greatest is a draw from the softmax. The small terms keep both
    // logarithms away from zero.
    const float noise = -log(2e-3F - log(random_.uniform() + 1e-9F));
    best = std::max(best, {worth + noise, at});
  }
  return best.second;
}

void Trainer::back_up(GameView::Answer end) {
  Rating found{end.yes ? 1.0F : 0.0F, 0, 0};
  for (bool last = true; !steps_.empty(); last = false) {
    const Step& step = steps_.back();
    const std::span moves = std::span(ratings_).subspan(step.first_rating);
    Rating& rating = moves[step.chosen];
    found = across(step.turn, found);
    if (last && end.remembered) found = {found.chance, rating.proof, rating.refutation};
    teach({step.role, &inputs_[step.first_input],
           static_cast<int>(inputs_.size() - step.first_input), step.odds, found});

    const float trust = last ? 1 : kTrust;
    rating.proof += trust * found.chance * (found.proof - rating.proof);
    rating.refutation += trust * (1 - found.chance) * (found.refutation - rating.refutation);
    rating.chance += trust * (found.chance - rating.chance);
    found = rating_of(moves);
    ratings_.resize(step.first_rating);
    inputs_.resize(step.first_input);
    steps_.pop_back();
  }
}

void Trainer::teach(const Lesson& lesson) {
  const std::size_t slot = lessons_++ % most_kept_;
  kept_.resize(std::max(kept_.size(), slot + 1));
  kept_inputs_.reserve(most_kept_ * room_);
  kept_inputs_.resize(kept_.size() * room_);
  kept_[slot] = lesson;
  kept_[slot].inputs = &kept_inputs_[slot * room_];
  std::copy_n(lesson.inputs, lesson.count, &kept_inputs_[slot * room_]);

  for (std::size_t next = slot, round = 0; round <= replays_; ++round) {
    const Lesson& now = kept_[std::exchange(next, random_.below(kept_.size()))];
    // The next lesson loads while this one is learnt.
    constexpr std::size_t kInACacheLine = 32;
    __builtin_prefetch(&kept_[next]);
    for (std::size_t at = 0; std::cmp_less(at, lesson.count); at += kInACacheLine)
      __builtin_prefetch(&kept_inputs_[(next * room_) + at]);
    rater_.kernel.learn(weights_.data(), now, rate_);
    nanoseconds_ += 150 + (6 * now.count);
  }
}

}  // namespace firstmove::guide
