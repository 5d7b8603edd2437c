#include "solver/games/connect/proof/memory.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "solver/games/connect/proof/tuning.h"
#include "solver/solver.h"

namespace firstmove::connect {
namespace {

/// More would only slow quick questions down, which must clear a page for each entry.
constexpr std::size_t kMostSetbackBytes = 64 * kMebibyte;
/// Nor does a search come back to what it did so long ago.
constexpr std::size_t kMostStrategyBytes = 1024 * kMebibyte;
/// Strategies share their parts, so these are averages.
constexpr std::size_t kLemmaBytes = 512;
constexpr std::size_t kCaseBytes = 96;

/// A setback is `[check: 36] [level + 1: 8] [detail: 20]`.
constexpr unsigned kDetailBits = Setback::kDetailBits;
constexpr unsigned kCheckShift = kDetailBits + 8;

template <class Item>
void append(std::vector<Item>& list, Item item) {
  if (list.size() == kHistoryLength) list.erase(list.begin(), list.begin() + (kHistoryLength / 4));
  list.push_back(std::move(item));
}

}  // namespace

Memory::Memory(std::size_t bytes)
    : slots_(std::min(bytes / 4, kMostSetbackBytes) / sizeof(std::uint64_t)),
      setbacks_(slots_ * sizeof(std::uint64_t)),
      generation_bytes_(std::min(bytes - (bytes / 4), kMostStrategyBytes) / 2 / kShards) {}

std::atomic<std::uint64_t>& Memory::slot(std::uint64_t position) const {
  return reinterpret_cast<std::atomic<std::uint64_t>*>(
      setbacks_.data())[search::index_of(position, slots_)];
}

Setback Memory::setback(std::uint64_t position) const {
  const std::uint64_t word = slot(position).load(std::memory_order_relaxed);
  if ((word ^ (position << kCheckShift)) >> kCheckShift != 0) return {};
  return {static_cast<int>((word >> kDetailBits) % 256) - 1,
          static_cast<std::uint32_t>(word % (1U << kDetailBits))};
}

void Memory::note(std::uint64_t position, Setback setback) {
  if (this->setback(position).level > setback.level) return;
  const auto level = static_cast<std::uint64_t>(setback.level) + 1;
  slot(position).store(position << kCheckShift | level << kDetailBits | setback.detail,
                       std::memory_order_relaxed);
}

std::shared_ptr<const Proof> Memory::proof(std::uint64_t position) {
  Shard& part = shard(position);
  const std::scoped_lock lock(part.mutex);
  if (auto aged = part.old.proofs.extract(position)) part.young.proofs.insert(std::move(aged));
  const auto found = part.young.proofs.find(position);
  return found == part.young.proofs.end() ? nullptr : found->second;
}

void Memory::keep(std::uint64_t position, const Proof& proof) {
  Shard& part = shard(position);
  const std::scoped_lock lock(part.mutex);
  charge(part, sizeof(Proof) + (kCaseBytes * proof.strategy->cases.size()));
  part.young.proofs[position] = std::make_shared<Proof>(proof);
}

std::shared_ptr<const Headway> Memory::headway(std::uint64_t position) {
  Shard& part = shard(position);
  const std::scoped_lock lock(part.mutex);
  for (const Generation* generation : {&part.young, &part.old}) {
    if (const auto found = generation->headways.find(position); found != generation->headways.end())
      return found->second;
  }
  return nullptr;
}

void Memory::keep(std::uint64_t position, Headway headway) {
  Shard& part = shard(position);
  const std::scoped_lock lock(part.mutex);
  const auto known = part.young.headways.find(position);
  const std::size_t before = known == part.young.headways.end() ? 0 : known->second->cases.size();
  if (headway.cases.size() <= before) return;
  charge(part, (sizeof(Zone) + kCaseBytes) * (headway.cases.size() - before));
  part.young.headways[position] = std::make_shared<Headway>(std::move(headway));
}

History* Memory::history(Shard& shard, std::uint64_t own, bool make) {
  auto found = shard.young.histories.find(own);
  if (found != shard.young.histories.end()) return &found->second;
  if (auto aged = shard.old.histories.extract(own)) {
    shard.bytes += kLemmaBytes * aged.mapped().lemmas.size();
    return &shard.young.histories.insert(std::move(aged)).position->second;
  }
  return make ? &shard.young.histories[own] : nullptr;
}

void Memory::charge(Shard& shard, std::size_t bytes) const {
  shard.bytes += bytes;
  if (shard.bytes < generation_bytes_) return;
  shard.old = std::exchange(shard.young, {});
  shard.bytes = bytes;
}

void Memory::find_lemmas(std::uint64_t own, const Cells& defender,
                         std::vector<StrategyPtr>& found) {
  Shard& part = shard(own);
  const std::scoped_lock lock(part.mutex);
  const History* known = history(part, own, false);
  if (known == nullptr) return;
  for (const auto& [carrier, strategy] : std::views::reverse(known->lemmas)) {
    if (any(carrier & defender)) continue;
    found.push_back(strategy);
    if (found.size() == kLemmasTried) return;
  }
}

void Memory::keep_lemma(std::uint64_t own, const Cells& carrier, StrategyPtr strategy) {
  Shard& part = shard(own);
  const std::scoped_lock lock(part.mutex);
  charge(part, kLemmaBytes);
  append(history(part, own, true)->lemmas, {carrier, std::move(strategy)});
}

std::vector<Precedent> Memory::precedents(std::uint64_t own) {
  Shard& part = shard(own);
  const std::scoped_lock lock(part.mutex);
  const History* known = history(part, own, false);
  return known == nullptr ? std::vector<Precedent>{} : known->precedents;
}

void Memory::keep_precedent(std::uint64_t own, const Precedent& precedent) {
  Shard& part = shard(own);
  const std::scoped_lock lock(part.mutex);
  charge(part, 2 * sizeof(Precedent));
  append(history(part, own, true)->precedents, precedent);
}

}  // namespace firstmove::connect
