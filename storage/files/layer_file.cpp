#include "storage/files/layer_file.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "proto/seal.h"
#include "proto/store.pb.h"
#include "storage/rocksdb/records.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kVersion = 1;

std::string identity_of(const LayerName& name) {
  return key_of(name.table) + name.path().filename().string();
}

[[noreturn]] void damaged(const LayerName& name, std::string_view how) {
  throw Damage(
      fmt::format("the table file '{}' {}; the `retro` command of run {} rebuilds it (see "
                  "`firstmove db stats`)",
                  name.path().string(), how, name.table.run));
}

fs::path existing(const LayerName& name) {
  if (std::error_code error; !fs::exists(name.path(), error) && !error) damaged(name, "is missing");
  return name.path();
}

}  // namespace

fs::path LayerName::path() const { return table.folder() / fmt::format("{:02}.results", layer); }

LayerFile::LayerFile(const LayerName& name) : name_(name), file_(existing(name), O_RDONLY) {
  const std::size_t size = file_.size();
  const std::size_t end = size - std::min(size, proto::kSealBytes);
  const std::string seal = file_.read(end, proto::kSealBytes);
  const std::size_t length = std::min(end, proto::sealed_length(seal).value_or(0));
  const std::string list = file_.read(end - length, length);
  proto::StoredLayer stored;
  if (proto::seal_of(list) != seal || !stored.ParseFromString(list) || stored.version() == 0) {
    damaged(name_, "is cut off, or its list of shards is damaged");
  }
  if (stored.version() != kVersion) {
    throw SystemError(fmt::format("the table file '{}' has version {}, and this release reads {}",
                                  name.path().string(), stored.version(), kVersion));
  }
  if (stored.identity() != identity_of(name)) damaged(name_, "belongs to another table or layer");
  counts_ = {stored.won(), stored.first_wins(), stored.draws(), stored.second_wins()};
  std::size_t offset = 0;
  for (int at = 0; at < stored.size_size(); ++at) {
    shards_.emplace_hint(shards_.end(),
                         retrograde::Stones{stored.filled().at(at), stored.first().at(at)},
                         Extent{offset, stored.size(at), stored.checksum().at(at)});
    offset += stored.size(at);
  }
  if (offset != end - length) damaged(name_, "has lost or gained some bytes");
}

std::string LayerFile::read(retrograde::Stones shard, std::size_t offset, std::size_t size) const {
  const auto found = shards_.find(shard);
  if (found == shards_.end() || offset >= found->second.size) return "";
  return file_.read(found->second.offset + offset, std::min(size, found->second.size - offset));
}

std::string LayerFile::read(retrograde::Stones shard) const {
  const auto found = shards_.find(shard);
  if (found == shards_.end()) return "";
  const auto& [offset, size, checksum] = found->second;
  std::string bytes = file_.read(offset, size);
  if (bytes.size() != size || proto::checksum(bytes) != checksum) reject(shard);
  return bytes;
}

void LayerFile::check() const {
  for (const auto& [shard, extent] : shards_) std::ignore = read(shard);
}

void LayerFile::reject(retrograde::Stones shard) const {
  damaged(name_, fmt::format("is damaged in shard {} of {}",
                             1 + std::distance(shards_.begin(), shards_.lower_bound(shard)),
                             shards_.size()));
}

LayerWriter::LayerWriter(LayerName name, const fs::path& draft)
    : name_(std::move(name)), draft_(draft), file_(draft, O_WRONLY | O_CREAT | O_TRUNC) {}

void LayerWriter::add(retrograde::Stones shard, std::string_view bytes) {
  constexpr std::size_t kWriteSize = std::size_t{1} << 18U;
  if (bytes.empty()) return;
  shards_.emplace_back(shard, Extent{.size = bytes.size(), .checksum = proto::checksum(bytes)});
  pending_ += bytes;
  if (pending_.size() < kWriteSize) return;
  file_.append(pending_);
  pending_.clear();
}

void LayerWriter::finish(const retrograde::Counts& counts) {
  proto::StoredLayer stored;
  stored.set_version(kVersion);
  stored.set_identity(identity_of(name_));
  stored.set_won(counts.won);
  stored.set_first_wins(counts.first);
  stored.set_draws(counts.draw);
  stored.set_second_wins(counts.second);
  for (const auto& [shard, extent] : shards_) {
    stored.add_filled(shard.filled);
    stored.add_first(shard.first);
    stored.add_size(extent.size);
    stored.add_checksum(extent.checksum);
  }
  const std::string list = stored.SerializeAsString();
  file_.append(pending_ + list + proto::seal_of(list));
  // Starts the writing now, so that the syncs of many layers do not each wait for the disk.
  sync_file_range(file_.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
  fs::rename(draft_, name_.path());
}

void sync_layer(const LayerName& name) { io::Descriptor(name.path(), O_RDONLY).sync(); }

}  // namespace firstmove::storage
