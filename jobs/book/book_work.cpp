#include "jobs/book/book_work.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace firstmove::jobs {
namespace {

/// The positions that are asked together, for each thread. A kill loses their measurements.
constexpr std::size_t kMeasuredAtOnce = 512;
constexpr std::size_t kSolvedAtOnce = 4096;
/// With fewer positions for each thread, some threads would have none.
constexpr std::size_t kWorthBatches = 256;

/// Gives the positions to `take` a part at a time, until the session is stopped.
void in_parts(const BookWork& work, const std::string& stage, std::span<const Position> positions,
              std::size_t per_thread, const auto& take) {
  const std::size_t at_once = per_thread * work.settings.threads;
  for (std::size_t done = 0; done < positions.size() && !work.session.heed_stop();
       done += at_once) {
    if (work.settings.on_progress) work.settings.on_progress(stage, done, positions.size());
    take(positions.subspan(done, std::min(at_once, positions.size() - done)));
  }
}

}  // namespace

Expense BookWork::expense_of(const Position& position) const {
  const std::optional<storage::Cost> cost = costs.find(position);
  if (cost && cost->solved) return cost->nodes > settings.nodes ? Expense::costly : Expense::cheap;
  // A search with the help of full tables took that long, so one without would hardly be quicker.
  if ((cost && cost->nodes >= settings.nodes) || session.known(position).work > settings.nodes)
    return Expense::costly;
  return Expense::unknown;
}

std::vector<Position> BookWork::those(std::span<const Position> positions, Expense expense) const {
  std::vector<Position> chosen;
  std::ranges::copy_if(positions, std::back_inserter(chosen),
                       [&](const Position& each) { return expense_of(each) == expense; });
  return chosen;
}

void BookWork::measure(std::span<const Position> positions, std::size_t ply) const {
  const auto measure_part = [&](std::span<const Position> part) {
    const std::vector<Fact> facts =
        session.try_each(part, settings.precision, settings.nodes, true);
    std::vector<std::pair<Position, storage::Cost>> measured;
    for (std::size_t number = 0; number < part.size(); ++number) {
      if (facts[number].bounds.settles(settings.precision)) {
        measured.push_back({part[number], {facts[number].work, true}});
      } else if (!session.stopped() || facts[number].work >= settings.nodes) {
        measured.push_back({part[number], {settings.nodes, false}});
      }
    }
    costs.add(measured);
  };
  in_parts(*this, fmt::format("measuring ply {}", ply), those(positions, Expense::unknown),
           kMeasuredAtOnce, measure_part);
}

bool BookWork::solve(std::span<const Position> positions, std::size_t ply) const {
  const auto solved = [&](const Position& position) {
    return session.known(position).bounds.settles(settings.precision);
  };
  std::size_t done = 0;
  const auto solve_part = [&](std::span<const Position> part) {
    std::vector<Position> open;
    std::ranges::remove_copy_if(part, std::back_inserter(open), solved);
    // At the last ply the store has no children to answer from, and the coordinator's graph would
    // cost more than most of these searches.
    if (settings.plies && std::cmp_equal(ply, *settings.plies) &&
        open.size() >= kWorthBatches * settings.threads) {
      std::vector<Position> tried = std::exchange(open, {});
      const std::vector<Fact> facts =
          session.try_each(tried, settings.precision, session.budgets().longest, false);
      for (std::size_t number = 0; number < tried.size(); ++number) {
        if (!facts[number].bounds.settles(settings.precision))
          open.push_back(std::move(tried[number]));
      }
    }
    session.answer(open, settings.precision);
    done += part.size() - open.size() + std::ranges::count_if(open, solved);
  };
  in_parts(*this, fmt::format("solving ply {}", ply), positions, kSolvedAtOnce, solve_part);
  return done == positions.size();
}

}  // namespace firstmove::jobs
