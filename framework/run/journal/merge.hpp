#pragma once

#include <filesystem>
#include <vector>

#include "model/spec.hpp"
#include "run/results.hpp"

namespace tourney::host {

struct Merged {
  Spec spec;
  /// Its time is that of the slowest shard, and its jobs are those of all.
  Results results;
};

/// Joins the journals in the folders. Throws SpecError, naming what to run again, unless they are
/// the finished shards of one run, each once.
Merged merge(const std::vector<std::filesystem::path>& folders);

}  // namespace tourney::host
