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
  /// The machine's, or the control group's limit if that is less.
  std::size_t memory = 0;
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

/// Zero asks for the default: a fair share of the cores, and an eighth of one of the memory. Throws
/// InputError if the ranks on this node ask for more memory than there is.
Share share_of(const ResourceLimits& resources, Neighbours neighbours, int threads,
               std::size_t memory);

}  // namespace firstmove::jobs
