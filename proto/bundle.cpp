#include "proto/bundle.h"

#include <zstd.h>

#include <bit>
#include <new>
#include <utility>

#include "proto/seal.h"
#include "proto/store.pb.h"

namespace firstmove::proto {
namespace {

using retrograde::Word;

static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

/// Level 6 saves 3% of the bytes, and takes three times as long.
constexpr int kLevel = 1;

}  // namespace

std::optional<Frames> frames_in(const BundleBytes& bundle) {
  const std::string seal = bundle(0, proto::kSealBytes);
  const std::optional<std::size_t> length = proto::sealed_length(seal);
  // No list is empty, and zeros would pass for the seal of one that is.
  if (!length || *length == 0) return std::nullopt;
  const std::string list = bundle(proto::kSealBytes, *length);
  proto::StoredBundle stored;
  if (proto::seal_of(list) != seal || !stored.ParseFromString(list)) return std::nullopt;
  Frames frames;
  std::size_t offset = proto::kSealBytes + *length;
  for (int at = 0; at < stored.size_size(); ++at) {
    frames.emplace_hint(frames.end(),
                        retrograde::Stones{stored.filled().at(at), stored.first().at(at)},
                        Frame{offset, stored.size(at), stored.checksum().at(at)});
    offset += stored.size(at);
  }
  return frames;
}

Packer::Packer()
    : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx),
      decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!compressor_ || !decompressor_) throw std::bad_alloc();
}

void Packer::add(retrograde::Stones head, const retrograde::Block& block) {
  const std::size_t size = (block.size() - 1) * sizeof(Word);
  room_.resize(std::max(room_.size(), ZSTD_compressBound(size)));
  const std::size_t packed =
      ZSTD_compressCCtx(compressor_.get(), room_.data(), room_.size(), block.data(), size, kLevel);
  if (ZSTD_isError(packed) != 0) throw std::bad_alloc();
  const std::string_view frame(room_.data(), packed);
  frames_.emplace_back(head, Frame{.size = packed, .checksum = proto::checksum(frame)});
  bytes_ += frame;
}

std::string Packer::finish() {
  if (frames_.empty()) return "";
  proto::StoredBundle stored;
  for (const auto& [head, frame] : std::exchange(frames_, {})) {
    stored.add_filled(head.filled);
    stored.add_first(head.first);
    stored.add_size(frame.size);
    stored.add_checksum(frame.checksum);
  }
  const std::string list = stored.SerializeAsString();
  return proto::seal_of(list) + list + std::exchange(bytes_, {});
}

std::optional<retrograde::Block> Packer::unpack(const Frame& frame, std::string_view bytes) {
  if (bytes.size() != frame.size || proto::checksum(bytes) != frame.checksum) return std::nullopt;
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR) return std::nullopt;
  retrograde::Block block((size / sizeof(Word)) + 1);
  if (ZSTD_decompressDCtx(decompressor_.get(), block.data(), size, bytes.data(), bytes.size()) !=
      size)
    return std::nullopt;
  return block;
}

}  // namespace firstmove::proto
