#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "model/spec.hpp"
#include "train/search/search.hpp"

namespace tourney::host::train {

inline constexpr const char* checkpoint_file = "training.checkpoint";

/// What `run_search` tells its caller as it goes. All must be set.
struct SearchCallbacks {
  /// The checkpoint that was there cannot be continued, and the callback must move it away. The
  /// reason completes a sentence about it.
  std::function<void(const std::filesystem::path& file, const std::string& reason)> set_aside;
  std::function<void(std::uint64_t evaluations)> resuming;
  /// The share of the budget that is spent.
  std::function<void(double share)> progress;
};

/// Steps the search until the spec's `train.evaluations` or `train.seconds` is reached, and returns
/// the seconds that it took. It keeps a checkpoint in `file`, and continues one that is of the same
/// search. After SIGINT or SIGTERM it throws Interrupted.
double run_search(Search& search, const Spec& spec, const std::filesystem::path& file,
                  const SearchCallbacks& callbacks);

}  // namespace tourney::host::train
