// How far a tablebase has come.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>

namespace firstmove::workers {

struct RetroProgress {
  enum class Phase : std::uint8_t { forwards, backwards, writing };

  Phase phase = Phase::forwards;
  /// The level of sectors. Where pieces move: the layer's number, and its pass.
  int level = 0;
  int ply = 0;
  /// One rank's share of this step, in sectors, rows or files.
  std::size_t total = 0;
  std::size_t done = 0;
};

/// A worker's threads set it, and the coordinator reads it.
class RetroGauge {
 public:
  void set(RetroProgress progress) {
    const std::scoped_lock lock(mutex_);
    progress_ = progress;
  }
  void advance(std::size_t done = 1) {
    const std::scoped_lock lock(mutex_);
    progress_.done += done;
  }
  RetroProgress read() {
    const std::scoped_lock lock(mutex_);
    return progress_;
  }

 private:
  std::mutex mutex_;
  RetroProgress progress_;
};

}  // namespace firstmove::workers
