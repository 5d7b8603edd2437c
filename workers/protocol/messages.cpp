#include "workers/protocol/messages.h"

#include <exception>

#include "solver/core/error.h"

namespace firstmove::workers {

Failure current_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    return {Failure::Kind::input, error.what()};
  } catch (const Contradiction& error) {
    return {Failure::Kind::contradiction, error.what()};
  } catch (const std::exception& error) {
    return {Failure::Kind::system, error.what()};
  }
}

void rethrow(const Failure& failure) {
  switch (failure.kind) {
    case Failure::Kind::input: throw InputError(failure.message);
    case Failure::Kind::contradiction: throw Contradiction(failure.message);
    case Failure::Kind::system: break;
  }
  throw SystemError(failure.message);
}

}  // namespace firstmove::workers
