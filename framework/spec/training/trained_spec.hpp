#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "spec/yaml/node.hpp"

namespace tourney::host {

struct FoundValue {
  NodePtr node;
  /// As for `is_search`.
  bool text = false;
};
/// By the name of the searched parameter.
using FoundValues = std::map<std::string, FoundValue>;

/// The YAML of a spec after training, with the values that were found in place of each `search`.
/// The `train` section is left out, and paths that started at `folder` are made absolute.
std::string trained_spec(const NodePtr& spec, const FoundValues& found,
                         const std::filesystem::path& folder);

}  // namespace tourney::host
