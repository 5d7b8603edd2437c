#include "jobs/cluster/resource_limits.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>

#include "solver/core/error.h"
#include "solver/solver.h"

namespace firstmove::jobs {
namespace {

namespace fs = std::filesystem;

/// The number in a file, after `skip` others. "max" and -1 mean that there is no limit.
std::optional<std::int64_t> limit_in(const fs::path& file, int skip = 0) {
  std::ifstream stream(file);
  std::int64_t number = 0;
  for (int index = 0; index <= skip; ++index) stream >> number;
  if (!stream || number <= 0) return std::nullopt;
  return number;
}

/// Both versions of control groups are read, as clusters run either.
void apply_group(const fs::path& group, ResourceLimits& resources) {
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (const auto bytes = limit_in(group / name)) {
      resources.node_memory = std::min(resources.node_memory, static_cast<std::size_t>(*bytes));
    }
  }
  auto time = limit_in(group / "cpu.max");
  auto period = limit_in(group / "cpu.max", 1);
  if (!time) {
    time = limit_in(group / "cpu.cfs_quota_us");
    period = limit_in(group / "cpu.cfs_period_us");
  }
  if (time && period) {
    const auto cores = static_cast<int>((*time + *period - 1) / *period);
    resources.quota = std::min(cores, resources.quota.value_or(cores));
  }
}

std::optional<std::size_t> process_memory() {
  rlim_t least = RLIM_INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) least = std::min(least, limit.rlim_cur);
  }
  return least == RLIM_INFINITY ? std::nullopt : std::optional<std::size_t>(least);
}

}  // namespace

void fit_process_to_limits() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
#ifdef M_ARENA_MAX
  // glibc gives each thread an arena of 64 MB of address space. These may take an eighth.
  if (const auto limit = process_memory()) {
    constexpr std::size_t kForEachArena = 512 * kMebibyte;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is only one thread yet.
    mallopt(M_ARENA_MAX, static_cast<int>(std::max<std::size_t>(1, *limit / kForEachArena)));
  }
#endif
}

ResourceLimits measure_resources(const fs::path& root) {
  ResourceLimits resources;
  cpu_set_t mask;
  resources.cores = sched_getaffinity(0, sizeof mask, &mask) == 0
                        ? CPU_COUNT(&mask)
                        : static_cast<int>(std::thread::hardware_concurrency());
  resources.node_memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));

  // Each line is "id:controllers:path". The limits of every group on the path apply.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    apply_group(group, resources);
    for (const fs::path& part : fs::path(path).relative_path())
      apply_group(group /= part, resources);
  }
  resources.process_memory = process_memory();
  resources.memory = std::min(resources.node_memory, resources.process_memory.value_or(SIZE_MAX));
  return resources;
}

Share share_of(const ResourceLimits& resources, Neighbours neighbours, int threads,
               std::size_t memory) {
  constexpr std::size_t kModest = 8;
  const std::size_t of_node = resources.node_memory / neighbours.on_node;
  const std::size_t most = std::min(of_node, resources.memory);
  if (memory > of_node) {
    const std::string each =
        neighbours.on_node > 1 ? fmt::format(" for each of {} ranks on a node", neighbours.on_node)
                               : "";
    throw InputError(fmt::format("--memory asks for {} MB{}, but there are only {} MB",
                                 memory / kMebibyte, each, resources.node_memory / kMebibyte));
  }
  if (memory > most) {
    throw InputError(fmt::format("--memory asks for {} MB, but ulimit allows only {} MB",
                                 memory / kMebibyte, most / kMebibyte));
  }
  int cores = resources.cores / neighbours.on_cores;
  if (resources.quota) cores = std::min(cores, *resources.quota / neighbours.on_node);
  if (resources.process_memory) {
    // A thread's stack of 8 MB counts towards that limit, and so do its own working tables.
    constexpr std::size_t kForEachThread = 128 * kMebibyte;
    cores =
        static_cast<int>(std::min<std::size_t>(cores, *resources.process_memory / kForEachThread));
  }
  return {threads != 0 ? threads : std::max(1, cores),
          memory != 0 ? memory : std::max(kLeastMemory, most / kModest)};
}

}  // namespace firstmove::jobs
