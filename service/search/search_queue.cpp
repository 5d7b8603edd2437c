#include "service/search/search_queue.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <future>

#include "jobs/cluster/local_transport.h"
#include "jobs/cluster/worker_pool.h"
#include "jobs/guide/guide_files.h"
#include "jobs/guide/trainer.h"
#include "report/formats/format.h"
#include "service/api/limits.h"

namespace firstmove::service {
namespace {

/// Searches give way to look-ups, and to a batch on the same machine.
void lower_this_thread() {
  constexpr int kNicer = 5;
  const auto thread = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + kNicer);
}

GuidePtr first_guide(const Game& game, const Settings& settings) {
  if (settings.guide.label.game == game.name()) return settings.guide.guide;
  if (!settings.store || !settings.training || !jobs::wants_guide(game, *settings.training))
    return nullptr;
  const auto remark = [](const std::string& sentence) {
    fmt::print(stderr, "firstmove: {}\n", report::printable(sentence));
  };
  return jobs::GuideKeeper(game, *settings.store, remark).load();
}

}  // namespace

struct SearchQueue::Team {
  std::string game;
  jobs::LocalTransport transport;
  jobs::WorkerPool pool{transport};
};

SearchQueue::SearchQueue(const Settings& settings) : settings_(settings) {
  // Bad settings should stop the server, and not each of its searches.
  jobs::share_of(jobs::measure_resources(), {}, settings.search.threads, settings.search.memory);
}

SearchQueue::~SearchQueue() = default;

std::size_t SearchQueue::size() {
  const std::scoped_lock lock(mutex_);
  return tickets_.size();
}

SearchQueue::Ticket::Ticket(SearchQueue& queue, StopToken stop) : queue_(queue) {
  std::unique_lock lock(queue.mutex_);
  if (queue.tickets_.size() >= kMostSearches) {
    throw Refusal(503, fmt::format("{} searches are queued already; ask again, or with seconds=0 "
                                   "for what is known",
                                   kMostSearches));
  }
  queue.tickets_.push_back(this);
  while (queue.tickets_.front() != this) {
    if (stop.requested()) {
      std::erase(queue.tickets_, this);
      throw Refusal(503, "the search was called off before it began");
    }
    queue.moved_.wait_for(lock, 2 * jobs::kPatience);
  }
}

SearchQueue::Ticket::~Ticket() {
  const std::scoped_lock lock(queue_.mutex_);
  queue_.tickets_.pop_front();
  queue_.moved_.notify_all();
}

jobs::WorkerPool& SearchQueue::Ticket::pool_for(const Game& game) {
  std::unique_ptr<Team>& team = queue_.team_;
  if (team && team->game == game.name()) return team->pool;
  team.reset();
  auto fresh = std::make_unique<Team>();
  fresh->game = game.name();
  // Threads take the priority of the one that starts them, and none may raise its own again.
  std::async(std::launch::async, [&] {
    lower_this_thread();
    workers::Setup setup = queue_.settings_.search;
    setup.game = game.definition();
    setup.guided = queue_.settings_.training || queue_.settings_.guide.guide;
    fresh->pool.set_up(std::move(setup));
  }).get();
  fresh->pool.set_guide(first_guide(game, queue_.settings_));
  team = std::move(fresh);
  return team->pool;
}

void SearchQueue::Ticket::dismiss_pool() { queue_.team_.reset(); }

}  // namespace firstmove::service
