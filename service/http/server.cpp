#include "service/http/server.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <list>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "jobs/cluster/clock.h"
#include "service/api/limits.h"
#include "service/http/http.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using jobs::Clock;

/// Searches and long requests can never hold the last eight.
constexpr std::size_t kMostThreads = kMostSearches + kMostLongRequests + 8;
/// A client that has had an answer often asks again at once. Its thread waits so long for that, as
/// a hand-over through Asio's one queue costs more than a look-up. With more threads busy, none
/// waits.
constexpr std::chrono::milliseconds kLinger{5};
constexpr std::size_t kMostLingering = kMostThreads / 2;
constexpr std::size_t kChunk = std::size_t{64} << 10U;
/// How often the server looks for stalled clients, and for a stop.
constexpr std::chrono::milliseconds kRound{100};

/// The other half of the descriptors is for the store.
std::size_t room_for_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::min<std::size_t>(kMostConnections, files.rlim_cur / 2);
}

/// One client's socket, with what the client has sent so far and what it has yet to fetch.
class Connection {
 public:
  explicit Connection(tcp::socket socket) : socket_(std::move(socket)) {
    socket_.non_blocking(true);
    socket_.set_option(tcp::no_delay(true));
    peer_ = {socket_.remote_endpoint().address().to_string(), [handle = socket_.native_handle()] {
               pollfd state{handle, POLLRDHUP, 0};
               return poll(&state, 1, 0) > 0;
             }};
  }

  /// Does all that it can without waiting for the client. Returns false if the connection is over.
  /// One thread at a time may call it.
  bool serve(Service& service) {
    deadline_ = Clock::time_point::max();
    const bool open = converse(service);
    held_ = in_.size() + out_.size();
    sending_ = !out_.empty();
    deadline_ = due_;
    return open;
  }

  /// Waits a moment for the client, and returns whether `serve` has more to do.
  bool ready_soon() {
    pollfd state{socket_.native_handle(), POLLIN, 0};
    return !sending_ && poll(&state, 1, kLinger.count()) > 0;
  }

  template <class Handler>
  void when_ready(Handler handler) {
    socket_.async_wait(sending_ ? tcp::socket::wait_write : tcp::socket::wait_read,
                       std::move(handler));
  }

  // Any thread may call the rest.

  /// When the client will have stalled for too long: never, while it is being served.
  [[nodiscard]] Clock::time_point deadline() const { return deadline_; }
  [[nodiscard]] std::size_t bytes_held() const { return held_; }
  [[nodiscard]] bool dismissed() const { return dismissed_; }

  /// Makes the socket ready, and the next `serve` the last.
  void dismiss() {
    dismissed_ = true;
    // A client that is still sending its request can be told why it ends.
    shut_down(sending_ ? tcp::socket::shutdown_both : tcp::socket::shutdown_receive);
  }

 private:
  void shut_down(tcp::socket::shutdown_type direction) {
    error_code ignored;
    socket_.shutdown(direction, ignored);  // NOLINT(bugprone-unused-return-value): the same code.
  }

  /// These three return false if the connection is over.
  bool receive() {
    std::array<char, kChunk> chunk;
    error_code error;
    const std::size_t size = socket_.read_some(asio::buffer(chunk), error);
    if (error) return error == asio::error::would_block;
    if (closing_) return true;
    // The time is for the whole request, so that a byte now and then does not keep it open.
    if (in_.empty()) due_ = Clock::now() + kTimeToSend;
    in_.append(chunk.data(), size);
    return true;
  }

  bool send() {
    error_code error;
    while (!error && sent_ < out_.size())
      sent_ += socket_.write_some(asio::buffer(out_) + sent_, error);
    if (error) return error == asio::error::would_block;
    std::string().swap(out_);
    sent_ = 0;
    return true;
  }

  bool converse(Service& service) {
    if (dismissed_) {
      if (in_.empty() || !out_.empty()) return false;
      out_ = closing_refusal(408, fmt::format("a request must arrive within {} seconds, or sooner "
                                              "if the server is full",
                                              kTimeToSend.count()));
      send();
      return false;
    }
    if (out_.empty() && !receive()) return false;
    while (send()) {
      if (!out_.empty()) return true;
      if (closing_) {
        // To close with input unread would reset the connection, and lose the reply.
        shut_down(tcp::socket::shutdown_send);
        return true;
      }
      Exchange exchange = answer_first(service, in_, peer_);
      if (exchange.used == 0) {
        if (!exchange.expects || std::exchange(told_to_continue_, true)) return true;
        out_ = "HTTP/1.1 100 Continue\r\n\r\n";
        continue;
      }
      in_.erase(0, exchange.used);
      if (in_.empty() && in_.capacity() > kChunk) in_.shrink_to_fit();
      out_ = std::move(exchange.reply);
      closing_ = exchange.last;
      told_to_continue_ = false;
      due_ = Clock::now() + kTimeToIdle;
    }
    return false;
  }

  tcp::socket socket_;
  Peer peer_;
  std::string in_;
  std::string out_;
  std::size_t sent_ = 0;
  bool told_to_continue_ = false;
  /// No more requests are read.
  bool closing_ = false;
  Clock::time_point due_ = Clock::now() + kTimeToSend;

  std::atomic<Clock::time_point> deadline_ = due_;
  std::atomic<std::size_t> held_ = 0;
  std::atomic<bool> sending_ = false;
  std::atomic<bool> dismissed_ = false;
};

/// Accepts clients, and serves each connection that is ready on whichever thread is free.
class Clients {
 public:
  Clients(asio::io_context& context, tcp::acceptor& acceptor, Service& service)
      : context_(context), acceptor_(acceptor), service_(service) {
    accept();
    const std::scoped_lock lock(threads_mutex_);
    threads_.emplace_back([this] { context_.run(); });
  }
  ~Clients() {
    const std::scoped_lock lock(threads_mutex_);
    context_.stop();
  }
  Clients(const Clients&) = delete;
  Clients& operator=(const Clients&) = delete;

  /// Dismisses the clients whose time is up. If there is no room, those that are nearest to that go
  /// too, so that stalled clients cannot keep others out.
  void dismiss_stalled() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::pair<Clock::time_point, Connection*>> staying;
    std::size_t held = 0;
    for (Connection& connection : connections_) {
      if (connection.dismissed()) continue;
      staying.emplace_back(connection.deadline(), &connection);
      held += connection.bytes_held();
    }
    std::ranges::sort(staying);
    const auto now = Clock::now();
    for (std::size_t count = staying.size(); const auto& [deadline, connection] : staying) {
      if (deadline == Clock::time_point::max()) break;
      const std::size_t bytes = connection->bytes_held();
      if (deadline > now && count <= room_ && (held <= kMostHeld || bytes == 0)) continue;
      connection->dismiss();
      --count;
      held -= std::min(held, bytes);
    }
  }

 private:
  using Entry = std::list<Connection>::iterator;

  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error) {
        // With no descriptor left, the client stays in the queue, and to ask at once would spin.
        pause_.expires_after(kRound);
        pause_.async_wait([this](error_code /*error*/) { accept(); });
      } else {
        add(std::move(socket));
        accept();
      }
    });
  }

  void add(tcp::socket socket) {
    try {
      const std::scoped_lock lock(mutex_);
      await(connections_.emplace(connections_.end(), std::move(socket)));
      if (connections_.size() <= room_) return;
    } catch (const std::exception&) {
      // The client has gone already.
      return;
    }
    dismiss_stalled();
  }

  void await(Entry connection) {
    connection->when_ready([this, connection](error_code error) {
      if (!error && serve(*connection)) {
        await(connection);
        return;
      }
      const std::scoped_lock lock(mutex_);
      connections_.erase(connection);
    });
  }

  bool serve(Connection& connection) {
    bool open = false;
    try {
      keep_a_thread_free(++busy_);
      do {
        open = connection.serve(service_);
      } while (open && busy_ <= kMostLingering && !context_.stopped() && connection.ready_soon());
    } catch (const std::exception&) {
      // The service answers its own faults. One that has come this far costs a single client.
      open = false;
    }
    --busy_;
    return open;
  }

  /// Threads start only when they are needed, since their stacks count towards `ulimit -v`.
  void keep_a_thread_free(std::size_t busy) {
    const std::scoped_lock lock(threads_mutex_);
    if (context_.stopped() || busy < threads_.size() || threads_.size() == kMostThreads) return;
    try {
      threads_.emplace_back([this] { context_.run(); });
    } catch (const std::system_error&) {
      // The threads that exist must do.
      return;
    }
  }

  asio::io_context& context_;
  tcp::acceptor& acceptor_;
  asio::steady_timer pause_{context_};
  Service& service_;
  std::size_t room_ = room_for_connections();
  std::mutex mutex_;
  std::list<Connection> connections_;
  std::atomic<std::size_t> busy_ = 0;
  std::mutex threads_mutex_;
  /// Last, so that the threads end first.
  std::list<std::jthread> threads_;
};

}  // namespace

struct Server::Listener {
  asio::io_context context;
  tcp::acceptor acceptor{context};
};

Server::Server(const std::string& host, int port) : listener_(std::make_unique<Listener>()) {
  error_code error;
  const auto addresses =
      tcp::resolver(listener_->context)
          .resolve(host, std::to_string(port), tcp::resolver::numeric_service, error);
  if (error || host.empty()) {
    throw InputError(
        fmt::format("cannot listen on '{}': {}", host, error ? error.message() : "it is empty"));
  }
  for (const auto& address : addresses) {
    try {
      listener_->acceptor = tcp::acceptor(listener_->context, address.endpoint());
      return;
    } catch (const boost::system::system_error& failure) {
      error = failure.code();
    }
    // To go on to the name's next address would leave clients with the wrong server.
    if (error == asio::error::address_in_use) break;
  }
  throw SystemError(
      fmt::format("cannot listen on port {} of {}: {}{}", port, host, error.message(),
                  error == asio::error::address_in_use ? "; --port 0 takes any that is free" : ""));
}

Server::~Server() = default;

std::string Server::address() const {
  return listener_->acceptor.local_endpoint().address().to_string();
}

std::string Server::url() const {
  const tcp::endpoint own = listener_->acceptor.local_endpoint();
  return own.address().is_v6() ? fmt::format("http://[{}]:{}/", address(), own.port())
                               : fmt::format("http://{}:{}/", address(), own.port());
}

void Server::run(Service& service, StopToken stop) {
  Clients clients(listener_->context, listener_->acceptor, service);
  while (!stop.requested()) {
    std::this_thread::sleep_for(kRound);
    clients.dismiss_stalled();
  }
}

}  // namespace firstmove::service
