// Decides which requests to answer: by host name, by the page that sent them, and by rate.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "jobs/cluster/clock.h"
#include "service/api/service.h"

namespace firstmove::service {

/// The address must be numeric.
bool is_loopback(std::string_view address);

/// Its checks throw Refusal.
class Gate {
 public:
  explicit Gate(const Settings& settings) : settings_(settings) {}

  /// Any site can point a name of its own at 127.0.0.1, and its pages could then read the answers.
  void check_host(const Request& request) const;
  /// Returns whether the request comes from a page elsewhere, and that page is allowed.
  [[nodiscard]] bool check_origin(const Request& request) const;
  /// A page elsewhere can also send a GET with no Origin, as for an image. It cannot read the
  /// answer, but it could start searches.
  void check_site(const Request& request) const;
  void check_rate(const Request& request);

 private:
  /// A client may save up one second's requests.
  struct Bucket {
    double left = 0;
    jobs::Clock::time_point at;
  };

  const Settings& settings_;
  std::mutex mutex_;
  std::unordered_map<std::string, Bucket> buckets_;
  jobs::Clock::time_point swept_at_;
};

}  // namespace firstmove::service
