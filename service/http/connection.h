// One client's socket, with what it has sent so far and what it has yet to fetch.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "jobs/cluster/clock.h"
#include "service/http/http.h"
#include "service/http/listener.h"

namespace firstmove::service {

class Connection {
 public:
  enum class Need : std::uint8_t { input, output, nothing };

  explicit Connection(Listener::Client client);

  [[nodiscard]] int socket() const { return socket_.get(); }

  /// Does all that it can without waiting for the client. One thread at a time may call it.
  Need attend(Http& http);

  // Any thread may call these.

  /// When its client will have stalled for too long: never, while it is being attended to.
  [[nodiscard]] jobs::Clock::time_point deadline() const { return deadline_; }
  [[nodiscard]] std::size_t bytes_held() const { return held_; }
  [[nodiscard]] bool dismissed() const { return dismissed_; }
  /// Makes the socket ready, and the next `attend` the last.
  void dismiss();

 private:
  /// These two return false if the connection is over.
  bool receive();
  bool send();
  Need converse(Http& http);

  Handle socket_;
  Peer peer_;
  std::string in_;
  std::string out_;
  std::size_t sent_ = 0;
  bool told_to_continue_ = false;
  /// No more requests are read.
  bool closing_ = false;
  jobs::Clock::time_point due_;

  std::atomic<jobs::Clock::time_point> deadline_;
  std::atomic<std::size_t> held_ = 0;
  std::atomic<bool> sending_ = false;
  std::atomic<bool> dismissed_ = false;
};

}  // namespace firstmove::service
