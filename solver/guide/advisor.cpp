#include "solver/guide/advisor.h"

#include <algorithm>
#include <bit>
#include <cstdio>

#include "solver/guide/tune.h"

namespace firstmove::guide {
namespace {

T(kCaution, 6);
T(kBuiltIn, .5);
T(kLookAbove, 5);
T(kLeastChance, .15);
T(kVisitsBase, 10);
T(kVisitsPower, 1.3);
T(kVisitsPerWork, .01);
T(kVisitWeight, .5);
T(kLoyalty, 1);
T(kMostGuessedVisits, 30000);
T(kDoubt, 0);
T(kTrace, 0);
T(kSearchPromising, .1);
T(kSearchCheap, 5);
T(kConsultAbove, 3);
T(kDangerFirst, 0);

}  // namespace

void Advisor::rate(const Allowance& allowance) {
  moves_ = game_.moves;
  const std::span<const Rating> ratings = rater_.rate(allowance.guide->weights());
  ratings_.assign(ratings.begin(), ratings.end());
  merits_.resize(moves_.size());
  advice_.resize(moves_.size());
}

float Advisor::weigh(const Subtree& subtree) {
  const auto edges = look_ahead_.edges(subtree.hash, subtree.threshold);
  float chance = 0;
  for (std::size_t at = 0; at < moves_.size(); ++at) {
    Rating rating = ratings_[at];
    float merit = kBuiltIn * moves_[at].priority;
    const auto edge = std::ranges::find(edges, moves_[at].hash >> 32U, &LookAhead::Edge::hash);
    if (edge != edges.end()) {
      constexpr float kSettled = 20;
      rating.chance = edge->value();
      merit += kVisitWeight * log(static_cast<float>(edge->visits));
      merit += edge->settled ? kSettled * rating.chance : 0;
    }
    merits_[at] = merit + merit_of(rating, kCaution);
    advice_[at].large = cost_of(rating) > kConsultAbove;
    advice_[at].promising = rating.chance > kSearchPromising && rating.proof < kSearchCheap;
    chance = std::max(chance, rating.chance);
  }
  return chance;
}

std::size_t Advisor::best() const {
  return std::ranges::max_element(merits_) - merits_.begin();
}

Ranking Advisor::advise(const Subtree& subtree, const Allowance& allowance) {
  moves_ = game_.moves;
  merits_.resize(moves_.size());
  advice_.assign(moves_.size(), {.priority = 0, .large = false, .promising = true});
  bool bet = false;
  if (allowance.guide != nullptr) {
    rate(allowance);
    bet = place_bet(subtree, allowance, weigh(subtree)) >= kLeastChance;
  } else {
    std::ranges::transform(moves_, merits_.begin(), &OpenMove::priority);
  }
  constexpr float kMost = 200;
  constexpr float kHinted = 250;
  for (std::size_t at = 0; at < moves_.size(); ++at) {
    const bool hinted = std::ranges::find(subtree.hinted, moves_[at].hash) != subtree.hinted.end();
    const float merit = hinted ? kHinted : std::clamp(merits_[at], -kMost, kMost);
    advice_[at].priority = static_cast<std::int16_t>(kPriorityScale * merit);
    advice_[at].large |= hinted;
    bet |= hinted;
  }
  return {advice_, bet};
}

float Advisor::place_bet(const Subtree& subtree, const Allowance& allowance, float chance) {
  const float cost = ratings_[best()].proof;
  const float guessed = cost < kLookAbove ? 0 : std::min<float>(kMostGuessedVisits, kVisitsBase * exp(kVisitsPower * (cost - kLookAbove)));
  float wanted = std::max(guessed, kVisitsPerWork * static_cast<float>(subtree.work));
  if (kDoubt > 0) wanted *= exp(kDoubt * log(10 * (1.002f - chance)));
  const Work visits = std::min(static_cast<Work>(wanted), look_ahead_.most_visits());
  if (visits < 6 || chance < kLeastChance) {
    if (subtree.current) merits_[*subtree.current] += kLoyalty;
    return chance;
  }

  const std::uint64_t name = name_of(subtree.hash, subtree.threshold);
  const int level = std::bit_width(static_cast<Work>(wanted));
  const std::optional<Bet> bet = bets_.find(name);
  const auto move = std::ranges::find_if(
      moves_, [&](const OpenMove& open) { return bet && Bets::move_to(open.hash) == bet->move; });
  const bool placed = move != moves_.end();
  const std::optional<std::size_t> held = placed ? move - moves_.begin() : subtree.current;
  if ((!placed || bet->level < level) &&
      look_ahead_.look(subtree.state, subtree.threshold, visits,
                       allowance)) {
    const float now = weigh(subtree);
    if (held) merits_[*held] += kLoyalty;
    bets_.keep(name, {Bets::move_to(moves_[best()].hash), level});
    if (kTrace && subtree.work + visits * 100 > kTrace) fprintf(stderr, "%04x work %lu cost %.1f visits %lu chance %.3f -> %.3f cell %d %s\n", int(name >> 48), subtree.work, cost, visits, chance, now, moves_[best()].cell, held && *held != best() ? "SWITCH" : "");
    return now;
  }
  if (held) merits_[*held] = merits_[best()] + 1;
  return chance;
}

std::pair<float, std::size_t> Advisor::guess(const Subtree& subtree, const Allowance& allowance) {
  rate(allowance);
  look_ahead_.look(subtree.state, subtree.threshold,
                   std::min(allowance.budget, look_ahead_.most_visits()), allowance);
  const float chance = weigh(subtree);
  return {chance, best()};
}

}  // namespace firstmove::guide
