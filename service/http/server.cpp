#include "service/http/server.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

#include "service/api/limits.h"
#include "service/http/connection.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

/// Searches and long requests can never hold these.
constexpr std::size_t kSpareThreads = 8;

/// The store needs descriptors too, one for each of its files in each open game.
std::size_t room_for_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  return std::min<std::size_t>(kMostConnections, files.rlim_cur / 2);
}

/// Whichever thread is free takes the next connection that is ready, and has it to itself until it
/// asks to be told again.
class Pool {
 public:
  explicit Pool(Service& service) {
    if (epoll_.get() < 0 || !watch(EPOLL_CTL_ADD, ending_.get(), EPOLLIN, nullptr))
      throw SystemError("cannot wait for clients: out of file descriptors");
    try {
      while (threads_.size() < kMostSearches + kMostLongRequests + kSpareThreads)
        threads_.emplace_back([this, &service] { work(service); });
    } catch (...) {
      end();
      throw;
    }
  }
  ~Pool() { end(); }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  void add(Listener::Client client) {
    auto owned = std::make_unique<Connection>(std::move(client));
    Connection* const connection = owned.get();
    const std::scoped_lock lock(mutex_);
    connections_.emplace(connection, std::move(owned));
    if (!watch(EPOLL_CTL_ADD, connection->socket(), EPOLLIN | EPOLLONESHOT, connection))
      connections_.erase(connection);
  }

  [[nodiscard]] bool crowded() {
    const std::scoped_lock lock(mutex_);
    return connections_.size() > room_;
  }

  /// Dismisses those whose time is up. If there is no room, those that are nearest to that go too,
  /// so that clients which stall cannot keep others out.
  void dismiss_stalled() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::pair<jobs::Clock::time_point, Connection*>> staying;
    std::size_t held = 0;
    for (const auto& [connection, owned] : connections_) {
      if (connection->dismissed()) continue;
      staying.emplace_back(connection->deadline(), connection);
      held += connection->bytes_held();
    }
    std::ranges::sort(staying);
    const auto now = jobs::Clock::now();
    for (std::size_t count = staying.size(); const auto& [deadline, connection] : staying) {
      if (deadline == jobs::Clock::time_point::max()) break;
      const std::size_t bytes = connection->bytes_held();
      if (deadline > now && count <= room_ && (held <= kMostHeld || bytes == 0)) continue;
      connection->dismiss();
      --count;
      held -= std::min(held, bytes);
    }
  }

 private:
  void end() { eventfd_write(ending_.get(), 1); }

  bool watch(int operation, int socket, std::uint32_t events, Connection* connection) {
    epoll_event event{events, {connection}};
    return epoll_ctl(epoll_.get(), operation, socket, &event) == 0;
  }

  void work(Service& service) {
    Http http(service);
    for (;;) {
      epoll_event event{};
      if (epoll_wait(epoll_.get(), &event, 1, -1) != 1) continue;
      auto* const connection = static_cast<Connection*>(event.data.ptr);
      if (connection == nullptr) return;
      if (attend(*connection, http)) continue;
      const std::scoped_lock lock(mutex_);
      connections_.erase(connection);
    }
  }

  /// Returns whether it goes on.
  bool attend(Connection& connection, Http& http) {
    using Need = Connection::Need;
    const int socket = connection.socket();
    try {
      const Need need = connection.attend(http);
      return need != Need::nothing &&
             watch(EPOLL_CTL_MOD, socket, (need == Need::input ? EPOLLIN : EPOLLOUT) | EPOLLONESHOT,
                   &connection);
    } catch (const std::exception&) {
      // The service answers its own faults. One that has come this far costs a single client.
      return false;
    }
  }

  std::size_t room_ = room_for_connections();
  Handle epoll_{epoll_create1(EPOLL_CLOEXEC)};
  /// Once it is written to, it wakes every thread.
  Handle ending_{eventfd(0, EFD_CLOEXEC)};
  std::mutex mutex_;
  std::unordered_map<Connection*, std::unique_ptr<Connection>> connections_;
  /// Last, so that they end first.
  std::vector<std::jthread> threads_;
};

}  // namespace

void run_server(Listener& listener, Service& service, StopToken stop) {
  constexpr std::chrono::milliseconds kRound{100};
  Pool pool(service);
  for (auto next_round = jobs::Clock::now(); !stop.requested();) {
    auto client = listener.accept(kRound);
    if (client) pool.add(*std::move(client));
    if (jobs::Clock::now() < next_round && !pool.crowded()) continue;
    pool.dismiss_stalled();
    next_round = jobs::Clock::now() + kRound;
  }
}

}  // namespace firstmove::service
