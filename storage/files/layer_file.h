// One layer of a retrograde table on disk: its shards in order, a list of them, and the list's
// seal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "io/descriptor.h"
#include "solver/retrograde/stones.h"
#include "storage/facts/table_entry.h"
#include "storage/files/damage.h"

namespace firstmove::storage {

struct LayerName {
  enum class Kind : std::uint8_t {
    results,
    /// These two kinds are kept only until the layer, or the one before it, has its results.
    open,
    spare,
  };

  TableEntry table;
  int layer = 0;
  Kind kind = Kind::results;

  [[nodiscard]] std::filesystem::path path() const;
  /// Where it is written, before it is renamed.
  [[nodiscard]] std::filesystem::path draft() const { return path() += ".new"; }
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

/// Takes shards in any order, and gives the same file. It appears whole or not at all.
class LayerWriter {
 public:
  explicit LayerWriter(LayerName name);

  /// An empty one is left out.
  void add(retrograde::Stones shard, std::string_view bytes);
  void finish(const retrograde::Counts& counts);

 private:
  LayerName name_;
  /// It has no name, so a kill leaves nothing of it.
  io::Descriptor spool_;
  std::size_t spooled_ = 0;
  Extents shards_;
};

}  // namespace firstmove::storage
