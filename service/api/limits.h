// What the server refuses, and how. docs/serve.md states the same numbers.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace firstmove::service {

// In bytes.
inline constexpr std::size_t kLongestLine = 8000;
inline constexpr std::size_t kLargestHead = std::size_t{32} << 10U;
inline constexpr std::size_t kLargestBody = std::size_t{1} << 20U;
/// The total of unfinished requests and unfetched responses.
inline constexpr std::size_t kMostHeld = std::size_t{256} << 20U;

inline constexpr std::size_t kLargestBatch = 10'000;
/// The moves that one response lists.
inline constexpr std::size_t kMostResults = 200'000;
/// The positions of a table or a joseki tree.
inline constexpr std::size_t kMostPositions = 20'000;
inline constexpr std::size_t kMostOpenGames = 16;

/// Requests a second from one address.
inline constexpr std::uint64_t kLocalRate = 200'000;
inline constexpr std::uint64_t kRemoteRate = 1'000;
inline constexpr std::size_t kMostConnections = 1'000;
/// The running search and the searches that wait for it.
inline constexpr std::size_t kMostSearches = 8;
/// Requests that go through many positions.
inline constexpr std::size_t kMostLongRequests = 16;

inline constexpr std::chrono::seconds kTimeToSend{10};
/// To fetch a response, and then to begin the next request.
inline constexpr std::chrono::seconds kTimeToIdle{30};
/// What a request may spend on the store, apart from its search.
inline constexpr std::chrono::seconds kTimeToLookUp{10};
/// After so much of forecasting, a request begins no further forecasts.
inline constexpr std::chrono::seconds kTimeToForecast{20};

/// A request that gets an error with a certain HTTP status. An InputError gets 400.
class Refusal : public std::runtime_error {
 public:
  Refusal(int status, const std::string& sentence)
      : std::runtime_error(sentence), status_(status) {}

  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

/// Refuses a request that has too much. The `sentence` has a "{}" for the limit.
inline void check_size(std::size_t size, std::size_t most, const char* sentence) {
  if (size > most) throw Refusal(413, fmt::format(fmt::runtime(sentence), fmt::group_digits(most)));
}

}  // namespace firstmove::service
