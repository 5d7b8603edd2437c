// HTTP, from the bytes of a request to those of its response. cpp-httplib reads and writes the
// messages. It sees only requests that have arrived whole and within the limits, as it would
// otherwise hold a thread for each client that stalls, and read heads of any size.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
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

/// The whole response to a request that cannot be read, and so is the last.
std::string last_words(int status, std::string_view sentence);

/// For one thread.
class Http {
 public:
  explicit Http(Service& service);
  ~Http();
  Http(const Http&) = delete;
  Http& operator=(const Http&) = delete;

  /// Answers the first request in what a client has sent so far.
  Exchange exchange(std::string_view bytes, const Peer& peer);

 private:
  class Translator;

  std::unique_ptr<Translator> translator_;
};

}  // namespace firstmove::service
