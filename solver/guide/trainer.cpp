#include "solver/guide/trainer.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ranges>
#include <utility>

#include "solver/guide/tune.h"

namespace firstmove::guide {
namespace {

T(kRate, .006);
T(kRateHalf, 5);
T(kRatePower, .5);
T(kLambda, .8);
T(kRandom, .1);
T(kRandomLoser, .15);
T(kHeat, .7);
T(kLoserHeat, .7);
T(kShared, .1);
T(kLeafBudget, 100);
T(kReplays, 3);
T(kMostKept, 100000);
T(kWalkCaution, 2);
T(kBackCaution, 2);
T(kFocus, 0);
T(kRare, 0);
T(kRareMost, 8);
T(kAverageFrom, .3);
T(kSureStop, 0);
T(kSkip, 0);
T(kVerbose, 0);
T(kSoft, 0);

Guide untrained(std::size_t inputs, std::uint64_t seed) {
  Guide guide(weight_count(inputs));
  Random random(seed);
  const auto scatter = [&](std::span<float> weights, float most) {
    for (float& weight : weights) weight = most * ((2 * random.uniform()) - 1);
  };
  static T(kInitRows, .03);
  static T(kInitHidden, .2);
  static T(kInitOut, .3);
  scatter(guide.weights().subspan(weight_count(0)), kInitRows);
  for (Head& head : *reinterpret_cast<Heads*>(guide.weights().data())) {
    head.bias.weights.fill(GATED ? 0.3F : 0.05F);
    for (auto& row : head.hidden) scatter(row, kInitHidden);
    head.hidden_bias.fill(0.1F);
    for (auto& row : head.outputs) scatter(row, kInitOut);
  }
  return guide;
}

/// What a question's own answer is expected to be, from the ratings of its moves.
Rating backed_up(std::span<const Rating> moves) {
  const Rating& best = *std::ranges::max_element(
      moves, {}, [](const Rating& move) { return merit_of(move, kBackCaution); });
  float chance = 0;
  float dearest = -1;
  float none = 1;
  for (const Rating& move : moves) {
    chance = std::max(chance, move.chance);
    none *= 1 - move.chance;
    dearest = std::max(dearest, move.refutation);
  }
  chance += kSoft * (1 - none - chance);
  float sum = 0;
  for (const Rating& move : moves) sum += exp(move.refutation - dearest);
  // The refutations share part of their work, through transpositions.
  return {chance, best.proof, dearest + ((1 - kShared) * log(sum))};
}

/// The rating of the move into a question.
Rating across(Turn turn, const Rating& rating) {
  return turn == Turn::stays ? rating : Rating{1 - rating.chance, rating.refutation, rating.proof};
}

double steps_total, leaf_total, walks_total, loss_total;
}  // namespace

GuidePtr Trainer::train(const Training& training, std::span<const Question> focus) {
  Guide guide = training.start ? *training.start : untrained(game_.layout.inputs, training.seed);
  weights_ = guide.weights();
  random_ = Random(Random(training.seed).next() + (Random(guide.work).next() ^ training.stream));
  const double per_node = game_.layout.nanoseconds;
  const double before = static_cast<double>(guide.work) * per_node;
  const double whole = static_cast<double>(training.budget) * per_node;
  counts_.resize(game_.layout.inputs);
  scales_.resize(game_.layout.inputs, 1);

  // The result is the mean of the weights over the later part of the spell, which has less noise.
  constexpr int kParts = 32;
  auto mean = std::make_shared<Guide>(weights_.size());
  float taken = 0;
  nanoseconds_ = 0;
  steps_total = leaf_total = walks_total = loss_total = 0;
  for (int part = 1; part <= kParts; ++part) {
    const auto seconds = static_cast<float>((before + nanoseconds_) * 1e-9);
    rate_ = kRate * exp(-kRatePower * log(1 + (seconds / kRateHalf)));
    while (nanoseconds_ < whole * part / kParts && !training.stop.requested()) {
      const auto questions =
          !focus.empty() && random_.uniform() < kFocus ? focus : training.questions;
      walk(questions[random_.below(questions.size())]);
    }
    if (kRare > 0) {
      for (std::size_t at = 0; at < counts_.size(); ++at) scales_[at] = std::min<float>(kRareMost, exp(-kRare * log((counts_[at] + 1) / (lessons_ + 1.f))));
    }
    const bool last = part == kParts || training.stop.requested();
    if (part < kAverageFrom * kParts && !last) continue;
    const float share = 1 / ++taken;
    for (std::size_t at = 0; float& weight : mean->weights())
      weight += share * (weights_[at++] - weight);
    if (last) break;
  }
  if (kVerbose) fprintf(stderr, "  walks %.0f steps %.0f leaf %.0f loss %.4f\n", walks_total, steps_total, leaf_total, loss_total / steps_total);
  mean->work = guide.work + static_cast<Work>(nanoseconds_ / per_node);
  return mean;
}

Chunk* Trainer::state(std::size_t depth) { return &states_[depth * game_.chunks]; }

/// The side that expects to win tends to its best move, and the other side to its dearest.
std::size_t Trainer::choose(std::span<const Rating> ratings) {
  const bool winning =
      random_.uniform() < std::ranges::max(ratings, {}, &Rating::chance).chance;
  if (random_.uniform() < (winning ? kRandom : kRandomLoser)) return random_.below(ratings.size());
  std::size_t chosen = 0;
  float highest = -1e9F;
  for (std::size_t at = 0; at < ratings.size(); ++at) {
    const float worth = winning ? merit_of(ratings[at], kWalkCaution) / kHeat : ratings[at].refutation / kLoserHeat;
    // With Gumbel noise, the greatest is a draw from the softmax.
    const float drawn = worth - log(1e-3F - log(random_.uniform() + 1e-9F) + 1e-3F);
    if (drawn > highest) std::tie(highest, chosen) = std::pair(drawn, at);
  }
  return chosen;
}

void Trainer::walk(const Question& question) {
  const float per_node = game_.layout.nanoseconds;
  steps_.clear();
  ratings_.clear();
  inputs_.clear();
  states_.resize(std::max(states_.size(), game_.chunks));
  game_.load(question.position, state(0));
  ++walks_total;

  std::optional<GameView::Answer> end;
  for (Score threshold = question.threshold;;) {
    const std::size_t depth = steps_.size();
    nanoseconds_ += per_node;
    if ((end = game_.expand(state(depth), threshold))) break;
    const std::span<const Rating> ratings = rater_.rate(weights_);
    nanoseconds_ += 300 + (3 * game_.inputs.size()) + (60 * ratings.size());
    const std::size_t chosen = choose(ratings);
    const OpenMove& move = game_.moves[chosen];
    steps_.push_back({threshold, game_.inputs.batch().role, game_.inputs.batch().changes[chosen].odds, ratings_.size(), inputs_.size(), chosen,
                      move.turn});
    ratings_.insert(ratings_.end(), ratings.begin(), ratings.end());
    game_.inputs.append_child(static_cast<int>(chosen), inputs_);
    if (game_.attains(move)) {
      end = {move.turn == Turn::stays, false};
      break;
    }
    states_.resize(std::max(states_.size(), (depth + 2) * game_.chunks));
    game_.play(state(depth), move.cell, state(depth + 1));
    threshold = child_threshold(move.turn, threshold);
  }

  Rating found{end->yes ? 1.0F : 0.0F, 0, 0};
  bool costless = end->remembered;
  bool last = true;
  for (; !steps_.empty(); steps_.pop_back()) {
    const Step& step = steps_.back();
    const std::span moves = std::span(ratings_).subspan(step.first_rating);
    Rating& rating = moves[step.chosen];
    found = across(step.turn, found);
    if (std::exchange(costless, false)) found = {found.chance, rating.proof, rating.refutation};
    ++steps_total;
    loss_total += (found.chance - rating.chance) * (found.chance - rating.chance);
    if (kSkip == 0 || random_.uniform() * kSkip < 0.002f + std::abs(found.chance - rating.chance) + 0.03f * std::abs(cost_of({found.chance, found.proof - rating.proof, found.refutation - rating.refutation})))
    teach({step.role, &inputs_[step.first_input],
           static_cast<int>(inputs_.size() - step.first_input), step.odds, found});
    const float trust = std::exchange(last, false) ? 1 : kLambda;
    rating.proof += trust * found.chance * (found.proof - rating.proof);
    rating.refutation += trust * (1 - found.chance) * (found.refutation - rating.refutation);
    rating.chance += trust * (found.chance - rating.chance);
    found = backed_up(moves);
    ratings_.resize(step.first_rating);
    inputs_.resize(step.first_input);
  }
}

/// Learns a lesson, and some earlier ones again, so that one walk does not push the others out.
void Trainer::teach(const Lesson& lesson) {
  const std::size_t room = game_.layout.most_common + game_.layout.most_changed;
  const std::size_t slot = lessons_++ % std::min<std::size_t>(kMostKept, bytes_ / (room * sizeof(Input)));
  if (slot == kept_.size()) {
    kept_.emplace_back();
    kept_inputs_.resize(kept_.size() * room);
  }
  kept_[slot] = {lesson.target, lesson.odds, static_cast<std::uint16_t>(lesson.role),
                 static_cast<std::uint16_t>(lesson.count)};
  std::copy_n(lesson.inputs, lesson.count, &kept_inputs_[slot * room]);
  if (kRare > 0) for (int at = 0; at < lesson.count; ++at) ++counts_[lesson.inputs[at]];

  static T(kFresh, 1);
  static std::size_t next = 0;
  if (kFresh || next >= kept_.size()) next = slot;
  for (int round = 0; round < kReplays; ++round) {
    const std::size_t now = std::exchange(next, random_.below(kept_.size()));
    __builtin_prefetch(&kept_[next]);
    for (std::size_t at = 0; at < 128; at += 32) __builtin_prefetch(&kept_inputs_[next * room] + at);
    const Kept& kept = kept_[now];
    rater_.kernel.learn(weights_.data(), kRare > 0 ? scales_.data() : nullptr,
                        {kept.role, &kept_inputs_[now * room], kept.count, kept.odds, kept.target}, rate_);
    nanoseconds_ += 150 + (6 * kept.count);
  }
}

}  // namespace firstmove::guide
