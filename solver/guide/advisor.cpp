#include "solver/guide/advisor.h"

#include <algorithm>
#include <bit>

namespace firstmove::guide {
namespace {

// These were tuned on the time that empty Connect Four boards from 9x4 to 8x6 take.

// A move's merit is the logarithm of its chance over its cost, with these weights.
constexpr float kCaution = 7;
/// On the game's built-in order.
constexpr float kBuiltIn = 0.3F;
/// On the cost of finding out that the move fails.
constexpr float kWariness = 0.6F;
/// On the visits that a look has given the move.
constexpr float kVisitWeight = 0.5F;
/// On the work that the move has had, beyond kPatience times the guess.
constexpr float kImpatience = 0.5F;
constexpr float kPatience = 30;
/// For the move that is being searched, since its work so far would be lost.
constexpr float kLoyalty = 0.7F;
/// For a move that a look has followed to a win.
constexpr float kSettled = 20;

/// The logarithm of the guessed nodes above which a subtree gets advice. In smaller subtrees the
/// built-in order is as good, and much cheaper.
constexpr float kLarge = 3.5F;
/// A subtree also gets advice if a look has been there this often.
constexpr std::uint32_t kLookedAt = 4;
/// With less chance, no move is a bet.
constexpr float kLeastChance = 0.2F;
/// A look has this many visits for each node that the search has spent on the subtree.
constexpr float kVisitsPerNode = 0.02F;
constexpr Work kLeastVisits = 5;
/// Less work on a subtree is not added to the stakes.
constexpr Work kLeastStake = 64;
/// The search tries the game's expensive test on a move with more than this chance, if the
/// logarithm of its guessed nodes is less than this cost.
constexpr float kPromisingChance = 0.1F;
constexpr float kPromisingCost = 5;

}  // namespace

void Advisor::add_effort(std::uint64_t hash, Work work) {
  Effort& slot = efforts_[hash >> (64 - kEffortBits)];
  if (slot.hash == hash) {
    slot.work += work;
  } else if (slot.work <= work) {
    slot = {hash, work};
  } else {
    // Otherwise a large effort would hold its slot long after its position is solved.
    slot.work -= work / 4;
  }
}

Work Advisor::effort(std::uint64_t hash) const {
  const Effort& slot = efforts_[hash >> (64 - kEffortBits)];
  return slot.hash == hash ? slot.work : 0;
}

Work Advisor::stake(std::uint64_t hash, Work own) const {
  return stakes_ == nullptr ? own : std::max(own, stakes_->find(hash));
}

void Advisor::tell(std::uint64_t hash, Work work) {
  if (stakes_ == nullptr || work < kLeastStake) return;
  Effort& told = told_[hash >> (64 - kToldBits)];
  stakes_->add(hash, work - (told.hash == hash && told.work <= work ? told.work : 0));
  told = {hash, work};
}

void Advisor::rate(const Guide& guide) {
  const std::span<const Rating> ratings = rater_.rate(guide.weights());
  ratings_.assign(ratings.begin(), ratings.end());
}

float Advisor::weigh(const Subtree& subtree) {
  const auto edges = look_ahead_.edges(subtree.hash, subtree.threshold);
  const bool searched = subtree.work > 1 || stake(subtree.hash, effort(subtree.hash)) > 0;
  float chance = 0;
  for (std::size_t at = 0; at < moves_.size(); ++at) {
    Rating rating = ratings_[at];
    float merit = kBuiltIn * moves_[at].priority;
    const auto edge = std::ranges::find_if(
        edges, [&](const LookGraph::Edge& each) { return each.hash == moves_[at].hash >> 32U; });
    if (edge != edges.end()) {
      rating.chance = value_of(*edge);
      merit += kVisitWeight * log(static_cast<float>(edge->visits));
      merit += Minimax(edge->minimax).settled() ? kSettled * rating.chance : 0;
    }
    if (searched) {
      const bool current = subtree.current && subtree.current->move == at;
      const Work spent =
          stake(moves_[at].hash, effort(moves_[at].hash) + (current ? subtree.current->work : 0));
      merit -= kImpatience * log(1 + (static_cast<float>(spent) / (kPatience * exp(rating.proof))));
    }
    const float failure = (1 - rating.chance) * exp(rating.refutation - rating.proof);
    merits_[at] = merit + merit_of(rating, kCaution) - (kWariness * log(rating.chance + failure));
    advice_[at].large =
        cost_of(rating) > kLarge || (edge != edges.end() && edge->visits >= kLookedAt);
    advice_[at].promising = rating.chance > kPromisingChance && rating.proof < kPromisingCost;
    advice_[at].rating = rating;
    chance = std::max(chance, rating.chance);
  }
  return chance;
}

std::size_t Advisor::best() const { return std::ranges::max_element(merits_) - merits_.begin(); }

void Advisor::take_moves() {
  moves_ = game_.moves;
  merits_.resize(moves_.size());
  advice_.assign(moves_.size(), {});
}

Ranking Advisor::advise(const Subtree& subtree, const Allowance& allowance) {
  take_moves();
  bool bet = false;
  if (allowance.guide != nullptr) {
    rate(*allowance.guide);
    bet = place_bet(subtree, allowance, weigh(subtree)) >= kLeastChance;
  } else {
    std::ranges::transform(moves_, merits_.begin(), &OpenMove::priority);
  }
  constexpr float kMostMerit = 200;
  constexpr float kHinted = 250;
  for (std::size_t at = 0; at < moves_.size(); ++at) {
    const bool hinted = std::ranges::find(subtree.hinted, moves_[at].hash) != subtree.hinted.end();
    const float merit = hinted ? kHinted : std::clamp(merits_[at], -kMostMerit, kMostMerit);
    advice_[at].priority = static_cast<std::int16_t>(kPriorityScale * merit);
    advice_[at].large = advice_[at].large || hinted;
    bet = bet || hinted;
  }
  return {advice_, bet};
}

float Advisor::place_bet(const Subtree& subtree, const Allowance& allowance, float chance) {
  tell(subtree.hash, subtree.work);
  const Work work =
      stake(subtree.hash, subtree.work + std::max(subtree.earlier, effort(subtree.hash)));
  const auto visits = static_cast<Work>(kVisitsPerNode * static_cast<float>(work));
  if (visits < kLeastVisits || chance < kLeastChance || moves_.size() == 1) {
    if (subtree.current) merits_[subtree.current->move] += kLoyalty;
    return chance;
  }

  const std::uint64_t name = name_of(subtree.hash, subtree.threshold);
  const auto level = static_cast<int>(std::bit_width(visits));
  const std::optional<Bet> bet = bets_.find(name);
  std::optional<std::size_t> held;
  for (std::size_t at = 0; bet && at < moves_.size(); ++at) {
    if (Bets::move_to(moves_[at].hash) == bet->move) held = at;
  }
  const bool due = !bet || !held || bet->level < level;
  if (!held && subtree.current) held = subtree.current->move;
  if (due && look_ahead_.look(subtree.state, subtree.threshold, visits, allowance)) {
    chance = weigh(subtree);
    if (held) merits_[*held] += kLoyalty;
    bets_.keep(name, {Bets::move_to(moves_[best()].hash), level});
  } else if (held) {
    merits_[*held] = merits_[best()] + 1;
  }
  return chance;
}

std::pair<float, std::size_t> Advisor::guess(const Subtree& subtree, const Allowance& allowance) {
  take_moves();
  rate(*allowance.guide);
  const Tuning& tuning = game_.layout.tuning;
  const float share = tuning.unit / (tuning.expansion + rater_.nanoseconds());
  look_ahead_.look(subtree.state, subtree.threshold,
                   1 + static_cast<Work>(share * static_cast<float>(allowance.budget)), allowance);
  const auto edges = look_ahead_.edges(subtree.hash, subtree.threshold);
  if (const auto yes = look_ahead_.answer(subtree.hash, subtree.threshold); yes && edges.empty()) {
    const auto likeliest = std::ranges::max_element(ratings_, {}, &Rating::chance);
    return {*yes ? 1 : 0, likeliest - ratings_.begin()};
  }
  const float chance = weigh(subtree);
  if (chance <= 0 || chance >= 1) return {chance, best()};
  return {logistic(tuning.sharpness * log(chance / (1 - chance))), best()};
}

}  // namespace firstmove::guide
