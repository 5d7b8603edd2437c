// The server's one worker pool of search threads, which requests take turns with.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

#include "service/api/service.h"
#include "solver/game.h"

namespace firstmove::jobs {
class WorkerPool;
}

namespace firstmove::service {

class SearchQueue {
 public:
  explicit SearchQueue(const Settings& settings);
  ~SearchQueue();
  SearchQueue(const SearchQueue&) = delete;
  SearchQueue& operator=(const SearchQueue&) = delete;

  /// The use of the worker pool, for as long as it lives.
  class Ticket {
   public:
    /// Waits for the searches that came earlier. Throws Refusal if they are too many, or on a stop.
    Ticket(SearchQueue& queue, StopToken stop);
    ~Ticket();
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;

    /// Its tables and its guide last until another game is searched.
    jobs::WorkerPool& pool_for(const Game& game);
    /// After a search that has thrown, and so may have left jobs behind.
    void dismiss_pool();

   private:
    SearchQueue& queue_;
  };

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// The searches that run or wait.
  [[nodiscard]] std::size_t size();

 private:
  struct Team;

  const Settings& settings_;
  std::mutex mutex_;
  std::condition_variable moved_;
  /// The first has the worker pool.
  std::deque<const Ticket*> tickets_;
  std::unique_ptr<Team> team_;
};

}  // namespace firstmove::service
