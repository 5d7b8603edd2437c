#include "proto/bundle.h"

#include <zstd.h>

#include <algorithm>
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

std::optional<Frames> frames_in(std::string_view bundle) {
  return frames_in([&](std::size_t offset, std::size_t size) {
    return std::string(bundle.substr(std::min(offset, bundle.size()), size));
  });
}

void BundleWriter::add(retrograde::Stones head, std::string_view frame) {
  frames_.emplace_back(head, Frame{bytes_.size(), frame.size(), checksum(frame)});
  bytes_ += frame;
}

bool BundleWriter::add_all(std::string_view bundle) {
  const std::optional<Frames> frames = frames_in(bundle);
  const auto is_cut_off = [&](const auto& entry) {
    return entry.second.offset + entry.second.size > bundle.size();
  };
  if (!frames || std::ranges::any_of(*frames, is_cut_off)) return false;
  const std::size_t start = bytes_.size();
  bytes_ += bundle;
  for (const auto& [head, frame] : *frames)
    frames_.emplace_back(head, Frame{start + frame.offset, frame.size, frame.checksum});
  return true;
}

std::string BundleWriter::finish() {
  if (frames_.empty()) return "";
  std::ranges::sort(frames_, {}, &decltype(frames_)::value_type::first);
  StoredBundle stored;
  for (const auto& [head, frame] : frames_) {
    stored.add_filled(head.filled);
    stored.add_first(head.first);
    stored.add_size(frame.size);
    stored.add_checksum(frame.checksum);
  }
  const std::string list = stored.SerializeAsString();
  std::string bundle = seal_of(list) + list;
  bundle.reserve(bundle.size() + bytes_.size());
  for (const auto& [head, frame] : frames_) bundle.append(bytes_, frame.offset, frame.size);
  frames_.clear();
  bytes_.clear();
  return bundle;
}

Packer::Packer()
    : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx),
      decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!compressor_ || !decompressor_) throw std::bad_alloc();
}

std::string_view Packer::pack(std::span<const Word> words) {
  room_.resize(std::max(room_.size(), ZSTD_compressBound(words.size_bytes())));
  const std::size_t size = ZSTD_compressCCtx(compressor_.get(), room_.data(), room_.size(),
                                             words.data(), words.size_bytes(), kLevel);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {room_.data(), size};
}

std::optional<retrograde::Block> Packer::unpack(const Frame& frame, std::string_view bytes) {
  if (bytes.size() != frame.size || proto::checksum(bytes) != frame.checksum) return std::nullopt;
  return unpack(bytes);
}

std::optional<retrograde::Block> Packer::unpack(std::string_view bytes) {
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR) return std::nullopt;
  retrograde::Block block((size / sizeof(Word)) + 1);
  if (ZSTD_decompressDCtx(decompressor_.get(), block.data(), size, bytes.data(), bytes.size()) !=
      size)
    return std::nullopt;
  return block;
}

}  // namespace firstmove::proto
