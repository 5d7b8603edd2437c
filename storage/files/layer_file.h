// One layer of a retrograde table on disk: its shards in order, a list of them, and the list's
// seal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/descriptor.h"
#include "solver/retrograde/stones.h"
#include "storage/facts/table_entry.h"
#include "storage/files/damage.h"

namespace firstmove::storage {

struct LayerName {
  TableEntry table;
  int layer = 0;

  [[nodiscard]] std::filesystem::path path() const;
};

/// Where a shard lies in its file.
struct Extent {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::uint32_t checksum = 0;
};

using Extents = std::map<retrograde::Stones, Extent>;

class LayerFile {
 public:
  /// Throws Damage, and SystemError if it is of a later version.
  explicit LayerFile(const LayerName& name);

  [[nodiscard]] const retrograde::Counts& counts() const { return counts_; }
  [[nodiscard]] const Extents& shards() const { return shards_; }

  /// A whole shard, or nothing if the file lacks it. Throws Damage.
  [[nodiscard]] std::string read(retrograde::Stones shard) const;
  /// Some of its bytes, unchecked. Its blocks have checksums of their own.
  [[nodiscard]] std::string read(retrograde::Stones shard, std::size_t offset,
                                 std::size_t size) const;
  /// Reads it all. Throws Damage.
  void check() const;
  [[noreturn]] void reject(retrograde::Stones shard) const;

 private:
  LayerName name_;
  io::Descriptor file_;
  retrograde::Counts counts_;
  Extents shards_;
};

/// The file appears whole or not at all, but `sync_layer` must follow before it can outlast a loss
/// of power.
class LayerWriter {
 public:
  /// `draft` is where the file is written, before it is renamed.
  LayerWriter(LayerName name, const std::filesystem::path& draft);

  /// Shards must come in order. An empty one is left out.
  void add(retrograde::Stones shard, std::string_view bytes);
  void finish(const retrograde::Counts& counts);

 private:
  LayerName name_;
  std::filesystem::path draft_;
  io::Descriptor file_;
  /// What has yet to be written.
  std::string pending_;
  std::vector<std::pair<retrograde::Stones, Extent>> shards_;
};

void sync_layer(const LayerName& name);

}  // namespace firstmove::storage
