#include "jobs/match/match.h"

#include <deque>
#include <utility>

#include "jobs/cluster/task_pool.h"

namespace firstmove::jobs {
namespace {

/// A task is a game's number.
class GameScheduler final
    : public TaskPool<std::uint64_t, workers::MatchGame, workers::MatchGameResult> {
 public:
  GameScheduler(WorkerPool& pool, const MatchOptions& options)
      : TaskPool(pool), options_(options) {}

 private:
  std::optional<Assignment> next(int /*worker*/) override {
    if (waiting_.empty() && started_ < options_.games) waiting_.push_back(started_++);
    if (waiting_.empty()) return std::nullopt;
    const std::uint64_t number = waiting_.front();
    waiting_.pop_front();
    return Assignment{number, options_.match_game(number)};
  }

  void on_result(int /*worker*/, std::uint64_t number, workers::MatchGameResult result) override {
    result.id = number;
    if (result.winner != Winner::unknown) options_.on_result(std::move(result));
  }

  void on_lost(int /*worker*/, std::vector<std::uint64_t> unfinished) override {
    waiting_.insert(waiting_.end(), unfinished.begin(), unfinished.end());
  }

  const MatchOptions& options_;
  std::deque<std::uint64_t> waiting_;
  std::uint64_t started_ = 0;
};

}  // namespace

void play_match(WorkerPool& pool, const MatchOptions& options, StopToken stop) {
  GameScheduler(pool, options).run(stop);
}

}  // namespace firstmove::jobs
