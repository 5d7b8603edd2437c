// The files of a retrograde table that is being made: a manifest, and the journals that the ranks
// append their finished work to. They lie in a folder of their own, which goes once the table is
// whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/descriptor.h"
#include "solver/retrograde/stones.h"
#include "storage/facts/table_entry.h"

namespace firstmove::storage {

inline std::filesystem::path work_folder(const TableEntry& table) {
  return table.folder() / "work";
}

struct Manifest {
  /// Differs from one attempt to the next.
  std::uint64_t nonce = 0;
  int sector_cells = 0;
  /// Each rank of each attempt is a writer, with journals of its own. This many have begun.
  int writers = 0;
  /// The number of sectors in each level that the backward sweep has finished, from the top down.
  std::vector<std::uint64_t> solved{};
};

std::string encode(const Manifest& manifest);
/// Nothing, if the bytes are damaged. Throws SystemError if they are of a later version.
std::optional<Manifest> decode_manifest(std::string_view bytes);
/// Empty if this process finds no manifest.
std::string read_manifest(const TableEntry& table);
/// Replaces the manifest at once. If `durable`, it returns when the manifest is on the disk.
void write_manifest(const TableEntry& table, const Manifest& manifest, bool durable);

struct JournalName {
  enum class Kind : std::uint8_t { seeds, answers, results };

  Kind kind = Kind::results;
  /// That of the sectors whose work it has. Where pieces move, the number of a layer.
  int level = 0;

  [[nodiscard]] std::filesystem::path path(const TableEntry& table, int writer) const;
  friend auto operator<=>(JournalName, JournalName) = default;
};

/// Where some bytes lie in a file, which stays open for as long as they are needed.
struct Place {
  std::shared_ptr<const io::Descriptor> file{};
  std::size_t offset = 0;
  std::uint32_t size = 0;
  std::uint32_t checksum = 0;

  /// Nothing, if the bytes are damaged.
  [[nodiscard]] std::optional<std::string> read() const;
};

/// Part of a record. Its key is the sector that an answer is for, or else its `first` is the side
/// of some seeds or the layer of some results.
struct Piece {
  retrograde::Stones key;
  std::string bytes{};
  retrograde::Counts counts{};
  /// Without a file until the piece is in a journal.
  Place place{};
};

/// The bytes to append to a journal, for the work on one sector or shard. Gives each piece its
/// place within those bytes.
std::string record_of(retrograde::Stones source, std::span<Piece> pieces);

class JournalReader {
 public:
  struct Record {
    retrograde::Stones source;
    /// They have their places, but no bytes yet.
    std::vector<Piece> pieces{};
  };

  explicit JournalReader(const std::filesystem::path& path);

  /// Nothing at the end, or at a record that is cut off or whose start is damaged.
  std::optional<Record> next();

 private:
  std::shared_ptr<const io::Descriptor> file_;
  std::size_t size_;
  std::size_t offset_ = 0;
};

}  // namespace firstmove::storage
