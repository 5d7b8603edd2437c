#include "jobs/book/whole_plies.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>
#include <unordered_set>
#include <utility>

#include "solver/back_up.h"
#include "solver/core/error.h"

namespace firstmove::jobs {
namespace {

constexpr std::size_t kMostInAPly = 30'000'000;
constexpr std::size_t kSampleOfAClass = 64;
/// A class is costly if one in so many of its sample is.
constexpr std::size_t kOneIn = 16;

/// Folded and unfinished, in the order of their bytes.
using WholePly = std::vector<Position>;

WholePly layer_after(const BookWork& work, const WholePly& layer, std::size_t ply) {
  const Game& game = work.game;
  std::unordered_set<Position> seen;
  for (const Position& position : layer) {
    for (const Move move : game.legal_moves(position)) {
      Position child = game.fold(game.play(position, move)).position;
      if (!game.finished(child)) seen.insert(std::move(child));
    }
    if (seen.size() > kMostInAPly) {
      throw InputError(fmt::format("ply {} has more than {} million positions; give fewer --plies",
                                   ply + 1, kMostInAPly / 1'000'000));
    }
  }
  WholePly next(seen.begin(), seen.end());
  std::ranges::sort(next, {}, &Position::bytes);
  return next;
}

/// `below` has a fact for each position of the next layer, in its order.
Fact backed_up(const Game& game, const Position& position, std::span<const Fact> below) {
  std::vector<Fact> children;
  for (const Move move : game.legal_moves(position)) {
    Fact& child = children.emplace_back(bare_fact(game, game.play(position, move)));
    if (game.finished(child.position)) continue;
    child.bounds =
        std::ranges::lower_bound(below, game.fold(child.position).position.bytes, {},
                                 [](const Fact& fact) -> auto& { return fact.position.bytes; })
            ->bounds;
  }
  return back_up(game, position, children);
}

/// The solved facts of the classes that are costly. After a stop, a class that is not measured
/// counts as costly.
std::vector<Fact> costly_among(const BookWork& work, std::span<const Fact> facts, std::size_t ply) {
  const Precision precision = work.settings.precision;
  std::map<int, std::vector<const Fact*>> classes;
  for (const Fact& fact : facts) {
    const int score = fact.bounds.lo.value();
    if (fact.bounds.settles(precision))
      classes[precision == Precision::exact ? score : std::clamp(score, -1, 1)].push_back(&fact);
  }
  std::map<int, WholePly> samples;
  WholePly all;
  for (const auto& [score, members] : classes) {
    std::vector<const Fact*> chosen;
    std::ranges::sample(members, std::back_inserter(chosen), kSampleOfAClass, std::mt19937_64(1));
    for (const Fact* const fact : chosen) {
      samples[score].push_back(fact->position);
      all.push_back(fact->position);
    }
  }
  work.measure(all, ply);
  std::vector<Fact> costly;
  for (const auto& [score, sample] : samples) {
    if (kOneIn * (sample.size() - work.those(sample, Expense::cheap).size()) < sample.size())
      continue;
    for (const Fact* const fact : classes[score])
      costly.push_back({fact->position, fact->bounds, fact->move});
  }
  return costly;
}

}  // namespace

BookContents make_book_of_whole_plies(const BookWork& work, const Position& root) {
  const Game& game = work.game;
  if (game.traits().repeats)
    throw InputError(fmt::format("--whole cannot go with {}, whose positions repeat", game.name()));
  BookContents contents{.complete = true};
  if (game.finished(root)) return contents;
  std::vector<WholePly> layers{{game.fold(root).position}};
  while (std::cmp_less_equal(layers.size(), work.settings.plies.value_or(0))) {
    WholePly next = layer_after(work, layers.back(), layers.size() - 1);
    if (next.empty()) break;
    if (work.session.heed_stop()) return {};
    layers.push_back(std::move(next));
  }

  contents.complete = work.solve(layers.back(), layers.size() - 1);
  contents.plies.resize(layers.size());
  for (std::vector<Fact> below; !layers.empty(); layers.pop_back()) {
    const std::size_t ply = layers.size() - 1;
    std::vector<Fact> facts;
    facts.reserve(layers.back().size());
    for (const Position& position : layers.back()) {
      facts.push_back(below.empty() ? work.session.known(position)
                                    : backed_up(game, position, below));
    }
    std::vector<Fact> costly = costly_among(work, facts, ply);
    contents.plies[ply] = {facts.size(), costly.size()};
    std::ranges::move(costly, std::back_inserter(contents.facts));
    below = std::move(facts);
  }
  contents.complete = contents.complete && !work.session.stopped();
  return contents;
}

}  // namespace firstmove::jobs
