#include "storage/facts/deferred_store.h"

#include <algorithm>
#include <utility>

namespace firstmove::storage {

DeferredStore::DeferredStore(std::filesystem::path folder, std::string game, Imports imports)
    : folder_(std::move(folder)), game_(std::move(game)), imports_(imports) {
  if (holds_store(folder_)) disk_ = std::make_unique<DiskStore>(folder_, game_, imports_);
}

void DeferredStore::start_writing(Run run) {
  auto writer = std::make_unique<DiskStore>(folder_, game_, std::move(run), imports_);
  memory_->copy_to(*writer);
  writer->commit();
  disk_ = std::move(writer);
  memory_.reset();
}

std::optional<Fact> DeferredStore::find(const Position& position) const {
  std::optional<Fact> stored = disk_ ? disk_->find(position) : std::nullopt;
  std::optional<Fact> fresh = memory_ ? memory_->find(position) : std::nullopt;
  if (!stored) return fresh;
  if (fresh) merge_into(*stored, *fresh);
  return stored;
}

Work DeferredStore::lead(const Position& position) const {
  return std::max(disk_ ? disk_->lead(position) : 0, memory_ ? memory_->lead(position) : 0);
}

bool DeferredStore::empty() const {
  return (!disk_ || disk_->empty()) && (!memory_ || memory_->empty());
}

FactStore& DeferredStore::target() {
  if (memory_) return *memory_;
  return *disk_;
}

}  // namespace firstmove::storage
