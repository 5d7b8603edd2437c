// The loops over words of slots, built once for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/core/isa.h"

namespace firstmove::retrograde {

/// A bit for each of 64 slots.
using Word = std::uint64_t;

struct Kernel {
  /// Packs the bits of `from` that `mask` selects, and returns how many. It overwrites whole words
  /// of `to`, and may clear one word more.
  std::size_t (*extract)(Word* to, const Word* from, const Word* mask, std::size_t words);
  /// Unpacks bits to the places that `mask` selects, and ORs them into `to`. It may read one word
  /// beyond the packed bits.
  std::size_t (*deposit)(Word* to, const Word* from, const Word* mask, std::size_t words);
  /// Adds to `to` the slots that are in all of `count` planes, of which there is at least one.
  void (*add_common)(Word* to, const Word* const* planes, std::size_t count, std::size_t words);
  std::uint64_t (*count)(const Word* plane, std::size_t words);
};

Kernel kernel_for(Isa isa);

namespace baseline {
Kernel kernel();
}
namespace avx2 {
Kernel kernel();
}

}  // namespace firstmove::retrograde
