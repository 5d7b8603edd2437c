// The fault that `db check` looks for.
#pragma once

#include "solver/core/error.h"

namespace firstmove::storage {

/// A file of the store is missing, cut off or changed.
class Damage : public SystemError {
 public:
  using SystemError::SystemError;
};

}  // namespace firstmove::storage
