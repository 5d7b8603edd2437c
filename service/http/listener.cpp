#include "service/http/listener.h"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>
#include <thread>
#include <tuple>

#include "solver/core/error.h"

namespace firstmove::service {
namespace {

struct Endpoint {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }

  /// Its address and its port.
  std::pair<std::string, std::string> names() {
    std::array<char, NI_MAXHOST> address{};
    std::array<char, NI_MAXSERV> port{};
    getnameinfo(get(), size, address.data(), address.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
    return {address.data(), port.data()};
  }
};

void turn_on(const Handle& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.get(), level, option, &on, sizeof on);
}

}  // namespace

Handle::~Handle() {
  if (number_ >= 0) close(number_);
}

Listener::Listener(const std::string& host, int port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found);
      error != 0) {
    throw InputError(fmt::format("cannot listen on '{}': {}", host, gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  int error = 0;
  // A port that is taken at one of a name's addresses would leave clients with the wrong server.
  for (const addrinfo* each = found; each != nullptr && error != EADDRINUSE; each = each->ai_next) {
    socket_ = Handle(socket(each->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    turn_on(socket_, SOL_SOCKET, SO_REUSEADDR);
    Endpoint own;
    if (bind(socket_.get(), each->ai_addr, each->ai_addrlen) == 0 &&
        listen(socket_.get(), SOMAXCONN) == 0 &&
        getsockname(socket_.get(), own.get(), &own.size) == 0) {
      std::tie(address_, port_) = own.names();
      return;
    }
    error = errno;
  }
  throw SystemError(fmt::format("cannot listen on port {} of {}: {}{}", port, host,
                                std::generic_category().message(error),
                                error == EADDRINUSE ? "; --port 0 takes any that is free" : ""));
}

std::string Listener::url() const {
  return address_.find(':') == std::string::npos ? fmt::format("http://{}:{}/", address_, port_)
                                                 : fmt::format("http://[{}]:{}/", address_, port_);
}

std::optional<Listener::Client> Listener::accept(std::chrono::milliseconds patience) {
  pollfd waiting{socket_.get(), POLLIN, 0};
  if (poll(&waiting, 1, static_cast<int>(patience.count())) <= 0) return std::nullopt;
  Endpoint peer;
  Handle socket(accept4(socket_.get(), peer.get(), &peer.size, SOCK_NONBLOCK | SOCK_CLOEXEC));
  if (socket.get() < 0) {
    // The client stays in the queue, so asking again at once would only spin.
    if (errno == EMFILE || errno == ENFILE) std::this_thread::sleep_for(patience);
    return std::nullopt;
  }
  turn_on(socket, IPPROTO_TCP, TCP_NODELAY);
  return Client{std::move(socket), peer.names().first};
}

}  // namespace firstmove::service
