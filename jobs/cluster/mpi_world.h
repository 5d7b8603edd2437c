// MPI, as far as firstmove uses it: ranks that pass strings of bytes, and never spin or block.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "jobs/cluster/resource_limits.h"

namespace firstmove::jobs {

/// Only the thread that made it may use it, and a process may make only one.
class MpiWorld {
 public:
  /// Orders and gossip batches go to a rank's worker, and reports to the coordinator. Parcels pass
  /// between the ranks that make a tablebase.
  enum class Kind : std::uint8_t { order, report, parcel };

  struct Message {
    int rank;
    Kind kind;
    std::string bytes;
  };

  /// Whether mpirun or srun started this process. Starting MPI is slow, so it is skipped otherwise.
  static bool launched();

  /// Whether FIRSTMOVE_ALONE tells each of the launcher's tasks to run its own command, without
  /// MPI.
  static bool works_alone();

  /// The ranks compare their builds and their commands.
  MpiWorld(std::string_view build, std::string_view command);
  ~MpiWorld();
  MpiWorld(const MpiWorld&) = delete;
  MpiWorld& operator=(const MpiWorld&) = delete;

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Neighbours neighbours() const { return neighbours_; }
  /// If two ranks differ in build or command, a sentence that says so. Every rank has the same.
  [[nodiscard]] const std::optional<std::string>& mismatch() const { return mismatch_; }

  void send(int rank, Kind kind, std::string bytes);
  void send(int rank, Kind kind, std::shared_ptr<const std::string> bytes);
  /// Each rank's messages come in the order in which it sent them.
  std::optional<Message> poll();
  /// The number of our messages that a rank has yet to receive.
  [[nodiscard]] std::size_t backlog(int rank) const;

  /// Waits for every rank to leave, and drops what comes meanwhile. If that takes longer than
  /// `patience`, it ends them all, and this process, with `code`.
  void leave(int code, std::optional<double> patience);

 private:
  struct Traffic;

  void compare_builds(std::string_view identity);
  void compare_commands(std::string_view command);

  int rank_ = 0;
  int size_ = 1;
  Neighbours neighbours_;
  std::optional<std::string> mismatch_;
  std::unique_ptr<Traffic> traffic_;
};

/// Throws SystemError if a launcher has started several tasks, and this one is alone in its
/// `ranks`.
void check_not_stranded(int ranks);

}  // namespace firstmove::jobs
