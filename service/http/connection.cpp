#include "service/http/connection.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "service/api/limits.h"

namespace firstmove::service {
namespace {

using jobs::Clock;

constexpr std::size_t kChunk = std::size_t{64} << 10U;

bool would_wait() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Connection::Connection(Listener::Client client)
    : socket_(std::move(client.socket)),
      peer_{std::move(client.address),
            [this] {
              pollfd state{socket(), POLLRDHUP, 0};
              return poll(&state, 1, 0) > 0;
            }},
      due_(Clock::now() + kTimeToSend),
      deadline_(due_) {}

void Connection::dismiss() {
  dismissed_ = true;
  // One that is still to send its request can be told why it ends.
  shutdown(socket(), sending_ ? SHUT_RDWR : SHUT_RD);
}

bool Connection::receive() {
  std::array<char, kChunk> chunk;
  const ssize_t size = recv(socket(), chunk.data(), chunk.size(), 0);
  if (size <= 0) return size < 0 && would_wait();
  if (closing_) return true;
  // The time is for the whole request, so that a byte now and then does not keep it open.
  if (in_.empty()) due_ = Clock::now() + kTimeToSend;
  in_.append(chunk.data(), size);
  return true;
}

bool Connection::send() {
  while (sent_ < out_.size()) {
    const ssize_t size = ::send(socket(), &out_[sent_], out_.size() - sent_, MSG_NOSIGNAL);
    if (size < 0) return would_wait();
    sent_ += size;
  }
  std::string().swap(out_);
  sent_ = 0;
  return true;
}

Connection::Need Connection::converse(Http& http) {
  if (dismissed_) {
    if (!in_.empty() && out_.empty()) {
      out_ = last_words(408, fmt::format("a request must arrive within {} seconds, or sooner if "
                                         "the server is full",
                                         kTimeToSend.count()));
      send();
    }
    return Need::nothing;
  }
  if (out_.empty() && !receive()) return Need::nothing;
  for (;;) {
    if (!send()) return Need::nothing;
    if (!out_.empty()) return Need::output;
    if (closing_) {
      // To close with input unread would reset the connection, and lose the reply.
      shutdown(socket(), SHUT_WR);
      return Need::input;
    }
    Exchange exchange = in_.empty() ? Exchange{} : http.exchange(in_, peer_);
    if (exchange.used == 0) {
      if (!exchange.expects || std::exchange(told_to_continue_, true)) return Need::input;
      out_ = "HTTP/1.1 100 Continue\r\n\r\n";
      continue;
    }
    in_.erase(0, exchange.used);
    if (in_.empty() && in_.capacity() > kChunk) in_.shrink_to_fit();
    out_ = std::move(exchange.reply);
    closing_ = exchange.last;
    told_to_continue_ = false;
    due_ = Clock::now() + kTimeToIdle;
  }
}

Connection::Need Connection::attend(Http& http) {
  deadline_.exchange(Clock::time_point::max());
  const Need need = converse(http);
  held_ = in_.size() + out_.size();
  sending_ = need == Need::output;
  deadline_ = due_;
  return need;
}

}  // namespace firstmove::service
