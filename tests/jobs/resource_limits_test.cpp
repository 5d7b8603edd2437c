#include "jobs/cluster/resource_limits.h"

#include <gtest/gtest.h>

#include "solver/core/error.h"
#include "solver/solver.h"
#include "tests/support/scratch.h"

namespace firstmove::jobs {
namespace {

using firstmove::testing::Scratch;
using firstmove::testing::write_file;

TEST(ResourceLimits, TakesTheTightestLimitOnTheControlGroupsPath) {
  const Scratch root;
  write_file(root / "proc/self/cgroup", "0::/slurm/job\n");
  write_file(root / "sys/fs/cgroup/slurm/memory.max", "100000000\n");
  write_file(root / "sys/fs/cgroup/slurm/cpu.max", "max 100000\n");
  write_file(root / "sys/fs/cgroup/slurm/job/memory.max", "max\n");
  write_file(root / "sys/fs/cgroup/slurm/job/cpu.max", "250000 100000\n");
  const ResourceLimits resources = measure_resources(root.path());
  EXPECT_EQ(resources.memory, 100'000'000);
  EXPECT_EQ(resources.quota, 3);
}

TEST(ResourceLimits, ReadsTheFirstVersionOfControlGroups) {
  const Scratch root;
  write_file(root / "proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n");
  write_file(root / "sys/fs/cgroup/memory/job/memory.limit_in_bytes", "50000000\n");
  write_file(root / "sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
  write_file(root / "sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  const ResourceLimits resources = measure_resources(root.path());
  EXPECT_EQ(resources.memory, 50'000'000);
  EXPECT_EQ(resources.quota, std::nullopt);
}

TEST(ResourceLimits, HeedsTheMemoryAtWhichAControlGroupIsThrottled) {
  const Scratch root;
  write_file(root / "proc/self/cgroup", "0::/user\n");
  write_file(root / "sys/fs/cgroup/user/memory.max", "100000000\n");
  write_file(root / "sys/fs/cgroup/user/memory.high", "70000000\n");
  EXPECT_EQ(measure_resources(root.path()).memory, 70'000'000);
}

TEST(ResourceLimits, GivesEachRankItsOwnUlimit) {
  const ResourceLimits node{.cores = 64,
                            .quota = std::nullopt,
                            .memory = 800 * kMebibyte,
                            .node_memory = 6400 * kMebibyte,
                            .process_memory = 800 * kMebibyte};
  EXPECT_EQ(share_of(node, {4, 4}, 0, 0).memory, 100 * kMebibyte);
  EXPECT_EQ(share_of(node, {16, 16}, 0, 0).memory, 50 * kMebibyte);
  EXPECT_EQ(share_of(node, {}, 0, 0).threads, 6);
  EXPECT_THROW(share_of(node, {}, 0, 801 * kMebibyte), InputError);
}

TEST(ResourceLimits, IsSharedAmongTheRanksOfANode) {
  const ResourceLimits node{.cores = 16, .quota = std::nullopt, .memory = 6400 * kMebibyte};
  EXPECT_EQ(share_of(node, {}, 0, 0).threads, 16);
  EXPECT_EQ(share_of(node, {4, 4}, 0, 0).threads, 4);
  EXPECT_EQ(share_of(node, {4, 1}, 0, 0).threads, 16);
  EXPECT_EQ(share_of(node, {32, 32}, 0, 0).threads, 1);
  EXPECT_EQ(share_of({16, 2, node.memory}, {}, 0, 0).threads, 2);
  EXPECT_EQ(share_of(node, {4, 4}, 0, 0).memory, 200 * kMebibyte);
  EXPECT_EQ(share_of(node, {4, 4}, 9, 1600 * kMebibyte).threads, 9);
  EXPECT_THROW(share_of(node, {4, 4}, 0, 1601 * kMebibyte), InputError);
}

}  // namespace
}  // namespace firstmove::jobs
