#include "os/cpus.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <string>

namespace {

namespace fs = std::filesystem;

/// The quota of a process with these memberships, where the mount holds these files.
int cpus(const std::string& memberships, std::map<std::string, std::string> files) {
  const fs::path mount = fs::temp_directory_path() / ("cgroup-" + std::to_string(getpid()));
  files["memberships"] = memberships;
  for (const auto& [name, text] : files) {
    fs::create_directories((mount / name).parent_path());
    std::ofstream(mount / name) << text << '\n';
  }
  const int found = tourney::host::cgroup_cpus(mount / "memberships", mount);
  fs::remove_all(mount);
  return found;
}

TEST(CgroupCpus, ReadsVersion2) {
  EXPECT_EQ(cpus("0::/", {{"cpu.max", "250000 100000"}}), 3);
  EXPECT_EQ(cpus("0::/", {{"cpu.max", "max 100000"}}), 0);
  EXPECT_EQ(cpus("0::/a/b", {{"a/cpu.max", "200000 100000"}, {"a/b/cpu.max", "400000 100000"}}), 2);
}

TEST(CgroupCpus, ReadsVersion1) {
  const auto with_quota = [](const std::string& group, const std::string& quota) {
    return cpus("5:cpuset:/other\n4:cpu,cpuacct:/jobs/7\n0::/",
                {{group + "/cpu.cfs_quota_us", quota}, {group + "/cpu.cfs_period_us", "100000"}});
  };
  EXPECT_EQ(with_quota("cpu/jobs/7", "400000"), 4);
  EXPECT_EQ(with_quota("cpu/jobs", "50000"), 1);
  // A container is told the host's path, but its own group is mounted at the top.
  EXPECT_EQ(with_quota("cpu", "200000"), 2);
  EXPECT_EQ(with_quota("cpu/jobs/7", "-1"), 0);
  EXPECT_EQ(with_quota("cpu/other", "100000"), 0);
}

}  // namespace
