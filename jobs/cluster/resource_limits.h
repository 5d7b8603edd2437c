// The cores and memory that this process is really allowed, and a worker's share of them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace firstmove::jobs {

struct ResourceLimits {
  /// In the affinity mask.
  int cores = 1;
  /// The control group's limit on processor time, in cores.
  std::optional<int> quota;
  /// The most that this process can use: the least of the next two.
  std::size_t memory = 0;
  /// The machine's memory, or the control group's limit if that is less. A node's ranks share it.
  std::size_t node_memory = memory;
  /// The lesser of `ulimit -v` and `ulimit -d`, which each rank has to itself.
  std::optional<std::size_t> process_memory{};
};

/// The ranks of this run that compete with this one, itself included.
struct Neighbours {
  int on_node = 1;
  int on_cores = 1;
};

struct Share {
  int threads = 1;
  std::size_t memory = 0;
};

/// `root` is where /proc and /sys are.
ResourceLimits measure_resources(const std::filesystem::path& root = "/");

/// Raises the limit on open files as far as is allowed, and keeps the allocator from using up
/// `ulimit -v`. Call it before any thread starts.
void fit_process_to_limits();

/// Zero asks for the default: a fair share of the cores, and an eighth of a fair share of the
/// memory. Throws InputError if the ranks on this node ask for more memory than there is.
Share share_of(const ResourceLimits& resources, Neighbours neighbours, int threads,
               std::size_t memory);

}  // namespace firstmove::jobs
