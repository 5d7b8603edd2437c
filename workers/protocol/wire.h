// Turns messages into the bytes of proto/wire.proto, and back.
#pragma once

#include <string>
#include <string_view>

#include "workers/protocol/messages.h"

namespace firstmove::workers {

/// Goes up with every change to the messages or their meaning. All ranks must agree on it.
inline constexpr int kProtocol = 6;

std::string encode(const Order& order);
std::string encode(const Report& report);
std::string encode(const GossipUpdate& update);

/// These throw SystemError for bytes that are damaged.
GossipUpdate decode_update(std::string_view bytes);
Order decode_order(std::string_view bytes);
Report decode_report(std::string_view bytes);

}  // namespace firstmove::workers
