#include "service/http/http.h"

#include <fmt/core.h>
#include <httplib.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "input/text/text.h"
#include "service/api/limits.h"

namespace firstmove::service {
namespace {

struct Head {
  /// What cpp-httplib gets of it, which says nothing of a body.
  std::string text;
  std::size_t size = 0;
  std::optional<std::size_t> body_size;
  bool expects = false;
};

/// The name is in lower case.
bool is_header(std::string_view line, std::string_view name) {
  return line.size() > name.size() && line[name.size()] == ':' &&
         input::in_lower_case(line.substr(0, name.size())) == name;
}

void read_length(std::string_view line, Head& head) {
  const std::string_view value = input::trimmed(line.substr(line.find(':') + 1));
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), size);
  if (error == std::errc::result_out_of_range || size > kLargestBody)
    throw Refusal(413, fmt::format("a body may have at most {} bytes", kLargestBody));
  if (error != std::errc{} || end != value.end() || head.body_size.value_or(size) != size)
    throw Refusal(400, "the Content-Length cannot be read");
  head.body_size = size;
}

void take_line(std::string_view line, Head& head) {
  if (!line.ends_with("\r\n")) throw Refusal(400, "the lines of a request must end in CR LF");
  if (is_header(line, "transfer-encoding") || is_header(line, "content-encoding"))
    throw Refusal(411, "send the body as it is, with a Content-Length");
  if (is_header(line, "content-length")) {
    read_length(line, head);
  } else if (is_header(line, "expect")) {
    head.expects = true;
  } else if (!is_header(line, "accept-encoding") && !is_header(line, "range")) {
    // Compression would cost more than an answer, and many ranges could make a small one large.
    head.text += line;
  }
}

/// Nothing, while its end is missing. Throws Refusal.
std::optional<Head> read_head(std::string_view bytes) {
  Head head;
  for (;;) {
    const std::string_view rest = bytes.substr(head.size);
    const std::size_t end = rest.find('\n');
    const std::size_t length = std::min(end, rest.size());
    if (head.size == 0 && length > kLongestLine)
      throw Refusal(414, fmt::format("an address may have at most {} characters", kLongestLine));
    if (length > kLongestLine || head.size + length > kLargestHead) {
      throw Refusal(431, fmt::format("a header may have at most {} bytes, and all of them {}",
                                     kLongestLine, kLargestHead));
    }
    if (end == std::string_view::npos) return std::nullopt;
    take_line(rest.substr(0, end + 1), head);
    head.size += end + 1;
    if (end == 1) return head;
  }
}

/// cpp-httplib would cut a value at an equals sign, which some games have in their names.
std::string with_plain_values(std::string_view head) {
  const std::size_t end = std::min(head.find('\r'), head.size());
  std::string escaped;
  bool in_value = false;
  for (const char c : head.substr(0, end)) {
    escaped += c == '=' && in_value ? "%3D" : std::string{c};
    in_value = c == '=' || (in_value && c != '&');
  }
  return escaped.append(head.substr(end));
}

void put(Response response, httplib::Response& out) {
  out.status = response.status;
  out.body = std::move(response.body);
  out.headers.emplace("Content-Type", response.type);
  for (auto& header : response.headers) out.headers.emplace(std::move(header));
}

}  // namespace

class Http::Translator final : public httplib::Server {
 public:
  explicit Translator(Service& service) {
    set_keep_alive_timeout(kTimeToIdle.count());
    set_keep_alive_max_count(std::numeric_limits<int>::max());
    set_pre_routing_handler([this, &service](const httplib::Request& in, httplib::Response& out) {
      routed_ = true;
      put(service.answer({in.method, in.path, in.params, body_, in.get_header_value("Host"),
                          in.get_header_value("Origin"), peer_->address, peer_->gone}),
          out);
      return HandlerResponse::Handled;
    });
  }

  void translate(std::string_view head, std::string_view body, const Peer& peer, Exchange& out) {
    body_ = body;
    peer_ = &peer;
    routed_ = false;
    const std::string escaped = with_plain_values(head);
    // It stands in for a socket. A stream of our own would suit only some releases of cpp-httplib.
    httplib::detail::BufferStream buffer;
    buffer.write(escaped.data(), escaped.size());
    if (!process(*this, buffer, out.last) || !routed_) throw Refusal(400, "this is not HTTP/1.1");
    out.reply = buffer.get_buffer().substr(escaped.size());
  }

 private:
  /// Later releases of cpp-httplib take the addresses of both ends too.
  template <class Self>
  static bool process(Self& self, httplib::Stream& stream, bool& last) {
    if constexpr (requires { self.process_request(stream, false, last, nullptr); }) {
      return self.process_request(stream, false, last, nullptr);
    } else {
      return self.process_request(stream, "", 0, "", 0, false, last, nullptr);
    }
  }

  // Of the request that is being answered.
  std::string_view body_;
  const Peer* peer_ = nullptr;
  bool routed_ = false;
};

std::string last_words(int status, std::string_view sentence) {
  const Response response = error_response(status, sentence);
  return fmt::format(
      "HTTP/1.1 {} Refused\r\nConnection: close\r\nContent-Type: {}\r\nContent-Length: "
      "{}\r\n\r\n{}",
      status, response.type, response.body.size(), response.body);
}

Http::Http(Service& service) : translator_(std::make_unique<Translator>(service)) {}

Http::~Http() = default;

Exchange Http::exchange(std::string_view bytes, const Peer& peer) {
  try {
    const std::optional<Head> head = read_head(bytes);
    if (!head) return {};
    const std::size_t body_size = head->body_size.value_or(0);
    if (bytes.size() < head->size + body_size) return {.expects = head->expects};
    Exchange exchange{.used = head->size + body_size};
    translator_->translate(head->text, bytes.substr(head->size, body_size), peer, exchange);
    return exchange;
  } catch (const Refusal& refusal) {
    return {bytes.size(), last_words(refusal.status(), refusal.what()), true};
  }
}

}  // namespace firstmove::service
