// HTTP, from the bytes of a request to the bytes of its response. Boost.Beast reads and writes the
// messages. Nothing here touches a socket.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "service/api/service.h"

namespace firstmove::service {

struct Peer {
  std::string address = "127.0.0.1";
  std::function<bool()> gone{};
};

struct Exchange {
  /// The bytes of the request, or zero while some are missing.
  std::size_t used = 0;
  std::string reply{};
  /// Whether the connection ends after the reply.
  bool last = false;
  /// Whether the client waits for "100 Continue" before it sends the body.
  bool expects = false;
};

/// The whole response to a request that cannot be read. It ends the connection.
std::string closing_refusal(int status, std::string_view sentence);

/// Answers the first request in what a client has sent so far. Any number of threads may call it.
Exchange answer_first(Service& service, std::string_view bytes, const Peer& peer);

}  // namespace firstmove::service
