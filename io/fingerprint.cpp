#include "io/fingerprint.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "io/descriptor.h"
#include "proto/seal.h"

namespace firstmove::io {
namespace {

constexpr std::size_t kHashedAtOnce = std::size_t{1} << 20U;

}  // namespace

void Fingerprint::add(std::string_view bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, kHashedAtOnce - chunk_.size());
    bytes.remove_prefix(piece.size());
    chunk_ += piece;
    if (chunk_.size() < kHashedAtOnce) return;
    seals_ += proto::seal_of(chunk_);
    chunk_.clear();
  }
}

std::string Fingerprint::text() const {
  const std::string last = chunk_.empty() ? "" : proto::seal_of(chunk_);
  return fmt::format("{}:{:08x}", size_, proto::checksum(seals_ + last));
}

std::string fingerprint_of(const std::filesystem::path& file) {
  if (std::error_code none; !std::filesystem::is_regular_file(file, none)) return "";
  const Descriptor descriptor(file, O_RDONLY);
  Fingerprint fingerprint;
  for (std::size_t at = 0, size = descriptor.size(); at < size; at += kHashedAtOnce)
    fingerprint.add(descriptor.read(at, kHashedAtOnce));
  return fingerprint.text();
}

}  // namespace firstmove::io
