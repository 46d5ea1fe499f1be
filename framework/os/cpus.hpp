#pragma once

#include <filesystem>

namespace tourney::host {

/// The least CPU quota of a process's control groups, v1 or v2, and of their ancestors, or 0 if
/// there is none. `memberships` is laid out as /proc/self/cgroup, and `mount` as /sys/fs/cgroup.
int cgroup_cpus(const std::filesystem::path& memberships, const std::filesystem::path& mount);

/// How many CPUs this process may keep busy: the least of its affinity mask, its cgroup's
/// quota and what a batch scheduler says that it granted.
unsigned granted_cpus();

}  // namespace tourney::host
