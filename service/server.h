// Joins a service to its clients. A thread is held only while a request is being answered, and
// never while a client is waited for.
#pragma once

#include <atomic>

#include "service/listener.h"
#include "service/service.h"

namespace firstmove::service {

/// Returns once `stop` is set, and the requests under way are answered.
void run_server(Listener& listener, Service& service, const std::atomic<bool>& stop);

}  // namespace firstmove::service
