// A definition is "rules:v1" and then words: numbers, lists after their length, and texts as
// "5:hello". One function, `go_through`, gives their order for both writing and reading.
#include "solver/board/rule_set.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "solver/board/sha256.h"
#include "solver/core/error.h"

namespace firstmove {
namespace {

/// It goes into every name, so a change to what the rules or the scores mean must raise it.
constexpr std::string_view kHead = "rules:v1";
constexpr double kStepsPerUnit = 1000;
constexpr int kMostMarks = RuleSet::kLongestSide * RuleSet::kLongestSide;

void require(bool holds) {
  if (!holds) throw InputError("this game comes from a rule file, so name that file");
}

struct Writer {
  template <class Number>
  void number(Number value, int /*least*/, int /*most*/) {
    out += ' ' + std::to_string(static_cast<int>(value));
  }
  void text(const std::string& value) { out += ' ' + std::to_string(value.size()) + ':' + value; }

  std::string out{kHead};
};

struct Reader {
  template <class Number>
  void number(Number& value, int least, int most) {
    require(rest.starts_with(' '));
    int read = 0;
    const auto [end, error] = std::from_chars(rest.data() + 1, rest.data() + rest.size(), read);
    require(error == std::errc{} && read >= least && read <= most);
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    value = static_cast<Number>(read);
  }
  void text(std::string& value) {
    std::size_t size = 0;
    number(size, 0, RuleSet::kLongestText);
    require(rest.starts_with(':') && rest.size() > size);
    value = rest.substr(1, size);
    rest.remove_prefix(size + 1);
    require(is_plain_text(value));
  }

  std::string_view rest;
};

// NOLINTBEGIN(misc-const-correctness): a Reader changes what it is given.
template <class Text>
void go_through(Text& text, RuleSet& rules) {
  const auto list = [&](auto& items, int least, int most, const auto& each) {
    std::size_t size = items.size();
    text.number(size, least, most);
    items.resize(size);
    for (auto& item : items) each(item);
  };
  const auto spot = [&](BoardGeometry::Spot& at) {
    constexpr auto kMost = static_cast<int>(RuleSet::kFarthest * kStepsPerUnit);
    for (double* coordinate : {&at.x, &at.y}) {
      auto steps = static_cast<int>(std::lround(*coordinate * kStepsPerUnit));
      text.number(steps, -kMost, kMost);
      *coordinate = steps / kStepsPerUnit;
    }
    text.text(at.name);
  };
  BoardGeometry& geometry = rules.geometry;
  list(geometry.spots, 1, RuleSet::kMostCells, spot);
  const auto cells = static_cast<int>(geometry.spots.size());
  const auto cell = [&](int& number) { text.number(number, 0, cells - 1); };
  const auto some_cells = [&](Places& places) { list(places, 1, cells, cell); };

  text.number(rules.grid, 0, static_cast<int>(Diagram::Grid::graph));
  text.number(rules.width, 0, RuleSet::kLongestSide);
  text.number(rules.height, 0, RuleSet::kLongestSide);
  text.number(geometry.cell, 0, static_cast<int>(BoardGeometry::Cell::disc));
  list(geometry.links, 0, cells * cells, [&](auto& link) {
    cell(link.first);
    cell(link.second);
  });
  list(geometry.captions, 0, kMostMarks, spot);
  for (auto& stones : geometry.fixtures) list(stones, 0, kMostMarks, spot);

  Placement& play = rules.play;
  list(play.below, cells, cells,
       [&](int& below) { text.number(below, Placement::kNothing, cells - 1); });
  text.number(play.first_turn, 1, RuleSet::kMostStonesATurn);
  text.number(play.turn, 1, RuleSet::kMostStonesATurn);
  text.number(play.misere, 0, 1);
  for (Placement::WinCondition& goal : play.goals) {
    list(goal.lines, 0, RuleSet::kMostSets, some_cells);
    list(goal.joins, 0, RuleSet::kMostRegions,
         [&](auto& regions) { list(regions, 1, RuleSet::kMostRegions, some_cells); });
    const int linked = goal.joins.empty() ? 0 : cells;
    list(goal.neighbours, linked, linked, [&](Places& places) { list(places, 0, cells, cell); });
  }
  text.text(rules.title);
  for (std::string& aim : rules.aims) text.text(aim);
}
// NOLINTEND(misc-const-correctness)

template <class Item>
void make_set(std::vector<Item>& items) {
  if constexpr (std::ranges::range<Item>) {
    for (Item& item : items) make_set(item);
  }
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

void put_in_order(RuleSet& rules) {
  for (auto& [from, to] : rules.geometry.links) {
    if (from > to) std::swap(from, to);
  }
  make_set(rules.geometry.links);
  for (Placement::WinCondition& goal : rules.play.goals) {
    make_set(goal.lines);
    make_set(goal.joins);
    if (goal.joins.empty()) goal.neighbours.clear();
    for (Places& around : goal.neighbours) make_set(around);
  }
}

void check_goal(const Placement::WinCondition& goal) {
  std::size_t regions = 0;
  for (const auto& join : goal.joins) regions += join.size();
  require(regions <= RuleSet::kMostRegions);
  for (int cell = 0; const Places& around : goal.neighbours) {
    for (const int other : around)
      require(other != cell && std::ranges::binary_search(goal.neighbours[other], cell));
    ++cell;
  }
}

void check_board(const RuleSet& rules) {
  const std::vector<int>& below = rules.play.below;
  const auto cells = static_cast<int>(below.size());
  const bool columns = rules.grid == Diagram::Grid::columns;
  require(columns || rules.grid == Diagram::Grid::points ? rules.width * rules.height == cells
                                                         : rules.grid == Diagram::Grid::graph);
  std::set<std::string> names;
  std::set<int> bearing;
  for (int cell = 0; cell < cells; ++cell) {
    const std::string& name = rules.geometry.spots[cell].name;
    require(is_cell_name(name) && names.insert(name).second);
    require(below[cell] == Placement::kNothing || bearing.insert(below[cell]).second);
    require(!columns || below[cell] == std::max(cell - rules.width, Placement::kNothing));
    // Every pile has a bottom.
    int depth = 0;
    for (int under = cell; under != Placement::kNothing; under = below[under])
      require(++depth <= cells);
  }
}

}  // namespace

bool is_cell_name(std::string_view name) {
  const std::size_t letters = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  return !name.empty() && name.size() <= RuleSet::kLongestName &&
         name.find_first_not_of("0123456789", letters) == std::string_view::npos;
}

bool is_plain_text(std::string_view text) {
  return text.size() <= RuleSet::kLongestText &&
         std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == '\x7f'; });
}

std::string definition_of(RuleSet rules) {
  put_in_order(rules);
  Writer writer;
  go_through(writer, rules);
  return std::move(writer.out);
}

RuleSet rules_in(std::string_view definition) {
  require(definition.starts_with(kHead));
  Reader reader{definition.substr(kHead.size())};
  RuleSet rules;
  go_through(reader, rules);
  require(reader.rest.empty());
  put_in_order(rules);
  check_board(rules);
  std::ranges::for_each(rules.play.goals, check_goal);
  return rules;
}

std::string name_of(RuleSet rules) {
  constexpr std::size_t kDigits = 32;
  rules.title.clear();
  rules.aims = {};
  return std::string(kRulesPrefix) + sha256(definition_of(std::move(rules))).substr(0, kDigits);
}

}  // namespace firstmove
