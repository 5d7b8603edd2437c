#include "storage/runs/disputes.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "io/output_file.h"
#include "proto/seal.h"
#include "proto/store.pb.h"
#include "storage/files/damage.h"
#include "storage/rocksdb/records.h"

namespace firstmove::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kVersion = 1;
constexpr std::string_view kFolder = "disputes";
constexpr std::string_view kExtension = ".dispute";

Dispute read_dispute(const fs::path& path) {
  const io::Descriptor file(path, O_RDONLY);
  proto::StoredDispute stored;
  if (!stored.ParseFromString(file.read(0, file.size())) || stored.version() != kVersion)
    throw Damage(fmt::format("'{}' is damaged, or from a later release", path.string()));
  return {stored.game(),          stored.reason(),   {stored.runs().begin(), stored.runs().end()},
          stored.about_imports(), stored.last_run(), {stored.position()},
          stored.whole_runs()};
}

}  // namespace

void record_dispute(const fs::path& folder, const Dispute& dispute) {
  proto::StoredDispute stored;
  stored.set_version(kVersion);
  stored.set_game(dispute.game);
  stored.set_reason(dispute.reason);
  stored.mutable_runs()->Add(dispute.runs.begin(), dispute.runs.end());
  stored.set_about_imports(dispute.about_imports);
  stored.set_last_run(dispute.last_run);
  stored.set_position(dispute.position.bytes);
  stored.set_whole_runs(dispute.whole_runs);
  const std::string bytes = stored.SerializeAsString();
  std::error_code told_below;
  fs::create_directory(folder / kFolder, told_below);
  io::OutputFile file(folder / kFolder /
                      fmt::format("{:08x}{}", proto::checksum(bytes), kExtension));
  file.write(bytes);
  file.commit();
}

std::set<fs::path> dispute_files(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code none;
  for (const auto& entry : fs::directory_iterator(folder / kFolder, none)) {
    if (entry.path().extension() == kExtension) files.insert(entry.path());
  }
  return files;
}

std::vector<Dispute> list_disputes(const KeyValueStore& key_values, std::string_view game) {
  std::vector<Dispute> disputes;
  const auto withdrawn = [&](RunId id) {
    const auto run = key_values.get(key_of(id));
    return run && decode_run(*run).withdrawn;
  };
  for (const fs::path& file : dispute_files(key_values.folder())) {
    Dispute dispute = read_dispute(file);
    if (!game.empty() && game != dispute.game) continue;
    if (dispute.about_imports || std::ranges::none_of(dispute.runs, withdrawn))
      disputes.push_back(std::move(dispute));
  }
  // Release 0.1.0 kept the later of the two facts under a key.
  key_values.scan(prefix_of(Record::conflict, game), [&](auto key, auto value) {
    const Fact fact = decode_fact({}, value);
    disputes.push_back({std::string(game_in(key)),
                        fmt::format("a stored fact excludes the score in {} that a later run found",
                                    text_of(fact.bounds)),
                        {std::max(fact.lo_run, fact.hi_run)}});
    return true;
  });
  return disputes;
}

void check_no_dispute(const KeyValueStore& key_values, std::string_view game) {
  for (const Dispute& dispute : list_disputes(key_values, game)) {
    if (dispute.about_imports) continue;
    throw InDispute(
        fmt::format("the store '{}' holds proofs for {} that contradict each other, so none can be "
                    "trusted (see `firstmove db check`)",
                    key_values.folder().string(), dispute.game));
  }
}

DisputedImports::DisputedImports(const KeyValueStore& key_values, std::string_view game) {
  const std::vector<Dispute> disputes = list_disputes(key_values, game);
  const Runs runs = disputes.empty() ? Runs{} : list_runs(key_values);
  for (const Dispute& dispute : disputes) add(runs, dispute);
}

bool DisputedImports::add(const Runs& runs, const Dispute& dispute) {
  const auto same = [&](const Dispute& other) {
    return std::tie(other.runs, other.position, other.whole_runs) ==
           std::tie(dispute.runs, dispute.position, dispute.whole_runs);
  };
  if (!dispute.about_imports || std::ranges::any_of(disputes_, same)) return false;
  disputes_.push_back(dispute);
  std::set<RunId> suspects = dispute.runs;
  std::erase_if(suspects, [&](RunId id) {
    return !runs.contains(id) || runs.at(id).kind == Run::Kind::proof;
  });
  bool any_heir = false;
  for (const RunId id : with_heirs(runs, suspects)) {
    if (id > dispute.last_run || (runs.at(id).kind != Run::Kind::trust && !dispute.whole_runs))
      continue;
    runs_.insert(id);
    any_heir = true;
  }
  return any_heir || !dispute.position.bytes.empty();
}

bool DisputedImports::contains(const Fact& imported) const {
  const auto names_it = [&](const Dispute& dispute) {
    return dispute.position == imported.position &&
           std::max(imported.lo_run, imported.hi_run) <= dispute.last_run;
  };
  return runs_.contains(imported.lo_run) || runs_.contains(imported.hi_run) ||
         std::ranges::any_of(disputes_, names_it);
}

}  // namespace firstmove::storage
