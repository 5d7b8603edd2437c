// The moves that the look ahead has chosen, shared by a solver's threads. So they all follow one
// bet, and a search that comes back to a position need not look again.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace firstmove::guide {

struct Bet {
  /// Part of the hash of the position after the move.
  std::uint32_t move;
  /// The binary logarithm of the visits that the look was asked for.
  int level;
};

/// The table holds hashes and may lose or confuse some. That changes only the order of a search.
class Bets {
 public:
  static std::uint32_t move_to(std::uint64_t hash) { return hash >> 40U; }

  [[nodiscard]] std::optional<Bet> find(std::uint64_t name) const {
    for (const auto& slot : buckets_[name >> (64 - kBits)]) {
      const std::uint64_t entry = slot.load(std::memory_order_relaxed);
      if (entry != 0 && entry >> 32U == check_of(name))
        return Bet{static_cast<std::uint32_t>(entry) >> 8U, level_in(entry)};
    }
    return std::nullopt;
  }

  /// The first slot of a bucket keeps the larger subtree, and the second the newer.
  void keep(std::uint64_t name, Bet bet) {
    Bucket& bucket = buckets_[name >> (64 - kBits)];
    const std::uint64_t first = bucket[0].load(std::memory_order_relaxed);
    const bool stays = first >> 32U != check_of(name) && level_in(first) > bet.level;
    bucket[stays ? 1 : 0].store(check_of(name) << 32U | bet.move << 8U | bet.level,
                                std::memory_order_relaxed);
  }

 private:
  static constexpr unsigned kBits = 13;
  /// An entry is `[check: 32] [move: 24] [level: 8]`.
  using Bucket = std::array<std::atomic<std::uint64_t>, 2>;

  static std::uint64_t check_of(std::uint64_t name) {
    return static_cast<std::uint32_t>(name >> 16U);
  }
  static int level_in(std::uint64_t entry) { return static_cast<int>(entry & 255U); }

  std::array<Bucket, std::size_t{1} << kBits> buckets_{};
};

}  // namespace firstmove::guide
