#include "input/rule_file/rule_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "input/rule_file/rule_board.h"
#include "input/text/text.h"
#include "input/text/toml.h"
#include "solver/board/rule_set.h"
#include "solver/core/error.h"

namespace firstmove::input {
namespace {

constexpr int kVersion = 1;
constexpr int kNone = RuleBoard::kNone;

std::string plain_text(const RuleValue& value) {
  std::string text(trimmed(value.text()));
  if (!is_plain_text(text))
    value.fail(
        fmt::format("'{}' takes one line of at most {} bytes", value.key, RuleSet::kLongestText));
  return text;
}

/// Reads one side's goal, and restates it in terms of the open cells alone.
class GoalReader {
 public:
  /// `numbers` has each open cell's number among them, and `stones` is the most that the side
  /// places.
  GoalReader(const RuleBoard& board, const Places& numbers, Side side, std::size_t stones)
      : board_(board), numbers_(numbers), side_(side), stones_(stones) {}

  Placement::WinCondition read(const RuleTable& table) {
    if (const auto line = table.find("line")) add_lines(*line);
    if (const auto sets = table.find("sets")) {
      for (const RuleValue& set : sets->lists()) {
        if (!add_set(board_.cells_in(set), set)) set.fail(out_of_reach("this set"));
      }
    }
    if (const auto joins = table.find("join")) {
      for (int cell = 0; std::cmp_less(cell, numbers_.size()); ++cell) {
        if (numbers_[cell] == kNone) continue;
        const std::set<int>& around = board_.cells[cell].neighbours;
        Places& neighbours = goal_.neighbours.emplace_back(beyond({around.begin(), around.end()}));
        std::erase(neighbours, numbers_[cell]);
      }
      for (const RuleValue& join : joins->lists()) add_join(join);
    }
    if (goal_.lines.empty() && goal_.joins.empty())
      table.fail("a goal needs 'line', 'sets' or 'join'");
    return std::move(goal_);
  }

 private:
  [[nodiscard]] std::string out_of_reach(std::string_view what) const {
    return fmt::format(
        "the {} player can never complete {}: it has a cell that is blocked or the "
        "opponent's, or more than the {} stones that the player gets",
        name_of(side_), what, stones_);
  }

  [[nodiscard]] bool owns(int cell) const { return board_.cells[cell].stone == side_; }
  [[nodiscard]] bool may_own(int cell) const { return owns(cell) || board_.cells[cell].open(); }

  /// Returns whether the side can complete the set in a game from the start.
  bool add_set(const Places& cells, const RuleValue& source) {
    std::set<int> lacking;
    for (const int cell : cells) {
      if (!may_own(cell)) return false;
      if (!owns(cell)) lacking.insert(numbers_[cell]);
    }
    if (lacking.empty()) source.fail("the layout has this goal reached already");
    if (goal_.lines.size() == RuleSet::kMostSets)
      source.fail(fmt::format("a side may have {} sets and lines", RuleSet::kMostSets));
    goal_.lines.emplace_back(lacking.begin(), lacking.end());
    // The set is kept either way, since a set-up board may give the side more stones.
    return lacking.size() <= stones_;
  }

  void add_lines(const RuleValue& value) {
    const auto length = static_cast<std::size_t>(value.whole(1, RuleSet::kMostCells));
    std::set<Places> lines;
    for (int first = 0; std::cmp_less(first, board_.cells.size()); ++first) {
      if (length == 1) lines.insert({first});
      for (const Places& next : board_.steps) {
        // Round a cylinder, a line must not meet itself.
        std::set<int> line;
        for (int cell = first; cell != kNone && line.size() < length && line.insert(cell).second;)
          cell = next[cell];
        if (line.size() == length) lines.emplace(line.begin(), line.end());
      }
    }
    if (lines.empty())
      value.fail(fmt::format("nobody can reach this goal: the board has no line of {}", length));
    bool reachable = false;
    for (const Places& line : lines) reachable = add_set(line, value) || reachable;
    if (!reachable) value.fail(out_of_reach("any such line"));
  }

  /// Flood fill from `open` through the cells that satisfy `passes`. Includes the cells where it
  /// stops.
  template <class Passes>
  [[nodiscard]] std::set<int> reached(Places open, const Passes& passes) const {
    std::set<int> seen;
    while (!open.empty()) {
      const int cell = open.back();
      open.pop_back();
      if (!seen.insert(cell).second || !passes(cell)) continue;
      const std::set<int>& around = board_.cells[cell].neighbours;
      open.insert(open.end(), around.begin(), around.end());
    }
    return seen;
  }

  /// The open cells in `cells`, and the open cells that the side's fixed stones there connect to.
  [[nodiscard]] Places beyond(const Places& cells) const {
    Places found;
    for (const int cell : reached(cells, [&](int each) { return owns(each); })) {
      if (numbers_[cell] != kNone) found.push_back(numbers_[cell]);
    }
    return found;
  }

  /// Whether one group of cells that satisfy `passes` touches all the regions.
  template <class Passes>
  [[nodiscard]] bool joined(const std::vector<Places>& regions, const Passes& passes) const {
    std::vector<std::size_t> touched(board_.cells.size());
    for (const Places& region : regions) {
      for (const int cell : reached(region, passes)) touched[cell] += passes(cell) ? 1 : 0;
    }
    return std::ranges::count(touched, regions.size()) > 0;
  }

  void add_join(const RuleValue& join) {
    std::vector<Places> regions;
    for (const RuleValue& name : join.list()) {
      const auto region = board_.regions.find(name.word());
      if (region == board_.regions.end()) {
        name.fail(fmt::format("there is no region '{}' (choose from {}{}those under [regions])",
                              excerpt(name.word()),
                              fmt::join(std::views::keys(board_.regions), ", "),
                              board_.regions.empty() ? "" : ", and "));
      }
      if (++regions_ > RuleSet::kMostRegions)
        name.fail(
            fmt::format("a side may have {} regions in all its joins", RuleSet::kMostRegions));
      regions.push_back(region->second);
    }
    if (regions.size() < 2) join.fail("a join needs two regions or more");
    if (joined(regions, [&](int cell) { return owns(cell); }))
      join.fail("the layout has this goal reached already");
    if (!joined(regions, [&](int cell) { return may_own(cell); }))
      join.fail(fmt::format(
          "the {} player can never reach this goal: no chain of cells joins these regions",
          name_of(side_)));
    for (Places& region : regions) region = beyond(region);
    goal_.joins.push_back(std::move(regions));
  }

  const RuleBoard& board_;
  const Places& numbers_;
  Side side_;
  std::size_t stones_;
  Placement::WinCondition goal_;
  int regions_ = 0;
};

/// Keeps only the open cells, and returns each cell's number among them.
Places take_board(const RuleBoard& board, RuleSet& rules) {
  rules.geometry = board.geometry;
  Places numbers;
  // A stone falls past cells that are not open.
  Places tops(board.width, Placement::kNothing);
  for (const RuleBoard::Cell& cell : board.cells) {
    const std::size_t at = numbers.size();
    numbers.push_back(cell.open() ? static_cast<int>(rules.geometry.spots.size()) : kNone);
    if (cell.stone)
      rules.geometry.fixtures.at(static_cast<std::size_t>(*cell.stone)).push_back(cell.spot);
    if (!cell.open()) continue;
    rules.geometry.spots.push_back(cell.spot);
    rules.play.below.push_back(board.gravity ? std::exchange(tops[at % tops.size()], numbers.back())
                                             : Placement::kNothing);
  }
  for (auto& [from, to] : rules.geometry.links)
    std::tie(from, to) = std::pair(numbers[from], numbers[to]);
  std::erase_if(rules.geometry.links,
                [](const auto& link) { return link.first == kNone || link.second == kNone; });
  return numbers;
}

void read_play(const RuleValue& value, Placement& play) {
  const RuleTable table(value, {"stones", "first_stones", "misere"});
  if (const auto stones = table.find("stones"))
    play.turn = stones->whole(1, RuleSet::kMostStonesATurn);
  const auto first = table.find("first_stones");
  play.first_turn = first ? first->whole(1, RuleSet::kMostStonesATurn) : play.turn;
  if (const auto misere = table.find("misere")) play.misere = misere->flag();
}

void read_goals(const RuleTable& top, const RuleBoard& board, const Places& numbers,
                RuleSet& rules) {
  const std::optional<RuleValue> shared = top.find("goal");
  if (shared) top.forbid({"first", "second"}, "beside [goal], which is for both sides");
  if (!shared && !top.find("first") && !top.find("second"))
    top.fail("the file has no [goal], nor [first] and [second]");
  std::array<std::size_t, 2> shares{};
  for (int placed = 0; std::cmp_less(placed, rules.geometry.spots.size()); ++placed)
    ++shares.at(static_cast<std::size_t>(rules.play.mover(placed)));
  for (const Side side : {Side::first, Side::second}) {
    const auto index = static_cast<std::size_t>(side);
    // A side with no goal only hinders the other, and at best draws.
    const std::optional<RuleValue> value = shared ? shared : top.find(name_of(side));
    if (!value) continue;
    const RuleTable table(*value, {"line", "sets", "join", "aim"});
    // A shared goal need only be within one side's reach.
    const std::size_t stones = shared ? std::ranges::max(shares) : shares.at(index);
    rules.play.goals.at(index) = GoalReader(board, numbers, side, stones).read(table);
    if (const auto aim = table.find("aim")) rules.aims.at(index) = plain_text(*aim);
  }
  if (rules.aims[0].empty() != rules.aims[1].empty())
    rules.aims.at(rules.aims[0].empty() ? 0 : 1) = "tries to prevent that";
}

RuleSet rules_of(const toml::table& file) {
  const RuleValue whole{&file, ""};
  // The version is checked before the keys, since another version may have other keys.
  const std::vector<RuleValue> entries = whole.entries();
  const auto version = std::ranges::find(entries, "version", &RuleValue::key);
  if (version == entries.end()) whole.fail("a rule file begins with `version = 1`");
  if (version->node->is_string()) version->fail("write `version = 1`, with no quotes");
  if (version->node->value<int>() != kVersion)
    version->fail("this release reads only `version = 1`");
  const RuleTable top(whole,
                      {"version", "title", "board", "regions", "play", "goal", "first", "second"});

  RuleBoard board(top.at("board"));
  if (const auto regions = top.find("regions")) {
    for (const RuleValue& region : regions->entries())
      board.regions[region.key] = board.cells_in(region);
  }
  RuleSet rules;
  if (const auto title = top.find("title")) rules.title = plain_text(*title);
  if (const auto play = top.find("play")) read_play(*play, rules.play);
  read_goals(top, board, take_board(board, rules), rules);

  const bool joins = !rules.play.goals[0].joins.empty() || !rules.play.goals[1].joins.empty();
  if (board.width > 0 && board.cells.size() == rules.geometry.spots.size() &&
      (board.gravity || !joins)) {
    rules.grid = board.gravity ? Diagram::Grid::columns : Diagram::Grid::points;
    rules.width = board.width;
    rules.height = board.height;
  }
  return rules;
}

}  // namespace

bool is_rule_file(std::string_view game) {
  return !game.starts_with(kRulesPrefix) && in_lower_case(game).ends_with(".toml");
}

std::string read_rules(std::string_view bytes, const std::string& title) {
  RuleSet rules = rules_of(parse_toml(bytes));
  if (rules.title.empty() && is_plain_text(title) && is_utf8(title)) rules.title = title;
  return definition_of(std::move(rules));
}

std::string read_rule_file(const std::filesystem::path& path, io::CommandFiles* files) {
  const std::string bytes = io::read_file(path, files, kLargestRuleFile);
  try {
    return read_rules(bytes, path.stem().string());
  } catch (const InputError& error) {
    throw InputError(fmt::format("'{}', {}", path.string(), error.what()));
  }
}

}  // namespace firstmove::input
