// A table that starts small and moves into larger ones as it fills, while threads use it.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "solver/core/fact.h"
#include "solver/core/mapped_memory.h"

namespace firstmove::search {

/// A few thousand nodes touch every page of a hash table, and clearing gigabytes takes longer than
/// most questions. So the memory is cut into levels, each four times the one before. The
/// last step is larger, so that the last level has most of the memory.
///
/// The next level's pages are touched gradually in advance. Otherwise the first nodes on a new
/// level would each wait for the system to clear a page, and the search could not be stopped
/// meanwhile.
///
/// Old levels stay mapped. A thread that still uses an old level reads entries that are still true,
/// and at worst loses the entries that it writes.
template <class Table>
class GrowingTable {
 public:
  /// A level is full after `nodes_per_slot` nodes for each of its slots.
  GrowingTable(std::size_t bytes, double nodes_per_slot = 2)
      : memory_(std::max(bytes, kFirstLevel)),
        nodes_per_bucket_(static_cast<Work>(nodes_per_slot * Table::kSlots)) {
    std::size_t used = 0;
    std::size_t size = bytes / kLastGrowth / kFirstLevel;
    while (size >= kGrowth) size /= kGrowth;
    for (size *= kFirstLevel; size != 0 && size * kLastGrowth <= bytes; size *= kGrowth) {
      levels_.emplace_back(memory_.data() + used, size);
      used += size;
    }
    levels_.emplace_back(memory_.data() + used, std::max(bytes, kFirstLevel) - used);
  }

  [[nodiscard]] const Table& current() const { return levels_[level_.load()].table; }

  /// Counts newly searched nodes, and switches to the next level if they fill this one.
  void note(Work nodes) {
    std::size_t level = level_.load();
    if (level + 1 == levels_.size()) return;
    const Work total = nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes;
    const Work full = levels_[level].table.buckets() * nodes_per_bucket_;
    if (total > full) {
      level_.compare_exchange_strong(level, level + 1);
    } else if (total > full / 2) {
      levels_[level + 1].touch((2 * static_cast<double>(total) / static_cast<double>(full)) - 1);
    }
  }

  /// Copies a few buckets of the previous level into the current level. Returns false when none is
  /// left.
  bool copy_some() {
    const std::size_t level = level_.load();
    if (level == 0) return false;
    Level& old = levels_[level - 1];
    if (old.copied.load(std::memory_order_relaxed) >= old.table.buckets()) return false;
    const std::size_t first = old.copied.fetch_add(kBucketsPerCopy, std::memory_order_relaxed);
    const std::size_t end = std::min(first + kBucketsPerCopy, old.table.buckets());
    for (std::size_t index = first; index < end; ++index) {
      old.table.copy_bucket(index, levels_[level].table);
    }
    return true;
  }

 private:
  static constexpr std::size_t kFirstLevel = std::size_t{1} << 20;
  static constexpr std::size_t kGrowth = 4;
  static constexpr std::size_t kLastGrowth = 8;
  static constexpr std::size_t kBucketsPerCopy = 1024;
  static_assert(kFirstLevel >= Table::kLeastBytes);

  struct Level {
    Level(std::byte* start, std::size_t size) : table(start, size), memory(start), bytes(size) {}

    /// Touches more pages, unless `share` of them are touched already. It changes no entry, so it
    /// is harmless if the level has come into use.
    void touch(double share) {
      constexpr std::size_t kPage = 4096;
      constexpr std::size_t kAtOnce = 512 * kPage;
      if (static_cast<double>(touched.load()) >= share * static_cast<double>(bytes)) return;
      const std::size_t first = touched.fetch_add(kAtOnce);
      for (std::size_t at = first; at < first + kAtOnce && at + kPage <= bytes; at += kPage) {
        reinterpret_cast<volatile std::atomic<std::uint64_t>*>(memory + at)->fetch_add(0);
      }
    }

    Table table;
    std::byte* memory;
    std::size_t bytes;
    std::atomic<std::size_t> touched = 0;
    std::atomic<std::size_t> copied = 0;
  };

  MappedMemory memory_;
  Work nodes_per_bucket_;
  std::deque<Level> levels_;
  std::atomic<std::size_t> level_ = 0;
  alignas(64) std::atomic<Work> nodes_ = 0;
};

}  // namespace firstmove::search
