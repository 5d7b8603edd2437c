// Joins a service to its clients. A thread is held only while a request is being answered, and
// never while a client is waited for.
#pragma once

#include "service/api/service.h"
#include "service/http/listener.h"

namespace firstmove::service {

/// Returns once `stop` is set, and the requests under way are answered.
void run_server(Listener& listener, Service& service, StopToken stop);

}  // namespace firstmove::service
