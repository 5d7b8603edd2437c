#include "io/mapped_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>

#include "io/descriptor.h"
#include "solver/core/error.h"

namespace firstmove::io {

MappedFile::MappedFile(const std::filesystem::path& path, CommandFiles* files) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("cannot read '{}': {}", path.string(), cause));
  };
  if (std::error_code error; !std::filesystem::is_regular_file(path, error))
    refuse(error ? error.message() : "it is not a plain file");
  const Descriptor descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC), path);
  if (descriptor.number() < 0) refuse(std::generic_category().message(errno));
  if (files != nullptr) files->add_input(path);
  size_ = descriptor.size();
  if (size_ == 0) return;
  data_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor.number(), 0);
  if (data_ == MAP_FAILED) refuse(std::generic_category().message(errno));
}

MappedFile::~MappedFile() {
  if (size_ != 0) munmap(data_, size_);
}

}  // namespace firstmove::io
