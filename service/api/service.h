// The JSON API and the explorer's files, as a function from a request to a response. It knows
// nothing of sockets. docs/serve.md lists the routes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "jobs/guide/schedule.h"
#include "proto/guide_file.h"
#include "storage/books/books.h"
#include "workers/protocol/messages.h"

namespace firstmove::service {

struct Settings {
  /// The store is only read, and need not exist yet.
  std::optional<std::filesystem::path> store{};
  bool trust_imports = false;
  /// The most that one request may search. With zero, nothing is ever searched.
  double seconds = 2;
  /// How to search. Its game is not used.
  workers::Setup search{};
  /// If set, searches take the store's guide, and long ones train it on in memory.
  std::optional<jobs::TrainingOptions> training{};
  /// Otherwise, a guide for the searches of one game. It must have been checked for that game.
  proto::LabelledGuide guide{};
  /// Definitions for `make_game`, to offer before the usual games.
  std::vector<std::string> games{};
  /// The origins of other sites that may call the API. "*" stands for all.
  std::vector<std::string> origins{};
  /// Requests a second from one address, if not as in limits.h. Zero is no limit.
  std::optional<std::uint64_t> rate_limit{};
  /// Whether it listens on loopback alone, and so answers to no other host's name.
  bool local = true;
  /// Of any games.
  storage::Books books{};
  /// Ends all searches.
  StopToken stop{};
};

/// A browser's Sec-Fetch-* headers, which say who made it send a request. Other clients send none.
struct FetchMetadata {
  std::string site{};
  std::string mode{};
  std::string destination{};
  bool by_user = false;
};

struct Request {
  std::string method = "GET";
  /// The path and the parameters, with their percent escapes decoded.
  std::string path = "/";
  std::multimap<std::string, std::string> parameters{};
  std::string_view body{};
  /// The values of the Host and Origin headers.
  std::string host{};
  std::string origin{};
  FetchMetadata fetch{};
  /// The client's address.
  std::string client = "127.0.0.1";
  /// Whether the client has gone away, if that can be told.
  std::function<bool()> abandoned{};
};

struct Response {
  int status = 200;
  std::string_view type = "application/json";
  std::string body{};
  std::vector<std::pair<std::string, std::string>> headers{};
};

/// `{"error": sentence}`.
Response error_response(int status, std::string_view sentence);

struct Parts;

class Service {
 public:
  /// Throws if a game cannot be made, or the store's folder holds something else.
  explicit Service(Settings settings);
  ~Service();
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;

  /// Any number of threads may call it. Whatever goes wrong becomes a response.
  Response answer(const Request& request);

 private:
  std::unique_ptr<Parts> parts_;
};

}  // namespace firstmove::service
