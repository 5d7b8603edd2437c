#include "solver/games/connect4/allis/cover.h"

#include <algorithm>
#include <bit>

#include "solver/games/connect4/allis/compatibility.h"

namespace firstmove::connect4::allis {
namespace {

using Word = std::uint64_t;
constexpr std::size_t kWord = 64;
/// A set of instances.
using Choices = std::vector<Word>;

void put(Choices& set, std::size_t index) { set[index / kWord] |= Word{1} << (index % kWord); }
bool has(const Choices& set, std::size_t index) {
  return (set[index / kWord] >> (index % kWord) & 1U) != 0;
}

/// Takes the problem with the fewest solutions left, and tries each in turn.
class Search {
 public:
  Search(const Groups& groups, std::span<const Instance> instances, const GroupSet& problems,
         bool needs_aftereven, Budget& budget)
      : words_((instances.size() + kWord - 1) / kWord),
        friends_(instances.size()),
        budget_(budget) {
    footprints_.reserve(instances.size());
    for (const Instance& instance : instances) footprints_.emplace_back(groups, instance);
    const auto add_problem = [&](auto solved_by) {
      Choices& solutions = problems_.emplace_back(Choices(words_)).solutions;
      for (std::size_t index = 0; index < instances.size(); ++index) {
        if (solved_by(instances[index])) put(solutions, index);
      }
    };
    if (needs_aftereven) {
      add_problem([](const Instance& each) { return each.rule == Rule::aftereven; });
    }
    for (std::size_t group = 0; group < groups.all().size(); ++group) {
      if (problems[group]) add_problem([&](const Instance& each) { return each.solves[group]; });
    }
  }

  Existence run() {
    Open open;
    for (Problem& problem : problems_) open.push_back(&problem);
    return solve(open, Choices(words_, ~Word{0}));
  }

  /// The instances that were found, less those that later ones made needless.
  [[nodiscard]] std::vector<std::size_t> needed() const {
    std::vector<std::size_t> kept = chosen_;
    std::ranges::sort(kept);
    for (std::size_t at = kept.size(); at-- > 0;) {
      const auto solved_without = [&](const Problem& problem) {
        return std::ranges::any_of(kept, [&](std::size_t index) {
          return index != kept[at] && has(problem.solutions, index);
        });
      };
      if (std::ranges::all_of(problems_, solved_without)) {
        kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(at));
      }
    }
    return kept;
  }

 private:
  struct Problem {
    explicit Problem(Choices choices) : solutions(std::move(choices)) {}

    Choices solutions;
    /// One more than the dead ends that it has caused. Those that cause many are taken early.
    Work weight = 1;
  };
  using Open = std::vector<Problem*>;

  const Choices& friends_of(std::size_t index) {
    Choices& friends = friends_[index];
    if (!friends.empty()) return friends;
    friends.resize(words_);
    for (std::size_t each = 0; each < footprints_.size(); ++each) {
      if (compatible(footprints_[index], footprints_[each])) put(friends, each);
    }
    return friends;
  }

  /// Null if some problem has no solution left.
  [[nodiscard]] const Problem* hardest(const Open& open, const Choices& left) const {
    const Problem* best = nullptr;
    Work fewest = 0;
    for (Problem* problem : open) {
      Work solutions = 0;
      for (std::size_t word = 0; word < words_; ++word) {
        if (const Word bits = problem->solutions[word] & left[word])
          solutions += std::popcount(bits);
      }
      if (solutions == 0) {
        ++problem->weight;
        return nullptr;
      }
      if (best == nullptr || solutions * best->weight < fewest * problem->weight) {
        best = problem;
        fewest = solutions;
      }
    }
    return best;
  }

  Existence solve(const Open& open, Choices left) {
    if (open.empty()) return Existence::found;
    const Problem* const problem = hardest(open, left);
    if (problem == nullptr) return Existence::none;
    Open rest;
    for (std::size_t word = 0; word < words_; ++word) {
      for (Word bits = problem->solutions[word] & left[word]; bits != 0; bits &= bits - 1) {
        if (!budget_.spend()) return Existence::gave_up;
        const std::size_t index = (word * kWord) + std::countr_zero(bits);
        // Every set with this instance is tried now, so later branches do without it.
        left[word] &= ~(Word{1} << (index % kWord));
        Choices next = friends_of(index);
        for (std::size_t each = 0; each < words_; ++each) next[each] &= left[each];
        rest = open;
        std::erase_if(rest, [&](const Problem* each) { return has(each->solutions, index); });
        chosen_.push_back(index);
        const Existence existence = solve(rest, std::move(next));
        if (existence != Existence::none) return existence;
        chosen_.pop_back();
      }
    }
    return Existence::none;
  }

  std::size_t words_;
  std::vector<Footprint> footprints_;
  /// For each instance that has been tried, those compatible with it.
  std::vector<Choices> friends_;
  std::vector<Problem> problems_;
  std::vector<std::size_t> chosen_;
  Budget& budget_;
};

}  // namespace

bool Budget::spend() {
  constexpr Work kBetweenLooks = 4096;
  if (spent_ == nodes_) return false;
  if (++spent_ % kBetweenLooks == 0 && stop_.requested()) nodes_ = spent_;
  return true;
}

Cover find_cover(const Groups& groups, std::span<const Instance> instances,
                 const GroupSet& problems, bool needs_aftereven, Budget& budget) {
  GroupSet unsolved = problems;
  for (const Instance& instance : instances) unsolved &= ~instance.solves;
  if (unsolved.any()) return {};
  Search search(groups, instances, problems, needs_aftereven, budget);
  Cover cover{search.run()};
  if (cover.existence != Existence::found) return cover;
  for (const std::size_t index : search.needed()) cover.instances.push_back(instances[index]);
  return cover;
}

}  // namespace firstmove::connect4::allis
