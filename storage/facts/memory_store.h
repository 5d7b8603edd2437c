// Facts that last for one run.
#pragma once

#include <cstddef>
#include <unordered_map>

#include "storage/facts/fact_store.h"

namespace firstmove::storage {

/// When it is full, it forgets the cheaper half, which is proven again if it is needed.
class MemoryStore final : public FactStore {
 public:
  /// Some 50 MB of facts.
  static constexpr std::size_t kUsualCapacity = 300'000;

  explicit MemoryStore(std::size_t capacity = kUsualCapacity) : capacity_(capacity) {}

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] bool empty() const override { return facts_.empty(); }
  using FactStore::keep;
  void keep(const Fact& fact) override;
  void keep(const Lead& lead) override;
  void commit() override {}
  void note_work(const Position& position, Work work) override;

  [[nodiscard]] std::size_t size() const { return facts_.size(); }
  void copy_to(FactStore& other) const;

 private:
  std::size_t capacity_;
  std::unordered_map<Position, Fact> facts_;
  std::unordered_map<Position, Work> leads_;
};

}  // namespace firstmove::storage
