// All that the server knows of one game: the store as it lately was, and what searches have added.
#pragma once

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "analysis/verdict.h"
#include "jobs/cluster/clock.h"
#include "service/api/service.h"
#include "storage/facts/memory_store.h"

namespace firstmove::service {

class Snapshot;

/// Threads may share it.
class Shelf {
 public:
  Shelf(std::shared_ptr<const Game> game, const Settings& settings)
      : game_(std::move(game)), settings_(settings) {}

  [[nodiscard]] const Game& game() const { return *game_; }

 private:
  friend class View;

  /// Opens the store again if a writer has changed it. Other callers do not wait for that, unless
  /// what they would get is old.
  std::shared_ptr<const Snapshot> snapshot();

  /// Some 17 MB.
  static constexpr std::size_t kMostFound = 100'000;

  std::shared_ptr<const Game> game_;
  const Settings& settings_;

  std::mutex opening_;
  /// Guards the two below it.
  std::mutex mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
  jobs::Clock::time_point next_look_;

  std::shared_mutex found_mutex_;
  storage::MemoryStore found_{kMostFound};
};

/// A shelf as one request sees it. What is kept stays in memory, as a server that wrote to the
/// store would stand in the way of every batch.
class View final : public storage::FactStore {
 public:
  struct Source {
    analysis::Basis basis;
    const storage::FactSource* facts;
  };

  explicit View(Shelf& shelf) : shelf_(shelf), snapshot_(shelf.snapshot()) {}

  [[nodiscard]] std::optional<Fact> find(const Position& position) const override;
  [[nodiscard]] Work lead(const Position& position) const override;
  [[nodiscard]] bool empty() const override;
  using FactStore::keep;
  void keep(const Fact& fact) override;
  void keep(const Lead& lead) override;
  void commit() override {}

  /// The parts of it that are surer than the whole, the surest first.
  [[nodiscard]] const std::vector<Source>& surer_parts() const;
  /// Whether it has imported facts, on which any search may then rest too.
  [[nodiscard]] bool trusting() const;

 private:
  Shelf& shelf_;
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace firstmove::service
