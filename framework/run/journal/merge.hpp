#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"

namespace tourney::host {

struct Merged {
  Spec spec;
  /// Its time is that of the slowest shard, and its jobs are those of all.
  Results results;
  /// What the first shard was run with.
  std::string file;
  std::string text;
  std::vector<std::string> overrides;
};

/// Joins the journals in the folders. Throws SpecError, naming what to run again, unless they are
/// the finished shards of one run, each once.
Merged merge(const std::vector<std::filesystem::path>& folders);

}  // namespace tourney::host
