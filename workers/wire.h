// Turns messages into the bytes of proto/wire.proto, and back.
#pragma once

#include <string>
#include <string_view>

#include "workers/messages.h"

namespace firstmove::workers {

std::string encode(const Order& order);
std::string encode(const Report& report);

/// These throw SystemError for bytes that are damaged or of another protocol version.
Order decode_order(std::string_view bytes);
Report decode_report(std::string_view bytes);

}  // namespace firstmove::workers
