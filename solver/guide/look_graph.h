// The positions that the look ahead has seen. A solver's threads share one graph, so they take
// their large looks together, and each bet rests on what all of them have seen.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <utility>

#include "solver/core/mapped_memory.h"
#include "solver/guide/game_view.h"

namespace firstmove::guide {

/// A number that threads read and write in no order. A change may be lost.
template <class T>
class Loose {
 public:
  operator T() const { return value_.load(std::memory_order_relaxed); }
  Loose& operator=(T value) {
    value_.store(value, std::memory_order_relaxed);
    return *this;
  }
  void operator+=(T more) { *this = *this + more; }

 private:
  std::atomic<T> value_;
};

/// The chance of a yes by minimax, or the answer. They share a word, so no race can mix them.
class Minimax {
 public:
  Minimax() = default;
  explicit Minimax(float chance) : value_(chance) {}
  static Minimax answer(bool yes) { return Minimax(yes ? 2.0F : -1.0F); }

  [[nodiscard]] bool settled() const { return value_ < 0 || value_ > 1; }
  [[nodiscard]] bool won() const { return value_ > 1; }
  [[nodiscard]] float chance() const { return std::clamp(value_, 0.0F, 1.0F); }
  /// For the side that moves into the position.
  [[nodiscard]] Minimax across(Turn turn) const {
    return Minimax(turn == Turn::stays ? value_ : 1 - value_);
  }
  /// A loss is the least, and a win the greatest.
  friend auto operator<=>(Minimax, Minimax) = default;

 private:
  float value_ = 0;
};

/// It lasts from look to look, so a look goes on from those at the positions above. It is emptied
/// when it is full.
class LookGraph {
 public:
  /// A move. Its chances are for the side that makes it.
  struct Edge {
    /// The upper half of OpenMove::hash.
    Loose<std::uint32_t> hash;
    std::uint16_t cell;
    Turn turn;
    /// The threads that are below it now. Others are less eager to follow.
    std::atomic<std::uint8_t> below;
    float prior;
    Loose<float> sum;
    Loose<Minimax> minimax;
    Loose<std::uint32_t> visits;
    /// The position that it leads to, or 0 if that was not yet needed.
    std::atomic<std::uint32_t> spot;
  };

  /// A question. Once it is expanded, it has `count` edges from `first` on.
  struct Spot {
    Loose<std::uint64_t> name;
    Loose<std::uint32_t> first;
    /// The thread that raises them from zero expands the spot.
    std::atomic<std::uint32_t> visits;
    /// The last look in which the transposition table was asked about it.
    Loose<std::uint32_t> checked;
    std::atomic<std::uint16_t> count;
    std::int16_t threshold;
    Loose<Minimax> minimax;
  };

  /// The bytes that the graph may take. It takes the `further` ones only as its looks need them.
  struct Room {
    std::size_t first = 0;
    std::size_t further = 0;
  };

  /// A state takes `chunks`. The graph is `shared` if several threads will use it.
  LookGraph(std::size_t chunks, Room room, bool shared);

  [[nodiscard]] bool shared() const { return shared_; }

  // Any thread may read at any time. While the graph is being emptied it may read what belongs to
  // another position, which only spoils a guess.

  /// Spot 0, which is blank, if there is none.
  [[nodiscard]] const Spot& find(std::uint64_t name) const;
  [[nodiscard]] std::span<Edge> edges_of(const Spot& spot) const;
  [[nodiscard]] bool full() const;
  [[nodiscard]] std::uint32_t clearings() const { return clearings_; }
  [[nodiscard]] std::uint32_t looks() const { return looks_; }

  // These wait until no thread has the graph pinned.

  /// Makes room for a look, with `width` moves in each position. Returns the visits that fit.
  Work begin_look(Work visits, std::size_t width);
  void clear_if_full();

  // The rest needs the graph pinned.

  [[nodiscard]] std::shared_lock<std::shared_mutex> pin();
  [[nodiscard]] Spot& spot(std::uint32_t at) const { return spots_[at]; }
  [[nodiscard]] const Chunk* state_of(std::uint32_t at) const { return &states_[at * chunks_]; }
  /// Finds a question's spot, or adds it with the guess. Returns 0 if there is no room.
  std::uint32_t spot_for(std::uint64_t name, const Chunk* state, Score threshold, Minimax guess);
  /// Edges for a spot, to be filled in before its `count` is set. None, if there is no room.
  std::span<Edge> add_edges(Spot& spot, std::size_t count);

 private:
  /// Where the name is in the index, or belongs, and the spot that is there.
  [[nodiscard]] std::pair<std::size_t, std::uint32_t> slot_of(std::uint64_t name) const;
  /// Runs `change` while no thread has the graph pinned, and makes the index again if it says so.
  template <class Change>
  void rebuild(const Change& change);

  std::size_t chunks_;
  bool shared_;
  /// In spots: the most that `capacity_` can grow to.
  std::size_t most_spots_;
  MappedMemory memory_;
  Chunk* states_;
  Spot* spots_;
  Edge* edges_;
  /// An open hash table of spots.
  std::atomic<std::uint32_t>* index_;
  std::atomic<std::size_t> capacity_;
  std::atomic<std::size_t> mask_;
  std::atomic<std::uint32_t> clearings_ = 0;

  /// A thread that waits to change the graph holds the gate, so that no more threads pin it.
  std::mutex gate_;
  std::atomic<bool> gate_closed_ = false;
  alignas(64) std::shared_mutex pins_;
  std::atomic<std::uint32_t> looks_ = 0;
  alignas(64) std::atomic<std::size_t> spots_used_ = 1;
  std::atomic<std::size_t> edges_used_ = 0;
};

/// Names a question.
inline std::uint64_t name_of(std::uint64_t hash, Score threshold) {
  return (hash + static_cast<std::uint64_t>(threshold.value())) * 0x9e3779b97f4a7c15ULL;
}

}  // namespace firstmove::guide
