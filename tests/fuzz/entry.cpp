#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  firstmove::testing::fuzz(FIRSTMOVE_FUZZ, {data, size});
  return 0;
}
