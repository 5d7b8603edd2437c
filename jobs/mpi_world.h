// MPI, as far as firstmove uses it: ranks that pass strings of bytes, and never spin.
#pragma once

#include <list>
#include <optional>
#include <string>

#include "jobs/allowance.h"

namespace firstmove::jobs {

/// Only the thread that made it may use it, and a process may make only one.
class MpiWorld {
 public:
  struct Message {
    int rank;
    std::string bytes;
  };

  /// Whether mpirun or srun started this process. Starting MPI is slow, so nothing else does.
  static bool launched();

  MpiWorld();
  /// Waits until all that was sent has gone.
  ~MpiWorld();
  MpiWorld(const MpiWorld&) = delete;
  MpiWorld& operator=(const MpiWorld&) = delete;

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Neighbours neighbours() const { return neighbours_; }

  /// Neither blocks.
  void send(int rank, std::string bytes);
  std::optional<Message> poll();

 private:
  struct Sending;

  int rank_ = 0;
  int size_ = 1;
  Neighbours neighbours_;
  std::list<Sending> sendings_;
};

}  // namespace firstmove::jobs
