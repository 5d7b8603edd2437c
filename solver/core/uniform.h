// A random number that a seed repeats on every machine.
#pragma once

#include <random>

namespace firstmove {

/// From 0 up to 1. The standard distributions differ between libraries, and this does not.
inline double uniform(std::mt19937_64& random) {
  return static_cast<double>(random() >> 11U) * 0x1p-53;
}

}  // namespace firstmove
