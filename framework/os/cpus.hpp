#pragma once

#include <cstddef>
#include <filesystem>

namespace tourney::host {

/// The least CPU quota of a process's control groups, v1 or v2, and of their ancestors, or 0 if
/// there is none. `memberships` is laid out as /proc/self/cgroup, and `mount` as /sys/fs/cgroup.
int cgroup_cpus(const std::filesystem::path& memberships, const std::filesystem::path& mount);

/// How many CPUs this process may keep busy: the least of its affinity mask, its cgroup's
/// quota and what a batch scheduler says that it granted.
unsigned granted_cpus();

/// If there are exactly as many workers as this process has CPUs, keeps the one of that index, and
/// all that it starts from now on, to a CPU of its own.
void pin_worker(int pid, std::size_t index, std::size_t workers);

}  // namespace tourney::host
