// How a session makes an outline, and estimates what is left of it.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "jobs/proof/session.h"

namespace firstmove::jobs {
namespace {

/// Of a survey's effort, this share goes to its samples, and the rest to search or training.
constexpr double kShareOfSamples = 0.5;
/// A run's samples take this share of its work so far, each time that the work has grown so much.
constexpr double kShareOfRun = 0.03;
constexpr Work kGrowthBetweenEstimates = 3;
/// Only a few threads take samples. So on a cluster they take at most so many times one thread's
/// work, or the estimate would come too late.
constexpr double kMostShareOfAThread = 4;
/// The range of a cost that has been measured. The tables and the guide of another run may differ.
constexpr double kScatter = 1.5;
/// An exact score takes up to this many times the work of the value.
constexpr double kExactOverValue = 10;

std::size_t stones_in(const Game& game, const Position& position) {
  const Diagram board = game.diagram(position).value_or(Diagram{});
  return std::ranges::count_if(board.places,
                               [](const auto& place) { return place.stone.has_value(); });
}

/// At most `most` of the positions, at even steps.
std::vector<Position> some_of(std::span<const Position> positions, std::size_t most) {
  std::vector<Position> some;
  const std::size_t count = std::min(most, positions.size());
  some.reserve(count);
  for (std::size_t at = 0; at < count; ++at)
    some.push_back(positions[((2 * at) + 1) * positions.size() / (2 * count)]);
  return some;
}

Work part_of(Work work, double share) {
  return static_cast<Work>(share * static_cast<double>(work));
}

}  // namespace

Survey Session::survey(const Position& position, Work effort, std::size_t leaves, double largest) {
  const Work training = part_of(effort, 1 - kShareOfSamples);
  const std::vector<Question> questions = value_questions(game_, position, known(position).bounds);
  if (trainer_ && !questions.empty() && (!pool_.guide() || pool_.guide()->work < training)) {
    trainer_->train(questions, training, options_.stop, [&] {
      progress_.training = trainer_->work();
      if (options_.on_progress) options_.on_progress(progress_);
    });
  }
  backed_up(position, Precision::value);
  return survey_goals({ask(position, Precision::value)}, effort, leaves, largest);
}

Survey Session::survey_goals(const std::vector<GoalId>& goals, Work effort, std::size_t leaves,
                             double largest) {
  coordinator_.pause();
  std::unordered_set<Question> tried;
  for (bool grown = true; grown;) {
    do {
      step(kPatience);
    } while (coordinator_.working() || progress_.in_training);
    const Outline outline = coordinator_.outline();
    std::vector<std::size_t> open = outline.leaves();
    // A split adds a few leaves, so a round takes only a few of the largest.
    constexpr std::size_t kLeavesForEachSplit = 8;
    std::size_t room = open.size() < leaves
                           ? 1 + (std::min(open.size(), leaves - open.size()) / kLeavesForEachSplit)
                           : 0;
    std::ranges::stable_sort(open, std::greater{},
                             [&](std::size_t leaf) { return outline.nodes[leaf].share; });
    grown = false;
    for (const std::size_t leaf : open) {
      const Outline::Node& node = outline.nodes[leaf];
      if (stopped_ || (room == 0 && node.share <= largest) || !tried.insert(node.question).second)
        continue;
      coordinator_.split(node.question, part_of(effort, node.share));
      room -= std::min<std::size_t>(room, 1);
      grown = true;
    }
  }

  Survey found{coordinator_.outline()};
  if (!coordinator_.has_goals() && !stopped_) found.nodes_left.emplace();
  begin_sampling(found.outline, part_of(effort, kShareOfSamples));
  while (sampling_) step(kPatience);
  if (estimate_) found.nodes_left = nodes_left();
  for (const GoalId goal : goals) withdraw(goal);
  coordinator_.resume();
  estimate_.reset();
  step({});
  return found;
}

std::optional<storage::Range> Session::estimate(std::span<const Position> positions,
                                                Precision precision, Work effort) {
  constexpr std::size_t kMostPositions = 64;
  constexpr std::size_t kLeaves = 32;
  std::vector<Position> open;
  std::unordered_set<Position> seen;
  for (const Position& position : positions) {
    if (heed_stop()) return std::nullopt;
    if (known(position).bounds.settles(precision)) continue;
    if (!can_estimate(position)) return std::nullopt;
    if (seen.insert(game_.fold(position).position).second) open.push_back(position);
  }
  if (open.empty()) return storage::Range{};
  const std::vector<Position> some = some_of(open, kMostPositions);
  std::vector<GoalId> goals;
  goals.reserve(some.size());
  for (const Position& position : some) goals.push_back(ask(position, precision));
  // A search shows who is ahead, trains the guide as the real run would, and may answer outright.
  const Work before = progress_.nodes;
  const Work end = before + progress_.training + part_of(effort, 1 - kShareOfSamples);
  const Clock::time_point start = pool_.now();
  while (coordinator_.has_goals() && progress_.nodes + progress_.training < end) step(kPatience);
  timed_nodes_ += progress_.nodes - before;
  timed_seconds_ += seconds_in(pool_.now() - start) * pool_.threads();
  const Survey found = survey_goals(goals, effort, kLeaves + some.size());
  if (!found.nodes_left || stopped_) return std::nullopt;
  const auto searched = static_cast<double>(progress_.nodes - before);
  const double all = static_cast<double>(open.size()) / static_cast<double>(some.size());
  return storage::Range{((searched / kScatter) + found.nodes_left->least) * std::pow(all, kSharing),
                        ((searched * kScatter) + found.nodes_left->most) * all};
}

// A few rows may cost more than all the others together, and a plain sample would miss them. So the
// rows that take an instant are solved, and the rest are sampled in groups: the few with the fewest
// stones, then eight times as many, and so on.
std::optional<storage::Range> Session::estimate_unrelated(std::span<const Position> positions,
                                                          Precision precision, Work effort) {
  constexpr std::size_t kScreenedAtOnce = 512;
  constexpr std::size_t kMostFailures = 2048;
  constexpr std::size_t kRowsOfAGroup = 24;
  constexpr std::size_t kGrowth = 8;
  // By their stones.
  std::vector<std::pair<std::size_t, Position>> open;
  double cheap = 0;
  for (std::size_t at = 0; at < positions.size() && !heed_stop(); at += kScreenedAtOnce) {
    std::vector<Position> part;
    for (const Position& position :
         positions.subspan(at, std::min(kScreenedAtOnce, positions.size() - at))) {
      if (!known(position).bounds.settles(precision)) part.push_back(position);
    }
    std::vector<Fact> facts(part.size());
    if (open.size() < kMostFailures) facts = try_each(part, precision, budgets_.instant, false);
    for (std::size_t row = 0; row < part.size(); ++row) {
      if (facts[row].bounds.settles(precision)) {
        cheap += static_cast<double>(facts[row].work + 1);
      } else {
        open.emplace_back(stones_in(game_, part[row]), std::move(part[row]));
      }
    }
  }
  std::ranges::stable_sort(open, {}, [](const auto& row) { return row.first; });

  storage::Range total{cheap / kScatter, cheap * kScatter};
  for (std::size_t at = 0, size = kRowsOfAGroup; at < open.size(); size *= kGrowth) {
    std::vector<Position> group;
    for (; at < open.size() && group.size() < size; ++at)
      group.push_back(std::move(open[at].second));
    const std::vector<Position> rows = some_of(group, kRowsOfAGroup);
    const std::optional<storage::Range> range = estimate(rows, precision, effort / 2);
    if (!range) return std::nullopt;
    const double all = static_cast<double>(group.size()) / static_cast<double>(rows.size());
    total.least += range->least * std::pow(all, kSharing);
    total.most += range->most * all;
  }
  return stopped_ ? std::nullopt : std::optional(total);
}

std::optional<double> Session::measured_rate() const {
  // Many threads would spend most of so short a search on getting started.
  if (timed_nodes_ < threads() * budgets_.longest) return std::nullopt;
  return static_cast<double>(timed_nodes_) / timed_seconds_;
}

// Where positions repeat, a line need not end, nor grow easier on the way.
bool Session::can_estimate(const Position& position) const {
  return !game_.open_ended(position) && !game_.out_of_reach(position) && !game_.traits().repeats;
}

void Session::begin_sampling(const Outline& outline, Work budget) {
  const std::vector<std::size_t> leaves = outline.leaves();
  const auto unfit = [&](const Outline::Node& node) {
    return node.state == Outline::State::open && !can_estimate(node.question.position);
  };
  if (stopped_ || leaves.empty() || std::ranges::any_of(outline.nodes, unfit)) return;
  sampling_.emplace(pool_, outline, budget, progress_.nodes);
  sampled_at_ = progress_.nodes;
  for (int worker = 0; worker < pool_.size(); ++worker) note_side_tasks(worker);
  if (sampling_ && sampling_->done()) sampling_.reset();
}

void Session::steer_sampling(const Round& round, bool all_asked) {
  if (sampling_ || !all_asked || pool_.now() - round.start < options_.estimate_after) return;
  if (progress_.nodes < kGrowthBetweenEstimates * sampled_at_) return;
  sampled_at_ = progress_.nodes;
  const double share = std::min(kShareOfRun, kMostShareOfAThread / pool_.threads());
  begin_sampling(coordinator_.outline(), part_of(progress_.nodes, share));
}

void Session::take_sample(const Event& event) {
  if (!sampling_) return;
  sampling_->handle(event);
  if (!sampling_->done()) return;
  estimate_ = extrapolate(sampling_->strata(), Calibration::of(game_));
  sampling_.reset();
  if (!estimate_) return;
  if (!coordinator_.outline().whole) estimate_->most *= kExactOverValue;
  if (!trainer_) return;
  const Work behind = std::max(progress_.nodes, pool_.guide() ? pool_.guide()->work : 0);
  const Work start = std::max({Work{1}, behind, trainer_->schedule().start()});
  estimate_ = with_training(*estimate_, static_cast<double>(start), pool_.guide() != nullptr);
}

std::optional<storage::Range> Session::nodes_left() const {
  if (!estimate_) return std::nullopt;
  const auto spent = static_cast<double>(progress_.nodes - sampled_at_);
  // A search that has outlasted its estimate may well go on as long again.
  return storage::Range{std::max(0.0, estimate_->least - spent),
                        std::max(spent, estimate_->most - spent)};
}

}  // namespace firstmove::jobs
