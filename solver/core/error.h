// The ways in which a command fails. Each carries one sentence for the user.
#pragma once

#include <stdexcept>

namespace firstmove {

/// Bad usage or input.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A fault of the store or the system.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Two proofs disagree, which means a bug or bad memory.
class Contradiction : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace firstmove
