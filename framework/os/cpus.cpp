#include "os/cpus.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <string>

namespace tourney::host {
namespace {

namespace fs = std::filesystem;

/// One group's own quota in CPUs, rounded up, or 0. No quota is "max" in v2, and -1 in v1.
int quota_of(const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0
             ? static_cast<int>(std::min<double>(std::ceil(quota / period), CPU_SETSIZE))
             : 0;
}

}  // namespace

int cgroup_cpus(const fs::path& memberships, const fs::path& mount) {
  int least = 0;
  std::ifstream lines(memberships);
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(lines, number, ':') && std::getline(lines, controllers, ':') &&
         std::getline(lines, path)) {
    // v2 lists no controllers. In v1, the hierarchy that has `cpu` is mounted under that name.
    const bool v2 = controllers.empty();
    if (!v2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    // A quota binds every group below it. A container may see its own group as the top.
    fs::path group = v2 ? mount : mount / "cpu";
    for (const fs::path& part : fs::path(path)) {
      group /= part.relative_path();
      const int cpus = quota_of(group);
      if (cpus > 0 && (least == 0 || cpus < least)) least = cpus;
    }
  }
  return least;
}

unsigned granted_cpus() {
  cpu_set_t mask;
  int cpus = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : CPU_SETSIZE;
  const auto at_most = [&](int granted) { cpus = granted > 0 ? std::min(cpus, granted) : cpus; };

  at_most(cgroup_cpus("/proc/self/cgroup", "/sys/fs/cgroup"));
  // Many clusters grant CPUs without confining a job to them.
  for (const char* name :
       {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NCPUS", "NSLOTS", "LSB_DJOB_NUMPROC"}) {
    if (const char* value = std::getenv(name)) at_most(std::atoi(value));
  }
  return cpus;
}

void pin_worker(int pid, std::size_t index, std::size_t workers) {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return;
  if (static_cast<std::size_t>(CPU_COUNT(&mask)) != workers) return;
  for (std::size_t cpu = 0, seen = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &mask) && seen++ != index) CPU_CLR(cpu, &mask);
  }
  sched_setaffinity(pid, sizeof mask, &mask);
}

}  // namespace tourney::host
