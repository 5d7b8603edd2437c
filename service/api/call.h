// One request on its way through a route: its parameters, read and checked, and its game.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "service/api/run_status.h"
#include "service/http/gate.h"
#include "service/search/game_catalog.h"
#include "service/search/request_oracle.h"

namespace firstmove::service {

/// What all requests share.
struct Parts {
  explicit Parts(Settings given) : settings(std::move(given)) {}

  Settings settings;
  Gate gate{settings};
  GameCatalog catalog{settings};
  SearchQueue searches{settings};
  RunWatch runs{settings.store};
  std::atomic<std::size_t> long_requests = 0;
};

/// A parameter that cannot be read throws InputError.
class Call {
 public:
  Call(Parts& parts, const Request& request) : parts_(parts), request_(request) {}
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] Parts& parts() const { return parts_; }
  [[nodiscard]] std::string_view body() const { return request_.body; }

  [[nodiscard]] std::optional<std::string_view> text(const std::string& name) const;
  [[nodiscard]] std::optional<bool> flag(const std::string& name) const;
  [[nodiscard]] std::optional<int> number(const std::string& name, int least, int most) const;
  [[nodiscard]] std::optional<Side> side(const std::string& name) const;
  [[nodiscard]] Precision precision() const;

  /// The game of the `game` parameter, unless another has been chosen.
  const Game& game();
  /// Must be called before `oracle`.
  void choose_game(std::string_view name) { shared_ = parts_.catalog.database_of(name); }
  /// The line of the `moves` parameter.
  Line line() { return parse(text("moves").value_or("")); }
  Line parse(std::string_view moves);
  RequestOracle& oracle();

  /// Calls a route. The game's database records any contradiction that the route finds.
  std::string answer(std::string (*route)(Call&));

  /// Marks the request as a long one. Their number is limited, so that threads are left for quick
  /// ones. Throws Refusal.
  void count_as_long();

 private:
  [[nodiscard]] double search_seconds() const;

  Parts& parts_;
  const Request& request_;
  std::shared_ptr<database::SharedDatabase> shared_;
  std::optional<RequestOracle> oracle_;
  bool long_ = false;
};

}  // namespace firstmove::service
