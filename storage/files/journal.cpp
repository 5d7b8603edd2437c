#include "storage/files/journal.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>

#include "proto/seal.h"
#include "proto/store.pb.h"
#include "solver/core/error.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

/// Of the manifest and the journals together.
constexpr std::uint32_t kJournalVersion = 1;
constexpr int kCountsPerPiece = 4;

fs::path manifest_path(const TableEntry& table) { return work_folder(table) / "manifest"; }

}  // namespace

std::string encode(const Manifest& manifest) {
  proto::StoredManifest stored;
  stored.set_version(kJournalVersion);
  stored.set_nonce(manifest.nonce);
  stored.set_sector_cells(manifest.sector_cells);
  stored.set_writers(manifest.writers);
  stored.mutable_solved()->Add(manifest.solved.begin(), manifest.solved.end());
  const std::string message = stored.SerializeAsString();
  return proto::seal_of(message) + message;
}

std::optional<Manifest> decode_manifest(std::string_view bytes) {
  if (bytes.size() <= proto::kSealBytes) return std::nullopt;
  const std::string message(bytes.substr(proto::kSealBytes));
  proto::StoredManifest stored;
  if (!bytes.starts_with(proto::seal_of(message)) || !stored.ParseFromString(message))
    return std::nullopt;
  if (stored.version() != kJournalVersion) {
    throw SystemError(fmt::format("the unfinished table has version {}, and this release reads {}",
                                  stored.version(), kJournalVersion));
  }
  return Manifest{stored.nonce(),
                  static_cast<int>(stored.sector_cells()),
                  static_cast<int>(stored.writers()),
                  {stored.solved().begin(), stored.solved().end()}};
}

std::string read_manifest(const TableEntry& table) {
  if (std::error_code unreachable; !fs::exists(manifest_path(table), unreachable)) return "";
  const io::Descriptor file(manifest_path(table), O_RDONLY);
  return file.read(0, file.size());
}

void write_manifest(const TableEntry& table, const Manifest& manifest, bool durable) {
  fs::create_directories(work_folder(table));
  const fs::path draft = manifest_path(table) += ".new";
  {
    const io::Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
    file.append(encode(manifest));
    if (durable) file.sync();
  }
  fs::rename(draft, manifest_path(table));
  if (durable) io::Descriptor(work_folder(table), O_RDONLY).sync();
}

fs::path JournalName::path(const TableEntry& table, int writer) const {
  constexpr std::array kNames{"seeds", "answers", "results"};
  return work_folder(table) /
         fmt::format("{}-{:02}.{}", kNames.at(static_cast<std::size_t>(kind)), level, writer);
}

std::string record_of(retrograde::Stones source, std::span<Piece> pieces) {
  proto::StoredRecord stored;
  stored.set_source_filled(source.filled);
  stored.set_source_first(source.first);
  std::size_t size = 0;
  for (auto& [key, bytes, counts, place] : pieces) {
    place = {.size = static_cast<std::uint32_t>(bytes.size()), .checksum = proto::checksum(bytes)};
    stored.add_filled(key.filled);
    stored.add_first(key.first);
    stored.add_size(bytes.size());
    stored.add_checksum(place.checksum);
    for (const std::uint64_t count : {counts.won, counts.first, counts.draw, counts.second})
      stored.add_counts(count);
    size += bytes.size();
  }
  stored.set_whole(true);
  const std::string list = stored.SerializeAsString();
  std::string record = proto::seal_of(list) + list;
  record.reserve(record.size() + size);
  for (Piece& piece : pieces) {
    piece.place.offset = record.size();
    record += piece.bytes;
  }
  return record;
}

JournalReader::JournalReader(const fs::path& path)
    : file_(std::make_shared<io::Descriptor>(path, O_RDONLY)), size_(file_->size()) {}

std::optional<JournalReader::Record> JournalReader::next() {
  const std::string seal = file_->read(offset_, proto::kSealBytes);
  const std::size_t length = proto::sealed_length(seal).value_or(size_);
  std::size_t offset = offset_ + proto::kSealBytes + length;
  if (offset > size_) return std::nullopt;
  const std::string list = file_->read(offset - length, length);
  proto::StoredRecord stored;
  if (proto::seal_of(list) != seal || !stored.ParseFromString(list) || !stored.whole())
    return std::nullopt;
  Record record{{stored.source_filled(), stored.source_first()}};
  for (int at = 0; at < stored.size_size(); ++at) {
    const auto count = [&](int field) {
      return stored.counts().at((kCountsPerPiece * at) + field);
    };
    record.pieces.push_back({.key = {stored.filled().at(at), stored.first().at(at)},
                             .counts = {count(0), count(1), count(2), count(3)},
                             .place = {file_, offset, static_cast<std::uint32_t>(stored.size(at)),
                                       stored.checksum().at(at)}});
    offset += stored.size(at);
  }
  if (offset > size_) return std::nullopt;
  offset_ = offset;
  return record;
}

std::optional<std::string> Place::read() const {
  std::string bytes = file->read(offset, size);
  if (bytes.size() != size || proto::checksum(bytes) != checksum) return std::nullopt;
  return bytes;
}

}  // namespace firstmove::storage
