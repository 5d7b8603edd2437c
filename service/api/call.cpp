#include "service/api/call.h"

#include <fmt/core.h>

#include <algorithm>

#include "input/text/text.h"
#include "service/api/limits.h"
#include "solver/core/error.h"

namespace firstmove::service {
namespace {

[[noreturn]] void reject(std::string_view name, std::string_view text, std::string_view wanted) {
  throw InputError(
      fmt::format("'{}' must be {}, and not '{}'", name, wanted, input::excerpt(text)));
}

}  // namespace

Call::~Call() {
  if (long_) --parts_.long_requests;
}

std::optional<std::string_view> Call::text(const std::string& name) const {
  const auto [first, end] = request_.parameters.equal_range(name);
  if (first == end) return std::nullopt;
  if (std::next(first) != end) throw InputError(fmt::format("'{}' is given twice", name));
  return first->second;
}

std::optional<bool> Call::flag(const std::string& name) const {
  const auto word = text(name);
  if (!word) return std::nullopt;
  if (word->empty() || word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  reject(name, *word, "true or false");
}

std::optional<int> Call::number(const std::string& name, int least, int most) const {
  const auto word = text(name);
  if (!word) return std::nullopt;
  const auto number = input::parse_number<int>(*word);
  if (number && *number >= least && *number <= most) return number;
  reject(name, *word, fmt::format("a number from {} to {}", least, most));
}

std::optional<Side> Call::side(const std::string& name) const {
  const auto word = text(name);
  if (!word) return std::nullopt;
  for (const Side side : {Side::first, Side::second}) {
    if (word == name_of(side)) return side;
  }
  reject(name, *word, "first or second");
}

Precision Call::precision() const {
  return flag("exact").value_or(false) ? Precision::exact : Precision::value;
}

double Call::search_seconds() const {
  const auto word = text("seconds");
  if (!word) return parts_.settings.seconds;
  const auto seconds = input::parse_number<double>(*word);
  if (seconds && *seconds >= 0) return std::min(*seconds, parts_.settings.seconds);
  reject("seconds", *word, "a number, 0 or more");
}

const Game& Call::game() {
  if (!shared_) choose_game(text("game").value_or("connect4:7x6"));
  return shared_->game();
}

Line Call::parse(std::string_view moves) {
  if (moves.size() > kLongestLine) {
    throw InputError(fmt::format("a position may have at most {} characters", kLongestLine));
  }
  return game().parse(moves, {});
}

RequestOracle& Call::oracle() {
  if (oracle_) return *oracle_;
  game();
  return oracle_.emplace(shared_, parts_.searches, search_seconds(),
                         parts_.settings.stop.or_when(&request_.abandoned));
}

std::string Call::answer(std::string (*route)(Call&)) {
  try {
    return route(*this);
  } catch (const Contradiction& contradiction) {
    if (!oracle_) throw;
    throw storage::InDispute(oracle_->record(contradiction));
  }
}

void Call::count_as_long() {
  if (std::exchange(long_, true) || ++parts_.long_requests <= kMostLongRequests) return;
  throw Refusal(503, fmt::format("{} long requests are under way; ask again", kMostLongRequests));
}

}  // namespace firstmove::service
