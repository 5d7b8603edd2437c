#include "service/http/http.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <optional>
#include <set>

#include "input/text/text.h"
#include "service/api/limits.h"

namespace firstmove::service {
namespace {

namespace http = boost::beast::http;

/// It reads the head alone. The body stays where it is.
using Parser = http::request_parser<http::empty_body>;

/// The size of the request line and the headers, or nothing while their end is missing. Throws
/// Refusal.
std::optional<std::size_t> size_of_head(std::string_view bytes) {
  for (std::size_t size = 0;;) {
    const std::string_view rest = bytes.substr(size);
    const std::size_t length = std::min(rest.find('\n'), rest.size());
    if (size == 0 && length > kLongestLine)
      throw Refusal(414, fmt::format("an address may have at most {} characters", kLongestLine));
    if (length > kLongestLine || size + length > kLargestHead) {
      throw Refusal(431, fmt::format("a header may have at most {} bytes, and all of them {}",
                                     kLongestLine, kLargestHead));
    }
    if (length == rest.size()) return std::nullopt;
    if (!rest.substr(0, length).ends_with('\r'))
      throw Refusal(400, "the lines of a request must end in CR LF");
    size += length + 1;
    if (length == 1) return size;
  }
}

/// Throws Refusal.
void parse_head(std::string_view head, Parser& parser) {
  parser.header_limit(2 * kLargestHead);
  parser.body_limit(kLargestBody);
  boost::beast::error_code error;
  parser.put(boost::asio::buffer(head), error);
  if (error == http::error::body_limit)
    throw Refusal(413, fmt::format("a body may have at most {} bytes", kLargestBody));
  if (error == http::error::bad_content_length)
    throw Refusal(400, "the Content-Length cannot be read");
  if (error) throw Refusal(400, "this is not HTTP/1.1");
  if (parser.get().count(http::field::transfer_encoding) > 0 ||
      parser.get().count(http::field::content_encoding) > 0) {
    throw Refusal(411, "send the body as it is, with a Content-Length");
  }
}

/// Takes what comes before the first `separator` out of `text`, and drops the separator.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

/// Only the first `?` begins the query, and only the first `=` of a parameter begins its value.
void read_target(std::string_view target, Request& request) {
  std::string_view rest = take_until(target, '#');
  request.path = input::percent_decoded(take_until(rest, '?'));
  std::string query(rest);
  std::ranges::replace(query, '+', ' ');
  std::set<std::string_view> seen;
  for (std::string_view parameter : input::split(query, '&')) {
    if (!seen.insert(parameter).second) continue;
    const std::string name = input::percent_decoded(take_until(parameter, '='));
    if (!name.empty()) request.parameters.emplace(name, input::percent_decoded(parameter));
  }
}

Request request_of(const Parser::value_type& head, std::string_view body, const Peer& peer) {
  Request request{.method = head.method_string(),
                  .body = body,
                  .host = head[http::field::host],
                  .origin = head[http::field::origin],
                  .fetch = {.site = head["Sec-Fetch-Site"],
                            .mode = head["Sec-Fetch-Mode"],
                            .destination = head["Sec-Fetch-Dest"],
                            .by_user = head["Sec-Fetch-User"] == "?1"},
                  .client = peer.address,
                  .abandoned = peer.gone};
  read_target(head.target(), request);
  return request;
}

std::string bytes_of(const Response& response, bool last, bool with_body = true) {
  http::response<http::empty_body> head;
  head.result(response.status);
  head.set(http::field::content_type, response.type);
  for (const auto& [name, value] : response.headers) head.insert(name, value);
  head.set(http::field::connection, last ? "close" : "keep-alive");
  if (!last) head.set(http::field::keep_alive, fmt::format("timeout={}", kTimeToIdle.count()));
  head.content_length(response.body.size());

  std::string bytes;
  const http::fields::writer writer(head, head.version(), head.result_int());
  for (const boost::asio::const_buffer piece : boost::beast::buffers_range(writer.get()))
    bytes.append(static_cast<const char*>(piece.data()), piece.size());
  if (with_body) bytes += response.body;
  return bytes;
}

}  // namespace

std::string closing_refusal(int status, std::string_view sentence) {
  return bytes_of(error_response(status, sentence), true);
}

Exchange answer_first(Service& service, std::string_view bytes, const Peer& peer) {
  try {
    const std::optional<std::size_t> head_size = size_of_head(bytes);
    if (!head_size) return {};
    Parser parser;
    parse_head(bytes.substr(0, *head_size), parser);
    const Parser::value_type& head = parser.get();
    const std::size_t body_size = parser.content_length().value_or(0);
    if (bytes.size() < *head_size + body_size)
      return {.expects = head.count(http::field::expect) > 0};

    const Response response =
        service.answer(request_of(head, bytes.substr(*head_size, body_size), peer));
    const bool last = !head.keep_alive();
    return {*head_size + body_size, bytes_of(response, last, head.method() != http::verb::head),
            last};
  } catch (const Refusal& refusal) {
    return {bytes.size(), closing_refusal(refusal.status(), refusal.what()), true};
  }
}

}  // namespace firstmove::service
