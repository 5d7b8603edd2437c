// A shard as it is stored: a sealed list of its blocks, and then each one compressed
// alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/retrograde/sweeper.h"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace firstmove::proto {

/// Where a block lies in its bundle.
struct Frame {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::uint32_t checksum = 0;
};

using Frames = std::map<retrograde::Stones, Frame>;

/// Gives some bytes of a bundle, or fewer if it ends before.
using BundleBytes = std::function<std::string(std::size_t offset, std::size_t size)>;

/// Reads a bundle's list of blocks. Nothing if the list is damaged.
std::optional<Frames> frames_in(const BundleBytes& bundle);
std::optional<Frames> frames_in(std::string_view bundle);

/// Makes a bundle of compressed blocks, which may come in any order.
class BundleWriter {
 public:
  void add(retrograde::Stones head, std::string_view frame);
  /// Adds the blocks of another bundle. Returns false if its list is damaged.
  [[nodiscard]] bool add_all(std::string_view bundle);
  /// The bundle of the blocks since the last one. Without any, it is empty.
  std::string finish();

 private:
  std::vector<std::pair<retrograde::Stones, Frame>> frames_;
  std::string bytes_;
};

/// Compresses and decompresses words, for one thread.
class Packer {
 public:
  Packer();

  /// A zstd frame, which is valid until the next call.
  std::string_view pack(std::span<const retrograde::Word> words);

  /// The words and a spare one. Nothing, if the bytes are no zstd frame.
  std::optional<retrograde::Block> unpack(std::string_view bytes);
  /// Nothing, if the bytes are not those of the frame.
  std::optional<retrograde::Block> unpack(const Frame& frame, std::string_view bytes);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> compressor_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> decompressor_;
  std::string room_;
};

}  // namespace firstmove::proto
