#include "jobs/cluster/resource_limits.h"

#include <fmt/core.h>
#include <sched.h>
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
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    if (const auto bytes = limit_in(group / name)) {
      resources.memory = std::min(resources.memory, static_cast<std::size_t>(*bytes));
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

}  // namespace

ResourceLimits measure_resources(const fs::path& root) {
  ResourceLimits resources;
  cpu_set_t mask;
  resources.cores = sched_getaffinity(0, sizeof mask, &mask) == 0
                        ? CPU_COUNT(&mask)
                        : static_cast<int>(std::thread::hardware_concurrency());
  resources.memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));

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
  return resources;
}

Share share_of(const ResourceLimits& resources, Neighbours neighbours, int threads,
               std::size_t memory) {
  constexpr std::size_t kModest = 8;
  const std::size_t most = resources.memory / neighbours.on_node;
  if (memory > most) {
    const std::string each =
        neighbours.on_node > 1 ? fmt::format(" for each of {} ranks on a node", neighbours.on_node)
                               : "";
    throw InputError(fmt::format("--memory asks for {} MB{}, but there are only {} MB",
                                 memory / kMebibyte, each, resources.memory / kMebibyte));
  }
  int cores = resources.cores / neighbours.on_cores;
  if (resources.quota) cores = std::min(cores, *resources.quota / neighbours.on_node);
  return {threads != 0 ? threads : std::max(1, cores),
          memory != 0 ? memory : std::max(kLeastMemory, most / kModest)};
}

}  // namespace firstmove::jobs
