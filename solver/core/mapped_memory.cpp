#include "solver/core/mapped_memory.h"

#include <sys/mman.h>

#include <cerrno>
#include <memory>
#include <string>
#include <system_error>

#include "solver/core/error.h"

namespace firstmove {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

}  // namespace

MappedMemory::MappedMemory(std::size_t bytes)
    : mapped_bytes_(bytes + kHugePage),
      mapping_(mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
  if (mapping_ == MAP_FAILED) {
    throw SystemError("cannot get " + std::to_string(bytes >> 20U) +
                      " MB for the table: " + std::generic_category().message(errno));
  }
  void* aligned = mapping_;
  std::size_t space = mapped_bytes_;
  data_ = static_cast<std::byte*>(std::align(kHugePage, bytes, aligned, space));
#ifdef MADV_HUGEPAGE
  madvise(data_, bytes, MADV_HUGEPAGE);  // Only advice: small pages work too.
#endif
}

MappedMemory::~MappedMemory() { munmap(mapping_, mapped_bytes_); }

}  // namespace firstmove
