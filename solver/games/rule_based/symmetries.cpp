// Each pair of cells gets a colour, which sums up what the rules say of the two together. A
// symmetry keeps all colours, so a few choices leave each cell one image. Colours are hashes and
// only guide the search: every map is then held against the rules themselves.
#include "solver/games/rule_based/symmetries.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <set>

#include "solver/games/bits.h"

namespace firstmove::rule_based {
namespace {

/// Steps, not seconds, so that every machine finds the same group.
constexpr std::int64_t kMostSteps = 20'000'000;

using Colour = std::uint64_t;
/// For each cell: the images that it may yet have.
using Choices = std::vector<TwoWords>;

Colour mixed(Colour a, Colour b) {
  a = (a + 0x9e3779b97f4a7c15ULL) * 0xbf58476d1ce4e5b9ULL;
  a = (a ^ a >> 31U ^ b) * 0x94d049bb133111ebULL;
  return a ^ a >> 29U;
}

TwoWords image_of(const Places& places, const Places& map) {
  TwoWords image = 0;
  for (const int place : places) put(image, map[place]);
  return image;
}

std::set<TwoWords> images_of(const std::vector<Places>& sets, const Places& map) {
  std::set<TwoWords> images;
  for (const Places& set : sets) images.insert(image_of(set, map));
  return images;
}

/// The rules with their cells renumbered, in a form that has no order.
struct Renumbered {
  Renumbered(const Placement& rules, const Places& map) : below(map.size()) {
    for (std::size_t cell = 0; cell < map.size(); ++cell) {
      const int under = rules.below[cell];
      below[map[cell]] = under == Placement::kNothing ? under : map[under];
    }
    for (std::size_t side = 0; side < 2; ++side) {
      const Placement::WinCondition& goal = rules.goals.at(side);
      lines.at(side) = images_of(goal.lines, map);
      for (const auto& regions : goal.joins) joins.at(side).insert(images_of(regions, map));
      neighbours.at(side).resize(map.size());
      for (std::size_t cell = 0; cell < goal.neighbours.size(); ++cell)
        neighbours.at(side)[map[cell]] = image_of(goal.neighbours[cell], map);
    }
  }
  bool operator==(const Renumbered&) const = default;

  Places below;
  std::array<std::set<TwoWords>, 2> lines;
  std::array<std::set<std::set<TwoWords>>, 2> joins;
  std::array<std::vector<TwoWords>, 2> neighbours;
};

/// All products of the generators, unless they are too many.
std::optional<std::set<Places>> closure(const std::vector<Places>& generators) {
  std::set<Places> group(generators.begin(), generators.end());
  for (std::vector<Places> open = generators; !open.empty();) {
    const Places map = std::move(open.back());
    open.pop_back();
    for (Places product : generators) {
      for (int& image : product) image = map[image];
      if (group.insert(product).second) open.push_back(std::move(product));
    }
    if (group.size() > kMostSymmetries) return std::nullopt;
  }
  return group;
}

class Finder {
 public:
  Finder(const Placement& rules, const Places& identity)
      : rules_(rules),
        cells_(static_cast<int>(identity.size())),
        plain_(rules, identity),
        colours_(cells_, std::vector<Colour>(cells_)),
        generators_{identity},
        group_{identity} {
    colour_pairs();
    refine();
  }

  /// For each cell in turn, it seeks one map to each image that leaves all earlier cells alone.
  /// Together these generate every symmetry.
  std::vector<Places> find() {
    Choices choices(cells_);
    for (int cell = 0; cell < cells_; ++cell) {
      for (int image = 0; image < cells_; ++image) {
        if (colours_[cell][cell] == colours_[image][image]) put(choices[cell], image);
      }
    }
    for (int cell = 0; cell < cells_; ++cell) {
      for (const int image : Each(choices[cell])) {
        if (has_map(cell, image)) continue;
        if (const auto map = complete(after(choices, cell, image))) add(*map);
      }
      choices = after(choices, cell, cell);
    }
    return {group_.begin(), group_.end()};
  }

 private:
  void colour_pairs() {
    const auto paint = [&](const Places& set, Colour kind) {
      steps_per_check_ += 20 + std::ssize(set);
      for (const int a : set) {
        for (const int b : set) colours_[a][b] += mixed(kind, set.size());
      }
    };
    for (Colour kind = 0; const Placement::WinCondition& goal : rules_.goals) {
      for (const Places& line : goal.lines) paint(line, kind);
      for (const auto& regions : goal.joins) {
        for (const Places& region : regions) paint(region, kind + 1);
      }
      for (std::size_t cell = 0; cell < goal.neighbours.size(); ++cell) {
        for (const int other : goal.neighbours[cell]) colours_[cell][other] += mixed(kind + 2, 0);
      }
      kind += 3;
    }
    for (int cell = 0; cell < cells_; ++cell) {
      if (rules_.below[cell] == Placement::kNothing) continue;
      colours_[cell][rules_.below[cell]] += mixed(6, 0);
      colours_[rules_.below[cell]][cell] += mixed(7, 0);
    }
  }

  /// A cell's own colour takes in those of all the others, as it sees them.
  void refine() {
    for (int round = 0; round < 3; ++round) {
      std::vector<Colour> own(cells_);
      for (int a = 0; a < cells_; ++a) {
        for (int b = 0; b < cells_; ++b) own[a] += mixed(colours_[a][b], colours_[b][b]);
      }
      for (int a = 0; a < cells_; ++a) colours_[a][a] = mixed(colours_[a][a], own[a]);
    }
  }

  [[nodiscard]] bool has_map(int cell, int image) const {
    const Places& identity = *group_.begin();
    return std::ranges::any_of(group_, [&](const Places& map) {
      return map[cell] == image && std::equal(map.begin(), map.begin() + cell, identity.begin());
    });
  }

  Choices after(Choices choices, int cell, int image) {
    for (int other = 0; other < cells_; ++other) {
      for (const int choice : Each(choices[other])) {
        ++steps_;
        if ((choice == image) != (other == cell) ||
            colours_[image][choice] != colours_[cell][other])
          drop(choices[other], choice);
      }
    }
    return choices;
  }

  std::optional<Places> complete(const Choices& choices) {
    if (steps_ > kMostSteps || std::ranges::count(choices, 0) > 0) return std::nullopt;
    const auto open =
        std::ranges::find_if(choices, [](TwoWords images) { return any(but_lowest(images)); });
    if (open == choices.end()) return checked(choices);
    const auto cell = static_cast<int>(open - choices.begin());
    for (const int image : Each(*open)) {
      if (auto map = complete(after(choices, cell, image))) return map;
    }
    return std::nullopt;
  }

  std::optional<Places> checked(const Choices& choices) {
    steps_ += steps_per_check_;
    Places map;
    for (const TwoWords images : choices) map.push_back(lowest(images));
    if (count(image_of(map, *group_.begin())) != cells_ || Renumbered(rules_, map) != plain_)
      return std::nullopt;
    return map;
  }

  void add(const Places& map) {
    steps_ += static_cast<std::int64_t>(4 * kMostSymmetries) * cells_;
    generators_.push_back(map);
    if (auto larger = closure(generators_)) {
      group_ = *std::move(larger);
    } else {
      generators_.pop_back();
    }
  }

  const Placement& rules_;
  int cells_;
  Renumbered plain_;
  std::vector<std::vector<Colour>> colours_;
  std::vector<Places> generators_;
  /// The identity sorts first.
  std::set<Places> group_;
  std::int64_t steps_ = 0;
  std::int64_t steps_per_check_ = 1000;
};

}  // namespace

std::vector<Places> find_symmetries(const Placement& rules) {
  Places identity(rules.below.size());
  std::iota(identity.begin(), identity.end(), 0);
  return Finder(rules, identity).find();
}

}  // namespace firstmove::rule_based
