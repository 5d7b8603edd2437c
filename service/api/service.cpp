#include "service/api/service.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "input/text/text.h"
#include "report/formats/json.h"
#include "service/api/assets.h"
#include "service/api/call.h"
#include "service/api/limits.h"
#include "service/api/routes.h"
#include "solver/core/error.h"
#include "storage/files/folder.h"

namespace firstmove::service {
namespace {

/// Nothing from elsewhere, no inline script or style, and no markup made from strings.
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

std::optional<Response> file_at(std::string_view path) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kTypes{
      {{".html", "text/html; charset=utf-8"},
       {".js", "text/javascript; charset=utf-8"},
       {".css", "text/css; charset=utf-8"},
       {".svg", "image/svg+xml"}}};
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  for (const auto& [extension, type] : kTypes) {
    if (!name.ends_with(extension)) continue;
    if (const auto text = asset(name))
      return Response{200, type, std::string(*text), {{"Content-Security-Policy", kPolicy}}};
  }
  return std::nullopt;
}

std::string methods_of(std::string_view path) {
  std::string methods;
  for (const Route& route : routes()) {
    if (route.path == path) methods.append(methods.empty() ? "" : ", ").append(route.method);
  }
  return methods;
}

/// A misspelt parameter would otherwise get the answer to another question.
void check_parameters(const Route& route, const Request& request) {
  const std::vector<std::string_view> known = input::words_of(route.parameters);
  for (const auto& [name, value] : request.parameters) {
    // Some clients add "_" to get past caches.
    if (name == "_" || std::ranges::count(known, name) > 0) continue;
    throw InputError(fmt::format("{} has no parameter '{}'; it takes: {}", route.path,
                                 input::excerpt(name), known.empty() ? "none" : route.parameters));
  }
}

Response unrouted(const Request& request) {
  const std::string methods = methods_of(request.path);
  if (methods.empty()) {
    return error_response(404, fmt::format("there is nothing at '{}'; /openapi.json has the routes",
                                           input::excerpt(request.path)));
  }
  if (request.method == "OPTIONS") {
    return {.body = "{}",
            .headers = {{"Access-Control-Allow-Methods", methods},
                        {"Access-Control-Allow-Headers", "Content-Type"}}};
  }
  Response response = error_response(405, fmt::format("{} takes {}", request.path, methods));
  response.headers.emplace_back("Allow", methods);
  return response;
}

Response dispatch(Parts& parts, const Request& request) {
  const std::string_view method =
      request.method == "HEAD" ? "GET" : std::string_view(request.method);
  // The explorer must load under the lowest limit on the rate.
  if (auto file = method == "GET" ? file_at(request.path) : std::nullopt) return *std::move(file);
  parts.gate.check_rate(request);
  for (const Route& route : routes()) {
    if (route.path != request.path || route.method != method) continue;
    check_parameters(route, request);
    Call call(parts, request);
    if (route.cost == Route::Cost::large) call.count_as_long();
    return {.body = call.answer(route.answer) + '\n'};
  }
  return unrouted(request);
}

}  // namespace

Response error_response(int status, std::string_view sentence) {
  Response response{.status = status, .body = report::json_line({{"error", sentence}})};
  if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "1");
  return response;
}

Service::Service(Settings settings) : parts_(std::make_unique<Parts>(std::move(settings))) {
  if (const auto& store = parts_->settings.store) storage::holds_store(*store);
}

Service::~Service() = default;

Response Service::answer(const Request& request) {
  Response response;
  bool foreign = false;
  try {
    parts_->gate.check_host(request);
    foreign = parts_->gate.check_origin(request);
    parts_->gate.check_site(request);
    response = dispatch(*parts_, request);
  } catch (const Refusal& refusal) {
    response = error_response(refusal.status(), refusal.what());
  } catch (const InputError& error) {
    response = error_response(400, error.what());
  } catch (const std::exception& error) {
    response = error_response(500, error.what());
  }
  if (foreign) response.headers.emplace_back("Access-Control-Allow-Origin", request.origin);
  // What is unknown now may be known a moment later.
  response.headers.emplace_back("Cache-Control", "no-store");
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  return response;
}

}  // namespace firstmove::service
