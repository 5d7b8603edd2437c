// Connects a service to its clients, over Boost.Asio. A connection holds a thread only while a
// request is answered and for a moment after, so clients that stall hold none.
#pragma once

#include <memory>
#include <string>

#include "service/api/service.h"

namespace firstmove::service {

class Server {
 public:
  /// Starts to listen. Port 0 is any that is free. Throws InputError or SystemError.
  Server(const std::string& host, int port);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// The numeric address that it listens on.
  [[nodiscard]] std::string address() const;
  [[nodiscard]] std::string url() const;

  /// Returns once `stop` is set, and the requests under way are answered.
  void run(Service& service, StopToken stop);

 private:
  struct Listener;

  std::unique_ptr<Listener> listener_;
};

}  // namespace firstmove::service
