#include "jobs/match.h"

#include <deque>
#include <map>
#include <utility>
#include <vector>

namespace firstmove::jobs {
namespace {

void take_back(int worker, std::map<workers::JobId, int>& running,
               std::deque<workers::JobId>& orphans) {
  std::erase_if(running, [&](const auto& entry) {
    if (entry.second == worker) orphans.push_back(entry.first);
    return entry.second == worker;
  });
}

}  // namespace

void play_match(Crew& crew, const MatchPlan& plan, const std::atomic<bool>& stop) {
  std::map<workers::JobId, int> running;
  std::vector<int> bouts(crew.size());
  std::deque<workers::JobId> orphans;
  std::uint64_t next = 0;
  bool stopping = false;
  const auto employ = [&](int worker) {
    while (!stopping && bouts[worker] < crew.members()[worker].threads) {
      if (orphans.empty() && next == plan.games) return;
      if (orphans.empty()) orphans.push_back(next++);
      running.emplace(orphans.front(), worker);
      ++bouts[worker];
      crew.send(worker, plan.bout(orphans.front()));
      orphans.pop_front();
    }
  };
  const auto employ_all = [&] {
    for (int worker = 0; worker < crew.size(); ++worker) employ(worker);
  };

  employ_all();
  while (!running.empty()) {
    if ((stop || crew.stop_requested()) && !std::exchange(stopping, true)) {
      for (const auto& [id, worker] : running) crew.send(worker, workers::Cancel{id});
    }
    auto event = crew.receive(kPatience);
    if (!event) continue;
    if (auto* result = std::get_if<workers::BoutResult>(&event->what)) {
      running.erase(result->id);
      --bouts[event->worker];
      employ(event->worker);
      if (result->winner != Winner::unknown) plan.on_result(std::move(*result));
      continue;
    }
    if (std::holds_alternative<Lost>(event->what)) {
      bouts[event->worker] = 0;
      take_back(event->worker, running, orphans);
    }
    employ_all();
  }
}

}  // namespace firstmove::jobs
