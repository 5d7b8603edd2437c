#include "workers/retrograde/archive.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "proto/bundle.h"
#include "solver/core/error.h"
#include "storage/files/layer_file.h"

namespace firstmove::workers {
namespace {

namespace fs = std::filesystem;
using retrograde::Stones;
using storage::JournalName;
using storage::JournalReader;

/// Where the blocks of one layer lie in the journals.
struct LayerIndex {
  struct Entry {
    Stones shard;
    storage::Place place;
  };

  std::vector<Entry> entries;
  retrograde::Counts counts;
};

/// Adds the records of a journal to the layers' indexes, but none whose source has been `seen`.
void index_journal(JournalReader journal, retrograde::Cells shard_cells, std::set<Stones>& seen,
                   std::map<int, LayerIndex>& layers) {
  while (const auto record = journal.next()) {
    if (!seen.insert(record->source).second) continue;
    for (const storage::Piece& piece : record->pieces) {
      const auto layer = layers.find(static_cast<int>(piece.key.first));
      if (layer == layers.end()) continue;
      layer->second.counts += piece.counts;
      if (piece.place.size > 0)
        layer->second.entries.push_back({record->source.within(shard_cells), piece.place});
    }
  }
}

void write_layer(LayerIndex& layer, storage::LayerWriter& file, const Exchange& exchange) {
  std::ranges::sort(layer.entries, {}, &LayerIndex::Entry::shard);
  proto::BundleWriter joined;
  for (auto first = layer.entries.begin(); first != layer.entries.end();) {
    if (exchange.cancelled()) throw Cancelled();
    const auto last = std::find_if(first, layer.entries.end(),
                                   [&](const auto& entry) { return entry.shard != first->shard; });
    const bool alone = last - first == 1;
    std::optional<std::string> bundle;
    for (const LayerIndex::Entry& entry : std::span(first, last)) {
      bundle = entry.place.read();
      if (!bundle || (!alone && !joined.add_all(*bundle))) throw JournalsDamaged();
    }
    file.add(first->shard, alone ? std::move(bundle).value_or("") : joined.finish());
    first = last;
  }
  file.finish(layer.counts);
}

}  // namespace

Archive::Archive(Team& team, std::size_t memory)
    : team_(team),
      manifest_(storage::decode_manifest(team.task.manifest).value_or(storage::Manifest{})),
      first_writer_(manifest_.writers - team.exchange.members()) {
  const bool sees_store = storage::read_manifest(team.table) == team.task.manifest;
  if (!sees_store && team.exchange.self() == 0) throw JournalsDamaged();
  fs::path scratch = team.task.scratch;
  if (scratch.empty())
    scratch = sees_store ? storage::work_folder(team.table) : fs::temp_directory_path();
  team.inbox.set_room(memory, scratch);
  for (int member = 0; const std::uint64_t sees : team.exchange.gather(sees_store ? 1 : 0)) {
    if (sees_store && member == team.exchange.self()) place_ = static_cast<int>(keepers_.size());
    if (sees != 0) keepers_.push_back(member);
    ++member;
  }
}

void Archive::keep(JournalName name, Stones source, std::span<storage::Piece> pieces) {
  if (is_keeper()) {
    const Journal journal = append(name, storage::record_of(source, pieces));
    for (storage::Piece& piece : pieces) {
      piece.place.file = journal.file;
      piece.place.offset += journal.size;
    }
    append_others_records();
    return;
  }
  // Seeds are as large as the forward sweep's whole traffic, and cheap to make again.
  if (name.kind == JournalName::Kind::seeds) return;
  const Stones key{static_cast<std::uint64_t>(name.kind), static_cast<std::uint64_t>(name.level)};
  team_.exchange.send(keepers_[team_.exchange.self() % keepers_.size()], {kToStore, key},
                      storage::record_of(source, pieces));
}

Archive::Journal Archive::append(JournalName name, std::string_view record) {
  const std::scoped_lock lock(mutex_);
  Journal& journal = journals_[name];
  if (!journal.file) {
    journal.file = std::make_shared<io::Descriptor>(
        name.path(team_.table, first_writer_ + team_.exchange.self()), O_RDWR | O_CREAT | O_EXCL);
  }
  journal.file->append(record);
  return {journal.file, std::exchange(journal.size, journal.size + record.size())};
}

void Archive::append_others_records() {
  for (const Stones key : team_.inbox.keys(kToStore)) {
    const JournalName name{static_cast<JournalName::Kind>(key.filled), static_cast<int>(key.first)};
    for (const std::string& record : team_.inbox.take({kToStore, key})) append(name, record);
  }
}

bool Archive::is_costly() const {
  constexpr std::chrono::seconds kCostly{30};
  return resumes() || std::chrono::steady_clock::now() - start_ > kCostly;
}

std::uint64_t Archive::close_journals(std::uint64_t number) {
  if (std::cmp_less(keepers_.size(), team_.exchange.members())) {
    team_.exchange.gather(0, [&] { append_others_records(); });
    append_others_records();
  }
  for (const auto& [name, journal] : std::exchange(journals_, {})) {
    if (name.kind != JournalName::Kind::seeds && is_costly()) journal.file->sync();
  }
  return team_.exchange.sum(number);
}

void Archive::note_solved(std::uint64_t sectors) {
  manifest_.solved.push_back(sectors);
  if (team_.exchange.self() == 0) storage::write_manifest(team_.table, manifest_, is_costly());
}

// The manifest's keeper does it, so that no journal goes before the manifest says that it may.
void Archive::remove(JournalName name) const {
  for (int writer = 0; team_.exchange.self() == 0 && writer < manifest_.writers; ++writer)
    fs::remove(name.path(team_.table, writer));
}

void Archive::replay(JournalName name, const Visit& visit) const {
  team_.in_parallel(first_writer_, [&](int /*thread*/, std::size_t writer) {
    const fs::path path = name.path(team_.table, static_cast<int>(writer));
    if (!is_my_turn(writer) || !fs::exists(path)) return;
    JournalReader journal(path);
    while (auto record = journal.next()) {
      if (team_.exchange.cancelled()) throw Cancelled();
      bool sound = true;
      for (storage::Piece& piece : record->pieces) {
        std::optional<std::string> bytes = piece.place.read();
        sound = sound && bytes.has_value();
        piece.bytes = std::move(bytes).value_or("");
      }
      if (sound) visit(record->source, record->pieces);
    }
  });
}

void Archive::write_layers(std::span<const int> layers, const std::map<int, std::uint64_t>& sources,
                           retrograde::Cells shard_cells) {
  std::vector<int> own;
  std::map<int, LayerIndex> indexes;
  for (const int layer : layers) {
    if (!is_my_turn(layer)) continue;
    own.push_back(layer);
    indexes.try_emplace(layer);
  }
  team_.gauge->set({.phase = RetroProgress::Phase::writing, .total = own.size()});
  for (const auto& [level, count] : own.empty() ? std::map<int, std::uint64_t>{} : sources) {
    std::set<Stones> seen;
    // A later writer may have done again what was damaged in an earlier journal.
    for (int writer = manifest_.writers - 1; writer >= 0; --writer) {
      const fs::path path =
          JournalName{JournalName::Kind::results, level}.path(team_.table, writer);
      if (fs::exists(path)) index_journal(JournalReader(path), shard_cells, seen, indexes);
    }
    if (seen.size() != count) throw JournalsDamaged();
  }
  team_.in_parallel(own.size(), [&](int /*thread*/, std::size_t at) {
    const std::string draft =
        fmt::format("layer-{:02}.{}", own[at], first_writer_ + team_.exchange.self());
    storage::LayerWriter file({team_.table, own[at]}, storage::work_folder(team_.table) / draft);
    write_layer(indexes.at(own[at]), file, team_.exchange);
    team_.gauge->advance();
  });
  for (const int layer : own) storage::sync_layer({team_.table, layer});
  team_.exchange.gather();
}

}  // namespace firstmove::workers
