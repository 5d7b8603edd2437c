#include "workers/retrograde/team.h"

#include <atomic>
#include <future>
#include <utility>
#include <vector>

namespace firstmove::workers {

Team::Team(const Game& its_game, const RetroTask& its_task, Isa its_isa, int its_threads,
           Exchange& its_exchange)
    : game(its_game),
      task(its_task),
      table{task.store, game.name(), task.root, task.precision, task.run},
      isa(its_isa),
      threads(its_threads),
      exchange(its_exchange),
      inbox(exchange.inbox()),
      gauge(task.gauge ? task.gauge : std::make_shared<RetroGauge>()) {}

void Team::in_parallel(std::size_t count,
                       const std::function<void(int thread, std::size_t index)>& work) const {
  std::atomic<std::size_t> next = 0;
  const auto serve = [&](int thread) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        if (exchange.cancelled()) throw Cancelled();
        work(thread, index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  for (int thread = 1; thread < threads && std::cmp_less(thread, count); ++thread)
    helpers.push_back(std::async(std::launch::async, serve, thread));
  serve(0);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace firstmove::workers
