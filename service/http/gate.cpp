#include "service/http/gate.h"

#include <fmt/core.h>

#include <algorithm>

#include "input/text/text.h"
#include "service/api/limits.h"

namespace firstmove::service {
namespace {

std::string_view without_scheme(std::string_view origin) {
  const std::size_t at = origin.find("://");
  return at == std::string_view::npos ? origin : origin.substr(at + 3);
}

std::string name_in(std::string_view authority) {
  if (authority.starts_with('[')) return std::string(authority.substr(1, authority.find(']') - 1));
  return input::in_lower_case(authority.substr(0, authority.find(':')));
}

}  // namespace

bool is_loopback(std::string_view address) {
  constexpr std::string_view kMapped = "::ffff:";
  if (address.starts_with(kMapped)) address.remove_prefix(kMapped.size());
  return address == "::1" || (address.starts_with("127.") &&
                              address.find_first_not_of("0123456789.") == std::string_view::npos);
}

void Gate::check_host(const Request& request) const {
  if (!settings_.local || request.host.empty()) return;
  const std::string name = name_in(request.host);
  if (is_loopback(name) || name == "localhost" || name.ends_with(".localhost")) return;
  const auto names_it = [&](const std::string& origin) {
    return origin == "*" || name_in(without_scheme(origin)) == name;
  };
  if (std::ranges::any_of(settings_.origins, names_it)) return;
  throw Refusal(403, fmt::format("this server answers to localhost, and to '{}' only if "
                                 "--allow-origin names it",
                                 input::excerpt(name)));
}

bool Gate::check_origin(const Request& request) const {
  if (request.origin.empty() || without_scheme(request.origin) == request.host) return false;
  const auto allows = [&](const std::string& each) {
    return each == "*" || each == request.origin;
  };
  const auto printable = [](char c) { return c > ' ' && c <= '~'; };
  // It is sent back in a header.
  if (std::ranges::all_of(request.origin, printable) &&
      std::ranges::any_of(settings_.origins, allows)) {
    return true;
  }
  throw Refusal(403, fmt::format("pages of '{}' may call this server only with --allow-origin",
                                 input::excerpt(request.origin)));
}

void Gate::check_site(const Request& request) const {
  const FetchMetadata& fetch = request.fetch;
  const bool from_elsewhere = fetch.site == "cross-site" || fetch.site == "same-site";
  if (!from_elsewhere || !request.origin.empty() || std::ranges::count(settings_.origins, "*") > 0)
    return;
  // Not every browser says that a person clicked, so a link to the explorer opens without that.
  const bool opens_a_window =
      fetch.mode == "navigate" && (fetch.destination == "document" || fetch.destination.empty());
  if (opens_a_window && (fetch.by_user || request.path == "/" || request.path == "/index.html"))
    return;
  throw Refusal(
      403,
      "a page of another site may call this server only with an Origin that --allow-origin names");
}

void Gate::check_rate(const Request& request) {
  const std::uint64_t limit =
      settings_.rate_limit.value_or(is_loopback(request.client) ? kLocalRate : kRemoteRate);
  if (limit == 0) return;
  const auto rate = static_cast<double>(limit);
  const std::scoped_lock lock(mutex_);
  const auto now = jobs::Clock::now();
  if (const auto long_ago = now - std::chrono::seconds(1); swept_at_ < long_ago) {
    std::erase_if(buckets_, [&](const auto& each) { return each.second.at < long_ago; });
    swept_at_ = now;
  }
  auto& [left, at] = buckets_.try_emplace(request.client, Bucket{rate, now}).first->second;
  left = std::min(rate, left + (rate * jobs::seconds_in(now - std::exchange(at, now))));
  if (left < 1) {
    throw Refusal(429, fmt::format("too many requests: one address may make {} a second", limit));
  }
  --left;
}

}  // namespace firstmove::service
