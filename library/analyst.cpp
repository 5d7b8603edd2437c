#include "library/analyst.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <limits>
#include <utility>

#include "analysis/book_credit.h"
#include "library/analysis_of.h"
#include "solver/core/error.h"
#include "solver/search_oracle.h"

namespace firstmove {
namespace {

constexpr std::chrono::milliseconds kPatience{10};

Precision precision_of(const SolveSettings& settings) {
  return settings.exact ? Precision::exact : Precision::value;
}

/// Puts the name and the index of an item in front of the error that reading it throws.
template <class Read>
auto read_item(std::string_view name, std::size_t index, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}: {}", name, index, error.what()));
  }
}

}  // namespace

/// One call's hold on the searchers. Only the calling thread asks whether the user has interrupted,
/// and it tells the other threads.
class Analyst::Call {
 public:
  Call(Analyst& analyst, const SolveSettings& settings) : analyst_(analyst), settings_(settings) {
    while (!lock_.try_lock_for(kPatience)) {
      if (look_()) throw SystemError("interrupted");
    }
  }

  /// Calls `work` with each index and the number of the thread. If some throw, this throws what the
  /// lowest index did.
  void for_each(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    constexpr std::size_t kPartsPerThread = 1024;
    const std::size_t threads = std::min(count, analyst_.searchers_.size());
    if (threads == 0) return;
    together_ = threads == 1;
    const std::size_t part = 1 + (count / threads / kPartsPerThread);
    std::atomic<std::size_t> next = 0;
    std::vector<std::pair<std::size_t, std::exception_ptr>> errors(threads, {count, nullptr});
    const auto serve = [&](std::size_t thread) {
      std::size_t index = 0;
      try {
        while ((index = next.fetch_add(part)) < count && !stop_for(thread).requested()) {
          for (const std::size_t end = std::min(index + part, count); index < end; ++index)
            work(index, thread);
        }
      } catch (...) {
        errors[thread] = {index, std::current_exception()};
        // Every lower index has been taken.
        next = count;
      }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t thread = 1; thread < threads; ++thread)
      helpers.push_back(std::async(std::launch::async, serve, thread));
    serve(0);
    for (const std::future<void>& helper : helpers) {
      while (helper.wait_for(kPatience) != std::future_status::ready) look_();
    }
    if (stopped_) throw SystemError("interrupted");
    const auto first =
        std::ranges::min_element(errors, {}, [](const auto& each) { return each.first; });
    if (first->second) std::rethrow_exception(first->second);
  }

  /// For one position, whose time starts now.
  [[nodiscard]] SearchOracle oracle_for(std::size_t thread) const {
    constexpr double kEndless = 1e9;
    StopToken stop = stop_for(thread);
    if (settings_.seconds && *settings_.seconds < kEndless) {
      stop = stop.until(StopToken::Clock::now() +
                        std::chrono::duration_cast<StopToken::Clock::duration>(
                            std::chrono::duration<double>(*settings_.seconds)));
    }
    SearchOracle::Known known;
    const storage::Books& books = analyst_.books_;
    if (!books.empty()) known = [&books](const Position& folded) { return books.find(folded); };
    const std::span all(analyst_.searchers_);
    return {*analyst_.game_, together_ ? all : all.subspan(thread, 1), std::move(known), stop};
  }

 private:
  [[nodiscard]] StopToken stop_for(std::size_t thread) const {
    return thread == 0 ? StopToken(stopped_).or_when(&look_) : StopToken(stopped_);
  }

  Analyst& analyst_;
  const SolveSettings& settings_;
  std::unique_lock<std::timed_mutex> lock_{analyst_.mutex_, std::defer_lock};
  std::atomic<bool> stopped_ = false;
  std::function<bool()> look_ = [this] {
    if (!stopped_ && settings_.interrupted && settings_.interrupted()) stopped_ = true;
    return stopped_.load();
  };
  /// Whether all the searchers work on the same position.
  bool together_ = false;
};

Analyst::Analyst(std::unique_ptr<Game> game, storage::Books books, int threads, std::size_t memory)
    : game_(std::move(game)),
      books_(std::move(books)),
      solver_(game_->make_solver({.memory = memory, .shared = threads > 1})),
      searchers_(threads) {
  std::ranges::generate(searchers_, [&] { return solver_->make_searcher(); });
}

std::vector<Analysis> Analyst::solve(std::span<const std::string> lines,
                                     const SolveSettings& settings) {
  Call call(*this, settings);
  std::vector<Line> parsed(lines.size());
  call.for_each(lines.size(), [&](std::size_t index, std::size_t /*thread*/) {
    const auto parse = [&] { return game_->parse(lines[index], {}); };
    parsed[index] = lines.size() == 1 ? parse() : read_item("position", index, parse);
  });
  const Precision precision = precision_of(settings);
  std::vector<Analysis> analyses(lines.size());
  call.for_each(lines.size(), [&](std::size_t index, std::size_t thread) {
    SearchOracle oracle = call.oracle_for(thread);
    const Line& line = parsed[index];
    analysis::Verdict verdict =
        settings.all_moves
            ? analysis::judge_all_moves(*game_, oracle, line, precision)
            : analysis::make_verdict(*game_, line,
                                     analysis::ask(*game_, oracle, line.position, precision));
    if (!books_.empty()) {
      analysis::credit_books(
          *game_, [&](const Position& position) { return oracle.look_up(position); }, verdict);
    }
    analyses[index] = analysis_of(*game_, verdict);
  });
  return analyses;
}

void Analyst::move_scores(std::span<const std::uint8_t> boards,
                          std::span<const std::uint8_t> to_move, std::span<float> scores,
                          const SolveSettings& settings) {
  const std::size_t count = boards.size() / arrays_.cells();
  if (scores.size() != count * arrays_.actions() || (!to_move.empty() && to_move.size() != count))
    throw InputError("the arrays differ in their numbers of boards");
  Call call(*this, settings);
  std::vector<Position> positions(count);
  std::vector<Diagram> diagrams(std::min(count, searchers_.size()), arrays_.empty_board());
  call.for_each(count, [&](std::size_t index, std::size_t thread) {
    positions[index] = read_item("board", index, [&] {
      std::optional<Side> side;
      if (!to_move.empty()) side = to_move[index] == 1 ? Side::first : Side::second;
      return arrays_.position_of(boards.subspan(index * arrays_.cells(), arrays_.cells()), side,
                                 diagrams[thread]);
    });
  });

  const Precision precision = precision_of(settings);
  call.for_each(count, [&](std::size_t index, std::size_t thread) {
    SearchOracle oracle = call.oracle_for(thread);
    const Position& position = positions[index];
    const std::span row = scores.subspan(index * arrays_.actions(), arrays_.actions());
    std::ranges::fill(row, std::numeric_limits<float>::quiet_NaN());
    std::vector<std::size_t> actions;
    for (const Move move : game_->legal_moves(position)) {
      const Interval bounds = oracle.solve_move(position, move, precision);
      if (!bounds.settles(precision)) continue;
      const int score = settings.exact ? bounds.lo.value() : std::clamp(bounds.lo.value(), -1, 1);
      actions.clear();
      arrays_.add_actions(position, move, actions);
      for (const std::size_t action : actions) row[action] = static_cast<float>(score);
    }
  });
}

Choice Analyst::choose(const Position& position, double error_rate, std::uint64_t seed,
                       const SolveSettings& settings) {
  Call call(*this, settings);
  Choice choice;
  call.for_each(1, [&](std::size_t /*index*/, std::size_t thread) {
    SearchOracle oracle = call.oracle_for(thread);
    std::mt19937_64 random(seed);
    choice = choose_move(*game_, oracle, position, error_rate, random);
  });
  return choice;
}

}  // namespace firstmove
