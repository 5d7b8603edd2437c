#include "jobs/match/match.h"

#include <deque>
#include <map>
#include <utility>
#include <vector>

namespace firstmove::jobs {
namespace {

void take_back(int worker, std::map<workers::TaskId, int>& running,
               std::deque<workers::TaskId>& orphans) {
  std::erase_if(running, [&](const auto& entry) {
    if (entry.second == worker) orphans.push_back(entry.first);
    return entry.second == worker;
  });
}

}  // namespace

void play_match(WorkerPool& pool, const MatchOptions& plan, StopToken stop) {
  std::map<workers::TaskId, int> running;
  std::vector<int> match_games(pool.size());
  std::deque<workers::TaskId> orphans;
  std::uint64_t next = 0;
  bool stopping = false;
  const auto employ = [&](int worker) {
    while (!stopping && match_games[worker] < pool.members()[worker].threads) {
      if (orphans.empty() && next == plan.games) return;
      if (orphans.empty()) orphans.push_back(next++);
      running.emplace(orphans.front(), worker);
      ++match_games[worker];
      pool.send(worker, plan.match_game(orphans.front()));
      orphans.pop_front();
    }
  };
  const auto employ_all = [&] {
    for (int worker = 0; worker < pool.size(); ++worker) employ(worker);
  };

  employ_all();
  while (!running.empty()) {
    if (pool.should_stop(stop) && !std::exchange(stopping, true)) {
      for (const auto& [id, worker] : running) pool.send(worker, workers::Cancel{id});
    }
    auto event = pool.receive(kPatience);
    if (!event) continue;
    if (auto* result = std::get_if<workers::MatchGameResult>(&event->what)) {
      running.erase(result->id);
      --match_games[event->worker];
      employ(event->worker);
      if (result->winner != Winner::unknown) plan.on_result(std::move(*result));
      continue;
    }
    if (std::holds_alternative<Lost>(event->what)) {
      match_games[event->worker] = 0;
      take_back(event->worker, running, orphans);
    }
    employ_all();
  }
}

}  // namespace firstmove::jobs
