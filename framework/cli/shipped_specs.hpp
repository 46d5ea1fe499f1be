#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace tourney::host::cli {

/// share/tourney of the tree that this program is in. It holds the manual and tournaments/.
std::filesystem::path shared_folder();

/// The specs under tournaments/, by names such as `evolution` and `banerjee-sen/epsilon`.
std::map<std::string, std::filesystem::path> shipped_specs();

/// The file at that path if there is one. Otherwise a shipped spec, if that is its name or its path
/// in a checkout. A missing `evolution.yaml` is never taken for the shipped one.
std::filesystem::path find_spec(const std::string& typed);

}  // namespace tourney::host::cli
