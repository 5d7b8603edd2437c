#include "storage/facts/memory_store.h"

#include <algorithm>
#include <vector>

namespace firstmove::storage {
namespace {

template <class Map, class WorkOf>
void drop_cheaper_half(Map& map, WorkOf work_of) {
  std::vector<typename Map::iterator> entries;
  entries.reserve(map.size());
  for (auto entry = map.begin(); entry != map.end(); ++entry) entries.push_back(entry);
  const auto middle = entries.begin() + static_cast<std::ptrdiff_t>(entries.size() / 2);
  std::ranges::nth_element(entries, middle, {}, [&](auto entry) { return work_of(entry->second); });
  std::for_each(entries.begin(), middle, [&](auto entry) { map.erase(entry); });
}

}  // namespace

std::optional<Fact> MemoryStore::find(const Position& position) const {
  const auto found = facts_.find(position);
  if (found == facts_.end()) return std::nullopt;
  return found->second;
}

Work MemoryStore::lead(const Position& position) const {
  const auto found = leads_.find(position);
  return found == leads_.end() ? 0 : found->second;
}

void MemoryStore::keep(const Fact& fact) {
  if (facts_.size() >= capacity_) {
    drop_cheaper_half(facts_, [](const Fact& known) { return known.work; });
  }
  const auto [entry, added] = facts_.try_emplace(fact.position, fact);
  if (!added) merge_into(entry->second, fact);
  leads_.erase(fact.position);
}

void MemoryStore::keep(const Lead& lead) {
  if (leads_.size() >= capacity_) drop_cheaper_half(leads_, [](Work work) { return work; });
  leads_[lead.position] = lead.work;
}

void MemoryStore::note_work(const Position& position, Work work) {
  const auto found = facts_.find(position);
  if (found != facts_.end()) found->second.work = std::max(found->second.work, work);
}

void MemoryStore::copy_to(FactStore& other) const {
  for (const auto& [position, fact] : facts_) other.keep(fact);
  for (const auto& [position, work] : leads_) other.keep(Lead{position, work});
}

}  // namespace firstmove::storage
