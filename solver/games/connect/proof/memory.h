// The memory that the threads of a prover share. It identifies positions by hash, so its entries
// are only suggestions: the prover replays a strategy before it reports a win.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "solver/core/mapped_memory.h"
#include "solver/games/connect/proof/winning_strategy.h"
#include "solver/games/connect/proof/zone.h"
#include "solver/search/busy_set.h"

namespace firstmove::connect {

/// Added to a board's hash, it tells positions with the same stones apart.
inline std::uint64_t salt_of(Side attacker, Side mover, int left) {
  return (1U + index(attacker) + (2U * index(mover)) + (4U * left)) * 0x9e3779b97f4a7c15ULL;
}

/// A strategy, with its zone in one position.
struct Proof {
  StrategyPtr strategy;
  Zone zone;
  /// Then it comes from another rank, and its zone has yet to be worked out.
  bool heard = false;
};

/// The replies that have been beaten in a position where others have not, each with its zone.
struct Headway {
  std::vector<Case> cases;
  std::vector<Zone> zones;
};

/// The first turn of a win that was not all forcing, and the defender's stones at the time.
struct Precedent {
  Stones turn;
  Cells defender;
};

/// The wins that were found with one set of attacking stones, against any defence.
struct History {
  /// Wins by forcing turns, with their carriers. In both lists, the latest come last.
  std::vector<std::pair<Cells, StrategyPtr>> lemmas;
  std::vector<Precedent> precedents;
};

/// The highest level searched without a win.
struct Setback {
  static constexpr unsigned kDetailBits = 20;

  int level = -1;
  /// With the defender to move, the reply that was not beaten. With the attacker to move, how far
  /// the threat search has got.
  std::uint32_t detail = 0;
};

class Memory {
 public:
  explicit Memory(std::size_t bytes);

  [[nodiscard]] Setback setback(std::uint64_t position) const;
  /// Unless a higher level is noted already.
  void note(std::uint64_t position, Setback setback);

  [[nodiscard]] std::shared_ptr<const Proof> proof(std::uint64_t position);
  void keep(std::uint64_t position, const Proof& proof);

  [[nodiscard]] std::shared_ptr<const Headway> headway(std::uint64_t position);
  void keep(std::uint64_t position, Headway headway);

  /// Appends a few lemmas whose carriers avoid the defender's stones, the latest first.
  void find_lemmas(std::uint64_t own, const Cells& defender, std::vector<StrategyPtr>& found);
  void keep_lemma(std::uint64_t own, const Cells& carrier, StrategyPtr strategy);

  [[nodiscard]] std::vector<Precedent> precedents(std::uint64_t own);
  void keep_precedent(std::uint64_t own, const Precedent& precedent);

  search::BusySet busy;

 private:
  struct Generation {
    std::unordered_map<std::uint64_t, std::shared_ptr<const Proof>> proofs;
    std::unordered_map<std::uint64_t, std::shared_ptr<const Headway>> headways;
    std::unordered_map<std::uint64_t, History> histories;
  };

  /// When the young generation is full, the old generation is dropped. An entry that is used moves
  /// to the young generation.
  struct alignas(64) Shard {
    std::mutex mutex;
    Generation young;
    Generation old;
    std::size_t bytes = 0;
  };

  static constexpr std::size_t kShards = 64;

  Shard& shard(std::uint64_t hash) { return shards_[hash % kShards]; }
  /// Null if there is none. The shard must be locked.
  static History* history(Shard& shard, std::uint64_t own, bool make);
  void charge(Shard& shard, std::size_t bytes) const;
  [[nodiscard]] std::atomic<std::uint64_t>& slot(std::uint64_t position) const;

  std::size_t slots_;
  MappedMemory setbacks_;
  std::size_t generation_bytes_;
  std::array<Shard, kShards> shards_;
};

}  // namespace firstmove::connect
